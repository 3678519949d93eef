"""A table's public message where the bot is no member, and a token is all that can edit it.

Players tap their hands, not the table, so its token runs out long before a match does. It is then
posted again with a player's, between two rounds if it can be, and the hands follow it down.
"""

import asyncio
import math
from collections.abc import Callable

from discord import ActionRow

from cogs.kit.request import Request
from cogs.publishing.table_message import TableMessage
from cogs.publishing.token_channels import TokenChannels
from cogs.publishing.turns import Turns
from cogs.screens.parts import Screen
from cogs.screens.table import asleep_screen, table_screen
from engine.app.messages import Messages
from engine.background import Background
from engine.tables.posts import Handle, TablePost
from engine.tables.state import Person, Status
from engine.tables.views import TableView

# Four people take about eight minutes over a round.
_A_ROUND_SECONDS = 10 * 60
_LAST_FRAME_SECONDS = 30
_WORTH_MOVING_SECONDS = 120
# Its players cannot sit elsewhere meanwhile.
_LONGEST_SLEEP_SECONDS = 6 * 3600


class TokenTableMessage(TableMessage):
    channels: TokenChannels
    editable_seconds = math.inf

    def __init__(
        self,
        background: Background,
        channels: TokenChannels,
        messages: Messages,
        pause: float,
        copy: TablePost,
        view: TableView,
        turns: Turns,
        moved: Callable[[], None],
    ) -> None:
        super().__init__(background, channels, messages, pause, copy, view, turns)
        self._moved = moved
        self._lent_at = self.monotonic()
        self._timer: asyncio.Handle | None = None
        if handle := channels.handle_of(copy.message_id):
            channels.lend(copy.channel_id, handle)

    async def renew(self, request: Request) -> None:
        """Only a tap that is answered as an update of this message gives a token for it."""
        await request.acknowledge()
        await self.channels.keep(request.handle)
        self.refresh()

    def is_cut_off(self) -> bool:
        sleeps = not self.channels.has_tokens(self.channel_id)
        return sleeps and self.monotonic() < self._lent_at + _LONGEST_SLEEP_SECONDS

    def lend(self, request: Request) -> None:
        self._lent_at = self.monotonic()
        self.channels.lend(self.channel_id, request.handle)
        if request.interaction.message is None or self.view.status is Status.LOBBY:
            # They may be looking for it. If it has been deleted, only an edit will tell.
            self.shown = None
            self.refresh()
        if self._seconds_left <= _LAST_FRAME_SECONDS or self.has_someone_to_call:
            self.refresh(urgent=True)

    def can_call(self, person: Person) -> bool:
        return super().can_call(person) and self.channels.spare(self.channel_id) is not None

    async def draw(self) -> None:
        before = self.message_id
        if self._seconds_left or self._buried:
            await super().draw()
        elif self.view.closed:
            await self.give_up(0)
        else:
            await self._mention()
        if self.message_id != before and not self.view.closed:
            self._moved()
        if self._timer:
            self._timer.cancel()
        if not self.view.closed and (wait := self._seconds_left - _LAST_FRAME_SECONDS) > 0:
            self._timer = self._background.later(wait + 1, self._look_again)

    async def _answered(self, handle: Handle) -> None:
        await self.channels.keep(handle)

    async def _look_again(self) -> None:
        self.refresh(urgent=True)

    @property
    def _seconds_left(self) -> float:
        handle = self.channels.handle_of(self.message_id)
        return handle.expires - self.monotonic() if handle else 0

    @property
    def _buried(self) -> bool:
        """Chat cannot be counted here, so it moves only for a newer token."""
        left, game = self._seconds_left, self.view.game
        if self.view.closed:
            return not left and self.channels.spare(self.channel_id) is not None
        between_rounds = bool(game.sheet) and game.turn is None
        due = left <= (_A_ROUND_SECONDS if between_rounds else _LAST_FRAME_SECONDS)
        return due and bool(self.channels.spare(self.channel_id, left + _WORTH_MOVING_SECONDS))

    def _screen(self, view: TableView) -> Screen:
        is_last = self.message_id and self._seconds_left <= _LAST_FRAME_SECONDS
        shown = super()._screen(view)
        if is_last and not (view.closed or self._buried):
            return asleep_screen(self.display, shown)
        return shown


async def show_ending(request: Request) -> bool:
    """If the tap is on a table that closed when no token could say so, it says so now."""
    table_id = _table_with_rules_button(request)
    if table_id is None or request.app.tables.view(table_id):
        return False
    view = await request.app.viewing.look(request.caller, table_id)
    await request.update(table_screen(request.server_display, view))
    return True


def _table_with_rules_button(request: Request) -> int | None:
    """Only a live table's public message has one that names a table."""
    message = request.interaction.message
    parts = message.components if message and not request.on_private_message else ()
    ids = (str(it.custom_id) for row in parts if isinstance(row, ActionRow) for it in row.children)
    numbers = (it.removeprefix("cb:rules:") for it in ids if it.startswith("cb:rules:"))
    return next((int(it) for it in numbers if it != "0"), None)
