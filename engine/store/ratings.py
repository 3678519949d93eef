"""Ratings, derived from results: each rated table is queued with its result and taken once."""

import asyncio
from collections import Counter

from engine.competition.boards import GLOBAL, Page
from engine.competition.ratings import ABSENCE, RECENT, Finish, Skill, rate
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.tables.results import Board
from engine.transaction import Statement

_BOARD = Ranking(
    "ratings",
    "guild_id = ? AND board = ? AND played_at > ?",
    "rating",
    "rating DESC, user_id",
    "weight, matches",
)
# Further back than this, more meetings would change nothing.
_RECENT_TABLES = 200


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = asyncio.Lock()

    async def of(self, user_id: int, guild_id: int, board: Board) -> Skill:
        row = await self._db.row(
            "SELECT mu, sigma, weight, matches FROM ratings"
            " WHERE user_id = ? AND guild_id = ? AND board = ?",
            *(user_id, guild_id, board),
        )
        return Skill(*row) if row else Skill()

    async def page(self, guild_id: int, board: Board, now: float, number: int, asker: int) -> Page:
        return await _BOARD.page(self._db, (guild_id, board, now - ABSENCE), number, asker)

    async def catch_up(self) -> None:
        async with self._lock:
            while row := await self._db.row("SELECT table_id FROM to_rate ORDER BY turn LIMIT 1"):
                done: Statement = ("DELETE FROM to_rate WHERE table_id = ?", row)
                await self._db.write([*await self._rating(row[0]), done])

    async def rebuild(self) -> None:
        async with self._lock:
            await self._db.write(
                [
                    *((f"DELETE FROM {it}", ()) for it in ("ratings", "rating_history", "to_rate")),
                    (
                        "INSERT INTO to_rate (table_id) SELECT table_id FROM results WHERE rated"
                        " GROUP BY table_id ORDER BY min(at), table_id",
                        (),
                    ),
                ]
            )
        await self.catch_up()

    async def _rating(self, table_id: int) -> list[Statement]:
        rows = await self._db.rows(
            "SELECT user_id, guild_id, seat, place, left_early, board, at, public"
            " FROM results WHERE table_id = ?",
            table_id,
        )
        if len(rows) < 2:
            return []
        board, at, public = Board(rows[0][5]), rows[0][6], rows[0][7]
        met = [await self._met(row[0], table_id, at) for row in rows]
        statements: list[Statement] = []
        for scopes in [[row[1] for row in rows], *([[GLOBAL] * len(rows)] if public else [])]:
            finishes = [
                Finish(
                    skill=await self.of(user_id, scope, board),
                    side=seat % 2 if board is Board.PARTNERS else seat,
                    place=place,
                    left=bool(left),
                    meetings=tuple(counts[other[0]] for other in rows),
                )
                for (user_id, _guild, seat, place, left, *_rest), scope, counts in zip(
                    rows, scopes, met, strict=True
                )
            ]
            for row, scope, skill in zip(rows, scopes, rate(finishes), strict=True):
                key = (row[0], scope, board)
                # Selected from the result, so that someone erased meanwhile stays erased.
                source = "FROM results WHERE table_id = ? AND user_id = ?"
                statements += [
                    (
                        f"INSERT OR REPLACE INTO ratings SELECT ?, ?, ?, ?, ?, ?, ?, ?, ? {source}",
                        (*key, *skill, skill.rating, at, table_id, row[0]),
                    ),
                    (
                        f"INSERT INTO rating_history SELECT ?, ?, ?, ?, ? {source}",
                        (*key, skill.matches, skill.rating, table_id, row[0]),
                    ),
                ]
        return statements

    async def _met(self, user_id: int, table_id: int, at: int) -> Counter[int]:
        rows = await self._db.rows(
            "SELECT other.user_id FROM (SELECT table_id FROM results WHERE user_id = ? AND rated"
            " AND table_id < ? AND at > ? ORDER BY table_id DESC LIMIT ?)"
            " JOIN results AS other USING (table_id)",
            *(user_id, table_id, at - RECENT, _RECENT_TABLES),
        )
        return Counter(other for (other,) in rows)
