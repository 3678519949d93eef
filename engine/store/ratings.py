"""Ratings, derived from results: each rated table is queued with its result and taken once."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.competition.boards import GLOBAL, Page
from engine.competition.ratings import ABSENCE, NEW_RATING, RECENT, Finish, Skill, rate
from engine.rules import STANDARD
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.store.results import ERASED_ID, rows_at
from engine.tables.results import Board, RatingChange
from engine.transaction import Insert, Statement

_BOARD = Ranking(
    "ratings",
    "guild_id = ? AND board = ? AND played_at > ?",
    "rating",
    "rating DESC, user_id",
    "weight, matches",
)
# Further back than this, more meetings would change nothing.
_RECENT_TABLES = 200

# One statement, so that it never sees half of a recount. A public table shows the global rating.
_CHANGES = """
SELECT seat, now.rating, now.rating - coalesce(before.rating, ?3) FROM results AS own
JOIN ratings AS now ON now.user_id = own.user_id AND now.board = own.board
    AND now.guild_id = CASE WHEN own.public THEN ?2 ELSE own.guild_id END
LEFT JOIN rating_history AS before ON before.user_id = now.user_id
    AND before.guild_id = now.guild_id AND before.board = now.board
    AND before.matches = now.matches - 1
WHERE own.table_id = ?1 AND own.rated AND NOT own.removed AND now.played_at = own.at
AND ?1 NOT IN (SELECT table_id FROM to_rate)
AND (now.guild_id, now.board) NOT IN to_rate_again
AND NOT EXISTS (
    SELECT 1 FROM results AS later WHERE later.user_id = own.user_id AND later.table_id > ?1
    AND later.rated AND later.at = own.at
)
"""

SkillOf = Callable[[int, int, Board], Awaitable[Skill]]


class _Rated(NamedTuple):
    user_id: int
    guild_id: int
    board: Board
    skill: Skill
    at: int

    @property
    def row(self) -> tuple[object, ...]:
        return (*self[:3], *self.skill, self.skill.rating, self.at)

    @property
    def history_row(self) -> tuple[object, ...]:
        return (*self[:3], self.skill.matches, self.skill.rating)


async def changes_at(db: Database, table_id: int) -> list[RatingChange]:
    """For those whose rating it was the last to move, which is all that the history can tell.

    Someone who was removed is left out, since the match may not be in their history.
    """
    return [RatingChange(*row) for row in await db.rows(_CHANGES, table_id, GLOBAL, NEW_RATING)]


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.lock = asyncio.Lock()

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
        async with self.lock:
            for guild_id, board in await self._db.rows("SELECT * FROM to_rate_again"):
                await self._db.write(await self._rating_again(guild_id, Board(board)))
            while row := await self._db.row("SELECT table_id FROM to_rate ORDER BY turn LIMIT 1"):
                done: Statement = ("DELETE FROM to_rate WHERE table_id = ?", row)
                await self._db.write([*await self._rating(row[0]), done])

    async def rebuild(self) -> None:
        emptied = ("ratings", "rating_history", "to_rate", "to_rate_again")
        async with self.lock:
            await self._db.write(
                [
                    *((f"DELETE FROM {table}", ()) for table in emptied),
                    (
                        "INSERT INTO to_rate (table_id) SELECT table_id FROM results WHERE rated"
                        " GROUP BY table_id ORDER BY min(at), table_id",
                        (),
                    ),
                ]
            )
        await self.catch_up()

    async def _rating(self, table_id: int) -> list[Statement]:
        # Selected from the result, so that someone erased meanwhile stays erased.
        source = "FROM results WHERE table_id = ? AND user_id = ?"
        return [
            statement
            for rated in await self._rated_at(table_id, self.of)
            for statement in (
                (
                    f"INSERT OR REPLACE INTO ratings SELECT ?, ?, ?, ?, ?, ?, ?, ?, ? {source}",
                    (*rated.row, table_id, rated.user_id),
                ),
                (
                    # A removal may leave someone's count of matches as it was.
                    f"INSERT OR REPLACE INTO rating_history SELECT ?, ?, ?, ?, ? {source}",
                    (*rated.history_row, table_id, rated.user_id),
                ),
            )
        ]

    async def _rating_again(self, guild_id: int, board: Board) -> list[Statement]:
        """One server's board from its first match. Rivals elsewhere count as they stand today."""
        latest: dict[int, _Rated] = {}

        async def skill_of(user_id: int, scope: int, board: Board) -> Skill:
            if scope != guild_id:
                return await self.of(user_id, scope, board)
            return latest[user_id].skill if user_id in latest else Skill()

        key, history = (guild_id, board), []
        for (table_id,) in await self._db.rows(
            "SELECT table_id FROM results WHERE rated AND guild_id = ? AND board = ?"
            " AND table_id NOT IN (SELECT table_id FROM to_rate)"
            " GROUP BY table_id ORDER BY min(at), table_id",
            *key,
        ):
            for rated in await self._rated_at(table_id, skill_of):
                if rated.guild_id == guild_id:
                    latest[rated.user_id] = rated
                    history.append(Insert("rating_history", rated.history_row, replacing=True))
        own = "WHERE guild_id = ? AND board = ?"
        erased = "NOT EXISTS (SELECT 1 FROM results WHERE results.user_id = {0}.user_id)"
        tables = ("ratings", "rating_history")
        return [
            *((f"DELETE FROM {table} {own}", key) for table in (*tables, "to_rate_again")),
            *(Insert("ratings", rated.row) for rated in latest.values()),
            *history,
            *((f"DELETE FROM {table} {own} AND {erased.format(table)}", key) for table in tables),
        ]

    async def _rated_at(self, table_id: int, skill_of: SkillOf) -> list[_Rated]:
        rows = [row for row in await rows_at(self._db, table_id) if row.rated]
        if len(rows) < 2:
            return []
        board, at = Board(rows[0].board), rows[0].at
        met = [await self._met(row.user_id, table_id, at) for row in rows]
        at_home = [row.guild_id for row in rows]
        everywhere: list[int | None] = [GLOBAL] * len(rows)
        rated: list[_Rated] = []
        for scopes in [at_home, everywhere] if rows[0].public else [at_home]:
            finishes = [
                Finish(
                    skill=Skill() if scope is None else await skill_of(row.user_id, scope, board),
                    side=row.seat % 2 if board is Board.PARTNERS else row.seat,
                    place=row.place,
                    left=bool(row.left_early),
                    # Anyone new may be an erased rival come back, so they inherit those meetings.
                    meetings=tuple(counts[it.user_id] or counts[ERASED_ID] for it in rows),
                    share=(1 + row.rounds) / (1 + STANDARD.rounds),
                    removed=bool(row.removed),
                    played=bool(row.played),
                )
                for row, scope, counts in zip(rows, scopes, met, strict=True)
            ]
            rated += [
                _Rated(row.user_id, scope, board, skill, at)
                for row, scope, skill in zip(rows, scopes, rate(finishes), strict=True)
                # A result has no server once that server's data has been deleted.
                if row.user_id != ERASED_ID and scope is not None
            ]
        return rated

    async def _met(self, user_id: int, table_id: int, at: int) -> Counter[int]:
        rows = await self._db.rows(
            "SELECT other.user_id FROM (SELECT table_id FROM results WHERE user_id = ? AND rated"
            " AND table_id < ? AND at > ? ORDER BY table_id DESC LIMIT ?)"
            " JOIN results AS other USING (table_id)",
            *(user_id, table_id, at - RECENT, _RECENT_TABLES),
        )
        return Counter(other for (other,) in rows)
