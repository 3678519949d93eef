"""Clears the last bytes of deleted data out of the database's files.

`secure_delete` overwrites a row where it is, but not the copies that SQLite left behind when it
moved the row between pages. Only building the file anew removes those, and only a checkpoint that
no reader holds up empties the write-ahead log.
"""

import asyncio
import logging
import shutil
from collections.abc import Callable

from engine.background import Background
from engine.store.backup import plainly
from engine.store.database import Database
from engine.transaction import Statement, StoreError

log = logging.getLogger(__name__)

_KEY = "scrub owed"
# Writes wait about 10 ms for each MB, and a tap must be answered in 3 s even on a slow disk.
SMALL_BYTES = 25 * 10**6
# A large file gathers deletions for a while, so that nobody can keep it being rebuilt.
SHORTEST_WAIT, LONGEST_WAIT = 3600, 24 * 3600
_LOOK_SECONDS, _AFTER_FAULT_SECONDS = 60, 3600
# In sizes of the file: a temporary copy, the write-ahead log, and one to spare.
_ROOM = 3


def owing_a_scrub(condition: str = "1", *values: object) -> Statement:
    """Goes in the deletion's own transaction, so that a kill cannot part the two."""
    # Each has its own mark, so that a scrub which is under way does not settle a later deletion.
    return (
        f"INSERT OR REPLACE INTO meta SELECT '{_KEY}', hex(randomblob(8)) WHERE {condition}",
        values,
    )


class Scrubber:
    def __init__(
        self,
        *,
        db: Database,
        background: Background,
        is_quiet: Callable[[], bool],
        stop_clocks: Callable[[], None],
    ) -> None:
        self._db = db
        self._background = background
        self._is_quiet = is_quiet
        self._stop_clocks = stop_clocks
        self._lock = asyncio.Lock()
        self._alarm: asyncio.Handle | None = None
        self._owed_since: float | None = None
        self._rebuilt_for: str | None = None

    async def scrub(self, whatever_the_size: bool = False) -> None:
        """If one is owed: now if it can be, and otherwise by timer. Never raises StoreError."""
        async with self._lock:
            if self._alarm:
                self._alarm.cancel()
            try:
                if await self._settle(whatever_the_size):
                    self._owed_since = None
                else:
                    self._alarm = self._background.later(_LOOK_SECONDS, self.scrub)
            except StoreError as error:
                log.warning("Deleted data will be cleared from the file later: %s", error)
                self._alarm = self._background.later(_AFTER_FAULT_SECONDS, self.scrub)

    async def _settle(self, whatever_the_size: bool) -> bool:
        """Whether nothing is owed any more."""
        mark = await self._db.recall(_KEY)
        if mark is None:
            return True
        now = self._background.monotonic()
        if self._owed_since is None:
            self._owed_since = now
        # While a backup reads, each rebuilding would only add a whole file to the log.
        if not await self._db.checkpoint():
            return False
        if mark != self._rebuilt_for:
            size, free = self._size_and_room()
            if not (
                whatever_the_size or size <= SMALL_BYTES or self._is_due(now - self._owed_since)
            ):
                return False
            if free < _ROOM * size:
                raise StoreError(f"{self._db.path} needs {_ROOM * size // 10**6 + 1} MB free.")
            if size > SMALL_BYTES and not whatever_the_size:
                self._stop_clocks()
            try:
                await self._db.vacuum()
            except StoreError:
                # Gives back the room that it took.
                await self._db.checkpoint()
                raise
            self._rebuilt_for = mark
            if not await self._db.checkpoint():
                return False
        await self._db.change("DELETE FROM meta WHERE key = ? AND value = ?", _KEY, mark)
        return True

    def _is_due(self, waited: float) -> bool:
        return waited >= LONGEST_WAIT or (waited >= SHORTEST_WAIT and self._is_quiet())

    def _size_and_room(self) -> tuple[int, int]:
        path = self._db.path
        with plainly(f"{path} cannot be measured"):
            return path.stat().st_size, shutil.disk_usage(path.resolve().parent).free
