"""What an attentive player knows when it is their turn to play a card."""

from collections.abc import Mapping

from engine.rules import (
    DECK,
    JACK,
    SEATS,
    Card,
    Hand,
    Move,
    PublicView,
    SeatView,
    Suit,
    beats,
    of_suit,
    partner_of,
    pooled,
)


class Position:
    def __init__(self, view: SeatView, chances: Mapping[Move, float]) -> None:
        """`chances` are of making the bid, after each card."""
        self.view, self.chances = view, chances
        self.public = public = view.public
        self.trick = public.trick
        self.on_lead = not self.trick.cards
        self.partner = partner_of(view.seat) if public.rules.partners else None
        self.rivals = [seat for seat in SEATS if seat not in (view.seat, self.partner)]
        self.to_play = [(view.seat + step) % 4 for step in range(1, 4 - len(self.trick.cards))]
        tricks = (*public.tricks, self.trick)
        seen = set(view.hand).union(*(trick.cards for trick in tricks))
        self._unseen = [card for card in DECK if card not in seen]
        self._voids = voids_in(public)

    def held(self, suit: Suit) -> Hand:
        """The highest first."""
        return tuple(sorted(of_suit(self.view.hand, suit), reverse=True))

    def out(self, suit: Suit) -> Hand:
        """In the other three hands."""
        return of_suit(self._unseen, suit)

    def above(self, card: Card) -> Hand:
        return tuple(it for it in self.out(card.suit) if it.rank > card.rank)

    def heads(self, card: Card) -> bool:
        """Whether it would be winning the trick, so far."""
        return self.on_lead or beats(card, self.trick.best)

    def is_sure(self, card: Card) -> bool:
        """Whether it takes the trick, however the other cards lie."""
        can_be_beaten = self.to_play and any(beats(it, card) for it in self._unseen)
        return self.heads(card) and not can_be_beaten

    def may_trump(self, seat: int, suit: Suit) -> bool:
        """They are known to have none of this side suit, and are not known to have no spade."""
        has_none = (seat, suit) in self._voids or not self.out(suit)
        may_have_spade = bool(self.out(Suit.SPADES)) and (seat, Suit.SPADES) not in self._voids
        return suit != Suit.SPADES and has_none and may_have_spade

    def trumper(self, card: Card) -> int | None:
        """A rival who is still to play, and may well trump this card."""
        if not self.heads(card):
            return None
        rivals = (seat for seat in self.to_play if seat in self.rivals)
        return next((seat for seat in rivals if self.may_trump(seat, card.suit)), None)

    def guarded_by(self, card: Card) -> Card | None:
        """The honour that has just enough small cards to outlast those above it, with this one."""
        best, *small = self.held(card.suit)
        is_needed = card in small and 0 < len(self.above(best)) == len(small) <= 2
        return best if is_needed and best.rank >= JACK else None

    def needs(self, seat: int) -> int:
        """Tricks that a seat, or its side, is short of the bid."""
        rules = self.public.rules
        bid = pooled([it or 0 for it in self.public.bids], seat, rules)
        return bid - pooled(self.public.won, seat, rules)

    @property
    def has_enough(self) -> bool:
        """Under `call_bridge`, where two extra tricks lose a bid."""
        return self.public.rules.scoring == "call_bridge" and self.needs(self.view.seat) in (0, -1)


def voids_in(public: PublicView) -> set[tuple[int, Suit]]:
    """Each seat that has failed to follow a suit in this round, and the suit."""
    return {
        (seat, trick.cards[0].suit)
        for trick in (*public.tricks, public.trick)
        for seat, card in trick.plays
        if card.suit != trick.cards[0].suit
    }


def lead_of(view: SeatView, seat: int) -> int:
    """How far a seat is ahead of its best rival in the match, in tenths."""
    public, sides = view.public, 2 if view.public.rules.partners else 4
    rivals = (public.totals[other] for other in SEATS if other % sides != seat % sides)
    return public.totals[seat] - max(rivals)


def has_match_in_hand(view: SeatView) -> bool:
    """Ahead by a usual bid for each round that is left, of two at most."""
    left = view.public.rules.rounds - view.public.round_number + 1
    return left <= 2 and lead_of(view, view.seat) >= 30 * left
