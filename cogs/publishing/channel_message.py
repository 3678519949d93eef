"""A live message in a channel: posted again when it is deleted, too old to edit, or buried."""

import discord

from cogs.kit.faults import POST_AGAIN, may_be_the_picture
from cogs.publishing.channels import Channels
from cogs.publishing.live import LiveMessage
from cogs.screens.parts import Screen
from engine.background import Background

# In computers' pauses: Discord allows a channel about one edit a second.
EDIT_GAP = 1.2
_IN_WORDS_SECONDS = 120


class ChannelMessage(LiveMessage):
    editable_seconds: float = 55 * 60

    def __init__(
        self,
        background: Background,
        channels: Channels,
        label: str,
        channel_id: int,
        message_id: int | None,
        gap: float,
    ) -> None:
        super().__init__(background, label, gap)
        self.channels = channels
        self.channel_id = channel_id
        self.message_id = message_id
        self._in_words_until = 0.0

    @property
    def age(self) -> float:
        return self.now() - discord.utils.snowflake_time(self.message_id or 0).timestamp()

    def frame_time(self) -> float:
        return self.channels.pacer.book_frame(self.channel_id, EDIT_GAP) if self.message_id else 0

    async def show(self, shown: Screen, *, at_bottom: bool = False) -> None:
        """In words for a while, if its picture is refused or cannot be got through."""
        if shown.pictures and self.now() >= self._in_words_until:
            try:
                return await self._show(shown, at_bottom)
            except (discord.HTTPException, TimeoutError) as error:
                if not (isinstance(error, TimeoutError) or may_be_the_picture(error)):
                    raise
        await self._show(shown.in_words(), at_bottom)
        if shown.pictures and self.now() >= self._in_words_until:
            self._in_words_until = self.now() + _IN_WORDS_SECONDS
        return None

    async def _show(self, shown: Screen, at_bottom: bool) -> None:
        if shown == self.shown and self.message_id and not at_bottom:
            return
        if at_bottom or self.age > self.editable_seconds or not await self._edit(shown):
            old, self.message_id = self.message_id, await self.channels.post(self.channel_id, shown)
            await self.channels.remove(self.channel_id, old)
        self.shown = shown

    async def _edit(self, shown: Screen) -> bool:
        try:
            await self.channels.edit(self.channel_id, self.message_id or 0, shown)
        except discord.HTTPException as error:
            if error.code not in POST_AGAIN:
                raise
            return False
        return True
