"""Who has asked to be reminded of the daily."""

from engine.competition.reminders import Reminder
from engine.store.database import Database
from engine.transaction import Insert


class StoredReminders:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, user_id: int) -> Reminder | None:
        row = await self._db.row("SELECT * FROM daily_reminders WHERE user_id = ?", user_id)
        return Reminder(*row) if row else None

    async def due_outside(self, start: float, end: float, most: int) -> list[int]:
        rows = await self._db.rows(
            "SELECT user_id FROM daily_reminders WHERE due <= ?"
            " UNION ALL SELECT user_id FROM daily_reminders WHERE due > ? LIMIT ?",
            *(start, end, most),
        )
        return [user_id for (user_id,) in rows]

    async def next_due(self) -> float | None:
        (due,) = await self._db.row("SELECT min(due) FROM daily_reminders")
        return None if due is None else float(due)

    async def add(self, reminder: Reminder) -> None:
        await self._db.write([Insert("daily_reminders", reminder, replacing=True)])

    async def update(self, it: Reminder) -> None:
        """One that has been erased meanwhile stays so."""
        await self._db.change(
            "UPDATE daily_reminders SET hour = ?, due = ?, sent_at = ?, ignored = ?"
            " WHERE user_id = ?",
            *(it.hour, it.due, it.sent_at, it.ignored, it.user_id),
        )

    async def remove(self, user_id: int) -> None:
        await self._db.change("DELETE FROM daily_reminders WHERE user_id = ?", user_id)
