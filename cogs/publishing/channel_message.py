"""A live message in a channel: posted again when it is deleted, too old to edit, or buried."""

import discord

from cogs.publishing.channels import Channels
from cogs.publishing.live import LiveMessage
from cogs.screens.parts import Screen
from engine.background import Background

GONE = (10003, 10004)
# Deleted, too old to edit, or in an archived thread, which a new message reopens.
_POST_AGAIN = (10008, 30046, 50083)
_EDITABLE_SECONDS = 55 * 60
# In computers' pauses: Discord allows a channel about one edit a second.
EDIT_GAP = 1.2


class ChannelMessage(LiveMessage):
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

    @property
    def age(self) -> float:
        return self.now() - discord.utils.snowflake_time(self.message_id or 0).timestamp()

    def frame_time(self) -> float:
        return self.channels.pacer.book_frame(self.channel_id, EDIT_GAP) if self.message_id else 0

    async def show(self, shown: Screen, *, at_bottom: bool = False) -> None:
        if shown == self.shown and self.message_id and not at_bottom:
            return
        if at_bottom or self.age > _EDITABLE_SECONDS or not await self._edit(shown):
            old, self.message_id = self.message_id, await self.channels.post(self.channel_id, shown)
            await self.channels.remove(self.channel_id, old)
        self.shown = shown

    async def _edit(self, shown: Screen) -> bool:
        try:
            await self.channels.edit(self.channel_id, self.message_id or 0, shown)
        except discord.HTTPException as error:
            if error.code not in _POST_AGAIN:
                raise
            return False
        return True
