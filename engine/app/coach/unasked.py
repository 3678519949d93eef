"""Reviews ranked solo matches in spare time, so that a trend needs nobody to ask for it."""

import asyncio

from cachetools import TTLCache

from engine.app.coach.reviews import Reviews
from engine.background import Background
from engine.refusals import Refused, Why
from engine.store.learning import Learning
from engine.tables.service import Tables
from engine.tables.state import Kind
from engine.tables.views import TableView
from engine.transaction import StoreError

_RANKED = (Kind.DAILY, Kind.LADDER, Kind.CHALLENGE)
# The backlog is read from the database, so it outlasts a restart. Older matches drop out of it.
_NEWEST_TABLES = 500
_BUSY_SECONDS, _PASSED_OVER_SECONDS = 30, 3600


class UnaskedReviews:
    def __init__(
        self,
        *,
        tables: Tables,
        reviews: Reviews,
        learning: Learning,
        background: Background,
        enabled: bool,
    ) -> None:
        self._tables = tables
        self._reviews = reviews
        self._learning = learning
        self._background = background
        self._enabled = enabled
        self._is_working = self._has_news = False
        self._timer: asyncio.Handle | None = None
        self._passed_over: TTLCache[int, bool] = TTLCache(
            _NEWEST_TABLES, _PASSED_OVER_SECONDS, background.monotonic
        )

    def follow(self, view: TableView) -> None:
        if view.closed and view.setup.kind in _RANKED:
            self.wake()

    def wake(self) -> None:
        if self._enabled:
            self._background.start(self._work)

    async def _work(self) -> None:
        self._has_news = True
        if self._is_working:
            return
        self._is_working = True
        try:
            while self._has_news:
                self._has_news = False
                await self._catch_up()
            if self._passed_over:
                self._come_back_in(_PASSED_OVER_SECONDS)
        except (Refused, StoreError):
            self._come_back_in(_BUSY_SECONDS)
        finally:
            self._is_working = False

    async def _catch_up(self) -> None:
        """The newest first. Raises Refused as soon as the time is wanted for something else."""
        self._reviews.check_has_time_to_spare()
        for table_id, user_id in await self._learning.unreviewed(_RANKED, _NEWEST_TABLES):
            if table_id in self._passed_over:
                continue
            self._reviews.check_has_time_to_spare()
            if not await self._review(table_id, user_id):
                self._passed_over[table_id] = True

    async def _review(self, table_id: int, user_id: int) -> bool:
        """False for a match whose deals are still a secret, or on which the worker fails."""
        found = await self._tables.open_cards(table_id)
        try:
            return found is not None and await self._reviews.review_unasked(user_id, *found)
        except Refused as refusal:
            if refusal.code is Why.BUSY:
                raise
            return False

    def _come_back_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._background.later(seconds, self._work)
