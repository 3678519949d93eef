"""Weekly game nights: setting one, changing it, and opening each week's event."""

from contextlib import suppress
from datetime import time
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.app.caller import Caller
from engine.app.limits import Allowance, Limits
from engine.app.servers.outlet import NightPaused, Unreachable
from engine.app.servers.schedule import Schedule
from engine.calendar import DAY
from engine.competition import entries
from engine.competition.contest import Contest, News, State, copy_of
from engine.competition.contests import Contests
from engine.competition.jobs import Job, Routine, Stop
from engine.competition.nights import Changes, GameNight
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
# A night is dated further ahead than these only by a clock that was wrong.
_LONGEST_NOTICE, _FURTHEST_MOVED = 3 * DAY, 16 * DAY


class Night(NamedTuple):
    plan: GameNight
    channel_id: int
    starts_at: float | None
    stopped: Stop | None
    off_schedule: bool = False
    """The next one is not at the plan's time."""


class ThisWeek(Enum):
    """Why an edit does not reach this week's night."""

    STARTED = auto()
    OFF = auto()


class Edit(NamedTuple):
    before: Night | None
    after: Night
    this_week: ThisWeek | None = None


def next_start(job: Job, settings: ServerSettings, now: float) -> float:
    """Of the next one to announce. It leaves a whole check-in, and is never one week's second.

    `job.last` is the plan's start in the last week that was announced, whatever became of it.
    """
    assert job.night
    last = float(job.last or 0)
    after = max(now + CHECK_IN_SECONDS, last + 3 * DAY if last < now + _FURTHEST_MOVED else 0)
    return job.night.first_after(after, settings.calendar)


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
        jobs = self._schedule.jobs_of(caller.guild_id or 0)
        return [
            self._night(it, caller.settings) for it in jobs if it.night and _in_sight(caller, it)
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
        overnight: bool = False,
    ) -> Edit:
        """A new night in the caller's channel. `when` is a weekday that has none, and an hour."""
        self._check_channel(caller)
        self._limits.openings.count(caller.id)
        pace = pace or caller.settings.pace
        # People come alone, and for one evening.
        rules, pace = rules.changed({"partners": False}), Pace.NORMAL if pace is Pace.SLOW else pace
        night = GameNight(name, *when, format, length, rules, pace, overnight=overnight)
        async with self._schedule.transaction() as transaction:
            await self._schedule.lock_in(transaction, caller.guild_id or 0)
            job = self._free_day(caller, night.weekday)
            settings = await self._settings.of(job.guild_id)
            if settings.time_zone is None:
                raise Refused(Why.NIGHT_NEEDS_ZONE)
            job = replace(job, channel_id=caller.channel_id, night=night)
            self._plan_in(transaction, job, settings)
        return Edit(None, self._night(job, settings))

    async def edit(
        self, caller: Caller, weekday: int, changes: Changes, *, here: bool = False
    ) -> Edit:
        """Open sign-up follows. With `here`, or its channel gone, it comes to the caller's."""
        caller.check_organises()
        self._limits.openings.count(caller.id)
        async with self._schedule.transaction() as transaction:
            old = await self._own_in(transaction, caller, weekday)
            if old.night is None:
                raise Refused(Why.NIGHT_GONE)
            settings, night = await self._settings.of(old.guild_id), old.night.edited(changes)
            if changes.start and settings.time_zone is None:
                raise Refused(Why.NIGHT_NEEDS_ZONE)
            before = self._night(old, settings)
            job = replace(old, night=night, number=night.weekday)
            if night.weekday != weekday:
                self._free_day(caller, night.weekday)
                self._schedule.save_in(transaction, Job(old.guild_id, Routine.NIGHT, weekday))
            if here or caller.place.is_gone(old.channel_id):
                self._check_channel(caller)
                stopped = old.stopped if old.stopped is Stop.NOBODY_CAME else None
                job = replace(job, channel_id=caller.channel_id, stopped=stopped)
            moved = night.weekday - weekday if night.when != old.night.when else None
            this_week = await self._this_week(old)
            job = await self._follow_in(transaction, job, settings, moved)
            self._plan_in(transaction, job, settings)
        return Edit(before, self._night(job, settings), this_week)

    async def follow_zone_in(
        self, transaction: Transaction, guild_id: int, settings: ServerSettings
    ) -> None:
        """Each night keeps its hour, in the zone of these new settings. Under the jobs' lock."""
        jobs = [it for it in self._schedule.jobs_of(guild_id) if it.night]
        if jobs and settings.time_zone is None:
            raise Refused(Why.ZONE_IN_USE)
        for job in sorted(jobs, key=lambda it: (it.night and it.night.contest_id) or 0):
            moved = await self._follow_in(transaction, job, settings, 0)
            self._plan_in(transaction, moved, settings)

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
            if job.night is None:
                return
            if obstacle := self._schedule.outlet.obstacle(job.guild_id, job.channel_id):
                raise obstacle
            if job.stopped:
                coming = self._coming(job)
                night = replace(job.night, contest_id=coming.id if coming else None, empty_weeks=0)
                job = replace(job, stopped=None, night=night)
                self._plan_in(transaction, job, await self._settings.of(job.guild_id))

    def _check_channel(self, caller: Caller) -> None:
        caller.check_organises()
        caller.check_can_post("public")
        if obstacle := self._schedule.outlet.obstacle(caller.guild_id or 0, caller.channel_id):
            raise obstacle

    def _plan_in(self, transaction: Transaction, job: Job, settings: ServerSettings) -> None:
        due = None if job.stopped else next_notice(job, settings, self._now())
        self._schedule.save_in(transaction, replace(job, due=due))

    async def _follow_in(
        self, transaction: Transaction, job: Job, settings: ServerSettings, moved: int | None
    ) -> Job:
        """Brings this week into line with the job. If its start has `moved`, by how many days."""
        assert job.night
        night, now, coming, starts_at = job.night, self._now(), self._coming(job), None
        if moved is not None and job.last:
            week = night.nearest_to(float(job.last) + moved * DAY, settings.calendar)
            if coming and moved:
                week = night.first_after(now + CHECK_IN_SECONDS, settings.calendar)
            # It can always be put off, but is never brought forward into its check-in.
            if coming and week >= min(coming.starts_at or 0, now + CHECK_IN_SECONDS):
                starts_at = week
            job = replace(job, last=str(week))
        if coming is None:
            return job
        is_elsewhere = coming.channel_id != job.channel_id
        is_news = is_elsewhere or starts_at not in (None, coming.starts_at)
        tells = is_news and bool(coming.entrants) and self._rings(self._moves_told, job)
        change = partial(_rearrange, night, starts_at, now, tells)
        if not is_elsewhere:
            await self._contests.change_in(transaction, coming.id, change)
            return job
        leave = partial(_leave_for, job.channel_id)
        closed = await self._contests.change_in(transaction, coming.id, leave)
        if closed.started:
            return job
        # An event keeps to one channel, so its entrants go to a new one.
        again = replace(copy_of(closed), id=await self._stored.next_id(), state=coming.state)
        again.channel_id, again.created_at, again.calls_role = job.channel_id, now, False
        again.notices, again.told, again.message_id, again.moved_to = [], 0, None, None
        change(again)
        self._contests.add_in(transaction, again)
        return replace(job, night=replace(night, contest_id=again.id))

    async def _this_week(self, job: Job) -> ThisWeek | None:
        with suppress(Refused):
            last = await self._contests.get((job.night and job.night.contest_id) or 0)
            is_today = float(job.last or 0) > self._now() - DAY / 2
            if last.started:
                return ThisWeek.STARTED if is_today or not last.over else None
            if last.over and is_today:
                return ThisWeek.OFF
        return None

    def _free_day(self, caller: Caller, weekday: int) -> Job:
        job = self._schedule.job(caller.guild_id or 0, Routine.NIGHT, weekday)
        if job.night:
            raise Refused(Why.DAY_TAKEN if _in_sight(caller, job) else Why.NIGHT_OUT_OF_SIGHT)
        return job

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

    def _night(self, job: Job, settings: ServerSettings) -> Night:
        assert job.night
        stopped = self._schedule.trouble(job, job.channel_id)
        if (coming := self._coming(job)) and coming.starts_at and stopped is not Stop.GONE:
            usual = job.night.nearest_to(coming.starts_at, settings.calendar)
            is_off = usual != coming.starts_at
            return Night(job.night, job.channel_id, coming.starts_at, stopped, is_off)
        starts_at = None if stopped else next_start(job, settings, self._now())
        return Night(job.night, job.channel_id, starts_at, stopped)

    async def _announce(self, job: Job, transaction: Transaction) -> Job:
        """The event is stored with the job's next date, so each week has exactly one."""
        assert job.night
        night, settings, now = job.night, await self._settings.of(job.guild_id), self._now()
        starts_at, coming = next_start(job, settings, now), self._coming(job)
        was_ahead = job.planned_at is None or job.planned_at > now + DAY
        if float(job.last or 0) > now + (_LONGEST_NOTICE if was_ahead else _FURTHEST_MOVED):
            if coming:
                await self._contests.change_in(transaction, coming.id, _cancel)
            job = replace(job, last="")
            return replace(job, due=next_notice(job, settings, now))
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


def _leave_for(channel_id: int, contest: Contest) -> None:
    if not (contest.started or contest.over):
        contest.state, contest.moved_to = State.CANCELLED, channel_id
        contest.announce(News.MOVED)


def _rearrange(
    night: GameNight, starts_at: float | None, now: float, tells: bool, contest: Contest
) -> None:
    if contest.started or contest.over:
        return
    contest.name, contest.format, contest.length = night.name, night.format, night.length
    contest.rules, contest.pace = night.rules, night.pace
    if starts_at and starts_at != contest.starts_at:
        wait = starts_at - now
        contest.starts_at, contest.reminded = starts_at, wait < 2 * SOON_SECONDS
        if wait > CHECK_IN_SECONDS:
            contest.state = State.SIGN_UP
        if wait > 2 * SOON_SECONDS:
            # Being here now says nothing of then, and an empty seat would hold a table up.
            for entrant in contest.entrants:
                entrant.checked_in = False
    if tells:
        contest.announce(News.SOON)


def _in_sight(caller: Caller, job: Job) -> bool:
    orphaned = caller.organises() and caller.place.is_gone(job.channel_id)
    return orphaned or caller.sees(job.guild_id, job.channel_id)
