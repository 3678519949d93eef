"""The daily reminder's way into Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.faults import NETWORK, is_final
from cogs.screens.parts import Display
from cogs.screens.reminders import greeting_screen, nudge_screen
from engine.app.servers.outlet import TryLater, Unreachable
from engine.app.solo.reminders import Nudge
from engine.competition.jobs import Stop


class DiscordDirectMessages:
    def __init__(self, *, channels: Channels, unhurried: Channels) -> None:
        self._channels = channels
        self._unhurried = unhurried

    async def greet(self, user_id: int, language: str) -> int:
        with _failures():
            channel_id = await self._channels.open_dm(user_id)
            await self._channels.post(channel_id, greeting_screen(Display(language), user_id))
        return channel_id

    async def remind(self, nudge: Nudge) -> None:
        shown = nudge_screen(Display(nudge.reminder.language), nudge)
        with _failures():
            await self._unhurried.post(nudge.reminder.dm_id, shown)


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise (Unreachable(Stop.REFUSED) if is_final(error) else TryLater()) from None
    except NETWORK:
        raise TryLater from None
