"""All four hands face up, each beside the card that it played to the trick."""

from engine.rules.tricks import SEATS
from engine.rules.views import OpenView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.cards import SMALL_HEIGHT, SMALL_WIDTH, small_card_sprite
from renderers.look import Look, Plates
from renderers.progress import round_text, shown_trick, tally_text
from renderers.seats import draw_side_badge, name_of
from words import translator

_TOP, _BAND = 56, 134
_PLAYED_X = WIDTH - 30 - SMALL_WIDTH


def draw_open(view: OpenView, plates: Plates, look: Look) -> bytes:
    _, public = translator(look.language), view.public
    trick = shown_trick(public)
    canvas = Canvas.plain(_TOP + 4 * _BAND)
    canvas.fill((0, 0, WIDTH, _TOP - 8), palette.FELT_EDGE)
    canvas.text(round_text(public, _), 16, 24, 25, palette.WHITE, 300)
    number = len(public.tricks) + (len(trick.cards) < 4)
    stage = _("Trick {n}", n=number) if trick.cards or public.tricks else _("The deal")
    canvas.text(stage, WIDTH - 16, 24, 25, palette.FELT_TEXT, 280, "right")
    for seat in SEATS:
        top = _TOP + seat * _BAND
        took = len(trick.cards) == 4 and trick.winner == seat
        lit = took or (len(trick.cards) < 4 and seat == public.turn)
        line = palette.GOLD if lit else palette.LINE
        canvas.put(panel((WIDTH - 16, _BAND - 8), 14, palette.PANEL, line), 8, top)
        left = 20
        if public.rules.partners:
            draw_side_badge(canvas, seat, 33, top + 26)
            left = 54
        name = name_of(plates[seat], seat, look)
        left += canvas.text(name, left, top + 26, 25, palette.GOLD if lit else palette.WHITE, 300)
        tally = tally_text(public.won[seat], public.bids[seat])
        left += canvas.text(tally, left + 16, top + 26, 25, palette.MUTED, 90)
        if took:
            canvas.icon(icons.CROWN, 26, left + 42, top + 25)
        for at, card in enumerate(view.hands[seat]):
            canvas.put(small_card_sprite(card, look), 20 + at * (SMALL_WIDTH + 2), top + 52)
        if played := dict(trick.plays).get(seat):
            rim = (SMALL_WIDTH + 16, SMALL_HEIGHT + 14)
            canvas.put(
                panel(rim, 10, palette.GOLD if took else palette.FELT), _PLAYED_X - 8, top + 45
            )
            canvas.put(small_card_sprite(played, look), _PLAYED_X, top + 52)
            if seat == trick.leader:
                canvas.tag(_("Led"), WIDTH - 20, top + 24, palette.SILVER, 110, "right")
    return canvas.encode()
