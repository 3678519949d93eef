"""The moves that the expert will consider: never one that any player could see is wrong."""

from math import ceil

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
    pooled,
)


def sensible_bids(view: SeatView) -> list[int]:
    public, rules = view.public, view.public.rules
    legal = [bid for bid in view.legal if isinstance(bid, int)]
    spades = sorted(of_suit(view.hand, Suit.SPADES), reverse=True)
    sure = sum(card.rank == ACE - at for at, card in enumerate(spades))
    side_aces = sum(card.rank == ACE and card.suit != Suit.SPADES for card in view.hand)
    least, most = sure + (sure >= 4 and side_aces >= 2), rules.max_bid
    is_flat = all(len(of_suit(view.hand, suit)) >= 3 for suit in Suit if suit != Suit.SPADES)
    if len(spades) <= 2 and is_flat and all(card.rank < JACK for card in view.hand):
        most = rules.min_bid
    if public.thrown_in and public.thrown_in.why == "low_bids":
        # With each seat bidding its quarter of the total, this deal stands.
        short = rules.min_total_bid - sum(filter(None, public.bids))
        share = min(ceil(short / public.bids.count(None)), ceil(rules.min_total_bid / 4))
        least = max(least, share)
    least = min(least, max(legal))
    return [bid for bid in legal if least <= bid <= max(least, most)] or legal


def sensible_cards(view: SeatView) -> list[Card]:
    public, rules, trick = view.public, view.public.rules, view.public.trick
    legal = sorted(card for card in view.legal if isinstance(card, Card))
    if not trick.cards:
        return legal
    winning = [card for card in legal if beats(card, trick.best)]
    losing = [card for card in legal if card not in winning]
    bid = pooled([bid or 0 for bid in public.bids], view.seat, rules)
    spare = pooled(public.won, view.seat, rules) - bid
    has_enough = rules.scoring == "call_bridge" and spare in (0, 1)
    if losing and (_partner_has_it(view) or (has_enough and len(view.hand) <= 2)):
        return losing
    if len(trick.cards) == 3 and not has_enough:
        return sorted(losing + winning[:1])
    return legal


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
