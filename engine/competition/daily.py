"""What a daily comes to: a place, a comparison with the expert, and a streak."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from engine.competition.achievements import Feat
from engine.rules.scoring import Sheet

DAYS_FOR_A_GRACE, MOST_GRACES = 7, 2


class Played(NamedTuple):
    """One round, in the seat that every try has."""

    bid: int
    won: int
    points: int


Rounds = tuple[Played, ...]


def rounds_in(sheet: Sheet) -> Rounds:
    return tuple(Played(line.bids[0], line.won[0], line.points[0]) for line in sheet)


def points_of(rounds: Rounds) -> int:
    return sum(it.points for it in rounds)


class Streak(NamedTuple):
    days: int = 0
    graces: int = 0
    was_saved: bool = False
    """A day of grace covered the day before."""


def streak_on(today: date, finished: Iterable[date]) -> Streak:
    """`finished` is oldest first, up to today. Today is not missed until it is over."""
    streak, last = Streak(), None
    for day in finished:
        days, graces, was_saved = _after_missing(streak, last, day)
        earned = (days + 1) % DAYS_FOR_A_GRACE == 0
        streak, last = Streak(days + 1, min(graces + earned, MOST_GRACES), was_saved), day
    return streak if last == today else _after_missing(streak, last, today)


def _after_missing(streak: Streak, last: date | None, day: date) -> Streak:
    missed = (day - last).days - 1 if last else 0
    if missed > streak.graces:
        return Streak()
    return Streak(streak.days, streak.graces - missed, missed > 0)


def has_sure_break(newest_first: Sequence[date]) -> bool:
    """A gap that no grace could cover, so that earlier days cannot matter."""
    gaps = pairwise(newest_first)
    return any((later - earlier).days - 1 > MOST_GRACES for later, earlier in gaps)


class Placing(NamedTuple):
    """Among those who have finished a day's deals."""

    place: int
    size: int
    is_tied: bool


class DailyOutcome(NamedTuple):
    """Of a finished try that counts."""

    place_id: int
    placing: Placing
    streak: Streak
    is_shared: bool
    has_reminder: bool
    feats: tuple[Feat, ...]
    """Done for the first time."""
    expert: Rounds | None
    """None until it has played these deals."""
