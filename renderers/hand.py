"""A player's own picture: the table from their seat, and their cards below."""

from collections.abc import Mapping
from itertools import accumulate, pairwise

from engine.rules.cards import Card, Hand, sort_hand
from engine.rules.match import Move, Phase
from engine.rules.views import SeatView
from renderers import palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.cards import CARD_HEIGHT, slim_card_sprite
from renderers.felt import oval_table
from renderers.look import Look, Plates
from renderers.palette import Colour
from renderers.table import draw_scene
from renderers.text import label
from words import translator

HEIGHT = 520
_HAND_TOP = 420
"""The cards run off the foot of the picture, as if held."""
_VERDICT_HEIGHT = 556
_MARGIN, _GAP, _SUIT_GAP, _WIDEST = 4, 2, 8, 72
_LIFT = 16
_PROMPT_X, _PROMPT_Y, _PROMPT_ROOM = 540, 358, 152


def row_of(hand: Hand) -> tuple[dict[Card, int], int]:
    """Each card's left edge, and their width. The suits stand a little apart."""
    held = sort_hand(hand)
    gaps = [_GAP + _SUIT_GAP * (one.suit != other.suit) for one, other in pairwise(held)]
    width = min(_WIDEST, (WIDTH - 2 * _MARGIN - sum(gaps)) // max(1, len(held)))
    left = (WIDTH - width * len(held) - sum(gaps)) // 2
    lefts = accumulate((width + gap for gap in gaps), initial=left)
    return dict(zip(held, lefts, strict=False)), width


def draw_hand(view: SeatView, plates: Plates, chosen: Card | None, look: Look) -> bytes:
    """`chosen` is a card that will be played when the turn comes."""
    return compose_hand(view, plates, look, chosen).encode()


def draw_verdict(view: SeatView, played: Move, better: Move, plates: Plates, look: Look) -> bytes:
    """The hand as it was, with what was played and what was better."""
    _ = translator(look.language)
    canvas = _table_before(view, plates, look, _VERDICT_HEIGHT)
    marks = {played: (_("Played"), palette.LOST), better: (_("Better"), palette.MADE)}
    _draw_cards(canvas, view, look, {move: colour for move, (_word, colour) in marks.items()})
    lefts, width = row_of(view.hand)
    for at, (move, (word, colour)) in enumerate(marks.items()):
        if isinstance(move, Card) and move in lefts:
            # A tag is wider than a card, so the two are at different heights.
            middle = min(max(lefts[move] + width // 2, 50), WIDTH - 50)
            canvas.tag(word, middle, _VERDICT_HEIGHT - 15 - 24 * at, colour, 96)
        else:
            _draw_prompt(canvas, f"{word}: {move}", colour, _PROMPT_Y - 38 + 48 * at)
    return canvas.encode()


def compose_hand(view: SeatView, plates: Plates, look: Look, chosen: Card | None = None) -> Canvas:
    _ = translator(look.language)
    canvas = _table_before(view, plates, look, HEIGHT)
    if view.legal and view.public.phase is Phase.BIDDING:
        _draw_prompt(canvas, _("Your bid"), palette.GOLD)
    elif view.legal:
        prompt = _("Your turn") if view.public.trick.cards else _("Your lead")
        _draw_prompt(canvas, prompt, palette.GOLD)
    elif chosen in view.hand:
        _draw_prompt(canvas, _("Chosen ahead"), palette.CHOSEN)
    _draw_cards(canvas, view, look, {chosen: palette.CHOSEN} if chosen and not view.legal else {})
    if not view.hand:
        note = _("No cards left") if view.public.tricks else _("Waiting for the deal")
        canvas.text(note, WIDTH // 2, 458, 27, palette.MUTED, 560, "centre")
    return canvas


def _table_before(view: SeatView, plates: Plates, look: Look, height: int) -> Canvas:
    canvas = Canvas(oval_table(height))
    # Whoever is to lead needs an empty cloth, and has the last trick in the corner.
    draw_scene(canvas, view.public, plates, look, view.seat, cleared=bool(view.legal))
    return canvas


def _draw_prompt(canvas: Canvas, prompt: str, fill: Colour, y: int = _PROMPT_Y) -> None:
    width = label(prompt, 26, _PROMPT_ROOM).width + 32
    canvas.put(panel((width, 44), 21, fill), _PROMPT_X - width // 2, y - 22)
    canvas.text(prompt, _PROMPT_X, y, 26, palette.NIGHT, _PROMPT_ROOM, "centre")


def _draw_cards(canvas: Canvas, view: SeatView, look: Look, rims: Mapping[Move, Colour]) -> None:
    choosing = bool(view.legal) and view.public.phase is Phase.PLAYING
    lefts, width = row_of(view.hand)
    for card in sorted(lefts, key=rims.__contains__):
        playable = choosing and card in view.legal
        x, y = lefts[card], _HAND_TOP - _LIFT * (playable or card in rims)
        if card in rims:
            canvas.put(panel((width + 8, CARD_HEIGHT + 14), 11, rims[card]), x - 4, y - 8)
        canvas.put(slim_card_sprite(card, look, width, choosing and not playable), x, y)
