"""What a front end saves so that a restart finds its messages, and can still edit them."""

from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple

from engine.store.database import Database
from engine.tables.posts import TablePost
from engine.tables.state import ERASED
from engine.transaction import Insert


@dataclass(frozen=True, slots=True)
class SavedToken:
    token: str = field(repr=False)
    expires: float
    message_id: int | None
    is_original: bool


class SavedHand(NamedTuple):
    table_id: int
    user_id: int
    language: str
    token: SavedToken


class TablePosts:
    """An erased watcher is stored as 0."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[TablePost]:
        """But those of tables on the shelf."""
        return await self._read("table_id NOT IN (SELECT table_id FROM shelf)")

    async def of(self, table_id: int) -> list[TablePost]:
        return await self._read("table_id = ?", table_id)

    async def _read(self, where: str, *values: int) -> list[TablePost]:
        rows = await self._db.rows(f"SELECT * FROM copies WHERE {where}", *values)
        stored = [TablePost(*row) for row in rows]
        return [replace(copy, watcher=ERASED) if copy.watcher == 0 else copy for copy in stored]

    async def save(self, copy: TablePost) -> None:
        stored = replace(copy, watcher=0) if copy.watcher == ERASED else copy
        await self._db.write([Insert("copies", astuple(stored), replacing=True)])

    async def drop(self, copy: TablePost) -> None:
        await self._db.change(
            "DELETE FROM copies WHERE table_id = ? AND channel_id = ?",
            copy.table_id,
            copy.channel_id,
        )


class SavedHands:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def unexpired(self, now: float) -> list[SavedHand]:
        rows = await self._db.rows("SELECT * FROM hands")
        hands = [SavedHand(row[0], row[1], row[2], SavedToken(*row[3:])) for row in rows]
        if any(hand.token.expires <= now for hand in hands):
            await self._db.change("DELETE FROM hands WHERE expires <= ?", now)
        return [hand for hand in hands if hand.token.expires > now]

    async def save(self, hand: SavedHand) -> None:
        await self._db.write([Insert("hands", (*hand[:3], *astuple(hand.token)), replacing=True)])

    async def drop(self, table_id: int, user_id: int) -> None:
        await self._db.change(
            "DELETE FROM hands WHERE table_id = ? AND user_id = ?", table_id, user_id
        )


class SavedTokens:
    """Of public messages in places that lack the bot."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[SavedToken]:
        return [SavedToken(*row) for row in await self._db.rows("SELECT * FROM message_tokens")]

    async def save(self, token: SavedToken) -> None:
        await self._db.write([Insert("message_tokens", astuple(token), replacing=True)])

    async def drop_expired(self, now: float) -> None:
        await self._db.change("DELETE FROM message_tokens WHERE expires <= ?", now)
