"""The expert's score on each day's deals, and the deals that it has yet to play."""

import json

from engine.competition.daily import Played, Rounds
from engine.store.database import Database

_SET = "guild_id = ? AND name = ?"


class ExpertScores:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, place_id: int, name: str) -> Rounds | None:
        row = await self._db.row(f"SELECT rounds FROM daily_experts WHERE {_SET}", place_id, name)
        return tuple(Played(*it) for it in json.loads(row[0])) if row and row[0] else None

    async def want(self, place_id: int, name: str) -> None:
        if not await self._db.row(f"SELECT 1 FROM daily_experts WHERE {_SET}", place_id, name):
            await self._db.change(
                "INSERT OR IGNORE INTO daily_experts (guild_id, name)"
                f" SELECT guild_id, name FROM deal_sets WHERE {_SET}",
                *(place_id, name),
            )

    async def next_wanted(self) -> tuple[int, str] | None:
        """Deals that have failed go last, so that they hold up no others."""
        row = await self._db.row(
            "SELECT guild_id, name FROM daily_experts WHERE rounds IS NULL"
            " ORDER BY failures, name LIMIT 1"
        )
        return (row[0], row[1]) if row else None

    async def note_failure(self, place_id: int, name: str) -> None:
        await self._db.change(
            f"UPDATE daily_experts SET failures = failures + 1 WHERE {_SET}", place_id, name
        )

    async def save(self, place_id: int, name: str, deal_key: str, rounds: Rounds) -> None:
        """Unless the deals were erased meanwhile, and others made under their name."""
        await self._db.change(
            f"UPDATE daily_experts SET rounds = ? WHERE {_SET}"
            f" AND EXISTS (SELECT 1 FROM deal_sets WHERE {_SET} AND deal_key = ?)",
            *(json.dumps(rounds), place_id, name, place_id, name, deal_key),
        )
