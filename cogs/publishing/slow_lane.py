"""Requests that nobody is waiting for. They take only what the live tables leave of the limit."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import discord

from cogs.kit.faults import is_final, may_be_the_picture
from cogs.kit.paint import Painter
from cogs.publishing.channels import Channels
from cogs.publishing.pacer import Pacer
from cogs.screens.parts import Screen
from engine.app.bookkeeping import Bookkeeping

# Of the Pacer's 44, frames take up to 30. This leaves 6 for mentions and results.
REQUESTS_A_SECOND = 8
_NONCE_LENGTH = 25
_LOOKED_THROUGH = 100
# The host's clock and Discord's may differ.
_CLOCK_MARGIN_SECONDS = 30


class SlowLane(Channels):
    def __init__(
        self,
        client: discord.Client,
        painter: Painter,
        pacer: Pacer,
        bookkeeping: Bookkeeping,
        paced: bool,
        monotonic: Callable[[], float],
    ) -> None:
        super().__init__(client, painter, pacer, bookkeeping)
        self.settings_of = bookkeeping.settings_of
        self._monotonic = monotonic
        self._gap = paced / REQUESTS_A_SECOND
        self._next = 0.0

    async def post_once(self, channel_id: int, shown: Screen, key: str) -> int:
        """For a few minutes, Discord answers a second try under one `key` with the first."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:_NONCE_LENGTH]
        channel = self._client.get_partial_messageable(channel_id)
        try:
            parts = (await self._painter.paint(shown)).as_new
            async with self._paced():
                return (await channel.send(**parts, nonce=nonce)).id
        except discord.HTTPException as error:
            if not (shown.pictures and may_be_the_picture(error)):
                raise
        return await self.post_once(channel_id, shown.in_words(), key)

    def can_look_back(self, channel_id: int) -> bool:
        channel = self._client.get_channel(channel_id)
        return (
            isinstance(channel, discord.abc.GuildChannel)
            and channel.permissions_for(channel.guild.me).read_message_history
        )

    async def find(self, channel_id: int, shown: Screen, since: float) -> int | None:
        """A message of ours, posted since then, that begins as this one does."""
        if not self.can_look_back(channel_id):
            return None
        opening = _bare(shown.blocks[0])
        after = datetime.fromtimestamp(since - _CLOCK_MARGIN_SECONDS, UTC)
        history = self._client.get_partial_messageable(channel_id).history
        try:
            async with self._paced():
                messages = [it async for it in history(limit=_LOOKED_THROUGH, after=after)]
        except discord.HTTPException as error:
            if is_final(error):
                return None
            raise
        for message in messages:
            text = getattr(next(iter(message.components), None), "content", None)
            if message.author == self._client.user and _bare(text) == opening:
                return message.id
        return None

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


def _bare(text: object) -> str:
    """Without the marks that the painter adds to suits."""
    return str(text).replace("\ufe0e", "")
