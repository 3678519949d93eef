"""Results, the totals that they add up to, and the leaderboards."""

import json
import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from engine.competition.boards import GLOBAL, Page
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.tables.results import Board, Result, is_rated, results_of
from engine.tables.state import Kind, Person, Table
from engine.transaction import Insert, Statement

ERASED_ID = 0
"""In a result's row."""
# No period (?3) stands for the season that server ?1 was in at the moment ?7.
_PERIOD = (
    "coalesce(?3, 's' || (SELECT count(*) + 1 FROM seasons WHERE guild_id = ?1 AND ended_at <= ?7))"
)


def periods(at: float) -> dict[str, str]:
    """The keys under which a moment is totalled. Months and weeks (from Monday) are in UTC."""
    day = datetime.fromtimestamp(at, UTC)
    return {"all": "all", "month": f"{day:%Y-%m}", "week": f"{day:%G-W%V}"}


def week_span(week: str) -> tuple[float, float]:
    monday = datetime.strptime(f"{week}-1", "%G-W%V-%u").replace(tzinfo=UTC)
    return monday.timestamp(), (monday + timedelta(7)).timestamp()


def counting(table: Table, at: float) -> Iterator[Statement]:
    """Written with a table's last event; the key of `results` lets a match count only once."""
    public = table.setup.kind is Kind.PUBLIC
    day = str(table.setup.day) if table.setup.day else None
    if is_rated(table):
        yield "INSERT INTO to_rate (table_id) VALUES (?)", (table.id,)
    for result in results_of(table):
        person = result.person
        whose = (person.id, person.guild_id) if isinstance(person, Person) else (ERASED_ID, None)
        row = (table.id, result.seat, *whose, result.board, int(at), *result[3:-1], public)
        yield Insert("results", (*row, table.setup.counting, result.removed))
        if not isinstance(person, Person) or (day and not table.match.winners):
            continue
        if person.guild_id is not None:
            yield from _totalling(result, person.id, person.guild_id, person.name, at, day)
        if public or day:
            name = "" if person.anonymous else person.name
            yield from _totalling(result, person.id, GLOBAL, name, at, day)


def _totalling(
    result: Result, user_id: int, guild_id: int, name: str, at: float, day: str | None
) -> Iterator[Statement]:
    yield "INSERT OR REPLACE INTO names VALUES (?, ?, ?)", (user_id, guild_id, name)
    for period in [day] if day else [*periods(at).values(), None]:
        yield (
            f"INSERT INTO totals VALUES (?1, ?2, {_PERIOD}, ?4, ?5, ?6, 1)"
            " ON CONFLICT (user_id, guild_id, board, period) DO UPDATE SET"
            " points = points + excluded.points, wins = wins + excluded.wins,"
            " matches = matches + 1",
            (guild_id, result.board, period, user_id, result.points, result.won, int(at)),
        )


_BOARD = "guild_id = ? AND board = ? AND period = ?"
_TOTALS = Ranking("totals", _BOARD, "points", "points DESC, wins DESC, user_id", "wins, matches")


class Points:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def page(self, guild_id: int, board: Board, period: str, number: int, asker: int) -> Page:
        return await _TOTALS.page(self._db, (guild_id, board, period), number, asker)

    async def season(self, guild_id: int) -> int:
        """The current season's number, from 1."""
        (ended,) = await self._db.row("SELECT count(*) FROM seasons WHERE guild_id = ?", guild_id)
        return int(ended) + 1

    def ending_season(self, guild_id: int, number: int, at: float) -> Statement:
        return "INSERT OR IGNORE INTO seasons VALUES (?, ?, ?)", (guild_id, number, int(at))

    async def a_round(
        self, guild_id: int, board: Board, period: str, page: Page
    ) -> tuple[tuple[int, int], ...]:
        """Each person on a page who has played a round, and their points for one on average."""
        people = [it.user_id for it in (*page.standings, page.mine) if it]
        # All time is read from the index alone, which lacks `at`.
        span = () if period == "all" else await self._span(guild_id, period)
        rows = await self._db.rows(
            "SELECT user_id, round(total(points) / sum(rounds)) FROM results"
            " WHERE user_id IN (SELECT value FROM json_each(?1))"
            " AND (guild_id = ?2 OR (?2 = ?3 AND public)) AND board = ?4"
            f"{' AND at >= ?5 AND at < ?6' * bool(span)} GROUP BY user_id HAVING sum(rounds)",
            *(json.dumps(people), guild_id, GLOBAL, board, *span),
        )
        return tuple((user_id, int(points)) for user_id, points in rows)

    async def _span(self, guild_id: int, period: str) -> tuple[float, float]:
        if period.startswith("s"):
            sql = "SELECT number, ended_at FROM seasons WHERE guild_id = ?"
            ended, number = dict(await self._db.rows(sql, guild_id)), int(period[1:])
            return ended.get(number - 1, 0), ended.get(number, math.inf)
        if "W" in period:
            return week_span(period)
        first = datetime.strptime(period, "%Y-%m").replace(tzinfo=UTC)
        return first.timestamp(), (first + timedelta(31)).replace(day=1).timestamp()

    def hiding_globally(self, user_id: int) -> Statement:
        return "UPDATE names SET name = '' WHERE user_id = ? AND guild_id = ?", (user_id, GLOBAL)

    async def voiding(self, table_id: int) -> list[Statement]:
        """Takes one server's match off its boards. Nothing, if it counts for nobody already."""
        rows = await self._db.rows(
            "SELECT guild_id, board, user_id, points, won, at, rated FROM results"
            " WHERE table_id = ?",
            table_id,
        )
        waits = await self._db.row(
            "SELECT 1 FROM uncounted WHERE table_id = ? AND why = 'sealed'", table_id
        )
        if not (rows or waits):
            return []
        statements: list[Statement] = [
            ("INSERT OR REPLACE INTO uncounted VALUES (?, 'void')", (table_id,)),
            ("DELETE FROM results WHERE table_id = ?", (table_id,)),
            ("DELETE FROM to_rate WHERE table_id = ?", (table_id,)),
        ]
        for guild_id, board, user_id, points, won, at, rated in rows:
            if guild_id is None:
                continue
            statements += [
                (
                    "UPDATE totals"
                    " SET points = points - ?5, wins = wins - ?6, matches = matches - 1"
                    f" WHERE guild_id = ?1 AND board = ?2 AND period = {_PERIOD} AND user_id = ?4",
                    (guild_id, board, period, user_id, points, won, at),
                )
                for period in (*periods(at).values(), None)
            ]
            statements.append(("DELETE FROM totals WHERE user_id = ? AND matches = 0", (user_id,)))
            if rated:
                statements.append(
                    ("INSERT OR IGNORE INTO to_rate_again VALUES (?, ?)", (guild_id, board))
                )
        return statements

    async def last_table(self, user_id: int) -> int | None:
        """The newest table at which this person finished a round, whether or not it counts yet."""
        row = await self._db.row(
            "SELECT table_id FROM results WHERE user_id = ?1 AND rounds"
            " UNION ALL SELECT table_id FROM uncounted CROSS JOIN log USING (table_id)"
            " WHERE why = 'sealed' AND user_id = ?1 ORDER BY table_id DESC LIMIT 1",
            user_id,
        )
        return row[0] if row else None

    async def busiest(self, guild_id: int) -> Board:
        """The first board with anyone on it, so that a new server is not shown an empty one."""
        for board in Board:
            if await self._db.row(
                f"SELECT 1 FROM totals WHERE {_BOARD} LIMIT 1", guild_id, board, "all"
            ):
                return board
        return Board.PEOPLE
