"""A puzzle's last few tricks: four open hands round the table."""

from engine.rules.cards import Card
from engine.rules.tricks import SEATS
from engine.rules.views import OpenView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.cards import CARD_HEIGHT, CARD_SIZE, CARD_WIDTH, RADIUS, card_sprite
from renderers.faces import draw_face
from renderers.felt import railed_table
from renderers.look import Look, Plate, Plates
from renderers.text import width_of
from words import translator

_MIDDLE = WIDTH // 2
_WIDE, _TALL, _GAP = 66, 88, 4
# Left, top and right: the order of play after the solver.
_TRICK = ((175, 246), (276, 176), (377, 246))


def draw_puzzle(
    view: OpenView, me: int, legal: tuple[Card, ...], plates: Plates, look: Look
) -> bytes:
    _, trick = translator(look.language), view.public.trick
    canvas = Canvas(railed_table(WIDTH))
    left, top, right = others = [(me + away) % len(SEATS) for away in (1, 2, 3)]
    _draw_name(canvas, plates[top], _MIDDLE, 37)
    _draw_cards(canvas, view.hands[top], 6, _MIDDLE, 62, look)
    for seat, x in ((left, 90), (right, WIDTH - 90)):
        rows = -(-len(view.hands[seat]) // 2)
        y = 336 - rows * (_TALL + _GAP) // 2
        _draw_name(canvas, plates[seat], x, y - 25)
        _draw_cards(canvas, view.hands[seat], 2, x, y, look)
    canvas.put(panel((312, 294), 76, palette.FELT_SHADE, palette.FELT_LINE), 164, 162)
    for seat, (x, y) in zip(others, _TRICK, strict=True):
        if card := dict(trick.plays).get(seat):
            canvas.put(card_sprite(card, look), x, y)
            if seat == trick.leader:
                canvas.tag(
                    _("Led"), x - 2, y + CARD_HEIGHT - 10, palette.SILVER, CARD_WIDTH, "left"
                )
    canvas.put(panel(CARD_SIZE, RADIUS, palette.FELT_SHADE, palette.GOLD, 3), 276, 314)
    canvas.text("?", _MIDDLE, 314 + CARD_HEIGHT // 2, 64, palette.GOLD, 80, "centre")
    canvas.text(plates[me].name, _MIDDLE, 473, 22, palette.GOLD, 280, "centre")
    hand, step = view.hands[me], CARD_WIDTH + _GAP
    for at, card in enumerate(hand):
        x = _MIDDLE - (len(hand) * step - _GAP) // 2 + at * step
        canvas.put(card_sprite(card, look, card not in legal), x, 490)
    return canvas.encode()


def _draw_name(canvas: Canvas, plate: Plate, x: int, y: int) -> None:
    left = x - (44 + min(96, width_of(plate.name, 23))) // 2
    draw_face(canvas, plate, left + 19, y, 38)
    canvas.text(plate.name, left + 44, y, 23, palette.WHITE, 96)


def _draw_cards(
    canvas: Canvas, cards: tuple[Card, ...], across: int, middle: int, top: int, look: Look
) -> None:
    for at, card in enumerate(cards):
        row, column = divmod(at, across)
        in_row = min(across, len(cards) - row * across)
        x = middle - (in_row * (_WIDE + _GAP) - _GAP) // 2 + column * (_WIDE + _GAP)
        y, ink = top + row * (_TALL + _GAP), palette.ink_of(card.suit, look.four_colour)
        canvas.put(panel((_WIDE, _TALL), 8, palette.PAPER), x, y)
        canvas.text(card.face, x + _WIDE // 2, y + 23, 40, ink, _WIDE - 10, "centre")
        canvas.icon(icons.pip(card.suit, ink), 34, x + _WIDE // 2, y + 67)
