"""What people and servers have chosen."""

import json
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from engine.calendar import Calendar
from engine.rules import STANDARD, Rules
from engine.store.database import Database
from engine.tables.choices import Preferences, ServerSettings, Speed, Title
from engine.tables.state import Pace
from engine.transaction import Transaction

_CACHED = 20_000


Chosen = TypeVar("Chosen", Preferences, ServerSettings)
_READERS: dict[str, Any] = {
    "rules": STANDARD.changed,
    "pace": Pace,
    "channels": tuple,
    "speed": Speed,
    "role_goes_with": Title,
}


async def stored_calendar(db: Database, place_id: int | None) -> Calendar:
    return (await Choices(db, "server_settings", ServerSettings()).of(place_id)).calendar


def held_day_of(calendar: Calendar) -> dict[str, Any]:
    """The settings that are changed together with a time zone."""
    held_day = calendar.held_day and str(calendar.held_day)
    return {"held_day": held_day, "held_until": calendar.held_until}


class Choices(Generic[Chosen]):
    """One JSON document for each id, so a new setting needs no migration."""

    def __init__(self, db: Database, table: str, default: Chosen) -> None:
        self._db = db
        self._table = table
        self._default: Chosen = default
        self.cache: LRUCache[int, Chosen] = LRUCache(_CACHED)

    async def of(self, owner: int | None) -> Chosen:
        if owner is None:
            return self._default
        if owner not in self.cache:
            row = await self._db.row(f"SELECT data FROM {self._table} WHERE id = ?", owner)
            data = json.loads(row[0]) if row else {}
            read = {k: _READERS[k](it) if k in _READERS else it for k, it in data.items()}
            self.cache.setdefault(owner, self._default._replace(**read))
        return self.cache[owner]

    async def change(self, owner: int, **changes: Any) -> Chosen:
        async with self._db.transaction() as transaction:
            await self.change_in(transaction, owner, changes)
        return self.cache[owner]

    async def change_in(
        self, transaction: Transaction, owner: int, changes: dict[str, Any]
    ) -> None:
        before = await self.of(owner)
        # Only the changed fields are written, so two admins cannot undo each other.
        sql = (
            f"INSERT INTO {self._table} VALUES (?1, ?2)"
            " ON CONFLICT (id) DO UPDATE SET data = json_patch(data, ?2)"
        )
        transaction.write([(sql, (owner, json.dumps(changes, default=Rules.options)))])

        def keep() -> None:
            self.cache[owner] = self.cache.get(owner, before)._replace(**changes)

        transaction.once_stored(keep)
