"""A match: deal, bid, play thirteen tricks, score, and pass the deal on.

Every call returns a new state or raises, and leaves the old state as it was.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.refusals import Refused
from engine.rules.cards import HAND_SIZE, JACK, Card, Hand, Suit, of_suit, sort_hand
from engine.rules.options import Rules
from engine.rules.scoring import Sheet, is_over, leaders, score_round, totals_of
from engine.rules.tricks import SEATS, Reason, Trick, duty_of

Move = Card | int
"""A card, or a bid."""


class Phase(StrEnum):
    DEALING = "dealing"
    BIDDING = "bidding"
    PLAYING = "playing"
    OVER = "over"


class Refusal(Refused):
    """A move against the rules, with the moves that would do. Its text names no card."""

    def __init__(
        self,
        reason: Reason,
        allowed: tuple[Move, ...] = (),
        against: Card | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.allowed = allowed
        self.against = against


class Misdeal(ValueError):
    """Hands that are not one deck in four, or a deal out of turn."""


class ThrownIn(NamedTuple):
    """Why the last deal did not stand: a seat's weak hand, or the bids' total."""

    why: str  # no_spade, no_honour or low_bids
    seat: int | None = None
    total: int = 0


class Round(NamedTuple):
    dealer: int
    dealt: tuple[Hand, ...]
    hands: tuple[Hand, ...]
    trick: Trick
    bids: tuple[int | None, ...] = (None,) * 4
    tricks: tuple[Trick, ...] = ()
    won: tuple[int, ...] = (0,) * 4

    @property
    def moves(self) -> tuple[Move, ...]:
        """The bids and then the cards, in the order made."""
        bids = (self.bids[(self.dealer + step) % 4] for step in range(1, 5))
        return (*(bid for bid in bids if bid is not None), *self.plays)

    @property
    def plays(self) -> Hand:
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)


class Match(NamedTuple):
    rules: Rules
    rounds: tuple[Round, ...] = ()
    sheet: Sheet = ()
    next_dealer: int | None = None
    thrown_in: ThrownIn | None = None

    @property
    def phase(self) -> Phase:
        if len(self.sheet) == len(self.rounds):
            return Phase.OVER if is_over(self.sheet, self.rules) else Phase.DEALING
        return Phase.BIDDING if None in self.rounds[-1].bids else Phase.PLAYING

    @property
    def turn(self) -> int | None:
        if len(self.sheet) == len(self.rounds):
            return None
        now = self.rounds[-1]
        unbid = now.bids.count(None)
        return (now.trick.leader + (4 - unbid if unbid else len(now.trick.cards))) % 4

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.sheet)

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.totals) if self.phase is Phase.OVER else ()


def weakness(hands: Sequence[Hand], rules: Rules) -> ThrownIn | None:
    if rules.redeal_weak_hand:
        for seat, hand in enumerate(hands):
            if not of_suit(hand, Suit.SPADES):
                return ThrownIn("no_spade", seat)
            if all(card.rank < JACK for card in hand):
                return ThrownIn("no_honour", seat)
    return None


def deal(match: Match, dealer: int, hands: Sequence[Hand]) -> Match:
    """Start a round, or throw the deal in for a weak hand. Raises Misdeal."""
    if match.phase is Phase.OVER:
        raise Misdeal(f"the match ended with round {len(match.sheet)}")
    if match.phase is not Phase.DEALING:
        raise Misdeal(f"round {len(match.rounds)} is not finished")
    if dealer not in SEATS:
        raise Misdeal("the dealer must be a seat from 0 to 3")
    if match.next_dealer not in (None, dealer):
        raise Misdeal(f"the dealer must be seat {match.next_dealer}")
    if len(hands) != 4:
        raise Misdeal("a deal is four hands")
    for seat, hand in enumerate(hands):
        if len(hand) != HAND_SIZE:
            raise Misdeal(f"seat {seat} must be dealt 13 cards, not {len(hand)}")
    [(commonest, times)] = Counter(card for hand in hands for card in hand).most_common(1)
    if times > 1:
        raise Misdeal(f"{commonest} is dealt twice")
    if weak := weakness(hands, match.rules):
        return match._replace(next_dealer=dealer, thrown_in=weak)
    dealt = tuple(map(sort_hand, hands))
    fresh = Round(dealer, dealt, dealt, Trick((dealer + 1) % 4))
    return match._replace(rounds=(*match.rounds, fresh), next_dealer=dealer)


def legal_moves(match: Match) -> tuple[Move, ...]:
    """What the seat on turn may do: the one source for buttons, computers and the referee."""
    seat = match.turn
    if seat is None:
        return ()
    now = match.rounds[-1]
    if None in now.bids:
        return tuple(range(match.rules.min_bid, match.rules.max_bid + 1))
    return duty_of(now.hands[seat], now.trick, match.rules).cards


def apply(match: Match, seat: int, move: Move) -> Match:
    """`apply(match, 0, 3)` bids three; `apply(match, 0, card("8H"))` plays. Raises Refusal."""
    turn = match.turn
    if turn is None or seat != turn:
        raise Refusal(Reason.NO_DECISION if turn is None else Reason.NOT_YOUR_TURN)
    return _play(match, seat, move) if isinstance(move, Card) else _bid(match, seat, move)


def rewind(match: Match, round_index: int, moves: int) -> Match:
    """The match as it stood after that many moves of a round, its four bids included."""
    then = match.rounds[round_index]
    earlier = Match(match.rules, match.rounds[:round_index], match.sheet[:round_index])
    state = deal(earlier, then.dealer, then.dealt)
    for move in then.moves[:moves]:
        state = apply(state, state.turn or 0, move)
    return state


def _bid(match: Match, seat: int, bid: int) -> Match:
    now, legal = match.rounds[-1], legal_moves(match)
    if None not in now.bids:
        raise Refusal(Reason.BIDDING_OVER, legal)
    # True and 2.0 equal whole numbers, but a record could not hold them.
    if type(bid) is not int or bid not in legal:
        raise Refusal(Reason.BID_OUT_OF_RANGE, legal)
    bids = (*now.bids[:seat], bid, *now.bids[seat + 1 :])
    total = sum(filter(None, bids))
    if None not in bids and total < match.rules.min_total_bid:
        return match._replace(rounds=match.rounds[:-1], thrown_in=ThrownIn("low_bids", total=total))
    return match._replace(rounds=(*match.rounds[:-1], now._replace(bids=bids)))


def _play(match: Match, seat: int, card: Card) -> Match:
    dealer, dealt, hands, trick, bids, tricks, won = match.rounds[-1]
    if None in bids:
        raise Refusal(Reason.BID_FIRST, legal_moves(match))
    hand = hands[seat]
    duty = duty_of(hand, trick, match.rules)
    if card not in hand:
        raise Refusal(Reason.NOT_IN_HAND, duty.cards)
    if duty.reason and card not in duty.cards:
        off_suit = duty.reason is Reason.MUST_BEAT and card.suit != trick.cards[0].suit
        raise Refusal(Reason.MUST_FOLLOW if off_suit else duty.reason, duty.cards, duty.against)

    at = hand.index(card)
    hands = (*hands[:seat], hand[:at] + hand[at + 1 :], *hands[seat + 1 :])
    trick = Trick(trick.leader, (*trick.cards, card))
    if len(trick.cards) == 4:
        winner = trick.winner
        won = (*won[:winner], won[winner] + 1, *won[winner + 1 :])
        tricks, trick = (*tricks, trick), Trick(winner)
    rounds = (*match.rounds[:-1], Round(dealer, dealt, hands, trick, bids, tricks, won))
    if len(tricks) < HAND_SIZE:
        return Match(match.rules, rounds, match.sheet, dealer)
    line = score_round([bid or 0 for bid in bids], won, match.rules)
    return Match(match.rules, rounds, (*match.sheet, line), (dealer + 1) % 4)
