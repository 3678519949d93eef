"""Sending, editing and deleting messages with an interaction's token, from any process."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace

import discord
from cachetools import LRUCache

from cogs.delivery.components import parts_of
from cogs.delivery.courier import Courier
from cogs.delivery.discord_insides import Attachment, webhook_of
from cogs.delivery.faults import NETWORK
from cogs.delivery.frames import Frame
from cogs.delivery.pictures import Pictures
from cogs.delivery.token_requests import TokenRequest, message_path, pictures_in
from engine.app.messages import SavedToken
from engine.background import Background

# A token lasts 15 minutes; the margin covers a slow request.
TOKEN_SECONDS = 14.5 * 60
# discord.py would wait five minutes for a request that has stalled.
_PATIENCE_SECONDS, _UPLOAD_PATIENCE_SECONDS = 5, 10
_SLOW_UPLOAD_SECONDS = 1.5
# Where the bot is no member, Discord allows each token five follow-ups.
_FOLLOW_UPS, _TOKENS_REMEMBERED = 5, 4096


@dataclass(frozen=True, slots=True)
class Handle:
    """What it takes to edit a message, or with no message yet, to send one."""

    token: str = field(repr=False)
    expires: float
    """By the monotonic clock."""
    message_id: int | None = None
    is_original: bool = False
    """The message is the token's first answer, or the one that was tapped."""

    @property
    def target(self) -> int | str:
        return "@original" if self.is_original else self.message_id or 0


class Tokens:
    def __init__(
        self,
        *,
        client: discord.Client,
        pictures: Pictures,
        courier: Courier,
        background: Background,
    ) -> None:
        self._client = client
        self.pictures = pictures
        self.courier = courier
        self._background = background
        self.uploads_are_slow = False
        """Going by the last one."""
        self._last_edit_seconds = 0.0
        self._follow_ups: LRUCache[str, int] = LRUCache(_TOKENS_REMEMBERED)
        self._kept_private: LRUCache[str, bool] = LRUCache(_TOKENS_REMEMBERED)

    def to_save(self, handle: Handle) -> SavedToken:
        expires = self._background.wall_time(handle.expires)
        return SavedToken(handle.token, expires, handle.message_id, handle.is_original)

    def restored(self, saved: SavedToken) -> Handle:
        """The host's clock may have been ahead when it was saved."""
        left = min(saved.expires - self._background.now(), TOKEN_SECONDS)
        expires = self._background.monotonic() + left
        return Handle(saved.token, expires, saved.message_id, bool(saved.is_original))

    def age_of(self, handle: Handle) -> float:
        return self._background.monotonic() + TOKEN_SECONDS - handle.expires

    def is_live(self, handle: Handle | None) -> bool:
        return handle is not None and self._background.monotonic() < handle.expires

    def can_post(self, handle: Handle) -> bool:
        """For all to see, with a follow-up left over for its owner's hand."""
        used = self._follow_ups.get(handle.token, 0)
        return used < _FOLLOW_UPS - 1 and not self.is_kept_private(handle)

    def use_up(self, handle: Handle) -> None:
        self._follow_ups[handle.token] = _FOLLOW_UPS

    def note_kept_private(self, handle: Handle) -> None:
        self._kept_private[handle.token] = True

    def is_kept_private(self, handle: Handle) -> bool:
        """Discord has hidden a public answer, as its asker may not use external apps."""
        return handle.token in self._kept_private

    async def send(
        self, handle: Handle, frame: Frame, *, public: bool = False
    ) -> tuple[Handle, tuple[Attachment, ...]]:
        self._follow_ups[handle.token] = self._follow_ups.get(handle.token, 0) + 1
        parts = await parts_of(frame, self.pictures)
        async with asyncio.timeout(_UPLOAD_PATIENCE_SECONDS):
            webhook = webhook_of(self._client, handle.token)
            message = await webhook.send(**parts.as_new, ephemeral=not public, wait=True)
        if public and message.flags.ephemeral:
            self.note_kept_private(handle)
        return Handle(handle.token, handle.expires, message.id), pictures_in(message)

    async def edit(
        self, handle: Handle, frame: Frame, failures: int = 0
    ) -> tuple[Handle, tuple[Attachment, ...]]:
        """It waits longer after `failures` or a slow edit, as Discord may be slow, not stuck."""
        parts = await parts_of(frame, self.pictures, draws_later=self.courier.draws)
        request = self._request("PATCH", handle)._replace(body=parts.edit, files=parts.files)
        usual = _UPLOAD_PATIENCE_SECONDS if parts.files else _PATIENCE_SECONDS
        patience = max(usual * 2 ** min(failures, 2), 2 * self._last_edit_seconds)
        began, done = self._background.monotonic(), False
        try:
            async with asyncio.timeout(patience):
                sent = await self.courier.send(request)
            done, self._last_edit_seconds = True, self._background.monotonic() - began
        finally:
            slow = self._background.monotonic() - began > _SLOW_UPLOAD_SECONDS
            if parts.files and (done or slow):
                self.uploads_are_slow = slow
        return replace(handle, message_id=sent.message_id), sent.pictures

    async def delete(self, handle: Handle) -> None:
        with suppress(discord.HTTPException, *NETWORK):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self.courier.send(self._request("DELETE", handle))

    def _request(self, method: str, handle: Handle) -> TokenRequest:
        application_id = self._client.application_id or 0
        return TokenRequest(method, message_path(handle.target), application_id, handle.token)
