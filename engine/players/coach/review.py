"""A player's costly decisions, judged on what they could see at the time."""

from collections.abc import Awaitable, Callable, Sequence
from math import hypot
from typing import NamedTuple

from engine.players.coach.hint import Count, are_equal, as_asked, hint, reason
from engine.players.coach.ideas import Grounds
from engine.players.coach.rivals import bid_gains
from engine.rules import Card, Match, Move, RoundScore, SeatView, Trick, apply, rewind, seat_view

# The worst of many noisy figures is exaggerated, so the likeliest are judged afresh, and harder.
SECOND_LOOKS, _SECOND_EFFORT = 10, 4
_SMALLEST, _ERRORS = 0.1, 2.5


class Decision(NamedTuple):
    view: SeatView
    played: Move
    trick: Trick | None = None
    """How that trick ended, if it did."""
    score: RoundScore | None = None
    """How that round ended."""
    ease: float = 0


class Verdict(NamedTuple):
    decision: Decision
    better: Move
    """What a hint would have advised."""
    grounds: Grounds | Count
    cost: float
    """By the expert's measure, which counts both the score and the chance of winning the match."""
    error: float
    points: float
    """The cost in the round's score, against the rivals' mean."""
    winning: float
    """The cost in the chance of winning the match."""

    @property
    def costs_points(self) -> bool:
        """If not, its cost is told as a chance of winning."""
        return self.points >= _SMALLEST

    @property
    def sure(self) -> bool:
        return self.cost > max(_ERRORS * self.error, _SMALLEST)


class Review(NamedTuple):
    decisions: int
    costliest: tuple[Verdict, ...]
    """Only those that the coach is sure of."""
    bids: int
    too_high: int
    too_low: int


Judge = Callable[[Decision, int], Awaitable[Verdict | None]]
IsTheirs = Callable[[tuple[int, int, Move]], bool]
"""Given (round index, seat, move)."""


def decisions_of(
    match: Match, seat: int, is_theirs: IsTheirs = bool, ease: float = 0
) -> list[Decision]:
    """The seat's real choices."""
    found = []
    for index, played in enumerate(match.rounds):
        state = rewind(match, index, 0)
        score = match.sheet[index] if index < len(match.sheet) else None
        for move in played.moves:
            turn = state.turn or 0
            if turn == seat and is_theirs((index, seat, move)):
                trick = next((it for it in played.tricks if move in it.cards), None)
                found.append(Decision(seat_view(state, seat), move, trick, score, ease))
            state = apply(state, turn, move)
    return [decision for decision in found if len(decision.view.legal) > 1]


def judge(decision: Decision, effort: int) -> Verdict | None:
    """None for the move that a hint would have advised, or its equal."""
    from engine.players import expert
    from engine.players.expert.stakes import MARGIN_SHARE, MATCH_POINTS

    (view, seed), played = as_asked(decision.view), decision.played
    is_bid = isinstance(played, int)
    advised = hint(decision.view, decision.ease).move if is_bid else expert.choose(view, seed)
    if are_equal(view, played, advised):
        return None
    # On other deals than those that made the advised move look best.
    fresh = expert.weigh(view, seed + effort, expert.SAMPLES * effort)
    gains = bid_gains(fresh.chances, decision.ease)
    gain = gains[advised] - gains[played]
    cost = fresh.points[advised] - fresh.points[played] + gain
    error = hypot(fresh.errors[advised], fresh.errors[played])
    points, why = (
        fresh.margins[advised] - fresh.margins[played] + gain,
        reason(view, advised, played, fresh.chances),
    )
    return Verdict(
        decision, advised, why, cost, error, points, (cost - MARGIN_SHARE * points) / MATCH_POINTS
    )


def steps_in(decisions: Sequence[Decision]) -> int:
    """At most."""
    return len(decisions) + min(len(decisions), SECOND_LOOKS)


async def review(decisions: Sequence[Decision], ask_judge: Judge) -> Review:
    first = [await ask_judge(decision, 1) for decision in decisions]
    suspects = _by_cost([it for it in first if it and it.cost > _SMALLEST / 2])[:SECOND_LOOKS]
    second = [await ask_judge(it.decision, _SECOND_EFFORT) for it in suspects]
    costly = sorted((it for it in second if it and it.sure), key=_cost_as_told, reverse=True)
    slips = [
        it.decision.played > it.better
        for it in costly
        if isinstance(it.decision.played, int) and isinstance(it.better, int)
    ]
    bids = sum(not isinstance(it.played, Card) for it in decisions)
    return Review(len(decisions), tuple(costly), bids, slips.count(True), slips.count(False))


def _cost_as_told(verdict: Verdict) -> tuple[bool, float]:
    return verdict.costs_points, verdict.points if verdict.costs_points else verdict.winning


def _by_cost(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: -verdict.cost)
