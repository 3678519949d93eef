"""Who is barred from what, and the log of moderators' acts."""

import asyncio
import logging
from functools import partial

from engine.background import Background
from engine.store.database import Database
from engine.store.scrubber import Scrubber, owing_a_scrub
from engine.tables.acts import Deed, ModeratorsAct
from engine.tables.state import ERASED
from engine.transaction import Statement, StoreError, Transaction

log = logging.getLogger(__name__)

# A bar ends by the host's clock, which may be set while a timer runs.
_LOOK_SECONDS = 3600
# A bar comes from a moderator's act or from leaving a table. Only an erasure takes the id off both.
_ENDED_FOR_SOMEONE_ERASED = """EXISTS (
    SELECT 1 FROM bars WHERE until <= ?
    AND NOT EXISTS (SELECT 1 FROM log WHERE log.user_id = bars.user_id)
    AND NOT EXISTS (SELECT 1 FROM acts WHERE guild_id = bars.guild_id AND member_id = bars.user_id)
)"""


class Bars:
    """All in memory, since every request asks. A bar outlasts an erasure, or that would lift it."""

    def __init__(self, db: Database, scrubber: Scrubber, background: Background) -> None:
        self._db = db
        self._scrubber = scrubber
        self._background = background
        self._until: dict[tuple[int, int], float] = {}
        self._alarm: asyncio.Handle | None = None

    async def restore(self) -> None:
        rows = await self._db.rows("SELECT * FROM bars")
        self._until = {(user_id, guild_id): until for user_id, guild_id, until in rows}
        await self._delete_ended()

    def until(self, user_id: int, guild_id: int | None, now: float) -> float | None:
        until = 0 if guild_id is None else self._until.get((user_id, guild_id), 0)
        return until if until > now else None

    def people(self) -> set[int]:
        return {user_id for user_id, _guild_id in self._until}

    def set_in(self, transaction: Transaction, user_id: int, guild_id: int, until: float) -> None:
        transaction.write(
            [("INSERT OR REPLACE INTO bars VALUES (?, ?, ?)", (user_id, guild_id, until))]
        )
        transaction.once_stored(partial(self._keep, (user_id, guild_id), until))

    def forget(self, guild_id: int) -> None:
        """Once the server's rows have been deleted."""
        self._until = {key: end for key, end in self._until.items() if key[1] != guild_id}

    def _keep(self, key: tuple[int, int], until: float) -> None:
        self._until[key] = until
        self._look_again(min(self._until.values()) - self._background.now())

    def _look_again(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._background.later(min(seconds, _LOOK_SECONDS), self._delete_ended)

    async def _delete_ended(self) -> None:
        now = self._background.now()
        if any(end <= now for end in self._until.values()):
            try:
                await self._db.write(
                    [
                        owing_a_scrub(_ENDED_FOR_SOMEONE_ERASED, now),
                        ("DELETE FROM bars WHERE until <= ?", (now,)),
                    ]
                )
            except StoreError as error:
                log.warning("Bars that have ended will be deleted later: %s", error)
                self._look_again(_LOOK_SECONDS)
                return
            self._until = {key: end for key, end in self._until.items() if end > now}
            await self._scrubber.scrub()
        if self._until:
            self._look_again(min(self._until.values()) - self._background.now())


class Acts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def recording(self, act: ModeratorsAct) -> list[Statement]:
        return [("INSERT INTO acts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", act)]

    async def newest(self, guild_id: int, most: int, skipping: int) -> list[ModeratorsAct]:
        rows = await self._db.rows(
            "SELECT deed, at, moderator_id, member_id, table_id, until FROM acts"
            " WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?",
            *(guild_id, most, skipping),
        )
        return [
            ModeratorsAct(
                guild_id, Deed(deed), at, by or ERASED, ERASED if whom == 0 else whom, *rest
            )
            for deed, at, by, whom, *rest in rows
        ]
