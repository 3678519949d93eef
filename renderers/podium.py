"""The end of a match: who stands where, what decided it, and the evening so far."""

from typing import NamedTuple

from renderers import icons, palette
from renderers.art import Drawing, panel
from renderers.canvas import WIDTH, Canvas
from renderers.faces import draw_face
from renderers.felt import railed_table
from renderers.look import Look, Plates
from renderers.marks import MEDALS, change_width, draw_change, legible
from renderers.palette import Colour
from renderers.text import width_of

_MIDDLE, _ROOM = WIDTH // 2, WIDTH - 64
_COLUMN, _SIZE, _LINE, _TALLY = 148, 23, 30, 100
_HEIGHTS = {1: 166, 2: 136, 3: 112, 4: 90}
_HEADROOM, _CROWN_ROOM = 230, 38
# Across, down, size and shape.
_CONFETTI = (
    (38, 118, 16, 0),
    (150, 112, 13, 1),
    (176, 150, 14, 2),
    (310, 120, 14, 1),
    (346, 150, 16, 0),
    (452, 114, 15, 2),
    (478, 152, 13, 1),
    (598, 118, 18, 0),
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
    """Names, wins and points. The first four are drawn."""


def draw_podium(podium: Podium, plates: Plates, look: Look) -> bytes:
    told = _wrapped(podium.moment)
    story = len(told) * _LINE + 8 * bool(told)
    steps, is_won = list(podium.steps), any(it.won for it in podium.steps)
    floor = _HEADROOM + _CROWN_ROOM * is_won + max(_HEIGHTS[it.place or 4] for it in steps)
    canvas = Canvas(railed_table(floor + 28 + story + (_TALLY + 8) * bool(podium.tally)))
    ink = palette.GOLD if is_won else palette.WHITE
    canvas.text(podium.title, _MIDDLE, 46, 36, ink, _ROOM, "centre")
    canvas.text(podium.subtitle, _MIDDLE, 82, 21, palette.FELT_TEXT, _ROOM, "centre")
    for at, (x, y, size, shape) in enumerate(_CONFETTI if is_won else ()):
        colour = (palette.GOLD, palette.FELT_TEXT, palette.LOST, palette.SIDES[0])[at % 4]
        scrap: Drawing = ((_SCRAPS[shape], colour),)
        canvas.icon(scrap, size, x, y)
    if len(steps) == 4 and steps[0].place != steps[1].place:
        steps[:2] = steps[1], steps[0]
    left = _MIDDLE - 2 * _COLUMN
    for step in steps:
        # Gold is for winning, which coming first in an unfinished match is not.
        has_medal = step.won or (is_won and step.place != 1)
        medal = MEDALS.get(step.place or 0) if has_medal else None
        _draw_step(canvas, step, (left, floor), medal, plates, look)
        left += _COLUMN * len(step.finishers)
    for at, line in enumerate(told):
        canvas.text(line, _MIDDLE, floor + 28 + at * _LINE, _SIZE, palette.WHITE, _ROOM, "centre")
    if podium.tally:
        _draw_tally(canvas, podium, floor + 12 + story, look)
    return canvas.encode()


def _draw_step(
    canvas: Canvas,
    step: Step,
    corner: tuple[int, int],
    medal: Colour | None,
    plates: Plates,
    look: Look,
) -> None:
    left, floor = corner
    width, height = _COLUMN * len(step.finishers), _HEIGHTS[step.place or 4]
    top, ink = floor - height, palette.NIGHT if medal else palette.WHITE
    canvas.put(panel((width - 6, height), 12, medal or palette.LINE), left + 3, top)
    is_rated = any(it.rating is not None for it in step.finishers)
    y, size = top + (height - 38 * is_rated) // 2, 52 if step.won else 38
    canvas.text(step.points, left + width // 2, y, size, ink, 126, "centre")
    for at, finisher in enumerate(step.finishers):
        x, face = left + at * _COLUMN + _COLUMN // 2, 92 if step.won else 76
        plate, y = plates[finisher.seat], top - 40 - face // 2
        draw_face(canvas, plate, x, y, face, medal or palette.WHITE)
        if step.won:
            canvas.icon(icons.CROWN, 42, x, top - face - 52)
        if step.place:
            across, down = x + face // 2, y + face // 2 - 17
            canvas.icon(icons.counter(medal or palette.LINE), 34, across, down)
            canvas.text(str(step.place), across, down, 24, ink, 30, "centre")
        if finisher.note:
            canvas.tag(finisher.note, x, y - face // 2, palette.WHITE, _COLUMN - 8)
        name = legible(plate.name, look)
        canvas.text(name, x, top - 20, 25, palette.WHITE, _COLUMN - 14, "centre")
        if finisher.rating is not None:
            canvas.put(
                panel((_COLUMN - 16, 34), 9, palette.PANEL), x - _COLUMN // 2 + 8, floor - 39
            )
            rating = str(finisher.rating)
            start = x - (width_of(rating, 22) + 8 + change_width(finisher.change, 22)) // 2
            start += canvas.text(rating, start, floor - 22, 22, palette.WHITE, 70)
            draw_change(canvas, finisher.change, start + 8, floor - 22, 22)


def _draw_tally(canvas: Canvas, podium: Podium, top: int, look: Look) -> None:
    canvas.put(panel((WIDTH - 54, _TALLY), 12, palette.FELT_SHADE), 27, top)
    canvas.text(podium.evening, _MIDDLE, top + 18, 20, palette.FELT_TEXT, _ROOM, "centre")
    best = podium.tally[:4]
    room = _ROOM // len(best)
    for at, (name, wins, points) in enumerate(best):
        x = 32 + at * room + room // 2
        canvas.text(legible(name, look), x, top + 48, 22, palette.WHITE, room - 14, "centre")
        canvas.text(f"🏆 {wins} · {points}", x, top + 78, 22, palette.GOLD, room - 10, "centre")


def _wrapped(text: str) -> list[str]:
    """On one line, or on two that are as even as can be."""
    words = text.split(" ")
    if len(words) < 2 or width_of(text, _SIZE) <= _ROOM:
        return [text] if text else []
    halves = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(halves, key=lambda two: max(width_of(it, _SIZE) for it in two))
