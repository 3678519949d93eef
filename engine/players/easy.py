"""The easy computer: it knows the rules of thumb, but often plays as a beginner would."""

import random

from engine.players import normal
from engine.rules import KING, Card, Move, Phase, SeatView, Suit, beats, of_suit

_LAPSES = 0.5


def choose(view: SeatView, seed: int) -> Move:
    # After a deal thrown in for low bids it bids soundly, so that the next one stands.
    if random.Random(seed).random() >= _LAPSES or view.public.thrown_in:
        return normal.choose(view)
    return _count_big_cards(view) if view.public.phase is Phase.BIDDING else _grab(view)


def _count_big_cards(view: SeatView) -> int:
    """Every ace and king is a trick, guarded or not, and so is each spade after the third."""
    rules = view.public.rules
    tricks = sum(card.rank >= KING for card in view.hand)
    tricks += max(0, len(of_suit(view.hand, Suit.SPADES)) - 3)
    return min(max(tricks, rules.min_bid), rules.max_bid)


def _grab(view: SeatView) -> Card:
    """Lead the biggest card and win with the biggest, whoever is winning already."""
    cards = sorted((it for it in view.legal if isinstance(it, Card)), key=lambda card: card.rank)
    trick = view.public.trick
    winning = [card for card in cards if not trick.cards or beats(card, trick.best)]
    return winning[-1] if winning else cards[0]
