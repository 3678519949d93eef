"""The messages of those who are queued, and showing them to their table when it comes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cogs.kit.request import Request
from cogs.kit.tokens import Tokens
from cogs.publishing.hand import Hand
from cogs.publishing.private import PrivateMessage
from cogs.publishing.publisher import Publisher
from cogs.publishing.table_message import TableMessage
from cogs.screens.parts import Display, Screen
from cogs.screens.queue import out_of_queue_screen, queue_screen
from engine.background import Background
from engine.competition.matchmaking import Queue
from engine.tables.service import Tables
from engine.tables.state import Person
from engine.tables.views import TableView
from engine.transaction import StoreError


class WaitingRoom:
    def __init__(
        self,
        queue: Queue,
        tables: Tables,
        publisher: Publisher,
        background: Background,
        tokens: Tokens,
        pause: float,
    ) -> None:
        self._queue = queue
        self._tables = tables
        self._publisher = publisher
        self._background = background
        self._tokens = tokens
        self._pause = pause
        self._messages: dict[int, PrivateMessage] = {}

    async def enter(self, request: Request, join: Callable[[], Awaitable[None]]) -> None:
        message = self.message(request.user_id)
        # Held so that a table found at once waits for this answer before it sends the hand.
        async with message.lock:
            await join()
            await message.open(request)

    def message(self, user_id: int) -> PrivateMessage:
        if user_id not in self._messages:
            compose = partial(self._screen, user_id)
            self._messages[user_id] = PrivateMessage(
                self._background, self._tokens, "The queue", compose, self._pause
            )
        return self._messages[user_id]

    def follow(self) -> None:
        for user_id, message in list(self._messages.items()):
            message.refresh()
            if not self._queue.ticket(user_id) and not message.lock.locked():
                del self._messages[user_id]

    def matched(self, view: TableView) -> None:
        audience, waiting = self._publisher.audience(view), {}
        for person in view.people:
            audience.hand(person.id).expected = True
            waiting[person] = self.message(person.id), audience.hand(person.id)
        self._background.start(partial(self._show_in, view.id, waiting))

    def _screen(self, user_id: int, display: Display) -> Screen:
        table_id, ticket = self._tables.table_of(user_id), self._queue.ticket(user_id)
        if table_id or not ticket:
            return out_of_queue_screen(display, table_id)
        company = self._queue.company(ticket)
        return queue_screen(display, ticket, company, self._background.now())

    async def _show_in(
        self, table_id: int, waiting: dict[Person, tuple[PrivateMessage, Hand]]
    ) -> None:
        copies: dict[int, TableMessage] = {}
        with suppress(StoreError):
            copies = {
                it.channel_id: it for it in await self._publisher.copies_for_players(table_id)
            }
        # Each channel on its own, so that a slow or lost one keeps nobody else waiting.
        for channel_id in {person.channel_id for person in waiting}:
            here = [it for person, it in waiting.items() if person.channel_id == channel_id]
            self._background.start(partial(self._deal_in, copies.get(channel_id), here))

    async def _deal_in(
        self, copy: TableMessage | None, waiting: list[tuple[PrivateMessage, Hand]]
    ) -> None:
        """The table first, so that each hand comes beneath it."""
        try:
            if copy:
                await copy.draw_now()
        finally:
            for message, hand in waiting:
                async with message.lock:
                    hand.offer(message.handle, message.display)
