"""How a contest moves on by itself: check-in, draws, extra rounds, deadlines and the finish."""

import random
from collections.abc import Iterable

from engine.competition.contest import (
    FEWEST_AT_NIGHT,
    FEWEST_ENTRANTS,
    Contest,
    Entrant,
    News,
    Outcome,
    State,
    unplayed,
)
from engine.competition.draws import active, add_stage, available, withdraw_erased
from engine.competition.formats import format_of, winners_of
from engine.competition.standings import is_scored
from engine.refusals import Refused, Why

CHECK_IN_SECONDS = 15 * 60
SOON_SECONDS = 3600
_REMINDER_SECONDS = 24 * 3600


def next_alarm(contest: Contest, advanced_to: float) -> float | None:
    moments = []
    if contest.starts_at and contest.state in (State.SIGN_UP, State.CHECK_IN):
        moments = [contest.starts_at - CHECK_IN_SECONDS, contest.starts_at]
        moments += [contest.starts_at - SOON_SECONDS] * contest.is_game_night
    elif contest.state is State.RUNNING:
        deadlines = [stage.deadline for stage in contest.stages if stage.deadline]
        moments = [at for it in deadlines for at in (_reminder_at(contest, it), it)]
        moments += [it.barred_until for it in contest.entrants if it.barred_until]
    return min((at for at in moments if at > advanced_to), default=None)


def advance(contest: Contest, now: float, chance: random.Random) -> None:
    """Do whatever is due. Calling it again changes nothing."""
    format = format_of(contest)
    for entrant in contest.entrants:
        if entrant.barred_until and entrant.barred_until <= now:
            entrant.barred_until = None
    if contest.starts_at and contest.state in (State.SIGN_UP, State.CHECK_IN):
        _count_down(contest, contest.starts_at, now, chance)
    while contest.state is State.RUNNING:
        _settle_unplayable(contest, now)
        _begin_weeks(contest, now)
        if next(unplayed(contest), None):
            return
        if extra := format.extra_legs(contest):
            for fixture, leg in extra.items():
                contest.stages[contest.current].fixtures[fixture].legs.append(leg)
        elif contest.current < len(contest.stages) - 1:
            format.fill_seats(contest)
        elif tables := format.next_tables(contest):
            add_stage(contest, tables, chance)
            contest.announce(News.STAGE, len(contest.stages) - 1)
        else:
            contest.state, contest.finished_at = State.FINISHED, contest.finished_at or now
            contest.announce(News.WINNER, entrants=winners_of(contest))


def crown_once(before: Contest, contest: Contest) -> None:
    """A correction finishes a finished contest again. That is news only if its winners change."""
    if before.state is contest.state is State.FINISHED:
        known = len(before.notices)
        contest.notices[known:] = [
            it
            for it in contest.notices[known:]
            if it.news is not News.WINNER or set(it.entrants) != set(winners_of(before))
        ]


def start(contest: Contest, now: float, chance: random.Random) -> None:
    """Drop those who have not checked in, if asked to, and make the first draw."""
    if contest.started or contest.over:
        raise Refused(Why.CONTEST_OVER if contest.over else Why.CONTEST_STARTED)
    strict = contest.state is State.CHECK_IN
    whole = [it for it in contest.entrants if contest.is_whole(it) and not it.erased]
    ready = [it for it in whole if it.checked_in or not strict]
    fewest = FEWEST_AT_NIGHT if contest.is_game_night else FEWEST_ENTRANTS
    if len(ready) < fewest:
        raise Refused(Why.TOO_FEW, n=len(ready), fewest=fewest)
    contest.absent = _ids(it for it in whole if strict and not it.checked_in)
    contest.unpaired = _ids(it for it in contest.entrants if it.erased or not contest.is_whole(it))
    contest.entrants, contest.state = ready, State.RUNNING
    format_of(contest).first_draw(contest, now, chance)
    contest.announce(News.STAGE)


def _ids(entrants: Iterable[Entrant]) -> list[int]:
    return [member.id for entrant in entrants for member in entrant.members if member.id]


def _count_down(contest: Contest, starts_at: float, now: float, chance: random.Random) -> None:
    if now >= starts_at:
        try:
            start(contest, now, chance)
        except Refused:
            if contest.is_game_night:
                came = [n for n, entrant in enumerate(contest.entrants) if entrant.checked_in]
                contest.state = State.CANCELLED
                contest.announce(News.CALLED_OFF, entrants=came)
            else:
                contest.state, contest.starts_at = State.SIGN_UP, None
                contest.announce(News.TOO_FEW)
    elif (
        now >= starts_at - CHECK_IN_SECONDS
        and contest.state is State.SIGN_UP
        and not format_of(contest).traits.seasonal
    ):
        contest.state = State.CHECK_IN
    elif (
        now >= starts_at - SOON_SECONDS
        and contest.state is State.SIGN_UP
        and contest.is_game_night
        and not contest.reminded
    ):
        contest.reminded = True
        contest.announce(News.SOON)


def _begin_weeks(contest: Contest, now: float) -> None:
    for stage in contest.stages:
        if stage.deadline is None:
            return
        stage.is_due = True
        if now < stage.deadline and not is_scored(stage):
            return


def _reminder_at(contest: Contest, deadline: float) -> float:
    return deadline - min(_REMINDER_SECONDS, contest.week_seconds / 4)


def _settle_unplayable(contest: Contest, now: float) -> None:
    """Byes, tables that everyone has withdrawn from, and fixtures past their deadline."""
    missed: dict[int, list[int]] = {}
    for slot, leg in list(unplayed(contest)):
        stage = contest.stages[slot.stage]
        withdraw_erased(contest, leg.entrants)
        if leg.table_id is not None:
            continue
        fixture = stage.fixtures[slot.fixture]
        # A bar may end before a league's week does.
        staying = (active if stage.deadline else available)(contest, leg.entrants)
        if stage.deadline and now >= stage.deadline and leg.begun:
            fixture.overdue = True
            continue
        if leg.begun and active(contest, leg.entrants):
            continue
        if stage.deadline and now >= stage.deadline:
            came = fixture.came
            missed.setdefault(slot.stage, []).extend(it for it in staying if it not in came)
            staying = [it for it in staying if it in came]
        elif staying and not format_of(contest).is_bye(contest, slot, staying):
            if (
                stage.deadline
                and now >= _reminder_at(contest, stage.deadline)
                and not stage.reminded
                and set(staying) - set(fixture.came)
            ):
                stage.reminded = True
                contest.announce(News.REMINDER, slot.stage)
            continue
        leg.outcome = Outcome(
            [0] * 4, forfeits=[it for it in leg.entrants if it not in staying], played=False
        )
    for number, entrants in missed.items():
        if entrants:
            contest.announce(News.DEADLINE, number, entrants=entrants)
