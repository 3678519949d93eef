"""The leaderboards and their seasons."""

import json
from datetime import date

from engine.calendar import days_of
from engine.competition.boards import GLOBAL, Page
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.tables.results import Board
from engine.transaction import Statement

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

    async def season_began(self, guild_id: int) -> float | None:
        """None for the first."""
        (at,) = await self._db.row("SELECT max(ended_at) FROM seasons WHERE guild_id = ?", guild_id)
        return None if at is None else float(at)

    def ending_season(self, guild_id: int, number: int, at: float) -> Statement:
        return "INSERT OR IGNORE INTO seasons VALUES (?, ?, ?)", (guild_id, number, int(at))

    async def a_round(
        self, guild_id: int, board: Board, period: str, page: Page
    ) -> tuple[tuple[int, int], ...]:
        """Each person on a page who has played a round, and their points for one on average."""
        people = [it.user_id for it in (*page.standings, page.mine) if it]
        during, values = _during(guild_id, period)
        rows = await self._db.rows(
            "SELECT user_id, round(total(points) / sum(rounds)) FROM results"
            " WHERE user_id IN (SELECT value FROM json_each(?1))"
            " AND (guild_id = ?2 OR (?2 = ?3 AND public)) AND board = ?4"
            f" AND {during} GROUP BY user_id HAVING sum(rounds)",
            *(json.dumps(people), guild_id, GLOBAL, board, *values),
        )
        return tuple((user_id, int(points)) for user_id, points in rows)

    def hiding_globally(self, user_id: int) -> Statement:
        return "UPDATE names SET name = '' WHERE user_id = ? AND guild_id = ?", (user_id, GLOBAL)

    async def last_table(self, user_id: int) -> int | None:
        """The newest table at which this person finished a round, whether or not it counts yet."""
        row = await self._db.row(
            "SELECT table_id FROM results WHERE user_id = ?1 AND rounds"
            " UNION ALL SELECT table_id FROM uncounted CROSS JOIN log USING (table_id)"
            " WHERE why = 'sealed' AND user_id = ?1"
            " UNION ALL SELECT table_id FROM log WHERE kind = 'undone' AND table_id = ("
            " SELECT max(id) FROM log JOIN tables ON id = table_id"
            " WHERE user_id = ?1 AND state = 'closed') ORDER BY table_id DESC LIMIT 1",
            user_id,
        )
        return row[0] if row else None

    async def players_on(self, guild_id: int, day: date) -> int:
        """How many people have a result of that day, of any kind."""
        (people,) = await self._db.row(
            "SELECT count(DISTINCT user_id) FROM results WHERE guild_id = ? AND day = ?",
            *(guild_id, str(day)),
        )
        return int(people)

    async def busiest(self, guild_id: int) -> Board:
        """The first board with anyone on it, so that a new server is not shown an empty one."""
        for board in Board:
            if await self._db.row(
                f"SELECT 1 FROM totals WHERE {_BOARD} LIMIT 1", guild_id, board, "all"
            ):
                return board
        return Board.PEOPLE


def _during(guild_id: int, period: str) -> tuple[str, tuple[object, ...]]:
    """A condition on results, and its values from the fifth on."""
    # All time is read from the index alone, which has no day.
    if period == "all" or (guild_id == GLOBAL and period.startswith("s")):
        return "true", ()
    if period.startswith("s"):
        return "season = ?5", (int(period[1:]),)
    day = "date(at, 'unixepoch')" if guild_id == GLOBAL else "day"
    return f"{day} >= ?5 AND {day} < ?6", tuple(map(str, days_of(period)))
