"""A champion's card: a cup on the cloth, and who won it."""

from engine.rules.cards import Suit
from renderers import icons, palette
from renderers.art import Drawing, disc, panel
from renderers.canvas import WIDTH, Canvas
from renderers.felt import railed_table
from renderers.look import Look
from renderers.marks import legible

MOST_NAMES = 4
_MIDDLE, _ROOM, _PLATE_TOP = WIDTH // 2, WIDTH - 110, 268
_CUP: Drawing = (
    (disc(19, 28, 17) + disc(81, 28, 17), palette.OLD_GOLD),
    (disc(19, 28, 11) + disc(81, 28, 11), None),
    ("M 45 56 L 55 56 57 78 68 85 32 85 43 78", palette.OLD_GOLD),
    ("M 22 4 L 78 4 C 79 38 72 62 50 64 C 28 62 21 38 22 4", palette.GOLD),
    ("M 26 85 L 74 85 74 98 26 98", palette.GOLD),
)


def draw_champion(title: str, subtitle: str, names: tuple[str, ...], look: Look) -> bytes:
    """Raises ValueError for no names, or for more than fit."""
    if not 1 <= len(names) <= MOST_NAMES:
        raise ValueError(f"a champion's card holds 1 to {MOST_NAMES} names")
    size = 48 if len(names) == 1 else 34
    step = size + 14
    plate = len(names) * step + 24
    canvas = Canvas(railed_table(_PLATE_TOP + plate + 76))
    canvas.text(title, _MIDDLE, 50, 34, palette.GOLD, _ROOM, "centre")
    canvas.icon(_CUP, 170, _MIDDLE, 174)
    canvas.icon(icons.pip(Suit.SPADES, palette.NIGHT), 50, _MIDDLE, 140)
    for away, suit in zip((-230, -145, 145, 230), Suit, strict=True):
        canvas.icon(icons.pip(suit, palette.FELT_LINE), 44, _MIDDLE + away, 174)
    canvas.put(panel((WIDTH - 80, plate), 16, palette.PANEL, palette.GOLD), 40, _PLATE_TOP)
    for at, name in enumerate(names):
        y = _PLATE_TOP + 12 + at * step + step // 2
        canvas.text(legible(name, look), _MIDDLE, y, size, palette.WHITE, _ROOM, "centre")
    canvas.text(subtitle, _MIDDLE, _PLATE_TOP + plate + 32, 26, palette.FELT_TEXT, _ROOM, "centre")
    return canvas.encode()
