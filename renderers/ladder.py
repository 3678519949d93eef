"""The ladder: its leagues and the next opponents, and the steps that one match gained or lost."""

from typing import NamedTuple

from engine.rules.cards import Suit
from renderers import icons, palette
from renderers.art import Drawing, panel
from renderers.canvas import WIDTH, Canvas
from renderers.faces import draw_face
from renderers.look import Look, Plate
from renderers.marks import change_width, draw_change
from renderers.palette import Colour
from words import translator

_COLOURS = (
    palette.WOOD_LIGHT,
    palette.BRONZE,
    palette.SILVER,
    palette.GOLD,
    palette.LOST,
    palette.SIDES[0],
)
_SHIELD = "M 50 0 C 62 8 78 12 94 12 C 96 56 84 84 50 100 C 16 84 4 56 6 12 C 22 12 38 8 50 0"
_HEAD, _ROW, _OPPONENTS, _EDGE = 96, 50, 196, 10


class Rung(NamedTuple):
    """Where someone stands."""

    league: int
    step: int
    """From 1."""
    title: str
    subtitle: str


class Opponent(NamedTuple):
    plate: Plate
    level: str
    trait: str


def draw_ladder(
    rung: Rung, leagues: tuple[tuple[str, int], ...], opponents: tuple[Opponent, ...], look: Look
) -> bytes:
    """`leagues` has each one's name and its number of steps, the lowest first."""
    _ = translator(look.language)
    floor = _HEAD + _EDGE + _ROW * len(leagues)
    canvas = Canvas.plain(floor + _OPPONENTS + 2 * _EDGE)
    _draw_head(canvas, rung, WIDTH - 130)
    longest = max(steps for _name, steps in leagues)
    for league, (name, steps) in enumerate(leagues):
        top, is_own = floor - _ROW * (league + 1), league == rung.league
        y, size = top + _ROW // 2, (WIDTH - 2 * _EDGE, _ROW)
        if is_own:
            canvas.put(panel(size, 10, palette.SLATE, _COLOURS[league]), _EDGE, top)
        _draw_badge(canvas, league, 44, y, 36)
        ink = palette.WHITE if league <= rung.league else palette.MUTED
        canvas.text(name, 74, y, 26, ink, 140)
        climbed = rung.step if is_own else steps * (league < rung.league)
        fills = [_COLOURS[league] if at < climbed else palette.LINE for at in range(steps)]
        _draw_steps(canvas, fills, 222, y, 396 * steps // longest, 22)
    top = floor + _EDGE
    canvas.put(panel((WIDTH - 2 * _EDGE, _OPPONENTS), 12, palette.FELT_EDGE), _EDGE, top)
    canvas.text(_("Your opponents"), WIDTH // 2, top + 20, 20, palette.FELT_TEXT, 400, "centre")
    room = (WIDTH - 2 * _EDGE) // len(opponents)
    for at, (plate, level, trait) in enumerate(opponents):
        x = _EDGE + at * room + room // 2
        draw_face(canvas, plate, x, top + 74, 72)
        canvas.tag(level, x, top + 112, palette.WHITE, room - 40)
        canvas.text(plate.name, x, top + 144, 25, palette.WHITE, room - 12, "centre")
        canvas.text(trait, x, top + 174, 22, palette.GOLD, room - 8, "centre")
    return canvas.encode()


def draw_climb(rung: Rung, steps: int, change: int, has_next: bool, _look: Look) -> bytes:
    """The league's steps, with those that were just gained or lost picked out."""
    canvas = Canvas.plain(_HEAD + 64)
    _draw_head(canvas, rung, WIDTH - 240)
    draw_change(canvas, change, WIDTH - 28 - change_width(change, 48), _HEAD // 2, 48)

    def fill(step: int) -> Colour:
        if step <= rung.step:
            return palette.MADE if step > rung.step - change else _COLOURS[rung.league]
        return palette.CARD_BACK if step <= rung.step - change else palette.LINE

    y = _HEAD + 32
    _draw_steps(canvas, [fill(it + 1) for it in range(steps)], 22, y, WIDTH - 92, 28)
    if has_next:
        _draw_badge(canvas, rung.league + 1, WIDTH - 42, y, 44)
    else:
        canvas.icon(icons.CROWN, 44, WIDTH - 42, y)
    return canvas.encode()


def _draw_head(canvas: Canvas, rung: Rung, room: int) -> None:
    canvas.fill((0, 0, WIDTH, _HEAD), palette.FELT_EDGE)
    _draw_badge(canvas, rung.league, 58, _HEAD // 2, 76)
    canvas.text(rung.title, 112, 33, 36, palette.WHITE, room)
    canvas.text(rung.subtitle, 112, 71, 24, palette.FELT_TEXT, room)


def _draw_badge(canvas: Canvas, league: int, x: int, y: int, size: int) -> None:
    shield: Drawing = ((_SHIELD, _COLOURS[league]),)
    canvas.icon(shield, size, x, y)
    canvas.icon(icons.pip(Suit.SPADES, palette.NIGHT), size * 9 // 20, x, y - size // 20)


def _draw_steps(
    canvas: Canvas, fills: list[Colour], left: int, y: int, width: int, height: int
) -> None:
    pitch = width // len(fills)
    for at, colour in enumerate(fills):
        canvas.put(panel((pitch - 5, height), 6, colour), left + at * pitch, y - height // 2)
