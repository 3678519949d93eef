"""A player's costliest decisions, judged on what they could see at the time."""

from collections.abc import Awaitable, Callable, Container, Sequence
from typing import NamedTuple

from engine.players.coach.hint import Grounds, grounds_for
from engine.rules import Card, Match, Move, SeatView, apply, rewind, seat_view

SHOWN = 3
# The worst of many noisy figures is exaggerated, so the likeliest are judged afresh, and harder.
_SECOND_LOOKS, _SECOND_EFFORT = 6, 4
_SMALLEST = 0.05


class Decision(NamedTuple):
    view: SeatView
    played: Move


class Verdict(NamedTuple):
    view: SeatView
    played: Move
    better: Move
    grounds: Grounds
    cost: float
    """In points."""
    error: float

    @property
    def sure(self) -> bool:
        return self.cost > max(2 * self.error, _SMALLEST)


class Review(NamedTuple):
    decisions: int
    costliest: tuple[Verdict, ...]
    bids: int
    too_high: int
    too_low: int


Judge = Callable[[Decision, int, int], Awaitable[Verdict]]


def decisions_of(
    match: Match, seat: int, not_theirs: Container[tuple[int, int, Move]] = ()
) -> list[Decision]:
    """The seat's real choices, less any (round index, seat, move) that another made for it."""
    found = []
    for index, played in enumerate(match.rounds):
        state = rewind(match, index, 0)
        for move in played.moves:
            turn = state.turn or 0
            if turn == seat and (index, seat, move) not in not_theirs:
                found.append(Decision(seat_view(state, seat), move))
            state = apply(state, turn, move)
    return [decision for decision in found if len(decision.view.legal) > 1]


def judge(decision: Decision, seed: int, effort: int) -> Verdict:
    from engine.players import expert

    view, played = decision
    weighing = expert.weigh(view, seed, expert.SAMPLES * effort)
    better = weighing.best
    cost = weighing.points[better] - weighing.points[played]
    return Verdict(view, played, better, grounds_for(view, better), cost, weighing.errors[played])


def steps_in(decisions: Sequence[Decision]) -> int:
    return len(decisions) + min(len(decisions), _SECOND_LOOKS)


async def review(decisions: Sequence[Decision], ask_judge: Judge) -> Review:
    """Calls `ask_judge` as `judge`, `steps_in(decisions)` times."""
    verdicts = [await ask_judge(decision, seed, 1) for seed, decision in enumerate(decisions)]
    worst = sorted(range(len(verdicts)), key=lambda at: -verdicts[at].cost)[:_SECOND_LOOKS]
    for at in worst:
        verdicts[at] = await ask_judge(decisions[at], len(decisions) + at, _SECOND_EFFORT)
    costly = sorted(
        (verdicts[at] for at in worst if verdicts[at].cost > 0), key=lambda verdict: -verdict.cost
    )
    bids = [it for it in verdicts if not isinstance(it.played, Card)]
    slips = [(it.played, it.better) for it in bids if it.sure]
    too_high = sum(
        isinstance(bid, int) and isinstance(best, int) and bid > best for bid, best in slips
    )
    return Review(len(decisions), tuple(costly[:SHOWN]), len(bids), too_high, len(slips) - too_high)
