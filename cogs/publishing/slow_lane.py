"""Requests that nobody is waiting for. They take only what the live tables leave of the limit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from cogs.kit.paint import Painter
from cogs.publishing.channels import Channels
from cogs.publishing.pacer import Pacer
from engine.app.messages import Messages

# Of the Pacer's 44, frames take up to 30. This leaves 6 for mentions and results.
REQUESTS_A_SECOND = 8


class SlowLane(Channels):
    def __init__(
        self,
        client: discord.Client,
        painter: Painter,
        pacer: Pacer,
        messages: Messages,
        paced: bool,
        monotonic: Callable[[], float],
    ) -> None:
        super().__init__(client, painter, pacer, messages)
        self.settings_of = messages.settings_of
        self._monotonic = monotonic
        self._gap = paced / REQUESTS_A_SECOND
        self._next = 0.0

    async def set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        change = self._client.http.add_role if held else self._client.http.remove_role
        async with self._paced():
            await change(guild_id, user_id, role_id, reason="Call Break")

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[None]:
        at = max(self._next, self._monotonic())
        self._next = at + self._gap
        if self._gap:
            await asyncio.sleep(at - self._monotonic())
        async with super()._paced():
            yield
