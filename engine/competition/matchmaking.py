"""The queues for public tables: one for each preset, alone or with partners."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from itertools import product, starmap
from typing import NamedTuple, Protocol

from engine.background import Background
from engine.competition.ratings import NEW_RATING
from engine.refusals import Refused
from engine.rules import PRESETS, Rules
from engine.tables.events import Started
from engine.tables.service import Tables
from engine.tables.state import Kind, Person, Setup
from engine.tables.views import TableView, masked
from engine.transaction import Statement, Transaction

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
# Each one more makes everyone's wait longer.
QUEUED_PRESETS = ("standard", "nepal")
COMPUTERS_AFTER = 30
TICKET_SECONDS = 300
# Four who are further apart than this wait for closer rivals, but only for a few seconds.
CLOSE_RATINGS, CHOOSY_SECONDS = 200, 10


class Ticket(NamedTuple):
    person: Person
    partners: bool
    since: float
    until: float
    """A place lapses unless it is renewed, so that those who have gone are not seated."""
    rating: int = NEW_RATING
    preset: str = "standard"

    @property
    def rules(self) -> Rules:
        return PRESETS[self.preset].changed({"partners": self.partners})


def next_four(waiting: Sequence[Ticket], now: float) -> list[Ticket]:
    """The earliest ticket that can be seated, with the three nearest to it in rating."""
    for first in waiting if len(waiting) >= 4 else ():
        others = sorted(
            (it for it in waiting if it is not first),
            key=lambda other: abs(other.rating - first.rating),
        )
        four = [first, *others[:3]]
        ratings = [ticket.rating for ticket in four]
        if max(ratings) - min(ratings) <= CLOSE_RATINGS or now >= first.since + CHOOSY_SECONDS:
            return four
    return []


class TicketStore(Protocol):
    def tickets(self) -> Awaitable[list[Ticket]]: ...

    def transaction(self) -> Transaction: ...

    def saving(self, ticket: Ticket) -> list[Statement]: ...

    def dropping(self, user_ids: Iterable[int]) -> list[Statement]: ...


class Queue:
    def __init__(
        self, *, store: TicketStore, tables: Tables, background: Background, chance: random.Random
    ) -> None:
        self._store = store
        self._tables = tables
        self._background = background
        self._chance = chance
        self._tickets: dict[int, Ticket] = {}
        self._had: dict[int, set[int]] = {}
        """The unhurried tables that each was at already on joining."""
        self._lock = asyncio.Lock()
        self._timer: asyncio.Handle | None = None
        self.watchers: list[Callable[[], None]] = []
        """Told whenever the queue may have changed."""
        self.match_watchers: list[Callable[[TableView], None]] = []

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    def follow(self, view: TableView) -> None:
        """Someone who takes a seat anywhere has stopped waiting."""
        if self._tickets and any(person.id in self._tickets for person in view.people):
            self._background.start(self.review)

    async def restore(self) -> None:
        self._tickets = {ticket.person.id: ticket for ticket in await self._store.tickets()}
        for user_id, ticket in self._tickets.items():
            views = self._tables.views_of(user_id)
            self._had[user_id] = {view.id for view in views if view.opened_at < ticket.since}
        await self.review()

    def clock_was_set(self, step: float) -> None:
        """Everyone has waited as long as before."""
        for user_id, it in self._tickets.items():
            self._tickets[user_id] = it._replace(since=it.since + step, until=it.until + step)

    def ticket(self, user_id: int) -> Ticket | None:
        return self._tickets.get(user_id)

    @property
    def size(self) -> int:
        return len(self._tickets)

    @property
    def tickets(self) -> list[Ticket]:
        return list(self._tickets.values())

    def waiting(self, partners: bool, preset: str = "standard") -> list[Ticket]:
        tickets = self._tickets.values()
        return [it for it in tickets if it.partners == partners and it.preset == preset]

    def company(self, own: Ticket) -> list[Person]:
        """Who is waiting, as they may be shown to each other."""
        return [masked(ticket.person) for ticket in self.waiting(own.partners, own.preset)]

    async def join(
        self, person: Person, partners: bool, rating: int, preset: str = "standard"
    ) -> None:
        """Take a place, or renew one. Raises Refused for someone who is at a live table."""
        async with self._lock:
            self._tables.seated.check_room(person.id, live=True)
            self._had[person.id] = set(self._tables.seated.tables_of(person.id))
            now, old = self._background.now(), self._tickets.get(person.id)
            ticket = Ticket(
                person, partners, old.since if old else now, now + TICKET_SECONDS, rating, preset
            )
            async with self._store.transaction() as transaction:
                self._save_in(transaction, ticket)
            await self._review()

    async def cancel(self, user_id: int) -> None:
        async with self._store.transaction() as transaction:
            await self.cancel_in(transaction, lambda person: person.id == user_id)

    async def cancel_in(self, transaction: Transaction, leaves: Callable[[Person], bool]) -> None:
        await transaction.enter_async_context(self._lock)
        self._drop_in(transaction, lambda ticket: leaves(ticket.person))
        transaction.once_stored(self._changed)

    async def hide_in(self, transaction: Transaction, user_id: int, anonymous: bool) -> None:
        await transaction.enter_async_context(self._lock)
        if ticket := self._tickets.get(user_id):
            person = ticket.person._replace(anonymous=anonymous)
            self._save_in(transaction, ticket._replace(person=person))
            transaction.once_stored(self._changed)

    async def fill_with_computers(self, user_id: int) -> None:
        """Start with whoever is waiting, if this person has waited long enough."""
        async with self._lock:
            await self._review()
            ticket = self._tickets.get(user_id)
            if ticket and self._background.now() >= ticket.since + COMPUTERS_AFTER:
                await self._seat(self.waiting(ticket.partners, ticket.preset)[:4])
                await self._review()

    async def review(self) -> None:
        async with self._lock:
            await self._review()

    async def _review(self) -> None:
        """Never raises: the join or cancel that led here is stored, and must not be denied."""
        if self._timer:
            self._timer.cancel()
        try:
            self._set_timer(await self._seat_fours())
        except Exception:
            log.exception("The queue could not go on; trying again soon")
            self._timer = self._background.later(_RETRY_SECONDS, self.review)
        self._changed()

    async def _seat_fours(self) -> float:
        """Gives the moment up to which all that was due has been done."""
        while True:
            now = self._background.now()
            async with self._store.transaction() as transaction:
                self._drop_in(transaction, partial(self._lapsed, now))
            queues = starmap(self.waiting, product((False, True), QUEUED_PRESETS))
            four = next(filter(None, (next_four(it, now) for it in queues)), None)
            if not four:
                return now
            await self._seat(four)

    def _lapsed(self, now: float, ticket: Ticket) -> bool:
        user_id, seated = ticket.person.id, self._tables.seated
        has_sat_down = bool(set(seated.tables_of(user_id)) - self._had.get(user_id, set()))
        return has_sat_down or not seated.has_room(user_id) or now >= ticket.until

    async def _seat(self, tickets: list[Ticket]) -> None:
        people: list[Person | None] = [ticket.person for ticket in tickets]
        people += [None] * (4 - len(people))
        # Random seats, so that friends who queue together cannot choose to be partners.
        self._chance.shuffle(people)
        setup = Setup(None, 0, tickets[0].rules, Kind.PUBLIC)
        try:
            view = await self._tables.open(setup, people, Started())
        except Refused:
            # One of them has just sat down elsewhere; the review drops only that ticket.
            await asyncio.sleep(0)
            return
        for watcher in self.match_watchers:
            watcher(view)

    def _save_in(self, transaction: Transaction, ticket: Ticket) -> None:
        transaction.write(self._store.saving(ticket))
        transaction.once_stored(lambda: self._tickets.update({ticket.person.id: ticket}))

    def _drop_in(self, transaction: Transaction, unwanted: Callable[[Ticket], bool]) -> None:
        user_ids = [user_id for user_id, ticket in self._tickets.items() if unwanted(ticket)]
        transaction.write(self._store.dropping(user_ids))
        for user_id in user_ids:
            transaction.once_stored(partial(self._tickets.pop, user_id))
            transaction.once_stored(partial(self._had.pop, user_id, None))

    def _set_timer(self, reviewed_to: float) -> None:
        moments = (
            at
            for it in self._tickets.values()
            for at in (it.since + CHOOSY_SECONDS, it.since + COMPUTERS_AFTER, it.until)
        )
        if soonest := min((at for at in moments if at > reviewed_to), default=None):
            self._timer = self._background.later(soonest - self._background.now(), self.review)
