"""Weekly game nights: setting one, and opening each week's event."""

from contextlib import suppress
from datetime import time
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.app.caller import Caller
from engine.app.limits import Allowance, Limits
from engine.app.servers.outlet import NightPaused, Unreachable
from engine.app.servers.schedule import Schedule
from engine.calendar import DAY
from engine.competition import entries
from engine.competition.contest import Contest, News, State
from engine.competition.contests import Contests
from engine.competition.jobs import Job, Routine, Stop
from engine.competition.nights import GameNight
from engine.competition.progress import CHECK_IN_SECONDS, SOON_SECONDS
from engine.refusals import Refused, Why
from engine.rules import Rules
from engine.store.documents import Documents
from engine.store.settings import Choices
from engine.tables.choices import ServerSettings
from engine.tables.state import Pace
from engine.transaction import Transaction

EMPTY_WEEKS = 3
_NOTICE_SECONDS = DAY
# No night is announced further ahead, unless by a clock that was wrong.
_LONGEST_NOTICE = 3 * DAY


class Night(NamedTuple):
    plan: GameNight
    channel_id: int
    starts_at: float | None
    stopped: Stop | None


def next_start(job: Job, settings: ServerSettings, now: float) -> float:
    """Of the next one to announce. It leaves a whole check-in, and is never one week's second."""
    assert job.night
    last = float(job.last or 0)
    after = max(now + CHECK_IN_SECONDS, last + 3 * DAY if last < now + _LONGEST_NOTICE else 0)
    return settings.calendar.next_at(after, job.night.clock, job.night.weekday)


def next_notice(job: Job, settings: ServerSettings, now: float) -> float:
    return next_start(job, settings, now) - _NOTICE_SECONDS


class GameNights:
    def __init__(
        self,
        *,
        schedule: Schedule,
        settings: Choices[ServerSettings],
        contests: Contests,
        stored: Documents[Contest],
        limits: Limits,
    ) -> None:
        self._schedule = schedule
        self._settings = settings
        self._contests = contests
        self._stored = stored
        self._limits = limits
        self._now = schedule.now
        self._role_calls = limits.allowance((1, DAY / 2))
        self._moves_told = limits.allowance((2, DAY / 2))
        schedule.runs[Routine.NIGHT] = self._announce

    def listed(self, caller: Caller) -> list[Night]:
        """Those in the caller's sight. Organisers also see any whose channel is gone."""
        return [
            Night(job.night, job.channel_id, self._starts_at(job, caller.settings), job.stopped)
            for job in self._schedule.jobs_of(caller.guild_id or 0)
            if job.night and _in_sight(caller, job)
        ]

    async def set(
        self,
        caller: Caller,
        name: str,
        when: tuple[int, time],
        format: str,
        length: int,
        rules: Rules,
        pace: Pace | None,
    ) -> None:
        """`when` is a weekday and an hour. It takes the place of any other on that weekday."""
        caller.check_organises()
        caller.check_can_post("public")
        if obstacle := self._schedule.outlet.obstacle(caller.guild_id or 0, caller.channel_id):
            raise obstacle
        if caller.settings.time_zone is None:
            raise Refused(Why.NIGHT_NEEDS_ZONE)
        self._limits.openings.count(caller.id)
        pace = pace or caller.settings.pace
        # People come alone, and for one evening.
        rules, pace = rules.changed({"partners": False}), Pace.NORMAL if pace is Pace.SLOW else pace
        night = GameNight(name, *when, format, length, rules, pace)
        job = Job(
            caller.guild_id or 0, Routine.NIGHT, night.weekday, None, caller.channel_id, night=night
        )
        starts_at = next_start(job, caller.settings, self._now())
        async with self._schedule.transaction() as transaction:
            coming = self._coming(await self._own_in(transaction, caller, night.weekday))
            if (
                coming
                and coming.channel_id == job.channel_id
                and starts_at < self._now() + _LONGEST_NOTICE
            ):
                tells = starts_at != coming.starts_at and self._rings(self._moves_told, job)
                change = partial(_rearrange, night, starts_at, tells)
                await self._contests.change_in(transaction, coming.id, change)
                job = replace(job, last=str(starts_at), night=replace(night, contest_id=coming.id))
            elif coming:
                await self._contests.change_in(transaction, coming.id, _cancel)
            due = next_notice(job, caller.settings, self._now())
            self._schedule.save_in(transaction, replace(job, due=due))

    async def stop(self, caller: Caller, weekday: int) -> None:
        """A night that has been announced is cancelled. One that has started is played out."""
        caller.check_organises()
        async with self._schedule.transaction() as transaction:
            job = await self._own_in(transaction, caller, weekday)
            if coming := self._coming(job):
                await self._contests.change_in(transaction, coming.id, _cancel)
            if job.night:
                blank = Job(caller.guild_id or 0, Routine.NIGHT, weekday)
                self._schedule.save_in(transaction, blank)

    async def resume(self, caller: Caller, weekday: int) -> None:
        caller.check_organises()
        async with self._schedule.transaction() as transaction:
            job = await self._own_in(transaction, caller, weekday)
            if job.night and job.stopped:
                if obstacle := self._schedule.outlet.obstacle(job.guild_id, job.channel_id):
                    raise obstacle
                night = replace(job.night, contest_id=None, empty_weeks=0)
                due = next_notice(job, caller.settings, self._now())
                self._schedule.save_in(
                    transaction, replace(job, due=due, stopped=None, night=night)
                )

    async def _own_in(self, transaction: Transaction, caller: Caller, weekday: int) -> Job:
        await self._schedule.lock_in(transaction, caller.guild_id or 0)
        job = self._schedule.job(caller.guild_id or 0, Routine.NIGHT, weekday)
        if job.night and not _in_sight(caller, job):
            raise Refused(Why.NIGHT_OUT_OF_SIGHT)
        return job

    def _coming(self, job: Job) -> Contest | None:
        """The night whose sign-up is open."""
        coming = self._contests.live.get(job.night.contest_id or 0) if job.night else None
        return coming if coming and not (coming.started or coming.over) else None

    def _rings(self, allowance: Allowance, job: Job) -> bool:
        """So that setting a night over and over does not ring anyone over and over."""
        if allowance.spent_until(job.guild_id):
            return False
        allowance.use(job.guild_id)
        return True

    def _starts_at(self, job: Job, settings: ServerSettings) -> float | None:
        if coming := self._coming(job):
            return coming.starts_at
        return None if job.stopped else next_start(job, settings, self._now())

    async def _announce(self, job: Job, transaction: Transaction) -> Job:
        """The event is stored with the job's next date, so each week has exactly one."""
        assert job.night
        night, settings, now = job.night, await self._settings.of(job.guild_id), self._now()
        starts_at, coming = next_start(job, settings, now), self._coming(job)
        if coming and (coming.starts_at or 0) > now + _LONGEST_NOTICE:
            await self._contests.change_in(transaction, coming.id, _cancel)
            return replace(job, due=starts_at - _NOTICE_SECONDS, last="")
        if starts_at - _NOTICE_SECONDS > now:
            return replace(job, due=starts_at - _NOTICE_SECONDS)
        if obstacle := self._schedule.outlet.obstacle(job.guild_id, job.channel_id):
            raise Unreachable.of(obstacle)
        empty = await self._close_last_in(transaction, night)
        if empty >= EMPTY_WEEKS:
            await self._schedule.post(job, job.channel_id, NightPaused(night.name, empty), job.last)
            return replace(job, due=None, stopped=Stop.NOBODY_CAME)
        role = self._schedule.outlet.role(job.guild_id, settings.players_role or 0)
        contest = Contest(
            await self._stored.next_id(),
            *(job.guild_id, job.channel_id, None, night.name, night.format),
            rules=night.rules,
            pace=night.pace,
            length=night.length,
            starts_at=starts_at,
            look_back=settings.look_back,
            created_at=now,
            is_game_night=True,
            calls_role=role is not None and self._rings(self._role_calls, job),
            reminded=starts_at - now < 2 * SOON_SECONDS,
        )
        self._contests.add_in(transaction, contest)
        night = replace(night, contest_id=contest.id, empty_weeks=empty)
        job = replace(job, last=str(starts_at), night=night)
        return replace(job, due=next_notice(job, settings, now))

    async def _close_last_in(self, transaction: Transaction, night: GameNight) -> int:
        """Cancels last week's if it is still stalled. Gives the empty weeks in a row."""
        with suppress(Refused):
            last = await self._contests.get(night.contest_id or 0)
            if not last.over:
                await self._contests.change_in(transaction, last.id, entries.cancel)
            if last.started:
                return 0
            return night.empty_weeks + any(it.news is News.CALLED_OFF for it in last.notices)
        return night.empty_weeks


def _cancel(contest: Contest) -> None:
    if not (contest.started or contest.over):
        entries.cancel(contest)


def _rearrange(night: GameNight, starts_at: float, tells: bool, contest: Contest) -> None:
    if contest.started or contest.over:
        return
    contest.name, contest.format, contest.length = night.name, night.format, night.length
    contest.rules, contest.pace = night.rules, night.pace
    if starts_at != contest.starts_at:
        contest.starts_at, contest.state = starts_at, State.SIGN_UP
    if tells and contest.entrants:
        contest.announce(News.SOON)


def _in_sight(caller: Caller, job: Job) -> bool:
    orphaned = caller.organises() and caller.place.is_gone(job.channel_id)
    return orphaned or caller.sees(job.guild_id, job.channel_id)
