"""Requests to Discord's channels, each in its turn under the bot's rate limit."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord
from cachetools import LRUCache
from discord.http import handle_message_parameters

from cogs.kit.faults import DELETED, GONE, NETWORK, is_final, may_be_the_picture
from cogs.kit.paint import Painter
from cogs.kit.request import server_display
from cogs.publishing.pacer import Pacer
from cogs.screens.parts import Display, Screen
from engine.app.messages import Messages
from words.length import clip

_THREAD_NAME_LIMIT = 100
# Longer than a channel's rate limit holds a request, and far short of discord.py's five minutes.
_PATIENCE_SECONDS = 20
_NONCE_LENGTH = 25
_PAGE, _PAGES_LOOKED_THROUGH = 100, 10
_THREADS_REMEMBERED = 20_000


class Channels:
    def __init__(
        self, client: discord.Client, painter: Painter, pacer: Pacer, messages: Messages
    ) -> None:
        self._client = client
        self._painter = painter
        self.pacer = pacer
        self._messages = messages
        self._threads_in_use: LRUCache[int, bool] = LRUCache(_THREADS_REMEMBERED)

    async def display_in(self, guild_id: int | None) -> Display:
        guild = self._client.get_guild(guild_id or 0)
        settings = await self._messages.settings_of(guild_id)
        return server_display(settings, guild.preferred_locale if guild else None)

    async def post(self, channel_id: int, shown: Screen) -> int:
        return await self.post_if(lambda: True, channel_id, shown) or 0

    async def post_if(
        self, wanted: Callable[[], bool], channel_id: int, shown: Screen
    ) -> int | None:
        """`wanted` is asked at the last moment, after any wait for the rate limit."""
        # For a few minutes, Discord answers a second post that has the same nonce with the first.
        nonce = _nonce(channel_id, shown.key) if shown.key else None
        try:
            return await self._send(wanted, channel_id, shown, nonce)
        except discord.NotFound as error:
            # Or with this, if the first has been deleted.
            if not (nonce and error.code == DELETED):
                raise
        return await self._send(wanted, channel_id, shown, None)

    async def _send(
        self, wanted: Callable[[], bool], channel_id: int, shown: Screen, nonce: str | None
    ) -> int | None:
        parts = (await self._painter.paint(shown)).as_new
        parts["nonce"] = nonce
        async with self._paced():
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**parts)).id if wanted() else None

    async def post_in_any_form(self, channel_id: int, shown: Screen) -> int:
        """In words, if its picture is refused."""
        try:
            return await self.post(channel_id, shown)
        except discord.HTTPException as error:
            if not (shown.pictures and may_be_the_picture(error)):
                raise
        return await self.post(channel_id, shown.in_words())

    def can_look_back(self, channel_id: int) -> bool:
        """True until the cache says otherwise, as it is empty for a while after each login."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        return (
            not isinstance(channel, discord.abc.GuildChannel)
            or channel.permissions_for(channel.guild.me).read_message_history
        )

    async def look_back(self, channel_id: int, after: int | None = None) -> dict[int, int]:
        """The ids of our posts among the latest messages, by their `mark_of`."""
        posts: dict[int, int] = {}
        before, oldest = None, after or 0
        for _page in range(_PAGES_LOOKED_THROUGH if self.can_look_back(channel_id) else 0):
            try:
                async with self._paced():
                    page = await self._client.http.logs_from(channel_id, _PAGE, before)
            except discord.HTTPException as error:
                if error.code in GONE or not is_final(error):
                    raise
                break
            for message in page:
                before = int(message["id"])
                if before > oldest and self._is_us(int(message["author"]["id"])):
                    posts |= {it.get("id", 0): before for it in message.get("components", [])[:1]}
            if len(page) < _PAGE or (before or 0) <= oldest:
                break
        return posts

    def _is_us(self, user_id: int) -> bool:
        return self._client.user is not None and user_id == self._client.user.id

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
        """Or take up one that a crash left unused. None if the channel takes no threads."""
        channel, kinds = self._client.get_channel(channel_id), discord.ChannelType
        if channel is None:
            # The cache is empty for a while after each login.
            async with self._paced():
                channel = await self._client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or (private and channel.is_news()):
            return None
        public = kinds.news_thread if channel.is_news() else kinds.public_thread
        kind = kinds.private_thread if private else public
        name = clip(name, _THREAD_NAME_LIMIT)
        for thread in channel.threads:
            if (thread.name, thread.type) == (name, kind) and await self._claim(thread):
                return thread.id
        async with self._paced():
            thread = await channel.create_thread(name=name, type=kind, invitable=False)
        self._threads_in_use[thread.id] = True
        return thread.id

    async def _claim(self, thread: discord.Thread) -> bool:
        """If it is ours and we have never posted in it. Last week's has the same name."""
        if not self._is_us(thread.owner_id) or thread.archived or thread.id in self._threads_in_use:
            return False
        unused = thread.last_message_id is None or (
            self.can_look_back(thread.id) and not await self.look_back(thread.id)
        )
        # Asked again, because another table may have claimed it during that wait.
        is_free = unused and thread.id not in self._threads_in_use
        self._threads_in_use[thread.id] = True
        return is_free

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


def _nonce(channel_id: int, key: str) -> str:
    return hashlib.sha256(f"{channel_id} {key}".encode()).hexdigest()[:_NONCE_LENGTH]
