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

FACE_SIZE = 64
PLATE_WIDTH, PLATE_HEIGHT = PLATE_SIZE = 152, 68
# By quarter: bottom, left, top, right.
FACES = ((246, 358), (84, 186), (246, 42), (556, 186))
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
    x, y = FACES[quarter]
    if lit:
        canvas.icon(icons.counter(palette.GOLD), FACE_SIZE + 12, x, y)
    canvas.put(panel(PLATE_SIZE, 14, palette.GOLD if lit else palette.SLATE), *PLATES[quarter])
    if plate.kind == "empty":
        canvas.icon(icons.counter(palette.FELT_SHADE), FACE_SIZE, x, y)
        canvas.text("+", x, y, 48, palette.MADE, 48, "centre")
    else:
        draw_face(canvas, plate, x, y, FACE_SIZE, ring=None)
    if plate.kind == "away":
        canvas.icon(icons.counter(palette.NIGHT), 30, x - 28, y - 20)
        canvas.icon(icons.MOON, 20, x - 28, y - 20)
    if partners:
        draw_side_badge(canvas, seat, x - 34, y + 12)


def draw_seat(
    canvas: Canvas, view: PublicView, plate: Plate, seat: int, quarter: int, look: Look
) -> None:
    """Face, name, tricks won of those bid, and total, lit when it is the seat's turn."""
    _ = translator(look.language)
    lit = seat == view.turn or seat in view.winners
    draw_sitter(canvas, plate, seat, quarter, view.rules.partners, lit)
    (x, y), (face_x, face_y) = PLATES[quarter], FACES[quarter]
    standing, bid, total = standing_of(view, seat), view.bids[seat], points_text(view.totals[seat])
    inks = palette.WHITE, _STANDING_COLOURS[standing], palette.MUTED
    name_ink, tally_ink, faint = (palette.NIGHT,) * 3 if lit else inks
    middle, row, room = x + PLATE_WIDTH // 2, y + 48, PLATE_WIDTH - 24
    name = name_of(plate, seat, look)
    canvas.text(name, middle, y + 20, 22, name_ink, PLATE_WIDTH - 16, "centre")
    if view.sheet:
        room -= canvas.text(f"★{total}", x + room + 15, row + 3, 19, faint, 60, "right") + 2
    if bid is not None:
        tally = tally_text(view.won[seat], bid)
        canvas.text(tally, x + 11 + room // 2, row, 32, tally_ink, room, "centre")
    elif seat == view.dealer:
        canvas.text(_("Dealer"), x + 11 + room // 2, row + 3, 19, faint, room, "centre")

    if seat in view.winners:
        canvas.icon(icons.CROWN_BADGE, 34, face_x + 28, face_y - 22)
    elif sign := _STANDING_SIGNS.get(standing):
        canvas.icon(sign, 24, face_x + 28, face_y - 24)
