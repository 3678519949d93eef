"""A player's own picture: the trick and everyone's tally above, the hand below."""

from collections.abc import Mapping
from functools import cache

from PIL import Image

from engine.rules.cards import Card, Hand, sort_hand
from engine.rules.match import Move, Phase
from engine.rules.tricks import Trick
from engine.rules.views import SeatView
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    SMALL_HEIGHT,
    SMALL_WIDTH,
    card_sprite,
    slim_card_sprite,
    small_card_sprite,
)
from renderers.look import Look, Plates
from renderers.palette import Colour
from renderers.progress import round_text, stage_text
from renderers.seats import draw_plate, draw_play, draw_side_tally, name_of
from renderers.text import label
from words import translator

HEIGHT = 480
_PLATES_TOP, _TRICK_TOP, _RAIL, _HAND_TOP = 54, 154, 312, 342
_MARGIN = 8
_PLATE_WIDTH = 150
_WIDEST_SLIM = 72
_LIFT = 8
_DARK_CROWN = tuple((path, palette.NIGHT) for path, _colour in icons.CROWN)


@cache
def _background() -> Image.Image:
    canvas = Canvas.plain(HEIGHT)
    canvas.fill((0, 0, WIDTH, _RAIL), palette.FELT)
    canvas.fill((0, _RAIL - 8, WIDTH, _RAIL + 8), palette.WOOD)
    canvas.fill((0, _RAIL - 4, WIDTH, _RAIL - 2), palette.WOOD_LIGHT)
    return canvas.indices


def row_of(hand: Hand) -> tuple[dict[Card, int], int]:
    """Each card's left edge, and their width: slim when full cards would overlap."""
    step = min(CARD_WIDTH + 6, (WIDTH - 2 * _MARGIN) // max(1, len(hand)))
    if step >= CARD_WIDTH + 6:
        width = CARD_WIDTH
    else:
        width = min(_WIDEST_SLIM, step - 3)
        step = min(step, width + 6)
    left = (WIDTH - width - step * (len(hand) - 1)) // 2
    return {card: left + at * step for at, card in enumerate(sort_hand(hand))}, width


def draw_hand(view: SeatView, plates: Plates, look: Look) -> bytes:
    return compose_hand(view, plates, look).encode()


def draw_verdict(view: SeatView, played: Move, better: Move, plates: Plates, look: Look) -> bytes:
    """The hand as it was, with what was played and what was better."""
    _ = translator(look.language)
    canvas = compose_hand(view, plates, look, cleared=True)
    marks = {played: (_("Played"), palette.LOST), better: (_("Better"), palette.MADE)}
    if isinstance(played, Card):
        _draw_cards(canvas, view, look, {move: colour for move, (_word, colour) in marks.items()})
    lefts, width = row_of(view.hand)
    for at, (move, (word, colour)) in enumerate(marks.items()):
        if isinstance(move, Card) and move in lefts:
            # A tag is wider than a slim card, so the two are at different heights.
            middle = min(max(lefts[move] + width // 2, CARD_WIDTH // 2), WIDTH - CARD_WIDTH // 2)
            canvas.tag(word, middle, HEIGHT - 13 - 24 * at, colour, CARD_WIDTH)
        else:
            canvas.tag(f"{word}: {move}", 100 + 190 * at, _RAIL, colour, 180)
    return canvas.encode()


def compose_hand(view: SeatView, plates: Plates, look: Look, cleared: bool = False) -> Canvas:
    _ = translator(look.language)
    public, canvas = view.public, Canvas(_background())
    room = 160 if public.rules.partners else 280
    canvas.text(round_text(public, _), 12, 21, 23, palette.WHITE, room)
    canvas.text(
        stage_text(public, _, cleared), WIDTH - 12, 21, 23, palette.FELT_TEXT, room, "right"
    )
    if public.rules.partners:
        canvas.put(panel((280, 34), 14, palette.FELT_SHADE), 180, 3)
        for side in (0, 1):
            draw_side_tally(canvas, public, side, 187 + 138 * side, 20)
    last = public.tricks[-1] if public.tricks else None
    # In order of play, ending with the player, so that nobody moves about during a match.
    for column in range(4):
        seat, left = (view.seat + 1 + column) % 4, _MARGIN + column * (_PLATE_WIDTH + 8)
        draw_plate(canvas, public, plates[seat], seat, look, left, _PLATES_TOP, _PLATE_WIDTH)
        indent = 2 if last else (_PLATE_WIDTH - CARD_WIDTH) // 2
        draw_play(canvas, public, seat, look, left + indent, _TRICK_TOP, 2, cleared)
        if last and (public.trick.cards or cleared):  # until the lead, it lies there at full size
            _draw_last_card(canvas, last, seat, look, left + CARD_WIDTH + 8)
    if last:
        _draw_taker(canvas, name_of(plates[last.winner], last.winner, look), look)
    _draw_prompt(canvas, view, look)
    if view.hand:
        _draw_cards(canvas, view, look)
    else:
        note = _("No cards left") if public.tricks else _("Waiting for the deal")
        canvas.text(note, WIDTH // 2, 402, 27, palette.MUTED, 560, "centre")
    return canvas


def _draw_last_card(canvas: Canvas, trick: Trick, seat: int, look: Look, x: int) -> None:
    """The seat's card in the last trick, crowned if it took the trick."""
    y, took = _TRICK_TOP + CARD_HEIGHT - SMALL_HEIGHT, seat == trick.winner
    if took:
        canvas.put(panel((SMALL_WIDTH + 6, SMALL_HEIGHT + 34), 8, palette.GOLD), x - 3, y - 31)
        canvas.icon(_DARK_CROWN, 26, x + SMALL_WIDTH // 2, y - 16)
    canvas.put(small_card_sprite(dict(trick.plays)[seat], look), x, y)


def _draw_taker(canvas: Canvas, name: str, look: Look) -> None:
    _ = translator(look.language)
    title, y = _("Last trick"), _RAIL + 1
    crown = _MARGIN + label(title, 21, 130).width + 34
    width = crown + label(name, 21, 190).width + 30 - _MARGIN
    canvas.put(panel((width, 34), 16, palette.PANEL, palette.WOOD), _MARGIN, _RAIL - 16)
    canvas.text(title, _MARGIN + 14, y, 21, palette.MUTED, 130)
    canvas.icon(icons.CROWN, 20, crown, y - 1)
    canvas.text(name, crown + 16, y, 21, palette.WHITE, 190)


def _draw_prompt(canvas: Canvas, view: SeatView, look: Look) -> None:
    _ = translator(look.language)
    if not view.legal:
        prompt, fill, ink = _("Your hand"), palette.PANEL, palette.MUTED
    else:
        fill, ink = palette.GOLD, palette.NIGHT
        if view.public.phase is Phase.BIDDING:
            prompt = _("Your bid")
        else:
            prompt = _("Your turn") if view.public.trick.cards else _("Your lead")
    width = label(prompt, 23, 190).width + 40
    left = WIDTH - _MARGIN - width
    canvas.put(panel((width, 34), 16, fill, palette.WOOD), left, _RAIL - 16)
    canvas.text(prompt, left + 20, _RAIL + 1, 23, ink, 190)


def _draw_cards(
    canvas: Canvas, view: SeatView, look: Look, rims: Mapping[Move, Colour] | None = None
) -> None:
    choosing = bool(view.legal) and view.public.phase is Phase.PLAYING
    lefts, width = row_of(view.hand)
    for card, x in lefts.items():
        playable = choosing and card in view.legal
        y, dimmed = _HAND_TOP - _LIFT * playable, choosing and not playable
        if rims and card in rims:
            canvas.put(panel((width + 6, CARD_HEIGHT + 14), 10, rims[card]), x - 3, y - 7)
        if width == CARD_WIDTH:
            canvas.put(card_sprite(card, look, dimmed), x, y)
        else:
            canvas.put(slim_card_sprite(card, look, width, dimmed), x, y)
