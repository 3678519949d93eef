"""Changing how one person likes to play, in every server."""

from typing import Any

from engine.app.caller import Caller
from engine.competition.matchmaking import Queue
from engine.store.database import Database
from engine.store.points import Points
from engine.store.settings import Choices
from engine.tables.choices import Preferences


class PlayerPreferences:
    def __init__(
        self, *, db: Database, preferences: Choices[Preferences], points: Points, queue: Queue
    ) -> None:
        self._db = db
        self._preferences = preferences
        self._points = points
        self._queue = queue

    async def change(self, caller: Caller, **changes: Any) -> Preferences:
        async with self._db.transaction() as transaction:
            if "anonymous" in changes:
                await self._queue.hide_in(transaction, caller.id, changes["anonymous"])
            if changes.get("anonymous"):
                transaction.write([self._points.hiding_globally(caller.id)])
            await self._preferences.change_in(transaction, caller.id, changes)
        return await self._preferences.of(caller.id)
