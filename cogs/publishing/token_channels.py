"""Public messages where the bot is no member: a group DM, or a server that lacks it.

No request to the channel is allowed there. A message is posted as a follow-up to someone's recent
tap, and can be edited for as long as that tap's token lives, or that of a tap on the message.
"""

import logging
from collections.abc import Callable

import discord
from cachetools import TTLCache

from cogs.kit.faults import DEAD_TOKEN, NO_MORE_FOLLOW_UPS
from cogs.kit.tokens import TOKEN_SECONDS, Tokens
from cogs.publishing.channels import Channels
from cogs.publishing.pacer import Pacer
from cogs.screens.parts import Screen
from engine.app.messages import Messages
from engine.background import Background
from engine.tables.posts import Handle
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_REMEMBERED, _SPARES_A_CHANNEL = 50_000, 12


class NoToken(ConnectionError):
    """The token that was counted on has failed. Another may come with the next tap."""


class TokenChannels(Channels):
    def __init__(
        self,
        client: discord.Client,
        tokens: Tokens,
        messages: Messages,
        background: Background,
    ) -> None:
        # Tokens do not count towards the bot's rate limit.
        super().__init__(client, tokens.painter, Pacer(False, background.monotonic), messages)
        self._tokens = tokens
        self._store = messages.message_tokens
        self._background = background
        self._monotonic = timer = background.monotonic
        self._spares: TTLCache[int, list[Handle]] = TTLCache(_REMEMBERED, TOKEN_SECONDS, timer)
        self._handles: TTLCache[int, Handle] = TTLCache(_REMEMBERED, TOKEN_SECONDS, timer)

    async def restore(self) -> None:
        await self._drop_expired()
        for handle in await self._store.all():
            self._remember(self._tokens.from_store(handle))

    def lend(self, channel_id: int, handle: Handle) -> None:
        """The token of a request that has been answered, to post with."""
        others = (it for it in self._spares.get(channel_id, ()) if it.token != handle.token)
        spares = [handle, *others]
        spares.sort(key=lambda it: -it.expires)
        self._spares[channel_id] = spares[:_SPARES_A_CHANNEL]

    def spare(self, channel_id: int, lasting: float = 0) -> Handle | None:
        """The newest token that can post here, and will live for that many seconds."""
        return next(
            (
                handle
                for handle in self._spares.get(channel_id, ())
                if handle.expires > self._monotonic() + lasting and self._tokens.can_post(handle)
            ),
            None,
        )

    def has_tokens(self, channel_id: int) -> bool:
        return any(it.expires > self._monotonic() for it in self._spares.get(channel_id, ()))

    async def keep(self, handle: Handle) -> None:
        """A token that can edit its message."""
        self._remember(handle)
        try:
            await self._store.save(self._tokens.for_store(handle))
        except StoreError as error:
            log.warning("A message's token is not stored: %s", error)

    def handle_of(self, message_id: int | None) -> Handle | None:
        handle = self._handles.get(message_id or 0)
        return handle if handle and handle.expires > self._monotonic() else None

    async def post_if(
        self, wanted: Callable[[], bool], channel_id: int, shown: Screen
    ) -> int | None:
        while wanted() and (spare := self.spare(channel_id)):
            try:
                handle = await self._tokens.send(spare, shown, public=True)
            except discord.HTTPException as error:
                if error.code not in (*DEAD_TOKEN, NO_MORE_FOLLOW_UPS):
                    raise
                self._tokens.use_up(spare)
                continue
            if not self._tokens.is_kept_private(handle):
                await self.keep(handle)
                return handle.message_id
            await self._tokens.delete(handle)
        return None

    async def post(self, channel_id: int, shown: Screen) -> int:
        if message_id := await super().post(channel_id, shown):
            return message_id
        raise NoToken

    def can_look_back(self, channel_id: int) -> bool:
        return False

    async def edit(self, channel_id: int, message_id: int, shown: Screen) -> None:
        if (handle := self.handle_of(message_id)) is None:
            raise NoToken
        try:
            await self._tokens.edit(handle, shown)
        except discord.HTTPException as error:
            if error.code not in DEAD_TOKEN:
                raise
            if self._handles.get(message_id) is handle:
                del self._handles[message_id]
            self._tokens.use_up(handle)
            raise NoToken from None

    async def remove(self, channel_id: int, message_id: int | None) -> None:
        if handle := self.handle_of(message_id):
            del self._handles[message_id or 0]
            await self._tokens.delete(handle)

    def _remember(self, handle: Handle) -> None:
        self._handles[handle.message_id or 0] = handle
        self._background.later(handle.expires - self._monotonic() + 1, self._drop_expired)

    async def _drop_expired(self) -> None:
        try:
            await self._store.drop_expired(self._background.now())
        except StoreError as error:
            log.warning("Expired tokens will be removed later: %s", error)
