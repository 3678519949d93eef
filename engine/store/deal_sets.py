"""Deals that several people play apart, and who has used their one try at them."""

import json
import secrets
from datetime import timedelta
from typing import NamedTuple

from engine.rules import STANDARD, Rules
from engine.store.database import Database
from engine.tables.dealer import derived
from engine.tables.state import Table
from engine.transaction import Insert, Statement

# No two places' calendars are further apart.
_MARKS_KEPT = timedelta(3)


class DealSet(NamedTuple):
    place_id: int
    name: str
    deal_key: str
    rules: Rules


class Try(NamedTuple):
    table_id: int
    user_id: int
    name: str
    finished: bool
    voided: bool


def mark_of(deal_key: str, user_id: int) -> str:
    """Not an id, so that it can outlast /mydata for a few days and still bar a second try."""
    return derived(deal_key, f"try {user_id}")


def using_up_try(table: Table) -> list[Statement]:
    """Written with the table's opening, under a key that lets only one through."""
    day, key, person = table.setup.day, table.setup.deal_key, table.seats[0].person
    assert day and key and person
    return [
        ("DELETE FROM daily_tries WHERE day < ?", (str(day - _MARKS_KEPT),)),
        Insert("daily_tries", (str(day), mark_of(key, person.id))),
        Insert("tries", (person.place_id, str(day), table.id)),
    ]


class DealSets:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def find(self, place_id: int, name: str) -> DealSet | None:
        row = await self._db.row(
            "SELECT deal_key, rules FROM deal_sets WHERE guild_id = ? AND name = ?", place_id, name
        )
        return (
            DealSet(place_id, name, row[0], STANDARD.changed(json.loads(row[1]))) if row else None
        )

    async def make(self, place_id: int, name: str, rules: Rules) -> DealSet:
        """One that exists keeps its cards and its rules, so that all its tries can be compared."""
        while (found := await self.find(place_id, name)) is None:
            await self._db.change(
                "INSERT OR IGNORE INTO deal_sets VALUES (?, ?, ?, ?)",
                *(place_id, name, secrets.token_hex(), json.dumps(rules.options())),
            )
        return found

    async def has_tried(self, deals: DealSet, user_id: int) -> bool:
        """The log remembers for good, and the mark through an erasure."""
        return bool(
            await self._db.row(
                "SELECT 1 FROM daily_tries WHERE day = ?2 AND mark = ?3 UNION ALL"
                " SELECT 1 FROM tries CROSS JOIN log USING (table_id)"
                " WHERE guild_id = ?1 AND name = ?2 AND user_id = ?4",
                *(deals.place_id, deals.name, mark_of(deals.deal_key, user_id), user_id),
            )
        )

    async def tries(self, place_id: int, name: str) -> list[Try]:
        """Oldest first, and none by someone who has been erased."""
        rows = await self._db.rows(
            "SELECT table_id, user_id, json_extract(data, '$.person.name'),"
            " EXISTS (SELECT 1 FROM results WHERE table_id = tries.table_id AND day IS NOT NULL),"
            " (SELECT kind FROM log WHERE table_id = tries.table_id ORDER BY seq DESC) = 'voided'"
            " FROM tries CROSS JOIN log USING (table_id)"
            " WHERE guild_id = ? AND name = ? AND seq = 1 AND user_id ORDER BY table_id",
            *(place_id, name),
        )
        return [Try(*row) for row in rows]
