"""The daily contest: the same deals for everyone, played once, in private."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime
from typing import NamedTuple

from engine.app.boards import board_owner
from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition.boards import GLOBAL, Page
from engine.refusals import Refused, Why
from engine.rules import STANDARD
from engine.store.daily import DailyBook
from engine.store.points import Points
from engine.tables.events import Started
from engine.tables.results import Board
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup
from engine.tables.steps import DAY
from engine.tables.views import TableView

DAILY_RULES = STANDARD.changed({"rounds": 3})


class DailyRanking(NamedTuple):
    day: date
    is_global: bool
    page: Page
    streak: int
    next_deals_at: float
    used_today: bool = False
    shared: bool = False


class Daily:
    def __init__(
        self,
        tables: Tables,
        book: DailyBook,
        points: Points,
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._book = book
        self._points = points
        self._limits = limits
        self._now = now
        self._sharing = asyncio.Lock()
        tables.seals.append(lambda setup: setup.day == self.today)

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(self._now(), UTC).date()

    async def play(self, caller: Caller) -> TableView | DailyRanking:
        """The caller's try, new or under way; or once it is used, the ranking."""
        day = self.today
        for playing in self._tables.views_of(caller.id):
            if playing.setup.kind is Kind.DAILY:
                return playing
        if await self._book.has_tried(day, caller.id):
            return await self.ranking(caller, day)
        caller.check_may_play()
        self._limits.check_capacity()
        # Normal computers, which never run late, so the same play meets the same replies.
        setup = Setup(caller.guild_id, caller.channel_id, DAILY_RULES, Kind.DAILY, Pace.RELAXED)
        setup = setup._replace(day=day, deal_key=await self._book.deal_key(day))
        hidden = caller.preferences.anonymous or not caller.settings.public_tables
        return await self._tables.open(setup, [caller.person._replace(anonymous=hidden)], Started())

    async def ranking(
        self, caller: Caller, day: date, scope: str = "server", number: int = 1
    ) -> DailyRanking:
        owner = board_owner(caller, scope)
        page = await self._points.page(owner, Board.DAILY, str(day), number, caller.id)
        streak = await self._book.streak(day, caller.id)
        used = day == self.today and await self._book.has_tried(day, caller.id)
        shared = await self._book.has_shared(day, caller.id, caller.guild_id or 0)
        next_deals_at = (self._now() // DAY + 1) * DAY
        return DailyRanking(day, owner == GLOBAL, page, streak, next_deals_at, used, shared)

    @asynccontextmanager
    async def sharing(self, caller: Caller, day: date) -> AsyncIterator[DailyRanking]:
        """Once a day in each server. A share that could not be posted is given back."""
        self._limits.heavy_work.count(caller.id)
        ranking = await self.ranking(caller, day, "global")
        if ranking.page.mine is None:
            raise Refused(Why.DAILY_UNFINISHED)
        share = (day, caller.id, caller.guild_id or 0)
        async with self._sharing:
            if await self._book.has_shared(*share):
                raise Refused(Why.ALREADY_SHARED)
            await self._book.note_share(*share)
        try:
            yield ranking
        except Exception:
            await self._book.undo_share(*share)
            raise
