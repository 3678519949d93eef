"""The coach's advice. The guide, a hint and a review all ask here, so they never disagree."""

import zlib
from collections.abc import Mapping
from math import floor
from typing import NamedTuple

from engine.players.coach.ideas import Facts, Grounds, Idea, grounds_for
from engine.players.coach.position import Position
from engine.players.coach.rivals import bid_gains, eased
from engine.rules import Card, Move, SeatView

# A smaller lead may be the luck of the deals that were tried.
_ERRORS = 2


class Count(NamedTuple):
    """Why a bid: the tricks that each suit can be expected to take, in halves."""

    halves: tuple[int, ...]


class Hint(NamedTuple):
    move: Move
    grounds: Grounds | Count
    chances: dict[Move, float]
    """Of making the bid: for each bid, or after each card."""


def as_asked(view: SeatView) -> tuple[SeatView, int]:
    """The view and the seed that the expert is given, whenever this position comes up.

    A record does not keep deals that were thrown in, so the coach takes no notice of them.
    """
    public = view.public._replace(thrown_in=None)
    seed = zlib.crc32(repr((view.hand, public.bids, public.trick.cards)).encode())
    return view._replace(public=public), seed


def hint(view: SeatView, ease: float = 0) -> Hint:
    """`ease` is from `rivals.ease_of`."""
    from engine.players import expert

    weighing = expert.weigh(*as_asked(view))
    best = weighing.best
    if ease and isinstance(best, int):
        gains = bid_gains(weighing.chances, ease)
        best = max([best, *view.legal], key=lambda bid: weighing.points[bid] + gains[bid])
    others = [move for move in view.legal if not are_equal(view, move, best)]
    next_best = max(others, key=weighing.points.__getitem__, default=None)
    gain = 0 if next_best is None else weighing.margins[best] - weighing.margins[next_best]
    is_clear = next_best is not None and gain > _ERRORS * weighing.errors[next_best]
    why = reason(view, best, next_best, weighing.chances, gain if is_clear else 0)
    return Hint(best, why, eased(weighing.chances, ease))


def are_equal(view: SeatView, one: Move, other: Move) -> bool:
    """Two cards are, if no card that is still in play comes between them."""
    from engine.players.expert.candidates import lowest_equals

    if isinstance(one, Card) and isinstance(other, Card):
        equals = lowest_equals(view)
        return equals[one] == equals[other]
    return one == other


def reason(
    view: SeatView, move: Move, other: Move | None, chances: Mapping[Move, float], gain: float = 0
) -> Grounds | Count:
    """Why `move` and not `other`. Where no idea tells them apart, its `gain` in points does."""
    if not isinstance(move, Card):
        from engine.players.expert.suits import tricks_by_suit

        return Count(_in_halves(tricks_by_suit(*as_asked(view), move)))
    if not isinstance(other, Card):
        return Grounds(Idea.ONLY_CARD if len(view.legal) == 1 else Idea.ALL_EQUAL)
    grounds = grounds_for(Position(view, chances), move, other)
    tenths = Facts(number=round(10 * gain))
    return grounds._replace(facts=tenths) if grounds.idea is Idea.SEARCH else grounds


def _in_halves(tricks: list[float]) -> tuple[int, ...]:
    """Rounded so that they still add up to the whole."""
    halves = [floor(2 * it) for it in tricks]
    nearest = sorted(range(len(tricks)), key=lambda suit: halves[suit] - 2 * tricks[suit])
    for suit in nearest[: round(2 * sum(tricks)) - sum(halves)]:
        halves[suit] += 1
    return tuple(halves)
