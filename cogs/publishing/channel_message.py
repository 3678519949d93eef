"""A live message in a channel: posted again when it is deleted, too old to edit, or buried."""

import asyncio
import logging
import math

import discord

from cogs.kit.faults import DELETED, NOT_ALLOWED, POST_AGAIN, may_be_the_picture
from cogs.kit.paint import mark_of
from cogs.publishing.channels import Channels
from cogs.publishing.live import LiveMessage
from cogs.screens.parts import Screen
from engine.background import Background

log = logging.getLogger(__name__)

# In computers' pauses: Discord allows a channel about one edit a second.
EDIT_GAP = 1.2
_IN_WORDS_SECONDS = 120
# Once is a slip. After that, something is clearing the channel, and each post waits longer.
_REPOST_WAITS, _FORGIVEN_SECONDS = (0, 15, 60, 240, 900), 600


class ChannelMessage(LiveMessage):
    editable_seconds: float = 55 * 60

    def __init__(
        self,
        background: Background,
        channels: Channels,
        label: str,
        made_at: float,
        channel_id: int,
        message_id: int | None,
        gap: float,
    ) -> None:
        super().__init__(background, label, gap)
        self.channels = channels
        self.channel_id = channel_id
        # With its time, because a new database counts from 1 again.
        self.name = f"{label} {made_at}"
        self.in_doubt = False
        """Whether it may have been posted anew, by an earlier run or a request that failed."""
        self._key: str | None = None
        self._message_id = self._last_id = message_id
        posted = discord.utils.snowflake_time(message_id or 0).timestamp()
        self._posted_at = min(background.moment_at(posted), self.monotonic())
        self._in_words_until = self._no_post_until = 0.0
        self._losses = 0
        self._repost: asyncio.Handle | None = None

    @property
    def message_id(self) -> int | None:
        return self._message_id

    @message_id.setter
    def message_id(self, posted: int | None) -> None:
        # Not by its id, as the host's clock may be far from Discord's.
        self._message_id, self._posted_at = posted, self.monotonic()
        self._last_id = posted or self._last_id

    @property
    def age(self) -> float:
        return self.monotonic() - self._posted_at if self.message_id else math.inf

    def lose(self) -> None:
        """Someone has deleted it."""
        if self.message_id:
            self._losses = 0 if self.age > _FORGIVEN_SECONDS else self._losses
            wait = _REPOST_WAITS[min(self._losses, len(_REPOST_WAITS) - 1)]
            self.message_id, self._no_post_until = None, self.monotonic() + wait
            self._losses += 1
            if wait:
                log.warning("%s: its message keeps being deleted; next in %d s", self.label, wait)

    def frame_time(self) -> float:
        return self.channels.pacer.book_frame(self.channel_id, EDIT_GAP) if self.message_id else 0

    async def show(self, shown: Screen, *, at_bottom: bool = False) -> None:
        """In words for a while, if its picture is refused or cannot be got through."""
        if shown.pictures and self.monotonic() >= self._in_words_until:
            try:
                return await self._show(shown, at_bottom)
            except (discord.HTTPException, TimeoutError) as error:
                if not (isinstance(error, TimeoutError) or may_be_the_picture(error)):
                    raise
        await self._show(shown.in_words(), at_bottom)
        if shown.pictures and self.monotonic() >= self._in_words_until:
            self._in_words_until = self.monotonic() + _IN_WORDS_SECONDS
        return None

    async def _show(self, shown: Screen, at_bottom: bool) -> None:
        if shown == self.shown and self.message_id and not at_bottom:
            return
        old, wait = self.message_id, self._no_post_until - self.monotonic()
        moves = wait <= 0 and (at_bottom or self.age > self.editable_seconds)
        if moves or old is None or not await self._edit(shown):
            if (wait := self._no_post_until - self.monotonic()) > 0:
                self._repost = self._repost or self._background.later(wait, self._post_again)
                return
            await self._post(shown, old, can_stay=moves and old is not None)

    async def _post(self, shown: Screen, old: int | None, can_stay: bool) -> None:
        try:
            await self.post_once(shown)
        except discord.HTTPException as error:
            # A bot that may no longer post can still edit.
            if not (can_stay and error.code == NOT_ALLOWED and await self._edit(shown)):
                raise
            self._no_post_until = self.monotonic() + _FORGIVEN_SECONDS
        else:
            await self.channels.remove(self.channel_id, old)

    def as_next_post(self, shown: Screen) -> Screen:
        """Each post is named after the one before it, which is all that a restart knows."""
        self._key = f"{self.name} after {self._last_id}"
        return shown._replace(key=self._key)

    async def post_once(self, shown: Screen) -> None:
        post, doubted, self.in_doubt = self.as_next_post(shown), self.in_doubt, True
        posts = await self.channels.look_back(self.channel_id, self._last_id) if doubted else {}
        found = posts.get(mark_of(post.key or ""))
        self.message_id = found or await self.channels.post(self.channel_id, post)
        self.shown, self.in_doubt = shown, False
        if doubted:
            # The first try may show an older state.
            self.shown = None
            self.refresh()

    async def _post_again(self) -> None:
        self._repost = None
        self.refresh()

    async def _edit(self, shown: Screen) -> bool:
        try:
            await self.channels.edit(
                self.channel_id, self.message_id or 0, shown._replace(key=self._key)
            )
        except discord.HTTPException as error:
            if error.code not in POST_AGAIN:
                raise
            if error.code == DELETED:
                self.lose()
            return False
        self.shown, self.in_doubt = shown, False
        return True
