"""The ideas by which a player would prefer one card to another.

Each takes the advised card and the other. An idea is given as the reason only if it holds that way
round, and not the other way round.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from engine.players.coach.position import Position, has_match_in_hand, lead_of
from engine.rules import QUEEN, Card, Hand, Suit

SPADES = Suit.SPADES
# A smaller gap between two chances of making the bid may be only noise.
SURER = 0.04
_BIG = 9


class Idea(StrEnum):
    """Reviews store these, so a value never changes."""

    ONLY_CARD = auto()
    ALL_EQUAL = auto()
    LEAVE_TO_PARTNER = auto()
    STAY_UNDER = auto()
    SHED_HIGH = auto()
    LOSE_THE_LEAD = auto()
    ONE_SPARE = auto()
    MAKE_THE_BID = auto()
    BREAK_LEADER = auto()
    BREAK_BID = auto()
    PLAY_SAFE = auto()
    TAKE_IT = auto()
    WIN_CHEAPLY = auto()
    TRUMP_IN = auto()
    TRUMP_HIGH = auto()
    TRUMP_LOW = auto()
    DRAW_TRUMPS = auto()
    SURE_TRICK = auto()
    CASH = auto()
    CASH_SAFER = auto()
    CASH_SOONER = auto()
    FORCE_OUT = auto()
    PARTNER_TRUMPS = auto()
    MAKE_VOID = auto()
    KEEP_GUARD = auto()
    AVOID_TRUMP = auto()
    FORCE_TRUMP = auto()
    PLAY_WINNER = auto()
    KEEP_PROMOTED = auto()
    KEEP_WINNER = auto()
    KEEP_TRUMPS = auto()
    HOLD_BACK = auto()
    TRY_FOR_IT = auto()
    DRIVE_OUT = auto()
    LET_THEM_LEAD = auto()
    SHORTEN = auto()
    THROW_LOW = auto()
    FROM_LENGTH = auto()
    PLAY_LOW = auto()
    KEEP_LOSER = auto()
    SURER = auto()
    SEARCH = auto()
    """No idea tells the two apart."""


class Facts(NamedTuple):
    """What a reason's sentence names."""

    cards: Hand = ()
    kept: Card | None = None
    number: int = 0
    seat: int | None = None


class Grounds(NamedTuple):
    idea: Idea
    other: Card | None = None
    facts: Facts = Facts()


Test = Callable[[Position, Card, Card], Facts | bool | None]
_TESTS: dict[Idea, Test] = {}
"""The most telling first."""
# The others are ways to take tricks, which mean nothing to someone who wants no more.
_WITH_ENOUGH = {
    *(Idea.LEAVE_TO_PARTNER, Idea.STAY_UNDER, Idea.SHED_HIGH, Idea.LOSE_THE_LEAD, Idea.ONE_SPARE),
    *(Idea.BREAK_LEADER, Idea.BREAK_BID, Idea.PLAY_SAFE, Idea.KEEP_LOSER, Idea.SURER),
}


def grounds_for(at: Position, card: Card, other: Card) -> Grounds:
    for idea, holds in _TESTS.items():
        if at.has_enough and idea not in _WITH_ENOUGH:
            continue
        if (found := holds(at, card, other)) and not holds(at, other, card):
            return Grounds(idea, other, found if isinstance(found, Facts) else Facts())
    return Grounds(Idea.SEARCH, other)


def _idea(idea: Idea) -> Callable[[Test], Test]:
    return lambda test: _TESTS.setdefault(idea, test)


def _wins_where_other_loses(at: Position, card: Card, other: Card) -> bool:
    return at.heads(card) and not at.heads(other)


def _is_surer(at: Position, card: Card, other: Card) -> bool:
    return at.chances[card] >= at.chances[other] + SURER


def _is_winner(at: Position, card: Card) -> bool:
    return not at.above(card) and (card.suit == SPADES or bool(at.out(card.suit)))


def _is_low(at: Position, card: Card) -> bool:
    """No card of its suit that may be played is lower."""
    return not any(it in at.view.legal and it.rank < card.rank for it in at.held(card.suit))


def _can_cash(at: Position, card: Card) -> bool:
    at_risk = card.suit != SPADES and bool(at.out(SPADES))
    return at.on_lead and at_risk and not at.above(card) and at.trumper(card) is None


def _trumps_in(at: Position, card: Card) -> bool:
    return not at.on_lead and card.suit == SPADES != at.trick.cards[0].suit and at.heads(card)


def _can_trump_later(at: Position, card: Card) -> bool:
    """Whether to be rid of this card's suit is of any use."""
    is_chosen = at.on_lead or card.suit != at.trick.cards[0].suit
    return is_chosen and card.suit != SPADES and bool(at.held(SPADES) and at.out(card.suit))


def _denied(at: Position, card: Card) -> Facts | None:
    """A rival who can spare one trick at most, and cannot have this one; the match's best first."""
    for seat in sorted(at.rivals, key=lambda it: -at.public.totals[it]):
        sides_to_play = {seat, seat ^ 2} if at.public.rules.partners else {seat}
        is_beaten = at.heads(card) and not sides_to_play & set(at.to_play)
        is_tight = max(len(at.view.hand) - 1, 1) <= at.needs(seat) <= len(at.view.hand)
        if is_tight and (at.is_sure(card) or (is_beaten and at.trick.winner in sides_to_play)):
            return Facts(number=at.needs(seat), seat=seat)
    return None


@_idea(Idea.LEAVE_TO_PARTNER)
def _leave_to_partner(at: Position, card: Card, other: Card) -> bool:
    return _wins_where_other_loses(at, other, card) and at.trick.winner == at.partner


@_idea(Idea.STAY_UNDER)
def _stay_under(at: Position, card: Card, other: Card) -> bool:
    return at.has_enough and _wins_where_other_loses(at, other, card)


@_idea(Idea.SHED_HIGH)
def _shed_high(at: Position, card: Card, other: Card) -> bool:
    is_settled = not at.heads(card) or (at.is_sure(other) and not at.on_lead)
    return at.has_enough and is_settled and card.rank > other.rank


@_idea(Idea.LOSE_THE_LEAD)
def _lose_the_lead(at: Position, card: Card, other: Card) -> bool:
    can_be_overtaken = bool(at.to_play) and at.heads(card) and at.heads(other)
    return at.has_enough and can_be_overtaken and len(at.above(card)) > len(at.above(other))


@_idea(Idea.MAKE_THE_BID)
def _make_the_bid(at: Position, card: Card, _other: Card) -> bool:
    return at.needs(at.view.seat) == 1 and at.is_sure(card)


@_idea(Idea.BREAK_LEADER)
def _break_leader(at: Position, card: Card, _other: Card) -> Facts | None:
    found = _denied(at, card)
    return found if found and lead_of(at.view, found.seat or 0) > 0 else None


@_idea(Idea.BREAK_BID)
def _break_bid(at: Position, card: Card, _other: Card) -> Facts | None:
    return _denied(at, card)


@_idea(Idea.ONE_SPARE)
def _one_spare(at: Position, card: Card, _other: Card) -> bool:
    return at.has_enough and at.needs(at.view.seat) == 0 and at.heads(card) and not at.above(card)


@_idea(Idea.TAKE_IT)
def _take_it(at: Position, card: Card, _other: Card) -> bool:
    return not at.to_play and at.heads(card)


@_idea(Idea.WIN_CHEAPLY)
def _win_cheaply(at: Position, card: Card, other: Card) -> bool:
    return not at.to_play and at.heads(card) and at.heads(other) and card.rank < other.rank


@_idea(Idea.TRUMP_IN)
def _trump_in(at: Position, card: Card, _other: Card) -> bool:
    return _trumps_in(at, card)


@_idea(Idea.TRUMP_HIGH)
def _trump_high(at: Position, card: Card, other: Card) -> bool:
    is_safer = bool(at.to_play) and len(at.above(card)) < len(at.above(other))
    return _trumps_in(at, card) and _trumps_in(at, other) and is_safer


@_idea(Idea.TRUMP_LOW)
def _trump_low(at: Position, card: Card, other: Card) -> bool:
    return _trumps_in(at, card) and _trumps_in(at, other) and card.rank < other.rank


@_idea(Idea.DRAW_TRUMPS)
def _draw_trumps(at: Position, card: Card, _other: Card) -> Facts | bool:
    own, out = len(at.held(SPADES)), len(at.out(SPADES))
    is_strong = 3 * own >= out if not at.above(card) else own >= 2 and 3 * own > out
    return at.on_lead and card.suit == SPADES and out > 0 and is_strong and Facts(number=out)


@_idea(Idea.CASH)
def _cash(at: Position, card: Card, _other: Card) -> bool:
    return _can_cash(at, card)


@_idea(Idea.SURE_TRICK)
def _sure_trick(at: Position, card: Card, _other: Card) -> bool:
    return at.is_sure(card)


@_idea(Idea.CASH_SAFER)
def _cash_safer(at: Position, card: Card, other: Card) -> bool:
    is_safer = len(at.out(card.suit)) > len(at.out(other.suit))
    return _can_cash(at, card) and _can_cash(at, other) and is_safer


@_idea(Idea.CASH_SOONER)
def _cash_sooner(at: Position, card: Card, other: Card) -> bool:
    return _cash_safer(at, other, card) is True


@_idea(Idea.FORCE_OUT)
def _force_out(at: Position, card: Card, _other: Card) -> Facts | None:
    if not (at.heads(card) and at.to_play and 1 <= len(at.above(card)) <= 2):
        return None
    kept = max((it for it in at.held(card.suit) if it != card), default=None)
    if kept is None or at.above(kept) != at.above(card):
        return None
    is_its_suit = at.on_lead or card.suit == at.trick.cards[0].suit
    return Facts(at.above(kept), kept) if is_its_suit else None


@_idea(Idea.PARTNER_TRUMPS)
def _partner_trumps(at: Position, card: Card, _other: Card) -> bool:
    is_small = at.on_lead and bool(at.above(card))
    return is_small and at.partner is not None and at.may_trump(at.partner, card.suit)


@_idea(Idea.MAKE_VOID)
def _make_void(at: Position, card: Card, _other: Card) -> bool:
    return _can_trump_later(at, card) and len(at.held(card.suit)) == 1


@_idea(Idea.KEEP_GUARD)
def _keep_guard(at: Position, card: Card, other: Card) -> Facts | None:
    kept = at.guarded_by(other)
    return Facts(at.above(kept), kept) if kept and card.suit != other.suit else None


@_idea(Idea.AVOID_TRUMP)
def _avoid_trump(at: Position, card: Card, other: Card) -> Facts | None:
    seat = at.trumper(other)
    spares_it = card.rank < other.rank if card.suit == other.suit else at.trumper(card) is None
    return Facts(seat=seat) if seat is not None and spares_it else None


@_idea(Idea.FORCE_TRUMP)
def _force_trump(at: Position, card: Card, _other: Card) -> Facts | None:
    seat = at.trumper(card)
    return Facts(seat=seat) if at.on_lead and seat is not None and at.above(card) else None


@_idea(Idea.PLAY_WINNER)
def _play_winner(at: Position, card: Card, _other: Card) -> bool:
    return at.heads(card) and not at.above(card)


@_idea(Idea.KEEP_PROMOTED)
def _keep_promoted(at: Position, card: Card, other: Card) -> Facts | None:
    falling = tuple(it for it in at.trick.cards if it.suit == other.suit and it.rank > other.rank)
    return (
        Facts(falling) if falling and _is_winner(at, other) and not _is_winner(at, card) else None
    )


@_idea(Idea.KEEP_WINNER)
def _keep_winner(at: Position, _card: Card, other: Card) -> bool:
    return _is_winner(at, other)


@_idea(Idea.KEEP_TRUMPS)
def _keep_trumps(_at: Position, _card: Card, other: Card) -> bool:
    return other.suit == SPADES


@_idea(Idea.HOLD_BACK)
def _hold_back(at: Position, card: Card, other: Card) -> bool:
    return _wins_where_other_loses(at, other, card) and not at.is_sure(other)


@_idea(Idea.TRY_FOR_IT)
def _try_for_it(at: Position, card: Card, other: Card) -> bool:
    return _wins_where_other_loses(at, card, other)


@_idea(Idea.DRIVE_OUT)
def _drive_out(at: Position, card: Card, other: Card) -> bool:
    both_head = at.heads(card) and at.heads(other) and card.suit == other.suit
    is_big = card.rank >= _BIG
    return (
        both_head and is_big and bool(at.to_play) and 0 < len(at.above(card)) < len(at.above(other))
    )


@_idea(Idea.LET_THEM_LEAD)
def _let_them_lead(at: Position, card: Card, other: Card) -> Facts | None:
    best, *small = at.held(other.suit)
    is_open = best.rank >= QUEEN and 0 < len(at.above(best)) <= len(small)
    return Facts(kept=best) if at.on_lead and card.suit != other.suit and is_open else None


@_idea(Idea.SHORTEN)
def _shorten(at: Position, card: Card, other: Card) -> bool:
    length = len(at.held(card.suit))
    return _can_trump_later(at, card) and length <= 3 and length < len(at.held(other.suit))


@_idea(Idea.THROW_LOW)
def _throw_low(at: Position, card: Card, other: Card) -> bool:
    cannot_win = not any(isinstance(it, Card) and at.heads(it) for it in at.view.legal)
    return cannot_win and _is_low(at, card) and card.rank < other.rank


@_idea(Idea.PLAY_SAFE)
def _play_safe(at: Position, card: Card, other: Card) -> Facts | bool:
    is_safer = has_match_in_hand(at.view) and _is_surer(at, card, other)
    return is_safer and Facts(number=lead_of(at.view, at.view.seat))


@_idea(Idea.FROM_LENGTH)
def _from_length(at: Position, card: Card, other: Card) -> bool:
    return len(at.held(card.suit)) > len(at.held(other.suit))


@_idea(Idea.PLAY_LOW)
def _play_low(at: Position, card: Card, other: Card) -> bool:
    is_cheaper = card.rank < other.rank and (card.suit == other.suit or card.suit != SPADES)
    return is_cheaper and _is_low(at, card)


@_idea(Idea.KEEP_LOSER)
def _keep_loser(at: Position, card: Card, other: Card) -> bool:
    return at.has_enough and len(at.above(other)) > len(at.above(card))


@_idea(Idea.SURER)
def _surer(at: Position, card: Card, other: Card) -> bool:
    return _is_surer(at, card, other)
