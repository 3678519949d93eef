"""A knockout's tables in columns, with a line for each entrant who goes on."""

from itertools import pairwise, product
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers import icons, palette
from renderers.art import panel, sprite_of, stepped
from renderers.canvas import WIDTH, Canvas
from renderers.look import Look
from renderers.marks import legible
from renderers.palette import Colour

MOST_COLUMNS, MOST_BOXES = 3, 4
_TOP, _EDGE, _GAP, _NOTE, _TALLEST_LINE = 90, 6, 8, 20, 44
_SMOOTHING, _CURVE_STEPS = 3, 16

_Link = tuple[int, int, Colour]
"""How far down it leaves one column, and reaches the next."""


class Entry(NamedTuple):
    name: str
    points: str = ""
    goes_on: bool = False
    number: int | None = None
    """The entrant's. None for a seat that is still to be won."""


class Box(NamedTuple):
    entries: tuple[Entry, ...]
    note: str = ""
    """How a tie was broken."""

    @property
    def is_open(self) -> bool:
        return all(it.number is None for it in self.entries)


class Column(NamedTuple):
    heading: str
    boxes: tuple[Box, ...]
    stage: int = 0
    tables: int = 0
    """In its stage, which may take several columns."""


def draw_bracket(
    title: str, columns: tuple[Column, ...], champions: tuple[int, ...], look: Look
) -> bytes:
    """Raises ValueError for more columns or boxes than fit."""
    if not 0 < len(columns) <= MOST_COLUMNS or any(len(it.boxes) > MOST_BOXES for it in columns):
        raise ValueError(f"a bracket holds {MOST_COLUMNS} columns of {MOST_BOXES} tables")
    seats = max(len(box.entries) for column in columns for box in column.boxes)
    deep = max(len(column.boxes) for column in columns)
    line = min(_TALLEST_LINE, ((WIDTH - _TOP) // deep - _GAP - _NOTE) // seats)
    tall = deep * (seats * line + _GAP + _NOTE)
    canvas = Canvas.plain(_TOP + tall)
    canvas.fill((0, 0, WIDTH, 56), palette.FELT_EDGE)
    canvas.icon(icons.CROWN, 34, 32, 28)
    canvas.text(title, 62, 28, 28, palette.WHITE, WIDTH - 76)
    gutter = 32 if len(columns) == MOST_COLUMNS else 56
    width = (WIDTH - 2 * _EDGE - gutter * (len(columns) - 1)) // len(columns)

    def top_of(column: Column, at: int) -> int:
        room = tall // len(column.boxes)
        return _TOP + at * room + (room - len(column.boxes[at].entries) * line - _NOTE - _GAP) // 2

    def levels(column: Column) -> dict[int, int]:
        return {
            entry.number: top_of(column, at) + row * line + line // 2 + 2
            for at, box in enumerate(column.boxes)
            for row, entry in enumerate(box.entries)
            if entry.number is not None
        }

    def middles(column: Column) -> list[int]:
        boxes = enumerate(column.boxes)
        return [top_of(column, at) + len(box.entries) * line // 2 + 2 for at, box in boxes]

    for across, (before, after) in enumerate(pairwise(columns), 1):
        if len(before.boxes) < before.tables:
            # Some of the lines would suggest that nobody else went on.
            continue
        starts, ends = levels(before), levels(after)
        links = [
            (starts[it], ends[it], palette.GOLD if it in champions else palette.MUTED)
            for it in sorted(starts.keys() & ends.keys(), key=lambda it: it in champions)
        ]
        if after.stage == before.stage + 1 and all(box.is_open for box in after.boxes):
            links = [(*it, palette.LINE) for it in product(middles(before), middles(after))]
        _draw_links(canvas, links, _EDGE + across * (width + gutter) - gutter, gutter, tall)
    for across, column in enumerate(columns):
        left = _EDGE + across * (width + gutter)
        canvas.text(column.heading, left + width // 2, 73, 21, palette.FELT_TEXT, width, "centre")
        for at, box in enumerate(column.boxes):
            crowned = champions if column.tables == 1 else ()
            _draw_box(canvas, box, (left, top_of(column, at), width, line), crowned, look)
    return canvas.encode()


def _draw_links(canvas: Canvas, links: list[_Link], left: int, width: int, tall: int) -> None:
    strip = Image.new("RGB", (width, tall), palette.NIGHT)
    for colour in dict.fromkeys(link[2] for link in links):
        ink = Image.new("L", (width * _SMOOTHING, tall * _SMOOTHING))
        for start, end, _colour in (link for link in links if link[2] == colour):
            shares = (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
            curve = (
                (
                    width * (1.8 * t * (1 - t) ** 2 + 1.2 * t * t * (1 - t) + t**3),
                    start - _TOP + (end - start) * t * t * (3 - 2 * t),
                )
                for t in shares
            )
            large = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in curve]
            thickness = (4 if colour == palette.GOLD else 2) * _SMOOTHING
            ImageDraw.Draw(ink).line(large, 255, thickness, joint="curve")
        strip.paste(colour, None, stepped(ink.reduce(_SMOOTHING)))
    canvas.put(sprite_of(strip), left, _TOP)


def _draw_box(
    canvas: Canvas,
    box: Box,
    place: tuple[int, int, int, int],
    champions: tuple[int, ...],
    look: Look,
) -> None:
    left, top, width, line = place
    size, height = min(line - 6, 21 if width < 200 else 25), len(box.entries) * line + 4
    is_decided = any(it.goes_on for it in box.entries)
    canvas.put(panel((width, height), 9, palette.PANEL, palette.LINE), left, top)
    for row, entry in enumerate(box.entries):
        y, x = top + 2 + row * line + line // 2, left + 9
        won = entry.number in champions
        if entry.goes_on:
            fill = palette.GOLD_SHADE if won else palette.FELT_EDGE
            canvas.put(panel((width - 6, line - 2), 6, fill), left + 3, y - line // 2 + 1)
        if won:
            canvas.icon(icons.CROWN, 22, x + 10, y - 1)
            x += 26
        is_out = entry.number is None or (is_decided and not entry.goes_on)
        ink = palette.GOLD if won else palette.MUTED if is_out else palette.WHITE
        used = canvas.text(entry.points, left + width - 8, y, size - 1, ink, 60, "right")
        canvas.text(legible(entry.name, look), x, y, size, ink, left + width - 14 - used - x)
    canvas.text(box.note, left + width // 2, top + height + 11, 18, palette.GOLD, width, "centre")
