"""Decides when each job is next due, as settings, results and channels change."""

from collections.abc import Set

from msgspec.structs import replace

from engine.app.caller import Caller
from engine.app.servers.game_nights import next_notice
from engine.app.servers.posts import is_new_to, next_crowning, next_morning
from engine.app.servers.schedule import Schedule
from engine.background import Background
from engine.competition.contest import Contest
from engine.competition.jobs import Job, Routine, Stop
from engine.store.database import Database
from engine.store.settings import Choices
from engine.tables.choices import ServerSettings
from engine.tables.state import Person
from engine.tables.views import TableView
from engine.transaction import Transaction

# Results that come close together share one edit.
SETTLING_SECONDS = 60
# Those who wait for company will not wait long.
WAITING_SECONDS = 5
_FOLLOWS = {
    Routine.WELCOME: {"language", "players_role"},
    Routine.MORNING: {"morning", "home_channel", "time_zone"},
    Routine.WEEK: {"champions", "home_channel", "time_zone"},
    Routine.BOARD: {"board_channel", "board_period", "language", "time_zone"},
    Routine.PANEL: {"panel_channel", "public_tables", "language", "time_zone"},
    Routine.ROLE: {"champion_role", "role_goes_with", "time_zone"},
}
_FIRST_RUN = "welcomes since"


class Planning:
    def __init__(
        self,
        *,
        db: Database,
        schedule: Schedule,
        settings: Choices[ServerSettings],
        background: Background,
    ) -> None:
        self._db = db
        self._schedule = schedule
        self._settings = settings
        self._background = background
        self._now = background.now
        self._welcomes_since = 0.0

    async def restore(self) -> None:
        if await self._db.recall(_FIRST_RUN) is None:
            await self._db.remember(_FIRST_RUN, str(int(self._now())))
        self._welcomes_since = float(await self._db.recall(_FIRST_RUN) or 0)
        await self._schedule.restore()

    def owes_welcome(self, guild_id: int, joined_at: float) -> bool:
        """Also to a server that added the bot while it was down, but not before it had welcomes."""
        job = self._schedule.job(guild_id, Routine.WELCOME)
        is_new = joined_at >= self._welcomes_since and is_new_to(joined_at, self._now())
        return is_new and not job.last and job.due is None

    async def welcome(self, guild_id: int, channel_id: int, joined_at: float) -> None:
        async with self._schedule.transaction() as transaction:
            await self._schedule.lock_in(transaction, guild_id)
            if self.owes_welcome(guild_id, joined_at):
                job = Job(guild_id, Routine.WELCOME, due=self._now(), channel_id=channel_id)
                self._schedule.save_in(transaction, job)

    def check_channel(self, caller: Caller, channel_id: int) -> None:
        caller.check_manages_server()
        if obstacle := self._schedule.outlet.obstacle(caller.guild_id or 0, channel_id):
            raise obstacle

    def stopped(self, caller: Caller) -> dict[Routine, Stop]:
        caller.check_manages_server()
        now, schedule = caller.settings, self._schedule
        channels = {
            Routine.MORNING: now.home_channel if now.morning else None,
            Routine.WEEK: now.home_channel if now.champions else None,
            Routine.BOARD: now.board_channel,
            Routine.PANEL: now.panel_channel,
        }
        return {
            routine: stop
            for routine, channel_id in channels.items()
            if channel_id
            and (stop := schedule.trouble(schedule.job(caller.guild_id or 0, routine), channel_id))
        }

    def follow_settings_in(
        self, transaction: Transaction, guild_id: int, settings: ServerSettings, changed: Set[str]
    ) -> None:
        """Under the jobs' lock."""
        for routine, fields in _FOLLOWS.items():
            if fields & changed:
                self._plan_in(transaction, self._schedule.job(guild_id, routine), settings)

    async def announce_season_in(
        self, transaction: Transaction, guild_id: int, channel_id: int, ended: int
    ) -> bool:
        if self._schedule.outlet.obstacle(guild_id, channel_id):
            return False
        await self._schedule.lock_in(transaction, guild_id)
        job = Job(guild_id, Routine.SEASON, ended, self._now(), channel_id, last=str(self._now()))
        self._schedule.save_in(transaction, job)
        return True

    def table_changed(self, view: TableView) -> None:
        if view.closed:
            owners = (seat.owner for seat in view.seats)
            for guild_id in {it.guild_id for it in owners if isinstance(it, Person)}:
                self.results_changed(guild_id)

    def contest_changed(self, contest: Contest) -> None:
        if contest.finished_at or contest.duplicate:
            self.results_changed(contest.guild_id)

    def results_changed(self, guild_id: int | None) -> None:
        self._run_within(SETTLING_SECONDS, guild_id, Routine.BOARD, Routine.ROLE, Routine.PANEL)

    def waiting_changed(self, guild_id: int) -> None:
        self._run_within(WAITING_SECONDS, guild_id, Routine.PANEL)

    async def permissions_changed(self, guild_id: int) -> None:
        """Whatever Discord refused goes on, if its channel now allows it."""
        if not any(job.stopped for job in self._schedule.jobs_of(guild_id)):
            return
        async with self._schedule.transaction() as transaction:
            await self._schedule.lock_in(transaction, guild_id)
            settings, outlet = await self._settings.of(guild_id), self._schedule.outlet
            for job in self._schedule.jobs_of(guild_id):
                if job.stopped in (Stop.REFUSED, Stop.GONE) and (
                    job.routine is Routine.ROLE or not outlet.obstacle(guild_id, job.channel_id)
                ):
                    self._plan_in(transaction, job, settings)

    async def left(self, guild_id: int) -> None:
        async with self._schedule.transaction() as transaction:
            await self._schedule.lock_in(transaction, guild_id)
            for job in self._schedule.jobs_of(guild_id):
                if job.due is not None:
                    self._schedule.save_in(transaction, replace(job, due=None, stopped=Stop.GONE))

    def _run_within(self, seconds: float, guild_id: int | None, *routines: Routine) -> None:
        def running() -> list[Job]:
            jobs = (self._schedule.job(guild_id or 0, it) for it in routines)
            return [job for job in jobs if job.due is not None]

        async def bring_forward() -> None:
            async with self._schedule.transaction() as transaction:
                await self._schedule.lock_in(transaction, guild_id or 0)
                soon = self._now() + seconds
                for job in running():
                    if job.due and job.due > soon:
                        self._schedule.save_in(transaction, replace(job, due=soon))

        if running():
            self._background.start(bring_forward)

    def _plan_in(self, transaction: Transaction, job: Job, settings: ServerSettings) -> None:
        planned = replace(job, due=self._due(job, settings), stopped=None)
        if job.routine in (Routine.MORNING, Routine.WEEK):
            planned = replace(planned, channel_id=settings.home_channel or 0)
        if planned != job:
            self._schedule.save_in(transaction, planned)

    def _due(self, job: Job, settings: ServerSettings) -> float | None:
        now, has_home = self._now(), settings.home_channel is not None
        # One that was under way looks at once for a post that it still owes.
        goes_on = job.due is not None or job.stopped is not None
        match job.routine:
            case Routine.MORNING if settings.morning and has_home:
                return now if goes_on and job.last else next_morning(now, settings)
            case Routine.WEEK if settings.champions and has_home:
                return now if goes_on else next_crowning(now, settings)
            case Routine.SEASON if job.stopped:
                return now
            case Routine.NIGHT:
                return next_notice(job, settings, now)
            case Routine.BOARD if settings.board_channel or job.message_id:
                return now
            case Routine.PANEL if settings.panel_channel or job.message_id:
                return now
            case Routine.ROLE if settings.champion_role or job.due or job.stopped:
                return now
            case Routine.WELCOME if job.message_id or job.due:
                return now
        return None
