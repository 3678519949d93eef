"""Opening a table, taking and leaving its seats, playing again, and ending it from outside."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller, NewThread
from engine.app.limits import Limits
from engine.app.viewing import Viewing
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.rules import Rules
from engine.store.points import Points
from engine.tables import commands
from engine.tables.events import Event, Held, Invited, Started
from engine.tables.service import Tables
from engine.tables.state import Ending, Kind, Pace, Person, Setup, Status
from engine.tables.steps import PLAYING_ON_SECONDS, PUT_DOWN_SECONDS
from engine.tables.views import TableView

_TABLES_NAMED = 20


class Seated(NamedTuple):
    view: TableView
    is_new: bool
    """Whether the caller has just come to this table, or for a rematch has just opened it."""


class Seating:
    def __init__(
        self,
        tables: Tables,
        viewing: Viewing,
        points: Points,
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._points = points
        self._limits = limits
        self._now = now
        self._rematches: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(
        self,
        caller: Caller,
        rules: Rules,
        pace: Pace | None = None,
        invite_only: bool = False,
        new_thread: Callable[[], Awaitable[int]] | None = None,
    ) -> TableView:
        """`new_thread` makes a thread for the table, and is called only if it may open."""
        pace = pace or caller.settings.pace
        self._check_can_open(caller, pace is not Pace.SLOW, "public" if new_thread else None)
        host = (
            caller.person._replace(channel_id=await new_thread()) if new_thread else caller.person
        )
        setup = Setup(host.guild_id, host.channel_id, rules, pace=pace, invite_only=invite_only)
        setup = setup._replace(look_back=caller.settings.look_back)
        return await self._tables.open(setup, [host])

    async def practice(
        self, caller: Caller, rules: Rules, level: Level = Level.NORMAL, guided: bool | None = None
    ) -> TableView:
        if guided is None:
            guided = await self._points.last_table(caller.id) is None
        self._check_can_open(caller, live=False)
        setup = Setup(caller.guild_id, caller.channel_id, rules, Kind.PRACTICE, Pace.RELAXED)
        setup = setup._replace(
            guided=guided, levels=(level,) * 4, look_back=caller.settings.look_back
        )
        return await self._tables.open(setup, [caller.person], Started())

    async def sit(self, caller: Caller, table_id: int, seat: int) -> Seated:
        before = await self._viewing.look(caller, table_id)
        view = await self._tables.submit(table_id, commands.sit, caller.person, seat)
        return Seated(view, before.seat_of(caller.id) is None)

    async def take_kept_seat(self, caller: Caller, table_id: int) -> TableView:
        seat = (await self._viewing.look(caller, table_id)).seat_held_for(caller.id)
        if seat is None:
            return await self._viewing.seated_at(caller, table_id)
        return await self._tables.submit(table_id, commands.sit, caller.person, seat)

    async def take_over(self, caller: Caller, table_id: int) -> TableView:
        view = await self._viewing.look(caller, table_id)
        idle = self._now() + PUT_DOWN_SECONDS - view.deadline if view.alone and view.deadline else 0
        if (
            view.waiting_on is not None
            and idle > PLAYING_ON_SECONDS
            and view.seat_of(caller.id) is None
        ):
            # A second person would start the clock on someone who has put the match down.
            raise Refused(Why.NO_SEAT_TO_TAKE)
        return await self._tables.submit(table_id, commands.take_over, caller.person)

    async def stand(self, caller: Caller, table_id: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.stand, caller.id)

    async def leave(self, caller: Caller, table_id: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.leave, caller.id)

    async def start(self, caller: Caller, table_id: int) -> TableView:
        await self._viewing.look(caller, table_id)
        try:
            return await self._tables.submit(table_id, commands.start, caller.id, self._now())
        except Refused as refusal:
            # A second press of Start gets the same answer as the first.
            if refusal.code is not Why.STARTED:
                raise
        return await self._viewing.seated_at(caller, table_id)

    async def rematch(self, caller: Caller, table_id: int) -> Seated:
        """The same seats and rules. Each player still takes their own seat."""
        old = await self._viewing.look(caller, table_id)
        if old.setup.kind not in (Kind.FRIENDLY, Kind.PRACTICE):
            raise Refused(Why.FIXED_TABLE)
        players = {
            number: player
            for number, seat in enumerate(old.seats)
            if isinstance(player := seat.sitter or seat.owner, Person)
        }
        seat = next((number for number, it in players.items() if it.id == caller.id), None)
        if seat is None:
            raise Refused(Why.NOT_IN_REMATCH)
        # Four people tapping at once must end up at one table.
        async with self._rematches.setdefault(table_id, asyncio.Lock()):
            new = next((it for it in self._tables.views() if it.setup.rematch_of == table_id), None)
            if new is None:
                return Seated(await self._open_rematch(caller, old, players, seat), True)
        if new.status is not Status.LOBBY:
            new = await self._tables.submit(new.id, commands.take_over, caller.person)
        elif new.seat_of(caller.id) is None:
            new = await self._tables.submit(new.id, commands.sit, caller.person, seat)
        return Seated(new, False)

    async def end(self, caller: Caller, number: int | None) -> TableView:
        """A moderator's word stops at their own server: at a public table, the rest play on."""
        if not caller.rights.moderates:
            raise Refused(Why.NOT_MODERATOR)
        view = self._table_to_end(caller, number)
        if view.setup.kind is Kind.PUBLIC:
            return await self._tables.submit(view.id, commands.withdraw_server, caller.guild_id)
        return await self._tables.submit(view.id, commands.end, Ending.MODERATOR)

    def _check_can_open(self, caller: Caller, live: bool, thread: NewThread = None) -> None:
        caller.check_can_post(thread)
        self._tables.seated.check_room(caller.id, live)
        self._limits.check_capacity()
        self._limits.openings.count(caller.id)

    async def _open_rematch(
        self, caller: Caller, old: TableView, players: dict[int, Person], seat: int
    ) -> TableView:
        self._check_can_open(caller, live=len(players) > 1 and old.setup.pace is not Pace.SLOW)
        setup = old.setup._replace(
            guild_id=caller.guild_id, channel_id=caller.channel_id, rematch_of=old.id, guided=False
        )
        waiting: list[Event] = [Held(number, player) for number, player in players.items()]
        waiting += [Invited(guest) for guest in old.invited if guest.id]
        more = waiting if len(players) > 1 else [Started()]
        return await self._tables.open(setup, [*[None] * seat, caller.person], *more)

    def _table_to_end(self, caller: Caller, number: int | None) -> TableView:
        def channels(view: TableView) -> list[int]:
            places: list[Setup | Person] = [view.setup, *view.people]
            return [place.channel_id for place in places if place.guild_id == caller.guild_id]

        ours = [view for view in self._tables.views() if channels(view)]
        if not ours:
            raise Refused(Why.NONE_TO_END)
        if number is None:
            meant = [view for view in ours if caller.channel_id in channels(view)]
        else:
            meant = [view for view in ours if view.id == number]
        if len(meant) != 1:
            raise Refused(
                Why.WHICH_TABLE, numbers=[it.id for it in (meant or ours)[:_TABLES_NAMED]]
            )
        return meant[0]
