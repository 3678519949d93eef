"""A live ephemeral message. Only an interaction's token can edit it, so each tap renews that."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import discord

from cogs.kit.request import Request
from cogs.publishing.live import LiveMessage
from cogs.screens.parts import Display, Screen
from engine.background import Background

# A token lasts 15 minutes; the margin covers a slow request.
_TOKEN_SECONDS = 14.5 * 60


class _Handle(NamedTuple):
    request: Request
    message_id: int | None
    is_followup: bool
    expires: float


class PrivateMessage(LiveMessage):
    def __init__(
        self,
        background: Background,
        label: str,
        compose: Callable[[Display], Screen],
        gap: float = 0,
    ) -> None:
        super().__init__(background, label, gap)
        self._compose = compose
        self._handle: _Handle | None = None
        self._drawn_with: _Handle | None = None

    @property
    def request(self) -> Request | None:
        """The command or tap whose token can still edit this message."""
        handle = self._handle
        return handle.request if handle and self.now() <= handle.expires else None

    async def close(self) -> None:
        handle, self._handle = self._handle, None
        await self._delete(handle)

    async def open(self, request: Request) -> None:
        """Show it afresh at the bottom of the channel, and take the old one away."""
        is_followup = request.answered
        shown = self._compose(request.display)
        message_id = await request.send(shown)
        old = self._handle
        self._hold(request, message_id, is_followup)
        self.shown = shown
        self.refresh()
        await self._delete(old)

    @asynccontextmanager
    async def tapped(self, request: Request) -> AsyncIterator[None]:
        """Run a tap's effect, then answer it with the new screen."""
        if self.lock.locked():
            # An older edit is on its way and must land first, but the tap cannot wait for it.
            yield
            await request.acknowledge()
            self.shown = None
            self._hold_tapped(request)
            self.refresh()
            return
        async with self.lock:
            yield
            # This answer shows the tap's own change, so the refresh that it caused is not needed.
            shown, self._stale = self._compose(request.display), False
            try:
                await request.update(shown)
            except BaseException:
                # The move may have been made, so the last good token shows it if it can.
                self.refresh()
                raise
            self.shown = shown
            self._hold_tapped(request)

    async def draw(self) -> None:
        handle = self._handle
        if handle is None or self.now() > handle.expires:
            return
        shown = self._compose(handle.request.display)
        if shown == self.shown:
            return
        self._drawn_with = handle
        if handle.is_followup and handle.message_id:
            parts = (await handle.request.painter.paint(shown)).as_edit
            await handle.request.interaction.followup.edit_message(handle.message_id, **parts)
        else:
            await handle.request.update(shown)
        if handle is self._handle:
            self.shown = shown

    async def give_up(self, code: int) -> None:
        # The token is dead or the message dismissed; a newer tap may have brought another.
        if self._handle is self._drawn_with:
            self._handle = None
        self.refused = False

    def _hold(self, request: Request, message_id: int | None, is_followup: bool) -> None:
        # Only the token is needed from here on, and the parsed message is most of the memory.
        request.interaction.message = None
        self._handle = _Handle(request, message_id, is_followup, request.at + _TOKEN_SECONDS)

    def _hold_tapped(self, request: Request) -> None:
        message = request.interaction.message
        self._hold(request, message.id if message else None, is_followup=False)

    async def _delete(self, handle: _Handle | None) -> None:
        if handle is None or self.now() > handle.expires:
            return
        with suppress(discord.HTTPException):
            if handle.is_followup and handle.message_id:
                await handle.request.interaction.followup.delete_message(handle.message_id)
            else:
                await handle.request.interaction.delete_original_response()
