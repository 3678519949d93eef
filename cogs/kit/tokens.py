"""Sending, editing and deleting messages with an interaction's token, from any process."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from cogs.kit.faults import NETWORK
from cogs.kit.paint import Painter
from cogs.screens.parts import Screen
from engine.app.load import Load
from engine.background import Background
from engine.tables.posts import Handle

# A token lasts 15 minutes; the margin covers a slow request.
TOKEN_SECONDS = 14.5 * 60
# discord.py would wait five minutes for a request that has stalled.
_PATIENCE_SECONDS, _UPLOAD_PATIENCE_SECONDS = 5, 10
_SLOW_UPLOAD_SECONDS = 1.5
# Where the bot is no member, Discord allows each token five follow-ups.
_FOLLOW_UPS, _TOKENS_REMEMBERED = 5, 4096


class Edited(NamedTuple):
    message_id: int
    picture_urls: tuple[str, ...]


class Tokens:
    def __init__(
        self, client: discord.Client, painter: Painter, load: Load, background: Background
    ) -> None:
        self._client = client
        self.painter = painter
        self.load = load
        self._background = background
        self.uploads_are_slow = False
        """Going by the last one."""
        self._follow_ups: LRUCache[str, int] = LRUCache(_TOKENS_REMEMBERED)
        self._kept_private: LRUCache[str, bool] = LRUCache(_TOKENS_REMEMBERED)

    def for_store(self, handle: Handle) -> Handle:
        return replace(handle, expires=self._background.wall_time(handle.expires))

    def from_store(self, handle: Handle) -> Handle:
        """The host's clock may have been ahead when it was stored."""
        left = min(handle.expires - self._background.now(), TOKEN_SECONDS)
        return replace(handle, expires=self._background.monotonic() + left)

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

    async def send(self, handle: Handle, shown: Screen, *, public: bool = False) -> Handle:
        self._follow_ups[handle.token] = self._follow_ups.get(handle.token, 0) + 1
        parts = (await self.painter.paint(shown)).as_new
        async with asyncio.timeout(_UPLOAD_PATIENCE_SECONDS):
            message = await self._webhook(handle).send(**parts, ephemeral=not public, wait=True)
        if public and message.flags.ephemeral:
            self.note_kept_private(handle)
        return Handle(handle.token, handle.expires, message.id)

    async def edit(
        self, handle: Handle, shown: Screen, kept: Sequence[str] = (), failures: int = 0
    ) -> Edited:
        """`kept` has the addresses of pictures that the message has, to show in place of new ones.

        After `failures`, it waits longer, in case Discord is slow and not stuck.
        """
        painted = await self.painter.paint(shown, kept)
        patience = _UPLOAD_PATIENCE_SECONDS if painted.files else _PATIENCE_SECONDS
        began, done = self._background.monotonic(), False
        try:
            async with asyncio.timeout(patience * 2 ** min(failures, 2)):
                with handle_message_parameters(**painted.as_edit) as parts:
                    body = {
                        "payload": parts.payload,
                        "multipart": parts.multipart,
                        "files": parts.files,
                    }
                    message = await self._request("PATCH", handle, **body)
            done = True
        finally:
            slow = self._background.monotonic() - began > _SLOW_UPLOAD_SECONDS
            if painted.files and (done or slow):
                self.uploads_are_slow = slow
        galleries = (part["items"] for part in message["components"] if "items" in part)
        return Edited(int(message["id"]), tuple(items[0]["media"]["url"] for items in galleries))

    async def delete(self, handle: Handle) -> None:
        with suppress(discord.HTTPException, *NETWORK):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._request("DELETE", handle)

    async def _request(self, method: str, handle: Handle, **body: Any) -> Any:
        """discord.py reaches a first answer only through its interaction, which a restart loses."""
        webhook = self._webhook(handle)
        target = "@original" if handle.is_original else handle.message_id
        path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{target}"
        route = Route(method, path, webhook_id=webhook.id, webhook_token=handle.token)
        return await async_context.get().request(route, webhook.session, **body)

    def _webhook(self, handle: Handle) -> discord.Webhook:
        client = self._client
        webhook = discord.Webhook.partial(client.application_id or 0, handle.token, client=client)
        webhook.type = discord.WebhookType.application
        return webhook
