"""The messages of those who are queued, and showing them to their table when it comes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from cogs.delivery.delivery import Delivery, PrivateView
from cogs.following.audiences import Audiences
from cogs.following.hand import Hand
from cogs.following.table_message import TableMessage
from cogs.screens.parts import Display, Screen
from cogs.screens.queue import out_of_queue_screen, queue_screen
from engine.competition.matchmaking import Queue
from engine.tables.service import Tables
from engine.tables.state import Person
from engine.tables.views import TableView
from engine.transaction import StoreError


class _Waiter(NamedTuple):
    view: PrivateView
    answered: asyncio.Event


class WaitingRoom:
    def __init__(
        self, *, delivery: Delivery, queue: Queue, tables: Tables, audiences: Audiences
    ) -> None:
        self._delivery, self._queue, self._tables = delivery, queue, tables
        self._audiences = audiences
        self._waiters: dict[int, _Waiter] = {}

    @contextmanager
    def answering(self, user_id: int) -> Iterator[PrivateView]:
        """A table that is found meanwhile waits for this answer, whose token brings the hand."""
        waiter = self._waiter(user_id)
        waiter.answered.clear()
        try:
            yield waiter.view
        finally:
            waiter.answered.set()

    def follow(self) -> None:
        for user_id, waiter in list(self._waiters.items()):
            waiter.view.message.refresh()
            if waiter.answered.is_set() and not self._queue.ticket(user_id):
                del self._waiters[user_id]

    def matched(self, view: TableView) -> None:
        audience, waiting = self._audiences.of(view), {}
        for person in view.people:
            audience.hand(person.id).is_expected = True
            waiting[person] = self._waiter(person.id), audience.hand(person.id)
        self._delivery.background.start(partial(self._show_in, view.id, waiting))

    def _waiter(self, user_id: int) -> _Waiter:
        if user_id not in self._waiters:
            compose = partial(self._screen, user_id)
            view = PrivateView(delivery=self._delivery, label="The queue", compose=compose, gap=1)
            self._waiters[user_id] = _Waiter(view, asyncio.Event())
            self._waiters[user_id].answered.set()
        return self._waiters[user_id]

    def _screen(self, user_id: int, display: Display) -> Screen:
        table_id, ticket = self._tables.table_of(user_id), self._queue.ticket(user_id)
        if table_id or not ticket:
            return out_of_queue_screen(display, table_id)
        company = self._queue.company(ticket)
        return queue_screen(display, ticket, company, self._delivery.background.now())

    async def _show_in(self, table_id: int, waiting: dict[Person, tuple[_Waiter, Hand]]) -> None:
        messages: dict[int, TableMessage] = {}
        with suppress(StoreError):
            added = await self._audiences.add_for_players(table_id)
            messages = {message.post.channel_id: message for message in added}
        # Each channel on its own, so that a slow or lost one keeps nobody else waiting.
        for channel_id in {person.channel_id for person in waiting}:
            here = [pair for person, pair in waiting.items() if person.channel_id == channel_id]
            self._delivery.background.start(partial(_deal_in, messages.get(channel_id), here))


async def _deal_in(table: TableMessage | None, waiting: list[tuple[_Waiter, Hand]]) -> None:
    """The table first, so that each hand comes beneath it."""
    try:
        if table:
            await table.message.updater.update_now()
    finally:
        for waiter, hand in waiting:
            await waiter.answered.wait()
            hand.offer(waiter.view.transport.handle, waiter.view.display)
