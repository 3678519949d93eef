"""What the coach remembers of a person: their reviews, mistakes and puzzles."""

import json
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from engine.calendar import DAY
from engine.players.coach.accuracy import Bidding, Form
from engine.players.coach.habits import MOST_MATCHES, Costs, Habit, costs_in
from engine.players.coach.review import Review
from engine.store.database import Database
from engine.tables.state import Kind, Spot
from engine.transaction import Statement

MOST_MISTAKES, MISTAKES_A_MATCH, DAYS_TO_WAIT = 20, 2, 3
# A void is the last entry in its table's log.
_STANDS = "(SELECT kind FROM log WHERE log.table_id = own.table_id ORDER BY seq DESC) != 'voided'"
# So that someone who was erased meanwhile stays erased.
_WAS_THERE = "EXISTS (SELECT 1 FROM log WHERE table_id = ?2 AND user_id = ?1)"
_THAT_MISTAKE = "user_id = ?1 AND table_id = ?2 AND round_index = ?3 AND moves = ?4"


class Solver(NamedTuple):
    skill: int = 0
    streak: int = 0
    best_streak: int = 0
    seed: int | None = None
    """Of the puzzle that they have been set, and have yet to answer."""


class Learning:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now

    async def note_review(self, user_id: int, table_id: int, found: Review, counts: bool) -> None:
        """One that `counts` also enters the trend, and the first time gives puzzles."""
        key = user_id, table_id
        statements: list[Statement] = [
            (
                f"INSERT OR REPLACE INTO reviews SELECT ?1, ?2, ?3 WHERE {_WAS_THERE}",
                (*key, json.dumps(costs_in(found))),
            )
        ]
        if counts:
            statements += self._keeping_mistakes(user_id, table_id, found)
            statements.append(
                (
                    "INSERT OR REPLACE INTO accuracies SELECT ?1, ?2, ?3, ?4, ?5, ?6"
                    f" WHERE {_WAS_THERE}",
                    (*key, found.accuracy, *found.bidding),
                )
            )
        await self._db.write(statements)

    def _keeping_mistakes(self, user_id: int, table_id: int, found: Review) -> list[Statement]:
        """The oldest are kept, or those of someone who plays a lot would never fall due."""
        clear = [it for it in found.costliest if it.makes_a_puzzle][:MISTAKES_A_MATCH]
        adding = (
            f"INSERT INTO mistakes SELECT ?1, ?2, ?3, ?4, ?5 WHERE {_WAS_THERE}"
            " AND NOT EXISTS (SELECT 1 FROM accuracies WHERE user_id = ?1 AND table_id = ?2)"
            f" AND (SELECT count(*) FROM mistakes WHERE user_id = ?1) < {MOST_MISTAKES}"
        )
        return [
            (f"DELETE FROM mistakes AS own WHERE user_id = ? AND NOT {_STANDS}", (user_id,)),
            *((adding, (user_id, table_id, *it.decision.spot, self._later())) for it in clear),
        ]

    async def reviews(self, user_id: int) -> list[Costs]:
        rows = await self._latest("costs", "reviews", user_id)
        return [{Habit(it): cost for it, cost in json.loads(row[0]).items()} for row in rows]

    async def form(self, user_id: int) -> Form | None:
        rows = await self._latest("accuracy, bids, above, below", "accuracies", user_id)
        if not rows:
            return None
        accuracies, *counts = zip(*reversed(rows), strict=True)
        return Form(accuracies, Bidding(*map(sum, counts)))

    async def _latest(self, columns: str, table: str, user_id: int) -> list[Any]:
        return await self._db.rows(
            f"SELECT {columns} FROM {table} AS own WHERE user_id = ? AND {_STANDS}"
            " ORDER BY table_id DESC LIMIT ?",
            *(user_id, MOST_MATCHES),
        )

    async def unreviewed(self, kinds: Collection[Kind], among: int) -> list[tuple[int, int]]:
        """The table and player of such solo matches, among that many of the newest tables."""
        return await self._db.rows(
            "SELECT id, own.user_id FROM tables"
            " CROSS JOIN log AS opening ON opening.table_id = id AND opening.seq = 0"
            " CROSS JOIN log AS own ON own.table_id = id AND own.seq = 1"
            " WHERE id > (SELECT max(id) FROM tables) - ? AND state = 'closed' AND own.user_id"
            " AND NOT EXISTS (SELECT 1 FROM reviews WHERE user_id = own.user_id AND table_id = id)"
            " AND json_extract(opening.data, '$.setup.kind') IN (SELECT value FROM json_each(?))"
            " ORDER BY id DESC",
            *(among, json.dumps(list(kinds))),
        )

    async def mistakes_due(self, user_id: int) -> list[Spot]:
        """The one that has waited longest first."""
        rows = await self._db.rows(
            "SELECT table_id, round_index, moves FROM mistakes AS own"
            f" WHERE user_id = ? AND due_at <= ? AND {_STANDS} ORDER BY due_at, 1, 2, 3",
            *(user_id, self._now()),
        )
        return [Spot(*row) for row in rows]

    async def due_at(self, user_id: int, spot: Spot) -> float | None:
        sql = f"SELECT due_at FROM mistakes AS own WHERE {_THAT_MISTAKE} AND {_STANDS}"
        row = await self._db.row(sql, user_id, *spot)
        return row[0] if row else None

    async def drop_mistake(self, user_id: int, spot: Spot) -> None:
        """Only if it is due, so that a right answer after a wrong one does not count."""
        sql = f"DELETE FROM mistakes WHERE {_THAT_MISTAKE} AND due_at <= ?5"
        await self._db.change(sql, user_id, *spot, self._now())

    async def put_off_mistake(self, user_id: int, spot: Spot) -> None:
        sql = f"UPDATE mistakes SET due_at = ?6 WHERE {_THAT_MISTAKE} AND due_at <= ?5"
        await self._db.change(sql, user_id, *spot, self._now(), self._later())

    def _later(self) -> int:
        return int(self._now()) + DAYS_TO_WAIT * DAY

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
