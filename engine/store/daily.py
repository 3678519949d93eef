"""The daily's streaks, and who has shared a result."""

from datetime import date, timedelta

from engine.store.database import Database
from engine.tables.results import Board
from engine.tables.state import Table
from engine.transaction import Insert

_SHARE = "FROM daily_shares WHERE user_id = ? AND day = ? AND guild_id = ?"


async def afterword(db: Database, table: Table) -> None:
    return None


class DailyBook:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def streak(self, day: date, user_id: int) -> int:
        """Days in a row, up to this one, on which they finished a daily in any place."""
        rows = await self._db.rows(
            "SELECT day FROM results WHERE user_id = ? AND board = 'daily'", user_id
        )
        days, streak = {finished_on for (finished_on,) in rows}, 0
        while str(day - timedelta(streak)) in days:
            streak += 1
        return streak

    async def days_played_in(self, guild_id: int, until: date) -> list[date]:
        """On which someone in the server finished, newest first."""
        rows = await self._db.rows(
            "SELECT DISTINCT period FROM totals WHERE guild_id = ? AND board = ? AND period <= ?"
            " ORDER BY period DESC",
            *(guild_id, Board.DAILY, str(until)),
        )
        return [date.fromisoformat(day) for (day,) in rows]

    async def has_shared(self, day: date, user_id: int, guild_id: int) -> bool:
        return bool(await self._db.row(f"SELECT 1 {_SHARE}", user_id, str(day), guild_id))

    async def note_share(self, day: date, user_id: int, guild_id: int) -> None:
        await self._db.write([Insert("daily_shares", (user_id, str(day), guild_id))])

    async def undo_share(self, day: date, user_id: int, guild_id: int) -> None:
        await self._db.change(f"DELETE {_SHARE}", user_id, str(day), guild_id)
