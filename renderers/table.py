"""The table: four seats, the trick between them, and the last trick in a corner."""

from engine.rules.match import Phase
from engine.rules.tricks import SEATS, Trick
from engine.rules.views import PublicView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import Canvas
from renderers.cards import (
    CARD_HEIGHT,
    CARD_SIZE,
    CARD_WIDTH,
    RADIUS,
    SMALL_HEIGHT,
    SMALL_WIDTH,
    card_sprite,
    small_card_sprite,
)
from renderers.faces import draw_face
from renderers.felt import oval_table
from renderers.look import Look, Plates
from renderers.progress import quarter_of, round_text, shown_trick, stage_text
from renderers.seats import draw_seat, draw_side_tally, name_of
from words import translator

HEIGHT = 402
# By quarter: bottom, left, top, right.
_CARDS = ((276, 203), (178, 149), (276, 82), (374, 149))
_LAST_LEFT, _LAST_TOP, _LAST_WIDTH = 444, 4, 192


def draw_table(view: PublicView, plates: Plates, look: Look) -> bytes:
    return compose_table(view, plates, look).encode()


def compose_table(view: PublicView, plates: Plates, look: Look) -> Canvas:
    canvas = Canvas(oval_table(HEIGHT))
    draw_scene(canvas, view, plates, look)
    return canvas


def draw_scene(
    canvas: Canvas,
    view: PublicView,
    plates: Plates,
    look: Look,
    nearest: int = 0,
    cleared: bool = False,
) -> None:
    """All that anyone may see, with seat `nearest` at the bottom."""
    _ = translator(look.language)
    draw_heading(canvas, round_text(view, _), stage_text(view, _, cleared))
    if view.tricks:
        _draw_last_trick(canvas, view.tricks[-1], plates, look)
    trick = shown_trick(view, cleared)
    for seat in SEATS:
        quarter = quarter_of((seat - nearest) % 4, view.rules)
        draw_seat(canvas, view, plates[seat], seat, quarter, look)
        if view.phase is Phase.BIDDING:
            _draw_bid(canvas, view, seat, quarter, look)
        else:
            _draw_play(canvas, trick, seat, seat == view.turn, quarter, look)
    if view.rules.partners:
        canvas.put(panel((148, 80), 14, palette.SLATE), 8, 312)
        for row in (0, 1):
            draw_side_tally(canvas, view, (nearest + row) % 2, 18, 334 + 36 * row)


def draw_heading(canvas: Canvas, title: str, subtitle: str) -> None:
    canvas.text(title, 10, 18, 21, palette.WHITE, 190)
    canvas.text(subtitle, 10, 42, 19, palette.MUTED, 116)


def _draw_bid(canvas: Canvas, view: PublicView, seat: int, quarter: int, look: Look) -> None:
    _, bid, (x, y) = translator(look.language), view.bids[seat], _CARDS[quarter]
    if bid is None and seat != view.turn:
        return
    x, y = x + CARD_WIDTH // 2, y + CARD_HEIGHT // 2
    canvas.icon(icons.chip(palette.GOLD if bid is None else palette.PAPER), 92, x, y)
    canvas.text(_("Bid"), x, y - 20, 18, palette.LINE, 50, "centre")
    canvas.text("?" if bid is None else str(bid), x, y + 10, 44, palette.BLACK, 56, "centre")


def _draw_play(
    canvas: Canvas, trick: Trick, seat: int, on_turn: bool, quarter: int, look: Look
) -> None:
    _, (x, y) = translator(look.language), _CARDS[quarter]
    if card := dict(trick.plays).get(seat):
        if winning := seat == trick.winner:
            rim = CARD_WIDTH + 10, CARD_HEIGHT + 10
            canvas.put(panel(rim, RADIUS + 4, palette.GOLD), x - 5, y - 5)
        canvas.put(card_sprite(card, look), x, y)
        if winning:
            canvas.icon(icons.CROWN_BADGE, 36, x + CARD_WIDTH - 19, y + 19)
        if seat == trick.leader:
            canvas.tag(_("Led"), x - 6, y + CARD_HEIGHT - 11, palette.SILVER, CARD_WIDTH, "left")
    elif on_turn:
        canvas.put(panel(CARD_SIZE, RADIUS, palette.FELT_EDGE), x, y)
        canvas.icon(icons.arrow(quarter), 40, x + CARD_WIDTH // 2, y + CARD_HEIGHT // 2)


def _draw_last_trick(canvas: Canvas, trick: Trick, plates: Plates, look: Look) -> None:
    """In the order played, each card over its player's face."""
    _, left, top = translator(look.language), _LAST_LEFT, _LAST_TOP
    canvas.put(panel((_LAST_WIDTH, 136), 12, palette.SLATE), left, top)
    room = (
        _LAST_WIDTH - 24 - canvas.text(_("Last trick"), left + 8, top + 16, 18, palette.MUTED, 96)
    )
    taker = name_of(plates[trick.winner], trick.winner, look)
    canvas.text(taker, left + _LAST_WIDTH - 8, top + 16, 18, palette.GOLD, room, "right")
    for at, (seat, card) in enumerate(trick.plays):
        x, y, took = left + 6 + at * (SMALL_WIDTH + 4), top + 32, seat == trick.winner
        if took:
            canvas.put(panel((SMALL_WIDTH + 6, SMALL_HEIGHT + 40), 9, palette.GOLD), x - 3, y - 3)
        canvas.put(small_card_sprite(card, look), x, y)
        draw_face(canvas, plates[seat], x + SMALL_WIDTH // 2, y + SMALL_HEIGHT + 18, 30, None)
