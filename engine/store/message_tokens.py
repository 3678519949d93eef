"""The tokens of public messages in places that lack the bot, so that they outlast a restart."""

from dataclasses import astuple

from engine.store.database import Database
from engine.tables.posts import Handle
from engine.transaction import Insert


class MessageTokens:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[Handle]:
        return [Handle(*row) for row in await self._db.rows("SELECT * FROM message_tokens")]

    async def save(self, handle: Handle) -> None:
        await self._db.write([Insert("message_tokens", astuple(handle), replacing=True)])

    async def drop_expired(self, now: float) -> None:
        await self._db.change("DELETE FROM message_tokens WHERE expires <= ?", now)
