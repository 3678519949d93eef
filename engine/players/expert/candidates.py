"""The moves that the expert will consider, and those of them that would look odd to a player."""

from collections.abc import Sequence

from engine.players import normal
from engine.rules import (
    ACE,
    DECK,
    JACK,
    Card,
    Hand,
    SeatView,
    Suit,
    beats,
    of_suit,
    partner_of,
)


def sensible_bids(view: SeatView) -> list[int]:
    rules = view.public.rules
    legal = [bid for bid in view.legal if isinstance(bid, int)]
    spades = sorted(of_suit(view.hand, Suit.SPADES), reverse=True)
    sure = sum(card.rank == ACE - at for at, card in enumerate(spades))
    side_aces = sum(card.rank == ACE and card.suit != Suit.SPADES for card in view.hand)
    counted = normal.counted_bid(view)
    least, most = max(sure + (sure >= 4 and side_aces >= 2), counted - 2), counted + 3
    is_flat = all(len(of_suit(view.hand, suit)) >= 3 for suit in Suit if suit != Suit.SPADES)
    if len(spades) <= 2 and is_flat and all(card.rank < JACK for card in view.hand):
        most = rules.min_bid
    least = min(max(least, normal.share_of_total(view)), max(legal))
    return [bid for bid in legal if least <= bid <= max(least, most)] or legal


def sensible_cards(view: SeatView) -> list[Card]:
    trick = view.public.trick
    legal = sorted(card for card in view.legal if isinstance(card, Card))
    if not trick.cards:
        return legal
    winning = [card for card in legal if beats(card, trick.best)]
    losing = [card for card in legal if card not in winning]
    has_enough = normal.has_enough(view)
    if losing and (_partner_has_it(view) or (has_enough and len(view.hand) <= 2)):
        return losing
    if len(trick.cards) == 3 and not has_enough:
        return sorted(losing + winning[:1])
    return legal


def odd_cards(view: SeatView, cards: Sequence[Card]) -> set[Card]:
    """Those of `cards` that a player would want a reason for. One at least is never odd."""
    if normal.has_enough(view):
        return set()
    trick, unseen = view.public.trick, _unseen(view)
    masters = {card for card in cards if all(out < card for out in of_suit(unseen, card.suit))}
    losing = [card for card in cards if trick.cards and not beats(card, trick.best)]
    lowest = [card for card in losing if card == min(of_suit(losing, card.suit))]
    sides = [card for card in lowest if card.suit != Suit.SPADES]
    odd = set(losing) - (set(sides) - masters or set(sides or lowest))
    if view.public.rules.scoring == "call_bridge":  # where giving up a winner is routine
        return odd
    if not trick.cards:
        headed = {card.suit for card in masters} - {Suit.SPADES}
        return {card for card in cards if card.suit in headed} - masters
    winning = sorted(set(cards) - set(losing))
    if len(trick.cards) == 3 and winning:
        odd |= set(losing)
    if winning and winning[0].suit != trick.cards[0].suit:
        odd |= set(winning[1:])
    return odd


def lowest_equals(view: SeatView) -> dict[Card, Card]:
    """For each legal card, the lowest legal card from which no live card parts it."""
    live = {*_unseen(view), *view.public.trick.cards}
    equals: dict[Card, Card] = {}
    for suit in Suit:
        lowest = None
        for card in reversed(of_suit(DECK, suit)):
            if card in view.legal:
                equals[card] = lowest = lowest or card
            elif card in live:
                lowest = None
    return equals


def _unseen(view: SeatView) -> Hand:
    seen = set(view.hand).union(*(t.cards for t in (*view.public.tricks, view.public.trick)))
    return tuple(card for card in DECK if card not in seen)


def _partner_has_it(view: SeatView) -> bool:
    """Whether partner's card is the top one left, with no sign that the last seat can trump it."""
    public, trick = view.public, view.public.trick
    if not public.rules.partners or trick.winner != partner_of(view.seat):
        return False
    if len(trick.cards) == 3:
        return True
    last, unseen = (view.seat + 1) % 4, _unseen(view)
    voids = {
        each.cards[0].suit
        for each in public.tricks
        for seat, card in each.plays
        if seat == last and card.suit != each.cards[0].suit
    }
    may_hold = [card for card in unseen if card.suit not in voids]
    return not any(
        beats(card, trick.best) for card in of_suit(may_hold, trick.best.suit) or may_hold
    )
