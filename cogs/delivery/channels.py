"""Requests to Discord's channels, each in its turn under the bot's rate limit."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import discord
from cachetools import LRUCache, TTLCache

from cogs.delivery import discord_insides
from cogs.delivery.components import mark_in, parts_of
from cogs.delivery.discord_insides import Attachment
from cogs.delivery.faults import DELETED, GONE, NETWORK, is_final
from cogs.delivery.frames import Frame
from cogs.delivery.pacer import Pacer
from cogs.delivery.pictures import Pictures, or_in_words
from cogs.delivery.token_requests import pictures_in
from cogs.screens.parts import Screen
from words.length import clip

_THREAD_NAME_LIMIT = 100
# Longer than a channel's rate limit holds a request, and far short of discord.py's five minutes.
_PATIENCE_SECONDS = 20
_NONCE_LENGTH = 25
_PAGE, _PAGES_LOOKED_THROUGH = 100, 10
_THREADS_REMEMBERED = 20_000


# The limit on making threads has waits of minutes, which discord.py would sit out.
_THREAD_PATIENCE_SECONDS, _NO_THREADS_SECONDS = 5, 60


class ThreadsLimited(Exception):
    """Discord allows no new thread here for now."""


class Channels:
    def __init__(
        self,
        *,
        client: discord.Client,
        pictures: Pictures,
        pacer: Pacer,
        monotonic: Callable[[], float],
        unhurried: bool = False,
    ) -> None:
        """`unhurried` requests take only what the live tables leave of the limit."""
        self._client = client
        self.pictures = pictures
        self.pacer = pacer
        self._unhurried = unhurried
        self._threads_in_use: LRUCache[int, bool] = LRUCache(_THREADS_REMEMBERED)
        self._limited: TTLCache[int, bool] = TTLCache(
            _THREADS_REMEMBERED, _NO_THREADS_SECONDS, monotonic
        )

    async def post(
        self, channel_id: int, screen: Screen, wanted: Callable[[], bool] = lambda: True
    ) -> int | None:
        """For a message that is never edited. `wanted` is asked after any wait for the limit."""
        send = partial(self.send, channel_id, wanted=wanted)
        message = await or_in_words(send, self.pictures.frame_of(screen))
        return message.id if message else None

    async def send(
        self, channel_id: int, frame: Frame, wanted: Callable[[], bool] = lambda: True
    ) -> discord.Message | None:
        async def attempt(nonce: str | None) -> discord.Message | None:
            parts = (await parts_of(frame, self.pictures)).as_new
            parts["nonce"] = nonce
            async with self._paced():
                channel = self._client.get_partial_messageable(channel_id)
                return await channel.send(**parts) if wanted() else None

        # For a few minutes, Discord answers a second post that has the same nonce with the first.
        key = frame.screen.key
        try:
            return await attempt(_nonce(channel_id, key) if key else None)
        except discord.NotFound as error:
            # Or with this, if the first has been deleted.
            if not (key and error.code == DELETED):
                raise
        return await attempt(None)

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
                    page = await discord_insides.history(self._client, channel_id, _PAGE, before)
            except discord.HTTPException as error:
                if error.code in GONE or not is_final(error):
                    raise
                break
            for message in page:
                before = int(message["id"])
                if before > oldest and self._is_us(int(message["author"]["id"])):
                    posts[mark_in(message)] = before
            if len(page) < _PAGE or (before or 0) <= oldest:
                break
        return posts

    def _is_us(self, user_id: int) -> bool:
        return self._client.user is not None and user_id == self._client.user.id

    async def edit(self, channel_id: int, message_id: int, frame: Frame) -> tuple[Attachment, ...]:
        parts, edit = await parts_of(frame, self.pictures), discord_insides.edit_in_channel
        async with self._paced():
            return pictures_in(
                await edit(self._client, channel_id, message_id, parts.edit, parts.uploads)
            )

    async def redraw(self, channel_id: int, message_id: int, screen: Screen) -> None:
        """For a message that is not kept live."""
        await or_in_words(
            partial(self.edit, channel_id, message_id), self.pictures.frame_of(screen)
        )

    async def remove(self, channel_id: int, message_id: int | None) -> bool:
        """False if it may still be there."""
        try:
            if message_id:
                async with self._paced():
                    await self._message(channel_id, message_id).delete()
        except (discord.HTTPException, *NETWORK) as error:
            return isinstance(error, discord.NotFound)
        return True

    async def start_thread(
        self, channel_id: int, name: str, *, private: bool = False
    ) -> int | None:
        """Or take up one that a crash left unused. None if the channel takes no threads.

        Raises ThreadsLimited.
        """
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
        try:
            async with self._paced(_THREAD_PATIENCE_SECONDS):
                if channel_id in self._limited:
                    raise ThreadsLimited
                thread = await channel.create_thread(name=name, type=kind, invitable=False)
        except TimeoutError:
            self._limited[channel_id] = True
            raise ThreadsLimited from None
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

    async def open_dm(self, user_id: int) -> int:
        """Whether they take messages is known only by sending one."""
        async with self._paced():
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def let_in(self, thread_id: int, user_id: int) -> bool:
        try:
            async with self._paced():
                await discord_insides.add_to_thread(self._client, thread_id, user_id)
        except (discord.HTTPException, *NETWORK):
            return False
        return True

    async def set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        async with self._paced():
            await discord_insides.set_role(self._client, guild_id, role_id, user_id, held)

    @asynccontextmanager
    async def _paced(self, patience: float = _PATIENCE_SECONDS) -> AsyncIterator[None]:
        async with self.pacer.permit(unhurried=self._unhurried), asyncio.timeout(patience):
            yield

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def _nonce(channel_id: int, key: str) -> str:
    return hashlib.sha256(f"{channel_id} {key}".encode()).hexdigest()[:_NONCE_LENGTH]
