"""Whether play is possible: the bot is online, and its storage works. Every clock follows this."""

import logging
from collections.abc import Sequence
from typing import Protocol

from engine.background import Background
from engine.competition.contests import Contests
from engine.competition.matchmaking import Queue
from engine.store.database import Database
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_PROBE_SECONDS = 10
# More than a time service nudges a clock by.
_STEP_SECONDS = 30


class Timed(Protocol):
    def hold(self) -> None: ...

    def release(self) -> None: ...


class Availability:
    def __init__(
        self,
        *,
        db: Database,
        background: Background,
        contests: Contests,
        queue: Queue,
        schedule: Timed,
        others: Sequence[Timed],
    ) -> None:
        self._db = db
        self._background = background
        self._contests = contests
        self._queue = queue
        self._schedule = schedule
        self._timed: list[Timed] = [*others, contests, schedule]
        self._online = self._storage_fails = False
        self._offset: float | None = None
        db.fault_watchers.append(self.wait_for_storage)

    def set_online(self, online: bool) -> None:
        self.check_clock()
        self._online = online
        self._follow()

    def check_clock(self) -> None:
        """When the host's clock has been set, or it has slept, stored deadlines are timed again."""
        now = self._background.now()
        before, self._offset = self._offset, now - self._background.monotonic()
        step = 0 if before is None else self._offset - before
        if abs(step) > _STEP_SECONDS:
            log.warning("The host's clock has jumped by %d s", step)
            self._queue.clock_was_set(step)
            self._contests.hold(since=now - step)
            self._schedule.hold()
            self._follow()

    def _follow(self) -> None:
        for timed in self._timed:
            if self._online and not self._storage_fails:
                timed.release()
            else:
                timed.hold()

    def wait_for_storage(self) -> None:
        """Every clock stands still until a write has gone through."""
        if not self._storage_fails:
            log.warning("The storage cannot be used, so every clock waits")
            self._storage_fails = True
            self._follow()
            self._background.later(_PROBE_SECONDS, self._probe)

    async def _probe(self) -> None:
        try:
            await self._db.remember("storage checked", str(self._background.now()))
        except StoreError:
            self._background.later(_PROBE_SECONDS, self._probe)
            return
        log.warning("The storage works again")
        self._storage_fails = False
        self._follow()
