"""What the coach remembers of a person: their reviews' costs, and how they do at puzzles."""

import json
from typing import NamedTuple

from engine.players.coach.habits import MOST_MATCHES, Costs, Habit
from engine.store.database import Database


class Solver(NamedTuple):
    skill: int = 0
    streak: int = 0
    best_streak: int = 0
    seed: int | None = None
    """Of the puzzle that they have been set, and have yet to answer."""


class Learning:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def note_review(self, user_id: int, table_id: int, costs: Costs) -> None:
        # Selected from the log, so that someone who was erased meanwhile stays erased.
        await self._db.change(
            "INSERT OR REPLACE INTO reviews SELECT ?1, ?2, ?3 FROM log"
            " WHERE table_id = ?2 AND user_id = ?1 LIMIT 1",
            *(user_id, table_id, json.dumps(costs)),
        )

    async def reviews(self, user_id: int) -> list[Costs]:
        rows = await self._db.rows(
            "SELECT costs FROM reviews WHERE user_id = ? ORDER BY table_id DESC LIMIT ?",
            *(user_id, MOST_MATCHES),
        )
        return [{Habit(it): cost for it, cost in json.loads(row[0]).items()} for row in rows]

    async def solver(self, user_id: int) -> Solver:
        row = await self._db.row("SELECT * FROM solvers WHERE user_id = ?", user_id)
        return Solver(*row[1:]) if row else Solver()

    async def set_puzzle(self, user_id: int, seed: int) -> None:
        """Unless one is waiting for its answer."""
        await self._db.change(
            "INSERT INTO solvers VALUES (?1, 0, 0, 0, ?2)"
            " ON CONFLICT (user_id) DO UPDATE SET seed = coalesce(seed, ?2)",
            *(user_id, seed),
        )

    async def note_answer(self, user_id: int, seed: int, after: Solver) -> None:
        """Only the first answer to a puzzle counts."""
        await self._db.change(
            "UPDATE solvers SET skill = ?, streak = ?, best_streak = ?, seed = ?"
            " WHERE user_id = ? AND seed = ?",
            *(*after, user_id, seed),
        )
