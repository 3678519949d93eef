"""A seat as the pictures show it: a face, and a plate with the name and the tally."""

from functools import lru_cache

from engine.rules.scoring import points_text, pooled
from engine.rules.views import PublicView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import Canvas
from renderers.faces import draw_face
from renderers.look import Look, Plate
from renderers.palette import Colour
from renderers.progress import side_bid, standing_of, tally_text
from renderers.shaping import letters_of
from renderers.text import label
from words import translator

FACE_SIZE = 72
PLATE_WIDTH, PLATE_HEIGHT = PLATE_SIZE = 152, 68
# By quarter: bottom, left, top, right.
FACES = ((246, 358), (84, 184), (246, 42), (556, 184))
"""The middle of each."""
PLATES = ((278, 324), (8, 214), (278, 8), (480, 214))
_STANDING_COLOURS = {"open": palette.WHITE, "made": palette.MADE, "lost": palette.LOST}
_STANDING_SIGNS = {"made": icons.TICK, "lost": icons.CROSS}
_KIND_SIGNS = {"computer": icons.ROBOT, "away": icons.MOON}


@lru_cache(maxsize=8192)
def _is_visible(name: str) -> bool:
    return bool(letters_of(name))


def name_of(plate: Plate, seat: int, look: Look) -> str:
    _ = translator(look.language)
    if plate.kind == "empty":
        return _("Free seat")
    return plate.name if _is_visible(plate.name) else _("Seat {n}", n=seat + 1)


def write_name(
    canvas: Canvas,
    plate: Plate,
    seat: int,
    look: Look,
    x: int,
    y: int,
    room: int,
    colour: Colour = palette.WHITE,
    size: int = 25,
) -> None:
    """The name centred on `x`, after a robot for a computer or a moon for someone away."""
    sign = _KIND_SIGNS.get(plate.kind)
    name, indent = name_of(plate, seat, look), 25 if sign else 0
    left = x - (label(name, size, room - indent).width + indent) // 2
    if sign:
        canvas.icon(sign, 20, left + 10, y - 1)
    canvas.text(name, left + indent, y, size, colour, room - indent)


def draw_side_badge(canvas: Canvas, seat: int, x: int, y: int) -> None:
    canvas.icon(icons.counter(palette.SIDES[seat % 2]), 26, x, y)
    canvas.text("AB"[seat % 2], x, y, 19, palette.NIGHT, 26, "centre")


def draw_side_tally(canvas: Canvas, view: PublicView, seat: int, x: int, y: int) -> None:
    """A side's pooled tricks and bid, 130 wide."""
    standing = standing_of(view, seat)
    tally = tally_text(pooled(view.won, seat, view.rules), side_bid(view, seat))
    draw_side_badge(canvas, seat, x + 13, y)
    width = canvas.text(tally, x + 32, y, 27, _STANDING_COLOURS[standing], 72)
    if sign := _STANDING_SIGNS.get(standing):
        canvas.icon(sign, 20, x + width + 47, y)


def draw_sitter(
    canvas: Canvas, plate: Plate, seat: int, quarter: int, partners: bool, lit: bool = False
) -> None:
    """A face on the edge of a blank plate."""
    line = palette.SIDES[seat % 2] if partners else palette.LINE
    ring = palette.GOLD if lit else line if partners else palette.WHITE
    blank = panel(PLATE_SIZE, 14, palette.PANEL, *((palette.GOLD, 4) if lit else (line, 2)))
    x, y = FACES[quarter]
    canvas.put(blank, *PLATES[quarter])
    if lit:
        canvas.icon(icons.counter(palette.GOLD), FACE_SIZE + 8, x, y)
    if plate.kind == "empty":
        canvas.icon(icons.counter(line), FACE_SIZE, x, y)
        canvas.icon(icons.counter(palette.PANEL), FACE_SIZE - 6, x, y)
        canvas.text("+", x, y, 48, palette.MADE, 48, "centre")
    else:
        draw_face(canvas, plate, x, y, FACE_SIZE, ring)
    if partners:
        draw_side_badge(canvas, seat, x - 32, y + 16)


def draw_seat(
    canvas: Canvas, view: PublicView, plate: Plate, seat: int, quarter: int, look: Look
) -> None:
    """Face, name, tricks won of those bid, and total, lit when it is the seat's turn."""
    _ = translator(look.language)
    lit = seat == view.turn or seat in view.winners
    draw_sitter(canvas, plate, seat, quarter, view.rules.partners, lit)
    (x, y), (face_x, face_y) = PLATES[quarter], FACES[quarter]
    colour = palette.GOLD if lit else palette.WHITE
    middle, row = x + PLATE_WIDTH // 2, y + 48
    write_name(canvas, plate, seat, look, middle, y + 21, PLATE_WIDTH - 20, colour, 21)

    standing, bid, total = standing_of(view, seat), view.bids[seat], points_text(view.totals[seat])
    room = PLATE_WIDTH - 24
    if view.sheet:
        width = canvas.text(total, x + room + 14, row + 3, 19, palette.MUTED, 44, "right")
        canvas.icon(icons.STAR, 13, x + room - width + 6, row + 2)
        room -= width + 18
    tally, ink = tally_text(view.won[seat], bid), _STANDING_COLOURS[standing]
    if bid is None and seat == view.dealer:
        tally, ink = _("Dealer"), palette.MUTED
    size = 19 if bid is None else 32
    canvas.text(tally, x + 11 + room // 2, row, size, ink, room, "centre")

    if seat in view.winners:
        canvas.icon(icons.CROWN_BADGE, 34, face_x + 28, face_y - 22)
    elif sign := _STANDING_SIGNS.get(standing):
        canvas.icon(sign, 26, face_x + 28, face_y - 24)
