"""A seat as the pictures show it: its name plate, and its place in the trick."""

from functools import lru_cache

from engine.rules.match import Phase
from engine.rules.scoring import points_text, pooled
from engine.rules.views import PublicView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import Canvas
from renderers.cards import CARD_HEIGHT, CARD_SIZE, CARD_WIDTH, RADIUS, card_sprite
from renderers.look import Look, Plate
from renderers.palette import Colour
from renderers.progress import shown_trick, side_bid, standing_of, tally_text
from renderers.shaping import letters_of
from renderers.text import label
from words import translator

PLATE_HEIGHT = 92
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


def draw_plate(
    canvas: Canvas,
    view: PublicView,
    plate: Plate,
    seat: int,
    look: Look,
    x: int,
    y: int,
    width: int,
) -> None:
    """Name, tricks won of those bid, and total, lit when it is the seat's turn."""
    _ = translator(look.language)
    size, lit = (width, PLATE_HEIGHT), seat == view.turn or seat in view.winners
    if lit:
        canvas.put(panel(size, 14, palette.PANEL, palette.GOLD, 4), x, y)
    else:
        line = palette.SIDES[seat % 2] if view.rules.partners else palette.LINE
        canvas.put(panel(size, 14, palette.PANEL, line), x, y)
    colour = palette.GOLD if lit else palette.WHITE
    write_name(canvas, plate, seat, look, x + width // 2, y + 27, width - 16, colour)

    standing, bid, row = standing_of(view, seat), view.bids[seat], y + 60
    total = points_text(view.totals[seat])
    total_width = canvas.text(total, x + width - 10, row + 1, 21, palette.MUTED, 50, "right")
    canvas.icon(icons.STAR, 15, x + width - total_width - 21, row)
    room = width - total_width - 41
    canvas.text(tally_text(view.won[seat], bid), x + 11, row, 31, _STANDING_COLOURS[standing], room)
    if bid:
        _draw_notches(canvas, view.won[seat], bid, standing, x + 12, y + 79, width - 24)

    if seat in view.winners:
        canvas.icon(icons.CROWN_BADGE, 34, x + width - 15, y - 2)
    elif sign := _STANDING_SIGNS.get(standing):
        canvas.icon(sign, 26, x + width - 14, y)
    if view.rules.partners:
        draw_side_badge(canvas, seat, x + 14, y)
    if seat == view.dealer:
        canvas.tag(_("Dealer"), x + width // 2, y - 2, palette.WHITE, width - 60)


def _draw_notches(
    canvas: Canvas, won: int, bid: int, standing: str, x: int, y: int, width: int
) -> None:
    """A notch for each trick bid, filled as they are won."""
    filled = palette.GOLD if standing == "open" else _STANDING_COLOURS[standing]
    for notch in range(bid):
        left, right = (x + (width + 3) * edge // bid for edge in (notch, notch + 1))
        canvas.fill((left, y, right - 3, y + 5), filled if notch < won else palette.LINE)


def draw_play(
    canvas: Canvas,
    view: PublicView,
    seat: int,
    look: Look,
    x: int,
    y: int,
    quarter: int,
    cleared: bool = False,
) -> None:
    """The seat's card or bid, or the place for it. Its plate lies towards `quarter`."""
    _ = translator(look.language)
    trick = shown_trick(view, cleared)
    card = dict(trick.plays).get(seat)
    across, down = x + CARD_WIDTH // 2, y + CARD_HEIGHT // 2
    if card:
        took = len(trick.cards) == 4 and trick.winner == seat
        if took:
            rim = CARD_WIDTH + 10, CARD_HEIGHT + 10
            canvas.put(panel(rim, RADIUS + 4, palette.GOLD), x - 5, y - 5)
        canvas.put(card_sprite(card, look), x, y)
        if took:
            canvas.icon(icons.CROWN_BADGE, 38, x + CARD_WIDTH - 20, y + 20)
        if seat == trick.leader:
            canvas.tag(_("Led"), x - 2, y + CARD_HEIGHT - 9, palette.SILVER, CARD_WIDTH, "left")
    elif view.phase is Phase.BIDDING and view.bids[seat] is not None:
        canvas.icon(icons.chip(palette.PAPER), 84, across, down)
        canvas.text(_("Bid"), across, down - 19, 18, palette.LINE, 50, "centre")
        canvas.text(str(view.bids[seat]), across, down + 9, 40, palette.BLACK, 56, "centre")
    else:
        line = palette.GOLD if seat == view.turn else palette.FELT_LINE
        canvas.put(panel(CARD_SIZE, RADIUS, None, line), x, y)
        if seat == view.turn:
            canvas.icon(icons.arrow(quarter), 44, across, down)
