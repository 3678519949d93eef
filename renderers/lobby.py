"""A table that is waiting for its players."""

from engine.rules.cards import cards
from engine.rules.options import Rules
from engine.rules.tricks import SEATS
from renderers import palette
from renderers.canvas import WIDTH, Canvas
from renderers.cards import fan_sprite
from renderers.felt import oval_table
from renderers.look import Look, Plates
from renderers.progress import quarter_of
from renderers.seats import PLATE_WIDTH, PLATES, draw_sitter, name_of
from renderers.table import HEIGHT, draw_heading
from words import translator
from words.options import length_text

_FAN = cards("JD QC KH AS")


def draw_lobby(plates: Plates, rules: Rules, host: int | None, look: Look) -> bytes:
    _ = translator(look.language)
    canvas = Canvas(oval_table(HEIGHT))
    canvas.put(fan_sprite(_FAN, look.four_colour), WIDTH // 2, 196)
    draw_heading(canvas, _("Call Break"), length_text(_, rules))
    if rules.partners:
        canvas.text(_("Partners"), WIDTH - 10, 18, 21, palette.WHITE, 190, "right")
    for seat in SEATS:
        quarter, plate = quarter_of(seat, rules), plates[seat]
        draw_sitter(canvas, plate, seat, quarter, rules.partners)
        x, y = PLATES[quarter]
        middle, room = x + PLATE_WIDTH // 2, PLATE_WIDTH - 20
        colour = palette.MADE if plate.kind == "empty" else palette.WHITE
        canvas.text(name_of(plate, seat, look), middle, y + 22, 24, colour, room, "centre")
        note, ink = _("Seat {n}", n=seat + 1), palette.MUTED
        if seat == host:
            note, ink = f"{note} · {_('Host')}", palette.GOLD
        canvas.text(note, middle, y + 50, 19, ink, room, "centre")
    return canvas.encode()
