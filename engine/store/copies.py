"""Where each table's messages are, so that a restart finds them."""

from dataclasses import astuple, replace

from engine.store.database import Database
from engine.tables.posts import TablePost
from engine.tables.state import ERASED
from engine.transaction import Insert


class Copies:
    """An erased watcher is stored as 0."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[TablePost]:
        stored = [TablePost(*row) for row in await self._db.rows("SELECT * FROM copies")]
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
