"""Ratings, derived from results: each rated table is queued with its result and taken once."""

import asyncio
import json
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
# Of a recount, in one transaction. Other servers' matches are rated in between.
_TABLES_AT_ONCE = 25
_STEPS = "rating_steps WHERE guild_id = ?1 AND board = ?2"
_NEXT_STEP = (
    "rating_steps INDEXED BY rating_steps_by_user"
    " WHERE user_id = ?1 AND guild_id = ?2 AND board = ?3 AND turn >= ?4 ORDER BY turn LIMIT 1"
)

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
AND (now.guild_id, now.board) NOT IN (SELECT guild_id, board FROM to_rate_again)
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


class _Standing(NamedTuple):
    """Someone's rating between two matches."""

    skill: Skill = Skill()
    played_at: int | None = None
    """None before their first."""


async def changes_at(db: Database, table_id: int) -> list[RatingChange]:
    """For those whose rating it was the last to move, which is all that the history can tell.

    Someone who was removed is left out, since the match may not be in their history.
    """
    return [RatingChange(*row) for row in await db.rows(_CHANGES, table_id, GLOBAL, NEW_RATING)]


def _step(key: tuple[object, ...], before: _Standing) -> Statement:
    return Insert("rating_steps", (*key, *before.skill, before.played_at), replacing=True)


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
        while True:
            await self.rate_new_matches()
            async with self.lock:
                # Each board in turn, so that one long recount does not hold up another.
                due = await self._db.rows("SELECT * FROM to_rate_again")
                for guild_id, board, turn in due:
                    await self._db.write(await self._rating_again(guild_id, Board(board), turn))
            if not due:
                return

    async def rate_new_matches(self) -> None:
        async with self.lock:
            while row := await self._db.row("SELECT table_id FROM to_rate ORDER BY turn LIMIT 1"):
                done: Statement = ("DELETE FROM to_rate WHERE table_id = ?", row)
                await self._db.write([*await self._rating(row[0]), done])

    async def rebuild(self) -> None:
        emptied = ("ratings", "rating_history", "rating_steps", "to_rate", "to_rate_again")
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
        """Nobody is erased meanwhile, as that takes the lock too."""
        statements: list[Statement] = []
        rated = await self._rated_at(table_id, self.of)
        for guild_id, board in {it[1:3] for it in rated if it.guild_id != GLOBAL}:
            sql = f"SELECT coalesce(max(turn), 0) + 1 FROM {_STEPS}"
            (turn,) = await self._db.row(sql, guild_id, board)
            for user_id in (it.user_id for it in rated if it.guild_id == guild_id):
                before = await self._standing(user_id, guild_id, board, turn)
                statements.append(_step((guild_id, board, turn, user_id, table_id), before))
        return [
            *statements,
            *(Insert("ratings", it.row, replacing=True) for it in rated),
            # A removal may leave someone's count of matches as it was.
            *(Insert("rating_history", it.history_row, replacing=True) for it in rated),
        ]

    async def _standing(self, user_id: int, guild_id: int, board: Board, turn: int) -> _Standing:
        """Before that turn: as their next step has it, or else as they stand."""
        figures, key = "mu, sigma, weight, matches, played_at", (user_id, guild_id, board)
        row = await self._db.row(
            f"SELECT * FROM (SELECT {figures} FROM {_NEXT_STEP}) UNION ALL SELECT {figures}"
            " FROM ratings WHERE (user_id, guild_id, board) = (?1, ?2, ?3)",
            *(*key, turn),
        )
        return _Standing(Skill(*row[:4]), row[4]) if row and row[0] is not None else _Standing()

    async def _rating_again(self, guild_id: int, board: Board, first: int) -> list[Statement]:
        """The next few matches of a recount. Rivals elsewhere count as they stand today."""
        key, end = (guild_id, board), first
        latest: dict[int, _Standing] = {}

        async def standing_of(user_id: int) -> _Standing:
            if user_id not in latest:
                latest[user_id] = await self._standing(user_id, *key, first)
            return latest[user_id]

        async def skill_of(user_id: int, scope: int, board: Board) -> Skill:
            if scope != guild_id or user_id == ERASED_ID:
                return await self.of(user_id, scope, board)
            return (await standing_of(user_id)).skill

        turns = await self._db.rows(
            f"SELECT turn, table_id, json_group_array(user_id) FROM {_STEPS} AND turn >= ?3"
            " GROUP BY turn ORDER BY turn LIMIT ?4",
            *(*key, first, _TABLES_AT_ONCE),
        )
        steps, history = [], []
        for turn, table_id, people in turns:
            end = turn + 1
            # A void match has no results left, and passes its players' standings on as they were.
            for user_id in json.loads(people):
                await standing_of(user_id)
            for rated in await self._rated_at(table_id, skill_of):
                if rated.guild_id == guild_id:
                    steps.append(
                        _step((*key, turn, rated.user_id, table_id), latest[rated.user_id])
                    )
                    history.append(Insert("rating_history", rated.history_row, replacing=True))
                    latest[rated.user_id] = _Standing(rated.skill, rated.at)
        statements = [
            (f"DELETE FROM {_STEPS} AND turn >= ?3 AND turn < ?4", (*key, first, end)),
            *steps,
            *history,
        ]
        for user_id, standing in latest.items():
            statements += await self._passing_on(user_id, *key, end, standing)
        due = "to_rate_again WHERE (guild_id, board) = (?1, ?2)"
        if len(turns) < _TABLES_AT_ONCE:
            return [*statements, (f"DELETE FROM {due}", key)]
        return [*statements, Insert("to_rate_again", (*key, end), replacing=True)]

    async def _passing_on(
        self, user_id: int, guild_id: int, board: Board, turn: int, standing: _Standing
    ) -> list[Statement]:
        """To their next step, or if they have played no more, to their rating."""
        key, (skill, played_at) = (user_id, guild_id, board), standing
        sql = f"SELECT turn, table_id FROM {_NEXT_STEP}"
        if row := await self._db.row(sql, *key, turn):
            return [_step((guild_id, board, row[0], user_id, row[1]), standing)]
        own = "WHERE (user_id, guild_id, board) = (?, ?, ?)"
        if played_at is None:
            return [(f"DELETE FROM {it} {own}", key) for it in ("ratings", "rating_history")]
        rated = _Rated(*key, skill, played_at)
        return [
            Insert("ratings", rated.row, replacing=True),
            (f"DELETE FROM rating_history {own} AND matches > ?", (*key, skill.matches)),
            Insert("rating_history", rated.history_row, replacing=True),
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
