"""The daily contest: a place's deals of the day, which each person there plays once, in private."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import date
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition.boards import Page
from engine.refusals import Refused, Why
from engine.rules import Rules
from engine.store.daily import DailyBook
from engine.store.deal_sets import DealSets, Try
from engine.store.points import Points
from engine.store.settings import Choices
from engine.tables import commands
from engine.tables.choices import ServerSettings
from engine.tables.dealer import for_shared_deals
from engine.tables.events import Started
from engine.tables.results import Board
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup, Table
from engine.tables.views import TableView
from engine.transaction import StoreError

ROUNDS = 3


class DailyRanking(NamedTuple):
    day: date
    rules: Rules
    page: Page
    tries: list[Try]
    streak: int
    next_deals_at: float
    used_today: bool = False
    shared: bool = False


class Daily:
    def __init__(
        self,
        *,
        tables: Tables,
        deal_sets: DealSets,
        book: DailyBook,
        points: Points,
        settings: Choices[ServerSettings],
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._deal_sets = deal_sets
        self._book = book
        self._points = points
        self._settings = settings
        self._limits = limits
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        tables.seals.append(self._is_sealed)

    async def play(self, caller: Caller) -> TableView | DailyRanking:
        """The caller's try, new or under way; or once it is used, the ranking."""
        async with self._locks.setdefault(caller.id, asyncio.Lock()):
            calendar, now = caller.settings.calendar, self._now()
            day = calendar.day(now)
            for view in self._tables.views_of(caller.id):
                if (
                    view.setup.day
                    and view.setup.day <= day
                    and view.setup.guild_id == caller.guild_id
                ):
                    return view
            deals = await self._deal_sets.find(caller.place_id, str(day))
            if deals and await self._deal_sets.has_tried(deals, caller.id):
                return await self.ranking(caller, day)
            caller.check_may_play()
            self._limits.check_capacity()
            rules = caller.rules(None, rounds=ROUNDS)
            deals = await self._deal_sets.make(caller.place_id, str(day), rules)
            # The computers play at normal, so the same play meets the same replies.
            setup = Setup(
                *(caller.guild_id, caller.channel_id, for_shared_deals(deals.rules)),
                *(Kind.DAILY, Pace.RELAXED),
                day=day,
                closes_at=calendar.day_ends(now),
                deal_key=deals.deal_key,
                look_back=caller.settings.look_back,
            )
            return await self._tables.open(setup, [caller.person], Started())

    async def ranking(self, caller: Caller, day: date, number: int = 1) -> DailyRanking:
        place_id, calendar, now = caller.place_id, caller.settings.calendar, self._now()
        deals = await self._deal_sets.find(place_id, str(day))
        used = (
            deals and day == calendar.day(now) and await self._deal_sets.has_tried(deals, caller.id)
        )
        return DailyRanking(
            day,
            deals.rules if deals else caller.settings.rules,
            await self._points.page(place_id, Board.DAILY, str(day), number, caller.id),
            await self._deal_sets.tries(place_id, str(day)),
            await self._book.streak(day, caller.id),
            calendar.day_ends(now),
            bool(used),
            await self._book.has_shared(day, caller.id, caller.guild_id or 0),
        )

    @asynccontextmanager
    async def sharing(self, caller: Caller, day: date) -> AsyncIterator[DailyRanking]:
        """Once a day in each place. A share that could not be posted is given back."""
        self._limits.heavy_work.count(caller.id)
        share = (day, caller.id, caller.guild_id or 0)
        async with self._locks.setdefault(caller.id, asyncio.Lock()):
            ranking = await self.ranking(caller, day)
            if ranking.page.mine is None:
                raise Refused(Why.DAILY_UNFINISHED)
            if ranking.shared:
                raise Refused(Why.ALREADY_SHARED)
            await self._book.note_share(*share)
        try:
            yield ranking
        except Exception:
            await self._book.undo_share(*share)
            raise

    async def follow_calendars(self) -> None:
        """Today's tries stay open until their day ends. For a change of zone, and at a start."""
        for view in self._tables.views():
            if view.setup.day and view.people:
                with suppress(Refused, StoreError):
                    settings, now = await self._settings.of(view.people[0].place_id), self._now()
                    if view.setup.day == settings.calendar.day(now):
                        ends = settings.calendar.day_ends(now)
                        await self._tables.submit(view.id, commands.retime, ends)

    async def _is_sealed(self, table: Table) -> bool:
        """Whoever has finished has seen every card. Someone who gave up early has not."""
        day, key, owner = table.setup.day, table.setup.deal_key, table.seats[0].owner
        if day is None or key is None or table.match.winners:
            return False
        settings = await self._settings.of(table.setup.guild_id or (owner.id if owner else None))
        return day >= settings.calendar.day(self._now()) or self._tables.is_in_play(key)
