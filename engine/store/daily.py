"""What is read from the daily's results: places, weeks and streaks; and who has shared one."""

from datetime import date, timedelta

from engine.competition.boards import Page
from engine.competition.daily import DailyOutcome, Placing, Streak, has_sure_break, streak_on
from engine.store.achievements import new_feats_at
from engine.store.daily_experts import ExpertScores
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.store.reminders import StoredReminders
from engine.tables.results import Board
from engine.tables.state import Person, Table
from engine.transaction import Insert

_SHARE = "FROM daily_shares WHERE user_id = ? AND day = ? AND guild_id = ?"
_DAY = "FROM totals WHERE guild_id = ?1 AND board = 'daily' AND period = ?2"
_DAYS = Ranking(
    "(SELECT guild_id, user_id, sum(points) AS points, count(*) AS days FROM totals"
    " WHERE guild_id = ? AND board = 'daily' AND period >= ? AND period < ? GROUP BY user_id)",
    *("true", "points", "points DESC, days, user_id", "days"),
)
_DAYS_READ_AT_ONCE = 100


async def afterword(db: Database, table: Table) -> DailyOutcome | None:
    """None for a try that was not finished, so that it learns nothing more of the deals."""
    book, day, owner = DailyBook(db), table.setup.day, table.seats[0].owner
    if not (day and isinstance(owner, Person) and table.match.winners):
        return None
    place_id = await book.place_of(table.id)
    if place_id is None or (placing := await book.placing(place_id, day, owner.id)) is None:
        return None
    return DailyOutcome(
        place_id,
        placing,
        await book.streak(day, owner.id),
        await book.has_shared(day, owner.id, owner.guild_id or 0),
        await StoredReminders(db).of(owner.id) is not None,
        await new_feats_at(db, table),
        # Last, so that a score which comes any later finds the ending there to be redrawn.
        await ExpertScores(db).of(place_id, str(day)),
    )


class DailyBook:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def streak(self, today: date, user_id: int) -> Streak:
        """Of dailies finished in any place. It reads back only as far as a sure break."""
        days: list[date] = []
        while True:
            until = days[-1] - timedelta(1) if days else today
            more = await self.days_finished(user_id, until, _DAYS_READ_AT_ONCE)
            days += more
            if len(more) < _DAYS_READ_AT_ONCE or has_sure_break([today, *days]):
                return streak_on(today, reversed(days))

    async def days_finished(self, user_id: int, until: date, most: int) -> list[date]:
        """In any place, newest first."""
        rows = await self._db.rows(
            "SELECT DISTINCT day FROM results WHERE user_id = ? AND board = 'daily' AND day <= ?"
            " ORDER BY day DESC LIMIT ?",
            *(user_id, str(until), most),
        )
        return [date.fromisoformat(day) for (day,) in rows]

    async def place_of(self, table_id: int) -> int | None:
        """Where a try was made. None once that place's data is deleted."""
        row = await self._db.row("SELECT guild_id FROM tries WHERE table_id = ?", table_id)
        return row[0] if row else None

    async def points(self, place_id: int, day: date, user_id: int) -> int | None:
        row = await self._db.row(
            f"SELECT points {_DAY} AND user_id = ?3", place_id, str(day), user_id
        )
        return row[0] if row else None

    async def placing(self, place_id: int, day: date, user_id: int) -> Placing | None:
        if (points := await self.points(place_id, day, user_id)) is None:
            return None
        ahead, size, level = await self._db.row(
            f"SELECT total(points > ?3), count(*), total(points = ?3) {_DAY}",
            *(place_id, str(day), points),
        )
        return Placing(int(ahead) + 1, size, level > 1)

    async def finishers(self, place_id: int, day: date) -> int:
        (count,) = await self._db.row(f"SELECT count(*) {_DAY}", place_id, str(day))
        return int(count)

    async def added_up(self, place_id: int, days: tuple[date, date], page: int, asker: int) -> Page:
        """From the first of `days` to just before the second. A line's detail is its days."""
        return await _DAYS.page(self._db, (place_id, *map(str, days)), page, asker)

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
