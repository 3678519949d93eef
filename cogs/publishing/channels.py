"""Requests to Discord's channels, each in its turn under the bot's rate limit."""

from contextlib import suppress

import discord

from cogs.kit.paint import Painter
from cogs.kit.request import server_display
from cogs.publishing.pacer import Pacer
from cogs.screens.parts import Display, Screen
from engine.app.bookkeeping import Bookkeeping
from words.length import clip

_THREAD_NAME_LIMIT = 100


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
        parts = (await self._painter.paint(shown)).as_new
        await self.pacer.permit()
        return (await self._client.get_partial_messageable(channel_id).send(**parts)).id

    async def edit(self, channel_id: int, message_id: int, shown: Screen) -> None:
        parts = (await self._painter.paint(shown)).as_edit
        await self.pacer.permit()
        await self._message(channel_id, message_id).edit(**parts)

    async def remove(self, channel_id: int, message_id: int | None) -> None:
        if message_id:
            await self.pacer.permit()
            with suppress(discord.HTTPException):
                await self._message(channel_id, message_id).delete()

    async def start_thread(self, channel_id: int, name: str, private: bool) -> int | None:
        """None if the channel takes no threads."""
        channel, kinds = self._client.get_channel(channel_id), discord.ChannelType
        if not isinstance(channel, discord.TextChannel):
            return None
        await self.pacer.permit()
        thread = await channel.create_thread(
            name=clip(name, _THREAD_NAME_LIMIT),
            type=kinds.private_thread if private else kinds.public_thread,
            invitable=False,
        )
        return thread.id

    async def let_in(self, thread_id: int, user_id: int) -> None:
        await self.pacer.permit()
        with suppress(discord.HTTPException):
            await self._client.http.add_user_to_thread(thread_id, user_id)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
