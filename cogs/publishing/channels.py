"""Requests to Discord's channels, each in its turn under the bot's rate limit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord
from discord.http import handle_message_parameters

from cogs.kit.faults import NETWORK
from cogs.kit.paint import Painter
from cogs.kit.request import server_display
from cogs.publishing.pacer import Pacer
from cogs.screens.parts import Display, Screen
from engine.app.bookkeeping import Bookkeeping
from words.length import clip

_THREAD_NAME_LIMIT = 100
# Longer than a channel's rate limit holds a request, and far short of discord.py's five minutes.
_PATIENCE_SECONDS = 20


class Channels:
    def __init__(
        self, client: discord.Client, painter: Painter, pacer: Pacer, bookkeeping: Bookkeeping
    ) -> None:
        self._client = client
        self._painter = painter
        self.pacer = pacer
        self._bookkeeping = bookkeeping

    async def display_in(self, guild_id: int | None) -> Display:
        guild = self._client.get_guild(guild_id or 0)
        settings = await self._bookkeeping.settings_of(guild_id)
        return server_display(settings, guild.preferred_locale if guild else None)

    async def post(self, channel_id: int, shown: Screen) -> int:
        return await self.post_if(lambda: True, channel_id, shown) or 0

    async def post_if(
        self, wanted: Callable[[], bool], channel_id: int, shown: Screen
    ) -> int | None:
        """`wanted` is asked at the last moment, after any wait for the rate limit."""
        parts = (await self._painter.paint(shown)).as_new
        async with self._paced():
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**parts)).id if wanted() else None

    async def edit(self, channel_id: int, message_id: int, shown: Screen) -> None:
        parts = (await self._painter.paint(shown)).as_edit
        async with self._paced():
            # discord.py's own edit would build a whole message from the reply.
            with handle_message_parameters(**parts) as params:
                await self._client.http.edit_message(channel_id, message_id, params=params)

    async def remove(self, channel_id: int, message_id: int | None) -> None:
        if message_id:
            with suppress(discord.HTTPException, *NETWORK):
                async with self._paced():
                    await self._message(channel_id, message_id).delete()

    async def start_thread(self, channel_id: int, name: str, private: bool) -> int | None:
        """None if the channel takes no threads."""
        channel, kinds = self._client.get_channel(channel_id), discord.ChannelType
        if channel is None:
            # The cache is empty for a while after each login.
            async with self._paced():
                channel = await self._client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or (private and channel.is_news()):
            return None
        public = kinds.news_thread if channel.is_news() else kinds.public_thread
        kind = kinds.private_thread if private else public
        async with self._paced():
            thread = await channel.create_thread(
                name=clip(name, _THREAD_NAME_LIMIT), type=kind, invitable=False
            )
        return thread.id

    async def let_in(self, thread_id: int, user_id: int) -> bool:
        try:
            async with self._paced():
                await self._client.http.add_user_to_thread(thread_id, user_id)
        except (discord.HTTPException, *NETWORK):
            return False
        return True

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[None]:
        async with self.pacer.permit(), asyncio.timeout(_PATIENCE_SECONDS):
            yield

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
