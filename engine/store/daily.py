"""The daily contest's secret, who has used today's try, and streaks."""

import secrets
from datetime import date, timedelta

from engine.competition.boards import GLOBAL
from engine.store.database import Database
from engine.tables.dealer import derived
from engine.tables.results import Board
from engine.tables.state import Table
from engine.transaction import Insert, Statement

_SHARE = "FROM daily_shares WHERE user_id = ? AND day = ? AND guild_id = ?"


def _mark(deal_key: str, user_id: int) -> str:
    """Not an id, so that it can outlast /mydata for the day and still bar a second try."""
    return derived(deal_key, f"try {user_id}")


def using_up_try(table: Table) -> list[Statement]:
    """Written with the table's opening, under a key that lets only one through."""
    day, key = str(table.setup.day), table.setup.deal_key or ""
    return [
        ("DELETE FROM daily_tries WHERE day < ?", (day,)),
        *(
            ("INSERT INTO daily_tries VALUES (?, ?)", (day, _mark(key, it)))
            for it in table.user_ids
        ),
    ]


class DailyBook:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def deal_key(self, day: date) -> str:
        if await self._db.recall("daily") is None:
            await self._db.change(
                "INSERT OR IGNORE INTO meta VALUES ('daily', ?)", secrets.token_hex()
            )
        return derived(await self._db.recall("daily") or "", str(day))

    async def has_tried(self, day: date, user_id: int) -> bool:
        mark = _mark(await self.deal_key(day), user_id)
        return bool(
            await self._db.row(
                "SELECT 1 FROM daily_tries WHERE day = ? AND mark = ?", str(day), mark
            )
        )

    async def streak(self, day: date, user_id: int) -> int:
        """Days finished in a row, up to this one."""
        rows = await self._db.rows(
            "SELECT period FROM totals WHERE user_id = ? AND guild_id = ? AND board = ?",
            *(user_id, GLOBAL, Board.DAILY),
        )
        days, streak = {period for (period,) in rows}, 0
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
