"""Keeps the jobs, and runs each when it is due: one at a time in a server, and a few in all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from engine.app.servers.outlet import Letter, Outlet, Post, TryLater, Unreachable
from engine.background import Background
from engine.competition.jobs import Job, Routine, Stop
from engine.store.database import Database
from engine.store.jobs import saving, stored_jobs
from engine.store.settings import Choices
from engine.tables.choices import ServerSettings
from engine.transaction import StoreError, Transaction

log = logging.getLogger(__name__)

_AT_ONCE = 8
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 30, 1800

Run = Callable[[Job, Transaction], Awaitable[Job]]
"""Does a job and gives its next state, which is stored in the same transaction."""


class Schedule:
    def __init__(
        self,
        *,
        db: Database,
        settings: Choices[ServerSettings],
        outlet: Outlet,
        background: Background,
    ) -> None:
        self._settings = settings
        self.outlet = outlet
        self._db = db
        self._background = background
        self.now = background.now
        self.runs: dict[Routine, Run] = {}
        self._jobs: dict[int, dict[str, Job]] = {}
        self._alarms: dict[tuple[int, str], asyncio.Handle] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._held = True

    async def restore(self) -> None:
        jobs, unreadable = await stored_jobs(self._db)
        for name in unreadable:
            log.error("The stored job %s cannot be read; set aside", name)
        for job in jobs:
            self._keep(job)

    def hold(self) -> None:
        self._held = True

    def release(self) -> None:
        if self._held:
            self._held = False
            for jobs in self._jobs.values():
                for job in jobs.values():
                    self._set_alarm(job, job.due_as_of(self.now()))

    def jobs_of(self, guild_id: int) -> list[Job]:
        return sorted(self._jobs.get(guild_id, {}).values(), key=lambda job: job.name)

    def job(self, guild_id: int, routine: Routine, number: int = 0) -> Job:
        """One that is never due, if the server has none."""
        blank = Job(guild_id, routine, number)
        return self._jobs.get(guild_id, {}).get(blank.name, blank)

    def trouble(self, job: Job, channel_id: int | None) -> Stop | None:
        """What has stopped it, or will when it next posts in that channel."""
        if channel_id and (obstacle := self.outlet.obstacle(job.guild_id, channel_id)):
            return Unreachable.of(obstacle).why
        return job.stopped

    def transaction(self) -> Transaction:
        return self._db.transaction()

    async def lock_in(self, transaction: Transaction, guild_id: int) -> None:
        """Before reading a job in order to change it. Taken after the queue, before contests."""
        await transaction.enter_async_context(self._locks.setdefault(guild_id, asyncio.Lock()))

    def save_in(self, transaction: Transaction, job: Job) -> None:
        job = replace(job, planned_at=self.now())
        transaction.write([saving(job)])
        transaction.once_stored(partial(self._keep, job))

    def forget(self, guild_id: int) -> None:
        """Once the server's rows have been deleted, under its lock."""
        for job in self._jobs.pop(guild_id, {}).values():
            self._set_alarm(job, None)

    async def note_try(self, job: Job) -> None:
        """Stored ahead of a request, so that after a crash it is known to be in doubt."""
        tried = replace(job, tried_at=job.tried_at or self.now())
        await self._db.write([saving(tried)])
        self._jobs[job.guild_id][job.name] = tried

    async def post(self, job: Job, channel_id: int, post: Post, key: str) -> int | None:
        await self.note_try(replace(job, channel_id=channel_id))
        return await self.outlet.post(await self._letter(job, channel_id, post, key))

    async def edit(self, job: Job, post: Post) -> bool:
        """False if the job's message is gone."""
        letter = await self._letter(job, job.channel_id, post, "")
        return await self.outlet.edit(letter, job.message_id or 0)

    async def _letter(self, job: Job, channel_id: int, post: Post, key: str) -> Letter:
        language = (await self._settings.of(job.guild_id)).language
        key = f"{channel_id} {job.name} {key}"
        return Letter(job.guild_id, channel_id, post, language, key, job.tried_at)

    def _keep(self, job: Job) -> None:
        self._jobs.setdefault(job.guild_id, {})[job.name] = job
        self._set_alarm(job, job.due_as_of(self.now()))

    def _set_alarm(self, job: Job, at: float | None, failures: int = 0) -> None:
        if alarm := self._alarms.pop((job.guild_id, job.name), None):
            alarm.cancel()
        if at is not None and not self._held:
            self._alarms[job.guild_id, job.name] = self._background.later(
                at - self.now(), partial(self._wake, job, failures)
            )

    async def _wake(self, job: Job, failures: int) -> None:
        try:
            async with self._room, self.transaction() as transaction:
                await self.lock_in(transaction, job.guild_id)
                job = self.job(job.guild_id, job.routine, job.number)
                now = self.now()
                due = job.due_as_of(now)
                if self._held or due is None or due > now:
                    self._set_alarm(job, due)
                else:
                    self.save_in(transaction, await self._run(job, transaction))
        except Exception as error:
            wait = min(_FIRST_RETRY_SECONDS * 2 ** min(failures, 8), _LONGEST_RETRY_SECONDS)
            log.warning(
                "Server %d: %s failed (%s); trying again in %d s",
                *(job.guild_id, job.routine, type(error).__name__, wait),
            )
            self._set_alarm(job, self.now() + wait, failures + 1)
            if not isinstance(error, TryLater | StoreError):
                raise

    async def _run(self, job: Job, transaction: Transaction) -> Job:
        if self.outlet.is_down(job.guild_id):
            raise TryLater
        try:
            return replace(await self.runs[job.routine](job, transaction), tried_at=None)
        except Unreachable as error:
            log.warning("Server %d: %s has stopped (%s)", job.guild_id, job.routine, error.why)
            tried = self._jobs[job.guild_id][job.name]
            return replace(tried, due=None, tried_at=None, stopped=error.why)
