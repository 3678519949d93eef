"""Public messages where the bot is no member: a group DM, or a server that lacks it.

No request to the channel is allowed there. A message is posted as a follow-up to someone's recent
tap, and can be edited for as long as that tap's token lives, or that of a tap on the message.
"""

import logging
from collections.abc import Callable

import discord
from cachetools import TTLCache

from cogs.delivery.discord_insides import Attachment
from cogs.delivery.faults import DEAD_TOKEN, NO_MORE_FOLLOW_UPS
from cogs.delivery.frames import Frame
from cogs.delivery.tokens import TOKEN_SECONDS, Handle, Tokens
from cogs.screens.parts import Screen
from engine.app.messages import Messages
from engine.background import Background
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_REMEMBERED, _SPARES_A_CHANNEL = 50_000, 12


class LentTokens:
    def __init__(self, *, tokens: Tokens, messages: Messages, background: Background) -> None:
        self._tokens = tokens
        self._store = messages.tokens
        self._background = background
        self._monotonic = timer = background.monotonic
        self._spares: TTLCache[int, list[Handle]] = TTLCache(_REMEMBERED, TOKEN_SECONDS, timer)
        self._handles: TTLCache[int, Handle] = TTLCache(_REMEMBERED, TOKEN_SECONDS, timer)

    async def restore(self) -> None:
        await self._drop_expired()
        for saved in await self._store.all():
            self._remember(self._tokens.restored(saved))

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

    def last_until(self, channel_id: int) -> float:
        """When the newest token that was lent here expires."""
        return max((handle.expires for handle in self._spares.get(channel_id, ())), default=0)

    async def keep(self, handle: Handle) -> None:
        """A token that can edit its message."""
        self._remember(handle)
        try:
            await self._store.save(self._tokens.to_save(handle))
        except StoreError as error:
            log.warning("A message's token is not stored: %s", error)

    def handle_of(self, message_id: int | None) -> Handle | None:
        handle = self._handles.get(message_id or 0)
        return handle if handle and handle.expires > self._monotonic() else None

    def seconds_left(self, message_id: int | None) -> float:
        handle = self.handle_of(message_id)
        return handle.expires - self._monotonic() if handle else 0

    async def post(
        self, channel_id: int, screen: Screen, wanted: Callable[[], bool] = lambda: True
    ) -> int | None:
        sent = await self.send(channel_id, Frame(screen)) if wanted() else None
        return sent[0].message_id if sent else None

    async def send(
        self, channel_id: int, frame: Frame
    ) -> tuple[Handle, tuple[Attachment, ...]] | None:
        """None if no token that was lent here can post."""
        while spare := self.spare(channel_id):
            try:
                handle, pictures = await self._tokens.send(spare, frame, public=True)
            except discord.HTTPException as error:
                if error.code not in (*DEAD_TOKEN, NO_MORE_FOLLOW_UPS):
                    raise
                self._tokens.use_up(spare)
                continue
            if not self._tokens.is_kept_private(handle):
                await self.keep(handle)
                return handle, pictures
            await self._tokens.delete(handle)
        return None

    async def edit(self, handle: Handle, frame: Frame) -> tuple[Attachment, ...] | None:
        """None if the token has died."""
        try:
            return (await self._tokens.edit(handle, frame))[1]
        except discord.HTTPException as error:
            if error.code not in DEAD_TOKEN:
                raise
        if self._handles.get(handle.message_id or 0) is handle:
            del self._handles[handle.message_id or 0]
        self._tokens.use_up(handle)
        return None

    async def remove(self, channel_id: int, message_id: int | None) -> bool:
        """False if no token can reach it."""
        if handle := self.handle_of(message_id):
            del self._handles[message_id or 0]
            await self._tokens.delete(handle)
        return handle is not None

    def _remember(self, handle: Handle) -> None:
        self._handles[handle.message_id or 0] = handle
        self._background.later(handle.expires - self._monotonic() + 1, self._drop_expired)

    async def _drop_expired(self) -> None:
        try:
            await self._store.drop_expired(self._background.now())
        except StoreError as error:
            log.warning("Expired tokens will be removed later: %s", error)
