"""The kind of mistake that has cost a player most, over several reviews."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from engine.players.coach.ideas import Grounds, Idea
from engine.players.coach.review import Review, Verdict

FEWEST_MATCHES, MOST_MATCHES = 3, 10


class Habit(StrEnum):
    """Stored, so a value never changes."""

    BIDS_HIGH = auto()
    BIDS_LOW = auto()
    PASSES_UP = auto()
    SPENDS = auto()
    LEAVES_TRUMPS = auto()
    CASHES_LATE = auto()
    KEEPS_SHORT = auto()
    OPENS_SUITS = auto()
    TOO_LOW = auto()
    FEEDS_TRUMPS = auto()
    FORGETS_PARTNER = auto()
    TAKES_EXTRA = auto()
    FORGETS_SCORE = auto()


# What someone does who keeps missing these ideas.
_MISSING = {
    Habit.PASSES_UP: (Idea.TAKE_IT, Idea.TRUMP_IN, Idea.TRY_FOR_IT, Idea.PLAY_WINNER),
    Habit.SPENDS: (
        *(Idea.WIN_CHEAPLY, Idea.KEEP_WINNER, Idea.KEEP_PROMOTED, Idea.KEEP_TRUMPS),
        *(Idea.TRUMP_LOW, Idea.HOLD_BACK, Idea.THROW_LOW, Idea.PLAY_LOW),
    ),
    Habit.LEAVES_TRUMPS: (Idea.DRAW_TRUMPS,),
    Habit.CASHES_LATE: (Idea.CASH, Idea.SURE_TRICK, Idea.MAKE_THE_BID),
    Habit.KEEPS_SHORT: (Idea.MAKE_VOID, Idea.SHORTEN),
    Habit.OPENS_SUITS: (Idea.KEEP_GUARD, Idea.LET_THEM_LEAD),
    Habit.TOO_LOW: (Idea.FORCE_OUT, Idea.DRIVE_OUT, Idea.TRUMP_HIGH),
    Habit.FEEDS_TRUMPS: (Idea.AVOID_TRUMP,),
    Habit.FORGETS_PARTNER: (Idea.LEAVE_TO_PARTNER, Idea.PARTNER_TRUMPS),
    Habit.TAKES_EXTRA: (Idea.STAY_UNDER, Idea.SHED_HIGH, Idea.LOSE_THE_LEAD, Idea.KEEP_LOSER),
    Habit.FORGETS_SCORE: (Idea.BREAK_LEADER, Idea.BREAK_BID, Idea.PLAY_SAFE),
}
_HABIT_OF = {idea: habit for habit, ideas in _MISSING.items() for idea in ideas}

Costs = Mapping[Habit, float]
"""In one match."""


class Tendency(NamedTuple):
    matches: int
    habit: Habit | None = None
    """None if the matches are too few, or no kind of mistake is in two of them."""
    seen_in: int = 0
    cost: float = 0


def costs_in(review: Review) -> Costs:
    costs: defaultdict[Habit, float] = defaultdict(float)
    for verdict in review.costliest:
        if habit := _habit_of(verdict):
            costs[habit] += max(verdict.loss.points, 0)
    return dict(costs)


def tendency(matches: Sequence[Costs]) -> Tendency:
    found = [
        Tendency(len(matches), habit, len(costs), sum(costs))
        for habit in Habit
        if len(costs := [match[habit] for match in matches if habit in match]) >= 2
    ]
    if len(matches) < FEWEST_MATCHES or not found:
        return Tendency(len(matches))
    return max(found, key=lambda it: it.cost)


def _habit_of(verdict: Verdict) -> Habit | None:
    played, better = verdict.decision.played, verdict.better
    if isinstance(played, int) and isinstance(better, int):
        return Habit.BIDS_HIGH if played > better else Habit.BIDS_LOW
    return _HABIT_OF.get(verdict.grounds.idea) if isinstance(verdict.grounds, Grounds) else None
