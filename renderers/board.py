"""A ranking, such as the leaderboard."""

from itertools import pairwise
from typing import NamedTuple

from renderers import icons, palette
from renderers.art import Drawing, panel
from renderers.canvas import WIDTH, Canvas
from renderers.look import Look
from renderers.marks import MEDALS, change_width, draw_change, legible
from renderers.text import width_of
from words import translator

MOST_ROWS = 17
MOST_COLUMNS = 4
_TOP, _GAP, _FOOT = 108, 16, 6
_CELLS_ROOM, _NEW = 370, 22
_SPARK: Drawing = (("M 50 0 L 62 38 100 50 62 62 50 100 38 62 0 50 38 38", palette.SIDES[0]),)


class BoardRow(NamedTuple):
    place: int
    name: str
    cells: tuple[str, ...]
    mine: bool = False
    gained: int | None = 0
    """Places, with None for a newcomer."""


def has_gap(rows: tuple[BoardRow, ...]) -> bool:
    """Whether the last row is the asker's, from another page. Ties skip places without a gap."""
    if len(rows) < 2 or not rows[-1].mine:
        return False
    before, last = rows[-2].place, rows[-1].place
    return not before <= last <= before + sum(row.place == before for row in rows[:-1])


def draw_board(
    title: str, subtitle: str, headings: tuple[str, ...], rows: tuple[BoardRow, ...], look: Look
) -> bytes:
    """Raises ValueError for more rows or columns than fit, or cells without a heading."""
    if len(rows) > MOST_ROWS or not 1 <= len(headings) <= MOST_COLUMNS:
        raise ValueError(f"a board holds up to {MOST_ROWS} rows of 1 to {MOST_COLUMNS} cells")
    if any(len(row.cells) != len(headings) for row in rows):
        raise ValueError("every row of a board needs one cell for each heading")
    _ = translator(look.language)
    gap, lines = _GAP * has_gap(rows), len(rows) or 2
    step = min(52, (WIDTH - _TOP - _FOOT - gap) // lines)
    size = min(26, step - 8)
    canvas = Canvas.plain(_TOP + lines * step + gap + _FOOT)
    canvas.fill((0, 0, WIDTH, 76), palette.FELT_EDGE)
    canvas.icon(icons.CROWN, 42, 38, 37)
    canvas.text(title, 74, 25 if subtitle else 38, 29, palette.WHITE, WIDTH - 90)
    canvas.text(subtitle, 74, 57, 20, palette.FELT_TEXT, WIDTH - 90)
    if not rows:
        canvas.text(_("Nobody here yet"), WIDTH // 2, 146, 26, palette.MUTED, 600, "centre")
        return canvas.encode()

    edges = _column_edges(headings, rows, size)
    columns = [(right, right - left - 14) for left, right in pairwise(edges)]
    for heading, (right, room) in zip(headings, columns, strict=True):
        canvas.text(heading, right, 93, 19, palette.MUTED, room, "right")
    place_room = max(40, *(width_of(str(row.place), size) for row in rows))
    place_x, name_x = 16 + place_room // 2, 28 + place_room
    moves = [
        _NEW if it.gained is None else change_width(it.gained, 20) for it in rows if it.gained != 0
    ]
    move_x, name_x = name_x - 4, name_x + (max(moves) + 6 if moves else 0)
    for at, row in enumerate(rows):
        top = _TOP + at * step
        if gap and at == len(rows) - 1:
            for dot in (-14, 0, 14):
                canvas.icon(icons.counter(palette.MUTED), 6, WIDTH // 2 + dot, top + gap // 2)
            top += gap
        y = top + step // 2
        if row.mine:
            canvas.put(panel((WIDTH - 12, step), 9, palette.GOLD_SHADE, palette.GOLD), 6, top)
        elif at % 2 == 0:
            canvas.put(panel((WIDTH - 12, step), 9, palette.STRIPE), 6, top)
        if medal := MEDALS.get(row.place):
            canvas.icon(icons.medal(medal), min(36, step - 4), place_x, y)
        ink = palette.NIGHT if medal else palette.MUTED
        canvas.text(str(row.place), place_x, y, size - 2, ink, place_room, "centre")
        if row.gained is None:
            canvas.icon(_SPARK, _NEW, move_x + _NEW // 2, y)
        elif row.gained:
            draw_change(canvas, row.gained, move_x, y, 20)
        canvas.text(legible(row.name, look), name_x, y, size, palette.WHITE, edges[0] - name_x)
        for column, (cell, (right, room)) in enumerate(zip(row.cells, columns, strict=True)):
            canvas.text(
                cell, right, y, size, palette.WHITE if column else palette.GOLD, room, "right"
            )
    return canvas.encode()


def _column_edges(headings: tuple[str, ...], rows: tuple[BoardRow, ...], size: int) -> list[int]:
    """Columns are as wide as their contents, and all give way if the names need the room."""
    widths = [
        max(width_of(heading, 19), *(width_of(r.cells[at], size) for r in rows)) + 18
        for at, heading in enumerate(headings)
    ]
    while sum(widths) > _CELLS_ROOM:
        widths[widths.index(max(widths))] -= 1
    return [WIDTH - 20 - sum(widths[at:]) for at in range(len(widths) + 1)]
