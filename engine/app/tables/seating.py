"""Opening a table, taking and leaving its seats, and playing again."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller, NewThread
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.competition.boards import GLOBAL
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.rules import SEATS, Rules
from engine.store.database import Database
from engine.store.moderation import Bars
from engine.store.points import Points
from engine.store.rematches import run_from
from engine.tables import commands
from engine.tables.events import Event, Held, Invited, Started
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Person, Setup, Status
from engine.tables.steps import PLAYING_ON_SECONDS
from engine.tables.views import TableView

LEAVERS_WAIT_SECONDS = 300


class Seated(NamedTuple):
    view: TableView
    is_new: bool
    """Whether the caller has just come to this table, or for a rematch has just opened it."""


class Seating:
    def __init__(
        self,
        *,
        db: Database,
        tables: Tables,
        viewing: Viewing,
        bars: Bars,
        limits: Limits,
        idle_for: Callable[[int], float | None],
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._db = db
        self._points = Points(db)
        self._bars = bars
        self._idle_for = idle_for
        self._limits = limits
        self._now = now
        self._rematches: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(
        self,
        caller: Caller,
        rules: Rules,
        pace: Pace | None = None,
        invite_only: bool = False,
        new_thread: Callable[[], Awaitable[int | None]] | None = None,
    ) -> TableView:
        """`new_thread` makes the table a thread if it can, and is called only if it may open."""
        pace = pace or caller.settings.pace
        if pace is Pace.SLOW and caller.place.shut_out:
            raise Refused(caller.place.shut_out)
        commands.check_pace(pace, caller.by_token)
        self._check_can_open(caller, pace is not Pace.SLOW, "public" if new_thread else None)
        thread_id = await new_thread() if new_thread else None
        host = caller.person._replace(channel_id=thread_id or caller.channel_id)
        setup = Setup(host.guild_id, host.channel_id, rules, pace=pace, invite_only=invite_only)
        setup = setup._replace(look_back=caller.settings.look_back, by_token=caller.by_token)
        return await self._tables.open(setup, [host])

    async def practice(
        self, caller: Caller, rules: Rules, level: Level = Level.NORMAL, guided: bool | None = None
    ) -> TableView:
        if guided is None:
            guided = await self._points.last_table(caller.id) is None
        self._limits.check_experts([level])
        self._check_can_open(caller, live=False)
        setup = Setup(caller.guild_id, caller.channel_id, rules, Kind.PRACTICE, Pace.RELAXED)
        setup = setup._replace(
            guided=guided,
            levels=(level,) * 4,
            look_back=caller.settings.look_back,
            by_token=caller.by_token,
        )
        return await self._tables.open(setup, [caller.person], Started())

    async def sit(self, caller: Caller, table_id: int, seat: int) -> Seated:
        before = await self._viewing.look(caller, table_id)
        caller.check_may_play()
        view = await self._tables.submit(table_id, commands.sit, caller.person, seat)
        return Seated(view, before.seat_of(caller.id) is None)

    async def join(self, caller: Caller, table_id: int) -> TableView:
        """Answer an invitation, in whichever seat there is."""
        view = await self._viewing.look(caller, table_id)
        if view.status is not Status.LOBBY:
            return await self.take_over(caller, table_id)
        caller.check_may_play()
        return await self._tables.submit(table_id, commands.join, caller.person)

    async def take_kept_seat(self, caller: Caller, table_id: int) -> TableView:
        seat = (await self._viewing.look(caller, table_id)).seat_held_for(caller.id)
        if seat is None:
            return await self._viewing.seated_at(caller, table_id)
        caller.check_may_play()
        return await self._tables.submit(table_id, commands.sit, caller.person, seat)

    async def take_over(self, caller: Caller, table_id: int) -> TableView:
        view = await self._viewing.look(caller, table_id)
        caller.check_may_play()
        idle = self._tables.clocks.waited(table_id) if view.alone else 0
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

    async def leave_if_free(self, caller: Caller, table_id: int) -> TableView:
        """Leave if that costs nothing. Otherwise the caller is still seated in what this gives."""
        view = await self._viewing.look(caller, table_id)
        dealt_in = (
            not view.closed and view.seat_dealt_to(caller.id) == view.seat_of(caller.id) is not None
        )
        is_free = view.setup.kind is Kind.PLAYED_ON or (
            view.alone
            and not view.is_under_way
            and view.setup.kind in (Kind.FRIENDLY, Kind.PRACTICE)
        )
        return view if dealt_in and not is_free else await self.leave(caller, table_id)

    async def leave(self, caller: Caller, table_id: int) -> TableView:
        view, now = await self._viewing.look(caller, table_id), self._now()
        transaction = self._db.transaction()
        if view.setup.kind is Kind.PUBLIC:
            self._bars.set_in(transaction, caller.id, GLOBAL, now + LEAVERS_WAIT_SECONDS)
        return await self._tables.submit_with(transaction, table_id, commands.leave, caller.id)

    async def agree(self, caller: Caller, table_id: int, changes: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.agree, caller.id, changes)

    async def start(self, caller: Caller, table_id: int) -> TableView:
        view = await self._viewing.look(caller, table_id)
        caller.check_may_play()
        if view.status is Status.LOBBY:
            self._limits.check_experts(
                view.setup.levels[n] for n in SEATS if not view.seats[n].sitter
            )
        host = view.seats[view.host or 0].person
        idle = self._idle_for(host.id) if host else None
        if idle is None:
            idle = self._now() - view.opened_at
        try:
            return await self._tables.submit(table_id, commands.start, caller.id, idle)
        except Refused as refusal:
            # A second press of Start gets the same answer as the first.
            if refusal.code is not Why.STARTED:
                raise
        return await self._viewing.seated_at(caller, table_id)

    async def rematch(self, caller: Caller, table_id: int) -> Seated:
        """Goes on from the latest match of the run. Each player still takes their own seat."""
        old = await self._viewing.look(caller, table_id)
        if old.setup.kind not in (Kind.FRIENDLY, Kind.PRACTICE):
            raise Refused(Why.FIXED_TABLE)
        if _seat_in(_players_of(old), caller) is None:
            raise Refused(Why.NOT_IN_REMATCH)
        caller.check_may_play()
        while True:
            newest = (await run_from(self._db, table_id))[-1]
            # Four people tapping at once must end up at one table.
            async with self._rematches.setdefault(newest, asyncio.Lock()):
                if (await run_from(self._db, newest))[-1] != newest:
                    continue
                new = await self._tables.look_up(newest) or old
                if new.closed:
                    return Seated(await self._open_rematch(caller, old, new), True)
            if new.status is not Status.LOBBY:
                new = await self._tables.submit(new.id, commands.take_over, caller.person)
            else:
                new = await self._tables.submit(new.id, commands.join, caller.person)
            return Seated(new, False)

    def _check_can_open(self, caller: Caller, live: bool, thread: NewThread = None) -> None:
        caller.check_may_play()
        caller.check_can_post(thread)
        self._tables.seated.check_room(caller.id, live)
        self._limits.check_capacity()
        self._limits.openings.count(caller.id)

    async def _open_rematch(
        self, caller: Caller, tapped: TableView, newest: TableView
    ) -> TableView:
        """With the latest match's seats and rules, if the caller was in it."""
        old = tapped if _seat_in(_players_of(newest), caller) is None else newest
        old = old if old.game.sheet else tapped
        players = {
            number: player
            for number, player in _players_of(old).items()
            if not self._bars.until(player.id, caller.guild_id, self._now())
        }
        seat = _seat_in(players, caller) or 0
        self._limits.check_experts(old.setup.levels[n] for n in SEATS if n not in players)
        self._check_can_open(caller, live=len(players) > 1 and old.setup.pace is not Pace.SLOW)
        setup = old.setup._replace(
            guild_id=caller.guild_id,
            channel_id=caller.channel_id,
            rematch_of=newest.id,
            guided=False,
            by_token=caller.by_token,
        )
        commands.check_pace(setup.pace, setup.by_token)
        waiting: list[Event] = [Held(number, player) for number, player in players.items()]
        waiting += [Invited(guest) for guest in old.invited if guest.id]
        more = waiting if len(players) > 1 else [Started()]
        return await self._tables.open(setup, [*[None] * seat, caller.person], *more)


def _players_of(view: TableView) -> dict[int, Person]:
    """By seat, those whom a rematch is for."""
    return {
        number: player
        for number, seat in enumerate(view.seats)
        if isinstance(player := seat.sitter or seat.owner, Person)
        and (seat.sitter or not (view.verdict and view.verdict[number].removed))
    }


def _seat_in(players: dict[int, Person], caller: Caller) -> int | None:
    return next((number for number, it in players.items() if it.id == caller.id), None)
