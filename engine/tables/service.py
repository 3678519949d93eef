"""Runs the live tables. People, computers and clocks all come through `submit`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Concatenate, ParamSpec, Protocol

from engine.background import Background
from engine.refusals import Refused, Why
from engine.rules import Card, Match, SeatView, seat_view
from engine.tables import directory
from engine.tables.choices import Preferences, Speed
from engine.tables.choosing_ahead import CardsAhead, Chosen
from engine.tables.clocks import Clock, Clocks
from engine.tables.commands import overran
from engine.tables.dealer import Dealer
from engine.tables.directory import Directory
from engine.tables.events import Event, Hosted, Opened, Sat, Undone, after, replay
from engine.tables.reactions import Reactions
from engine.tables.results import RatingChange
from engine.tables.seated import Seated
from engine.tables.shelf import Shelf, ShelfStore
from engine.tables.state import Person, Setup, Status, Table, Tally, seat_of
from engine.tables.steps import Act, Wishes
from engine.tables.views import TableView, table_view
from engine.transaction import Statement, StoreError, Transaction

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Log(ShelfStore, Protocol):
    def next_id(self) -> int: ...

    def append(
        self, table: Table, events: Sequence[Event], at: float, also: Sequence[Statement] = ()
    ) -> Awaitable[None]:
        """Store the events that led to `table`, and its results if it has closed: all or none."""

    def live_tables(self) -> Awaitable[list[Table]]: ...

    def tally_before(self, table: Table) -> Awaitable[tuple[Tally, ...]]: ...

    def rating_changes(self, table_id: int) -> Awaitable[list[RatingChange]]: ...

    def afterword(self, table: Table) -> Awaitable[Hashable]: ...


class Keeper(Protocol):
    """Keeps something for each live table, and lets it go while that is on the shelf."""

    def shelved(self, table_id: int) -> None: ...

    def fetched(self, view: TableView) -> Awaitable[None]: ...


_SETTLING_SECONDS = 0.5


class Tables:
    def __init__(
        self,
        store: Log,
        background: Background,
        dealer: Dealer,
        pause: float,
        preferences_of: Callable[[int], Preferences | None],
    ) -> None:
        """`preferences_of` gives None for someone who has not been heard from since the start."""
        self._preferences_of = preferences_of
        self._ahead = CardsAhead()
        self._settling: dict[int, list[asyncio.Future[TableView]]] = {}
        self._store = store
        self._now = background.now
        self._dealer = dealer
        self._views: dict[int, tuple[Table, object, TableView]] = {}
        self._live: dict[int, Table] = {}
        self._locks: dict[int, asyncio.Lock] = {}
        self.seated = Seated()
        self._directory = Directory()
        self.keepers: list[Keeper] = []
        self.clocks = Clocks(
            background=background,
            pause=pause,
            ring=self._ring,
            changed=self._show_again,
            wishes_at=self._wishes_at,
        )
        self.turns = self.clocks.turns
        self.shelf = Shelf(
            store=store,
            background=background,
            clocks=self.clocks,
            seated=self.seated,
            lock_of=lambda table_id: self._locks.get(table_id) or asyncio.Lock(),
            drop=self._drop,
            bring_back=self._bring_back,
        )
        self.reactions = Reactions(background, self._show_again)
        self.seals: list[Callable[[Table], Awaitable[bool]]] = []
        """Each says whether a table's shared deals may still be dealt somewhere."""
        self.watchers: list[Callable[[TableView], None]] = []
        """Told of every change once it is on disk. They must not block."""

    async def restore(self) -> None:
        last_moved = await self._store.last_moved()
        for table in await self._store.live_tables():
            self.seated.settle(table)
            self._keep(table, last_moved.get(table.id))
        await self.shelf.restore()

    @property
    def count(self) -> int:
        return len(self._live) + len(self.shelf)

    @property
    def are_unhurried(self) -> bool:
        return all(table.unhurried for table in self._live.values())

    def views_of(self, user_id: int) -> list[TableView]:
        """Someone's tables, with the one that most needs them first."""

        def need(view: TableView) -> tuple[bool, ...]:
            waits = view.waits_for(user_id)
            return waits and not view.alone, not view.unhurried, waits

        # A table whose opening is still being written is not there yet.
        views = filter(None, map(self.view, reversed(self.seated.tables_of(user_id))))
        return sorted(views, key=need, reverse=True)

    def table_of(self, user_id: int) -> int | None:
        return next((view.id for view in self.views_of(user_id)), None)

    def view(self, table_id: int) -> TableView | None:
        """A live table."""
        table = self._live.get(table_id)
        return self._view(table) if table else None

    def views(self) -> list[TableView]:
        """Of all that are not on the shelf. For a start."""
        return [self._view(table) for table in self._live.values()]

    def views_under(self, heading: Hashable) -> list[TableView]:
        """`heading` is one from `directory`."""
        return [self._view(self._live[it]) for it in self._directory.under(heading)]

    def undealt_for(self, user_id: int) -> list[TableView]:
        """The tables at which someone has a seat, or has one kept, and has yet to be dealt in."""
        return [
            table
            for table in self.views_under(directory.naming(user_id))
            for seat in table.seats
            if seat.is_held_for(user_id)
            or (
                seat.sitter
                and seat.sitter.id == user_id
                and (seat.waiting or table.status is Status.LOBBY)
            )
        ]

    async def look_up(self, table_id: int) -> TableView | None:
        """A table, live or closed."""
        await self.shelf.fetch(table_id)
        if view := self.view(table_id):
            return view
        table = await self._store.table(table_id)
        if table is None or not table.closed:
            return None
        view = self._view(table)._replace(afterword=await self._store.afterword(table))
        return await self.with_ratings(view)

    async def with_ratings(self, view: TableView) -> TableView:
        """A closed table as the stored ratings have it now. One would give an anonymous away."""
        owners = [seat.owner for seat in view.seats]
        named = [isinstance(it, Person) and not it.anonymous for it in owners]
        changes = await self._store.rating_changes(view.id)
        return view._replace(ratings=tuple(it for it in changes if named[it.seat]))

    def hand(self, table_id: int, user_id: int) -> SeatView | None:
        table = self._live.get(table_id)
        seat = seat_of(table.seats, user_id) if table else None
        if table is None or seat is None or table.seats[seat].waiting:
            return None
        return seat_view(table.match, seat)

    def chosen(self, table_id: int, user_id: int) -> Chosen | None:
        table = self._live.get(table_id)
        seat = seat_of(table.seats, user_id) if table else None
        return self._ahead.of(table, seat) if table and seat is not None else None

    async def choose_ahead(self, table_id: int, user_id: int, trick: int, card: Card) -> TableView:
        """Mark a card, or take the mark back. If their turn has come meanwhile, it is played."""
        async with self._locks.get(table_id) or asyncio.Lock():
            if (table := self._live.get(table_id)) is None:
                raise Refused(Why.CLOSED)
            self._ahead.toggle(table, user_id, trick, card)
            clock = self.clocks.of(table_id)
            self.clocks.wind(table)
            # Off turn nobody is told, as nobody else may learn of it.
            return self._view(table) if self.clocks.of(table_id) is clock else self._announce(table)

    async def once_settled(self, view: TableView) -> TableView:
        """After the moves that follow at once, unless a computer is slow to think."""
        if not view.is_moving_on:
            return view
        settled = asyncio.get_running_loop().create_future()
        self._settling.setdefault(view.id, []).append(settled)
        with suppress(TimeoutError):
            async with asyncio.timeout(_SETTLING_SECONDS):
                view = await settled
        return self.view(view.id) or view

    async def open_cards(self, table_id: int) -> tuple[TableView, Match] | None:
        """A match with every hand showing. None until no table has its deals left to play."""
        table = None if table_id in self._live else await self._store.table(table_id)
        if table is None or not table.closed or await self.is_sealed(table):
            return None
        return self._view(table), table.match

    async def is_sealed(self, table: Table) -> bool:
        return any([await seal(table) for seal in self.seals])

    def is_in_play(self, deal_key: str) -> bool:
        return bool(self._directory.under(directory.deals(deal_key)))

    async def tally_again(self, table_id: int) -> None:
        """For a live table, after the result of an earlier match of its evening has changed."""
        async with self._locks.get(table_id) or asyncio.Lock():
            if table := self._live.get(table_id):
                self._list(table._replace(tally=await self._store.tally_before(table)))
                self._show_again(table_id)

    async def forget_in(self, transaction: Transaction, user_id: int) -> None:
        """Take someone out of the live tables, at the instant at which they are erased."""
        # Or a table that was read before the erasure could bring them back after it.
        await transaction.enter_async_context(self.shelf.lock)
        known = self._directory.under(directory.naming(user_id))
        for lock in [self._locks[table_id] for table_id in known]:
            await transaction.enter_async_context(lock)
        if self.seated.tables_of(user_id):
            raise Refused(Why.ERASING_SEATED)

        def forget() -> None:
            for table_id in self._live.keys() & known:
                self._list(self._live[table_id].without(user_id))
                self._announce(self._live[table_id])

        transaction.once_stored(forget)

    async def open(self, setup: Setup, people: Sequence[Person | None], *more: Event) -> TableView:
        """Seat `people` in order, the first as host, then apply `more`. Raises Refused."""
        seated = [Sat(seat, person) for seat, person in enumerate(people) if person]
        events: list[Event] = [
            Opened(setup, self._now()),
            *seated,
            *[Hosted(it.seat) for it in seated[:1]],
            *more,
        ]
        table = replay(self._store.next_id(), events)
        table = table._replace(tally=await self._store.tally_before(table))
        return await self._commit(None, table, events)

    async def submit(
        self,
        table_id: int,
        command: Callable[Concatenate[Table, P], Sequence[Event]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableView:
        """Run a command from `commands`. Raises Refused or StoreError."""
        return await self._run(table_id, lambda table: command(table, *args, **kwargs), asked=True)

    async def submit_with(
        self,
        also: Transaction,
        table_id: int,
        command: Callable[..., Sequence[Event]],
        *args: object,
    ) -> TableView:
        """As `submit`. `also` has been filled but not entered, and shares the commit."""
        return await self._run(table_id, lambda table: command(table, *args), asked=True, also=also)

    async def _run(
        self,
        table_id: int,
        command: Callable[[Table], Sequence[Event]],
        *,
        asked: bool,
        also: Transaction | None = None,
    ) -> TableView:
        async with self._locked(table_id):
            table = self._live.get(table_id)
            if table is None:
                raise Refused(Why.CLOSED)
            events = command(table)
            if not events:
                return self._view(table)
            changed = after(table, events)
            try:
                return await self._commit(table, changed, events, also)
            except Refused:
                raise
            except Exception:
                if asked:
                    # The store may be back only as this person's time runs out.
                    self.clocks.excuse(table.id)
                raise

    @asynccontextmanager
    async def _locked(self, table_id: int) -> AsyncIterator[None]:
        """It may be put on the shelf while its lock is waited for."""
        while True:
            await self.shelf.fetch(table_id)
            lock = self._locks.get(table_id)
            async with lock or nullcontext():
                if table_id not in self.shelf and self._locks.get(table_id) in (lock, None):
                    yield
                    return

    async def _commit(
        self,
        before: Table | None,
        table: Table,
        events: Sequence[Event],
        also: Transaction | None = None,
    ) -> TableView:
        self.seated.claim(table)
        try:
            await self._store.append(table, events, self._now(), also.statements if also else ())
        except BaseException:
            self.seated.settle(before, instead_of=table)
            raise
        if also:
            also.stored()
        afterword = None
        if table.closed:
            # The result is stored, so the table closes even if this cannot be read.
            with suppress(StoreError):
                afterword = await self._store.afterword(table)
        self.seated.settle(table, instead_of=before)
        if table.closed or any(isinstance(event, Undone) for event in events):
            self._ahead.forget(table.id)
        self._keep(table)
        return self._announce(table, afterword)

    def _keep(self, table: Table, since: float | None = None) -> None:
        if table.closed:
            self._unlist(table.id)
        else:
            self._list(table)
            self._locks.setdefault(table.id, asyncio.Lock())
        self.clocks.wind(table, since)
        self.shelf.follow(table)

    def _drop(self, table_id: int) -> None:
        self._unlist(table_id)
        self._ahead.forget(table_id)
        self.clocks.forget(table_id)
        for keeper in self.keepers:
            keeper.shelved(table_id)

    async def _bring_back(self, table: Table, moved_at: float | None) -> None:
        self._keep(table, moved_at)
        for keeper in self.keepers:
            await keeper.fetched(self._view(table))

    def _list(self, table: Table) -> None:
        self._directory.update(self._live.get(table.id), table)
        self._live[table.id] = table

    def _unlist(self, table_id: int) -> None:
        self._directory.update(self._live.pop(table_id), None)
        del self._locks[table_id]
        self._views.pop(table_id, None)

    def _announce(self, table: Table, afterword: Hashable = None) -> TableView:
        view = self._view(table)._replace(afterword=afterword) if afterword else self._view(table)
        # First, so that a tap's answer comes before any other frame of its message.
        for settled in () if view.is_moving_on else self._settling.pop(table.id, ()):
            if not settled.done():
                settled.set_result(view)
        for watcher in self.watchers:
            try:
                watcher(view)
            except Exception:
                log.exception("Table %d: a watcher failed", table.id)
        return view

    def _view(self, table: Table) -> TableView:
        clock = self.clocks.of(table.id)
        if clock is None:
            return table_view(table)
        waiting_on = table.match.turn if clock.step.waits_for_move else None
        said = self.reactions.at(table.id)
        is_moving_on = clock.step.is_instant and not clock.has_failed
        rest = waiting_on, clock.deadline, clock.overdue, is_moving_on, said
        # One move asks for the same view several times.
        last = self._views.get(table.id)
        if not (last and last[0] is table and last[1] == rest):
            last = self._views[table.id] = table, rest, table_view(table, *rest)
        return last[2]

    def _wishes_at(self, table: Table) -> Wishes:
        """The computers are as quick as the slowest person's choice allows."""
        known = {
            number: own
            for number, seat in enumerate(table.seats)
            if seat.person and seat.present and (own := self._preferences_of(seat.person.id))
        }
        speed = min(
            (own.speed for own in known.values()), key=list(Speed).index, default=Speed.FAST
        )
        if (turn := table.match.turn) is None or turn not in known:
            return Wishes(speed)
        own, chosen = known[turn], self._ahead.of(table, turn)
        plays_forced = own.plays_forced_alone if table.only_person else own.plays_forced
        return Wishes(speed, plays_forced, chosen is not None and chosen.dropped is None)

    def _show_again(self, table_id: int) -> None:
        if table := self._live.get(table_id):
            self._announce(table)

    async def _ring(self, clock: Clock) -> None:
        act = clock.step.act
        # Thinking is done outside the lock, so the table may have moved on when it ends.
        move = await self._dealer.choose(self._live[clock.table_id], act)

        def if_still_due(table: Table) -> Sequence[Event]:
            if not self.clocks.is_running(clock):
                return ()
            if act is Act.CHOSEN_CARD:
                chosen = self._ahead.of(table, table.match.turn or 0)
                return self._dealer.act(table, act, chosen.card if chosen else None)
            late = (
                overran(table, table.match.turn or 0, clock.step.seconds)
                if act is Act.TIME_OUT
                else []
            )
            return [*late, *self._dealer.act(table, act, move)]

        try:
            await self._run(clock.table_id, if_still_due, asked=False)
        except Refused as refusal:
            if refusal.code is not Why.CLOSED:
                raise
