"""Who is barred from what, and the log of moderators' acts."""

from functools import partial

from engine.store.database import Database
from engine.tables.acts import Deed, ModeratorsAct
from engine.tables.state import ERASED
from engine.transaction import Statement, Transaction


class Bars:
    """All in memory, since every request asks. A bar outlasts an erasure, or that would lift it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._until: dict[tuple[int, int], float] = {}

    async def restore(self, now: float) -> None:
        rows = await self._db.rows("SELECT * FROM bars WHERE until > ?", now)
        self._until = {(user_id, guild_id): until for user_id, guild_id, until in rows}

    def until(self, user_id: int, guild_id: int | None, now: float) -> float | None:
        until = 0 if guild_id is None else self._until.get((user_id, guild_id), 0)
        return until if until > now else None

    def set_in(
        self, transaction: Transaction, user_id: int, guild_id: int, until: float, now: float
    ) -> None:
        transaction.write(
            [
                ("INSERT OR REPLACE INTO bars VALUES (?, ?, ?)", (user_id, guild_id, until)),
                ("DELETE FROM bars WHERE until <= ?", (now,)),
            ]
        )
        transaction.once_stored(partial(self._keep, (user_id, guild_id), until, now))

    def forget(self, guild_id: int) -> None:
        """Once the server's rows have been deleted."""
        self._until = {key: end for key, end in self._until.items() if key[1] != guild_id}

    def _keep(self, key: tuple[int, int], until: float, now: float) -> None:
        self._until = {it: end for it, end in (self._until | {key: until}).items() if end > now}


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
