"""The daily contest: a place's deals of the day, which each person there plays once, in private."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.solo.daily_expert import DailyExpert
from engine.calendar import days_of, week_of
from engine.competition.boards import Page, Standing
from engine.competition.daily import Placing, Rounds, Streak, points_of, rounds_in
from engine.refusals import Refused, Why
from engine.rules import Hand, Rules
from engine.store.daily import DailyBook
from engine.store.deal_sets import DealSet, DealSets, Try
from engine.store.log import MoveLog
from engine.store.points import Points
from engine.store.settings import Choices
from engine.tables import commands, directory
from engine.tables.choices import ServerSettings
from engine.tables.dealer import for_shared_deals
from engine.tables.events import Started
from engine.tables.results import Board
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup, Table
from engine.tables.views import TableView
from engine.transaction import StoreError

ROUNDS = 3
_DAYS_SHARED = 7
_EARLIEST = date(2000, 1, 3)


class Today(NamedTuple):
    streak: int
    graces: int
    is_used: bool
    place: int | None
    """Among today's finishers here, if they are one."""
    size: int | None


class DailyRanking(NamedTuple):
    day: date
    rules: Rules
    page: Page
    tries: list[Try]
    run: Streak
    next_deals_at: float
    used_today: bool = False
    shared: bool = False
    expert: Rounds | None = None
    """Only for someone who has finished."""

    @property
    def streak(self) -> int:
        return self.run.days


class DailyWeek(NamedTuple):
    monday: date
    page: Page
    is_current: bool
    leaves_out_today: bool


class DailyBids(NamedTuple):
    table_id: int
    day: date
    page: Page
    tries: tuple[tuple[Standing, Rounds], ...]
    expert: Rounds | None
    hands: tuple[Hand, ...]


class Mark(Enum):
    MISSED = auto()
    FINISHED = auto()
    MATCHED_EXPERT = auto()
    BEAT_EXPERT = auto()


class Share(NamedTuple):
    """No points and nothing by round: either would hint at the cards."""

    day: date
    placing: Placing
    streak: Streak
    marks: tuple[Mark, ...]
    """The last few days in this place, ending with `day`."""
    has_company: bool


class Daily:
    def __init__(
        self,
        *,
        tables: Tables,
        moves: MoveLog,
        deal_sets: DealSets,
        expert: DailyExpert,
        book: DailyBook,
        points: Points,
        settings: Choices[ServerSettings],
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._moves = moves
        self._deal_sets = deal_sets
        self._expert = expert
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
            # Only in their own DM does nobody else get the same rules.
            choose = caller.rules if caller.guild_id else caller.rules_alone
            rules = choose(None, rounds=ROUNDS)
            deals = await self._deal_sets.make(caller.place_id, str(day), rules)
            await self._expert.want(deals)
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

    async def today(self, caller: Caller) -> Today:
        day = caller.settings.calendar.day(self._now())
        streak = await self._book.streak(day, caller.id)
        placing = await self._book.placing(caller.place_id, day, caller.id)
        return Today(
            *(streak.days, streak.graces, await self.is_used(caller.place_id, day, caller.id)),
            placing.place if placing else None,
            placing.size if placing else None,
        )

    async def streak_of(self, caller: Caller, user_id: int) -> int:
        return (await self._book.streak(caller.settings.calendar.day(self._now()), user_id)).days

    async def players_today(self, place_id: int) -> int:
        """How many have finished."""
        calendar = (await self._settings.of(place_id)).calendar
        return await self._book.finishers(place_id, calendar.day(self._now()))

    async def is_used(self, place_id: int, day: date, user_id: int) -> bool:
        """A try that is under way is not used yet."""
        deals = await self._deal_sets.find(place_id, str(day))
        has_tried = deals is not None and await self._deal_sets.has_tried(deals, user_id)
        return has_tried and day not in self._days_in_play(place_id, user_id)

    def check_is_in(self, caller: Caller, place_id: int) -> None:
        """For an ending's buttons, since /hand shows a try anywhere."""
        if caller.place_id != place_id:
            raise Refused(Why.DAILY_ELSEWHERE)

    async def ranking(self, caller: Caller, day: date, number: int = 1) -> DailyRanking:
        """Even the points say something of the cards, so it is not for those who may play them."""
        place_id, calendar, now = caller.place_id, caller.settings.calendar, self._now()
        if day >= await self._first_secret_day(caller):
            raise Refused(Why.DAILY_UNPLAYED)
        deals = await self._deal_sets.find(place_id, str(day))
        page = await self._points.page(place_id, Board.DAILY, str(day), number, caller.id)
        return DailyRanking(
            day,
            deals.rules if deals else caller.settings.rules,
            page,
            await self._deal_sets.tries(place_id, str(day)),
            await self._book.streak(calendar.day(now), caller.id),
            calendar.day_ends(now),
            day == calendar.day(now),
            await self._book.has_shared(day, caller.id, caller.guild_id or 0),
            await self._expert_score(deals) if page.mine else None,
        )

    async def week(self, caller: Caller, day: date, number: int = 1) -> DailyWeek:
        """Of that day's week, without the deals that the caller may still play."""
        today = caller.settings.calendar.day(self._now())
        day = min(max(day, _EARLIEST), today)
        monday, end = days_of(week_of(day))
        until = min(end, await self._first_secret_day(caller))
        page = await self._book.added_up(caller.place_id, (monday, until), number, caller.id)
        return DailyWeek(monday, page, today < end, until < end and until <= today)

    async def bids(self, caller: Caller, table_id: int, number: int = 1) -> DailyBids:
        """A page of the day's finishers, for someone who finished at that table."""
        table = await self._moves.table(table_id)
        owner, place_id = table and table.seats[0].owner, await self._book.place_of(table_id)
        if not (table and table.setup.day and place_id and owner and owner.id == caller.id):
            raise Refused(Why.OLD_BUTTON)
        if not table.match.winners:
            raise Refused(Why.DAILY_UNFINISHED)
        name = str(table.setup.day)
        page = await self._points.page(place_id, Board.DAILY, name, number, caller.id)
        tables = {it.user_id: it.table_id for it in await self._deal_sets.tries(place_id, name)}
        tries = []
        for standing in dict.fromkeys(filter(None, (*page.standings, page.mine))):
            if other := await self._moves.table(tables.get(standing.user_id, 0)):
                tries.append((standing, rounds_in(other.match.sheet)))
        return DailyBids(
            *(table_id, table.setup.day, page, tuple(tries)),
            await self._expert_score(await self._deal_sets.find(place_id, name)),
            tuple(it.dealt[0] for it in table.match.rounds),
        )

    @asynccontextmanager
    async def sharing(self, caller: Caller, day: date) -> AsyncIterator[Share]:
        """Once a day in each place. A share that could not be posted is given back."""
        self._limits.heavy_work.count(caller.id)
        key = (day, caller.id, caller.guild_id or 0)
        async with self._locks.setdefault(caller.id, asyncio.Lock()):
            if (placing := await self._book.placing(caller.place_id, day, caller.id)) is None:
                raise Refused(Why.DAILY_UNFINISHED)
            if await self._book.has_shared(*key):
                raise Refused(Why.ALREADY_SHARED)
            days = [day - timedelta(back) for back in reversed(range(_DAYS_SHARED))]
            share = Share(
                *(day, placing, await self._book.streak(day, caller.id)),
                tuple([await self._mark(caller, it) for it in days]),
                caller.guild_id is not None,
            )
            await self._book.note_share(*key)
        try:
            yield share
        except Exception:
            await self._book.undo_share(*key)
            raise

    async def follow_calendars(self) -> None:
        """Today's tries stay open until their day ends. For a change of zone, and at a start."""
        for view in self._tables.views_under(directory.DAILIES):
            if view.setup.day and view.people:
                with suppress(Refused, StoreError):
                    settings, now = await self._settings.of(view.people[0].place_id), self._now()
                    if view.setup.day == settings.calendar.day(now):
                        ends = settings.calendar.day_ends(now)
                        await self._tables.submit(view.id, commands.retime, ends)

    def _days_in_play(self, place_id: int, user_id: int) -> list[date]:
        views = self._tables.views_of(user_id)
        here = (it for it in views if (it.setup.guild_id or user_id) == place_id)
        return [it.setup.day for it in here if it.setup.day]

    async def _first_secret_day(self, caller: Caller) -> date:
        """The earliest whose deals they may still play. A try can run on past its midnight."""
        today = caller.settings.calendar.day(self._now())
        is_used = await self.is_used(caller.place_id, today, caller.id)
        return min([today + timedelta(is_used), *self._days_in_play(caller.place_id, caller.id)])

    async def _expert_score(self, deals: DealSet | None) -> Rounds | None:
        score = await self._expert.score(deals.place_id, deals.name) if deals else None
        if deals and score is None:
            await self._expert.want(deals)
        return score

    async def _mark(self, caller: Caller, day: date) -> Mark:
        if (points := await self._book.points(caller.place_id, day, caller.id)) is None:
            return Mark.MISSED
        expert = await self._expert.score(caller.place_id, str(day))
        if expert is None or points < points_of(expert):
            return Mark.FINISHED
        return Mark.BEAT_EXPERT if points > points_of(expert) else Mark.MATCHED_EXPERT

    async def _is_sealed(self, table: Table) -> bool:
        """Whoever has finished has seen every card. Someone who gave up early has not."""
        day, key, owner = table.setup.day, table.setup.deal_key, table.seats[0].owner
        if day is None or key is None or table.match.winners:
            return False
        settings = await self._settings.of(table.setup.guild_id or (owner.id if owner else None))
        return day >= settings.calendar.day(self._now()) or self._tables.is_in_play(key)
