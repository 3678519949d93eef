"""The end of a match: who stands where, what decided it, and the evening so far."""

from typing import NamedTuple

from renderers import icons, palette
from renderers.art import Drawing, panel
from renderers.canvas import WIDTH, Canvas
from renderers.faces import draw_face
from renderers.felt import railed_table
from renderers.look import Look, Plates
from renderers.marks import MEDALS, change_width, draw_change, legible
from renderers.text import width_of

_MIDDLE, _ROOM = WIDTH // 2, WIDTH - 64
_COLUMN, _FLOOR = 148, 452
_HEIGHTS = {1: 190, 2: 156, 3: 130, 4: 106}
_LINE, _TALLY_LINE = 30, 34
_SIZE = 23
# Across, down, size and lean.
_CONFETTI = (
    (52, 118, 18, 0),
    (104, 140, 13, 1),
    (160, 112, 16, 2),
    (376, 116, 14, 1),
    (424, 146, 18, 0),
    (478, 114, 15, 2),
    (530, 152, 13, 1),
    (588, 122, 18, 0),
    (574, 190, 14, 2),
)
_SCRAPS = ("M 0 30 L 70 0 100 60 30 95", "M 25 0 L 95 25 70 100 0 70", "M 50 0 L 100 85 0 70")


class Finisher(NamedTuple):
    seat: int
    note: str = ""
    """Such as that they left."""
    rating: int | None = None
    change: int = 0


class Step(NamedTuple):
    """One player, or partners who finished together."""

    finishers: tuple[Finisher, ...]
    points: str
    place: int | None
    """None where the match does not count."""
    won: bool = False


class Podium(NamedTuple):
    title: str
    subtitle: str
    steps: tuple[Step, ...]
    """The best first."""
    moment: str = ""
    evening: str = ""
    tally: tuple[tuple[str, int, str], ...] = ()
    """Names, wins and points."""


def draw_podium(podium: Podium, plates: Plates, look: Look) -> bytes:
    told = _wrapped(podium.moment)
    story = len(told) * _LINE + 8 * bool(told)
    tally = bool(podium.tally) * (38 + 2 * _TALLY_LINE)
    canvas = Canvas(railed_table(_FLOOR + 30 + story + tally))
    steps, is_won = list(podium.steps), any(it.won for it in podium.steps)
    ink = palette.GOLD if is_won else palette.WHITE
    canvas.text(podium.title, _MIDDLE, 46, 36, ink, _ROOM, "centre")
    canvas.text(podium.subtitle, _MIDDLE, 82, 21, palette.FELT_TEXT, _ROOM, "centre")
    for at, (x, y, size, lean) in enumerate(_CONFETTI if is_won else ()):
        colour = (palette.GOLD, palette.FELT_TEXT, palette.LOST, palette.SIDES[0])[at % 4]
        scrap: Drawing = ((_SCRAPS[lean], colour),)
        canvas.icon(scrap, size, x, y)
    if len(steps) == 4 and steps[0].place != steps[1].place:
        steps[:2] = steps[1], steps[0]
    left = _MIDDLE - 2 * _COLUMN
    for step in steps:
        _draw_step(canvas, step, left, is_won, plates, look)
        left += _COLUMN * len(step.finishers)
    for at, line in enumerate(told):
        canvas.text(line, _MIDDLE, _FLOOR + 28 + at * _LINE, _SIZE, palette.WHITE, _ROOM, "centre")
    if podium.tally:
        _draw_tally(canvas, podium, _FLOOR + 12 + story, look)
    return canvas.encode()


def _draw_step(
    canvas: Canvas, step: Step, left: int, has_medals: bool, plates: Plates, look: Look
) -> None:
    width, height = _COLUMN * len(step.finishers), _HEIGHTS[step.place or 4]
    top, middle = _FLOOR - height, left + width // 2
    medal = MEDALS.get(step.place or 0) if has_medals and (step.won or step.place != 1) else None
    rim = medal or palette.LINE
    canvas.put(panel((width - 6, height), 12, palette.PANEL, rim, 3), left + 3, top)
    points_ink = palette.GOLD if step.won else palette.WHITE if step.place else palette.MUTED
    size, y = (44 if step.won else 34), top + (height - 34) // 2
    if step.place:
        place = str(step.place)
        if height > _HEIGHTS[3]:
            x, down, y = middle, top + 36, y + 28
        else:
            x, down, middle = middle - 43, y, middle + 20
        canvas.icon(icons.medal(medal) if medal else icons.counter(palette.LINE), 40, x, down)
        canvas.text(place, x, down, 25, palette.NIGHT if medal else palette.WHITE, 30, "centre")
    room = 124 if height > _HEIGHTS[3] or not step.place else 80
    canvas.text(step.points, middle, y, size, points_ink, room, "centre")
    for at, finisher in enumerate(step.finishers):
        x, face = left + at * _COLUMN + _COLUMN // 2, 96 if step.won else 80
        draw_face(
            canvas, plates[finisher.seat], x, top - 40 - face // 2, face, medal or palette.WHITE
        )
        if step.won:
            canvas.icon(icons.CROWN, 42, x, top - face - 50)
        name = legible(plates[finisher.seat].name, look)
        canvas.text(name, x, top - 20, 25, palette.WHITE, _COLUMN - 8, "centre")
        if finisher.note:
            canvas.tag(finisher.note, x, top - 48, palette.SILVER, _COLUMN - 8)
        if finisher.rating is not None:
            rating = str(finisher.rating)
            start = x - (width_of(rating, 22) + 8 + change_width(finisher.change, 22)) // 2
            start += canvas.text(rating, start, _FLOOR - 26, 22, palette.MUTED, 70)
            draw_change(canvas, finisher.change, start + 8, _FLOOR - 26, 22)


def _draw_tally(canvas: Canvas, podium: Podium, top: int, look: Look) -> None:
    canvas.put(panel((WIDTH - 54, 32 + 2 * _TALLY_LINE), 12, palette.FELT_SHADE), 27, top)
    canvas.text(podium.evening, _MIDDLE, top + 18, 20, palette.FELT_TEXT, _ROOM, "centre")
    across = min(4, len(podium.tally))
    room = (WIDTH - 64) // across
    for at, (name, wins, points) in enumerate(podium.tally):
        x, y = 32 + at % across * room + room // 2, top + 48 + at // across * _TALLY_LINE
        name = legible(name, look)
        if len(podium.tally) > across:
            used = canvas.text(f"🏆{wins}", x + room // 2 - 6, y, 21, palette.GOLD, 60, "right")
            canvas.text(name, x - room // 2 + 6, y, 21, palette.WHITE, room - used - 16)
        else:
            canvas.text(name, x, y, 22, palette.WHITE, room - 10, "centre")
            canvas.text(f"🏆{wins} · {points}", x, y + 30, 22, palette.GOLD, room - 10, "centre")


def _wrapped(text: str) -> list[str]:
    """On one line, or on two that are as even as can be."""
    words = text.split()
    if len(words) < 2 or width_of(text, _SIZE) <= _ROOM:
        return [text] if text else []
    halves = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(halves, key=lambda two: max(width_of(it, _SIZE) for it in two))
