"""`doctor --channel`: what the bot may do in a channel, and a table sent there for real."""

import asyncio
import random
import time
from collections.abc import Awaitable
from textwrap import shorten
from typing import TypeVar

import discord

from cogs.client import CallBreakBot
from cogs.delivery.components import parts_of
from cogs.delivery.faults import may_be_the_picture
from cogs.delivery.frames import Frame, Kept
from cogs.delivery.token_requests import pictures_in
from cogs.screens.parts import Display, Screen
from cogs.screens.table import table_screen
from engine.players import normal
from engine.rules import DECK, SEATS, seat_view
from engine.tables.events import By, Dealt, Moved, Opened, Started, after, replay
from engine.tables.state import Setup
from engine.tables.views import table_view
from terminal.connection import FAILURES, explain
from terminal.online.portal import permission_names

T = TypeVar("T")

_NO_ACCESS = (
    "The bot cannot see it. Invite the bot to its server, give it View Channel there, and if it"
    " is a private thread, mention the bot in it."
)
_FILTERED = "The server's AutoMod or media filter blocked it: exempt the bot's role."
_REMEDIES = {
    10003: "There is no such channel. Right-click the channel, not the server, and Copy Link.",
    10008: "Something deleted it at once: exempt the bot in the server's moderation bots.",
    20009: _FILTERED,
    50001: _NO_ACCESS,
    50013: "A permission is missing: see the channel's Permissions page, and any time-out.",
    50083: "The thread is archived: send a message in it.",
    160005: "The thread is locked: unlock it.",
    200000: _FILTERED,
    400001: "Discord has limited uploads in this server: ask its owner, or use text only.",
}
_KEPT = "Discord kept its picture across an edit, so a picture is uploaded only when it changes."
_NOT_KEPT = "So the bot will upload pictures again at each edit: more data, but the same game."
_LOST = (
    "Discord accepted an edit that should have kept its picture, but the picture is gone, so"
    " pictures may vanish during play. Please report this. Until it is mended, players can choose"
    " text only in /preferences."
)
_REASON_LENGTH = 300
# The bids and two cards, and then a third card.
_MOVES_SHOWN = (6, 7)


class ChannelTrial:
    def __init__(self, bot: CallBreakBot, channel_id: int, patience: float) -> None:
        self._bot = bot
        self._id = channel_id
        self._patience = patience
        self._times: list[str] = []
        self.can_post = self._can_read_back = False

    async def permissions(self) -> tuple[bool, str]:
        try:
            channel = await self._bot.fetch_channel(self._id)
            if isinstance(channel, discord.abc.PrivateChannel):
                return False, "It is a direct message. Give a channel of a server."
            if not isinstance(channel, discord.abc.Messageable):
                return False, f"#{channel.name} takes no messages. Give a channel or a post in it."
            held = await self._held_in(channel)
        except (discord.Forbidden, discord.NotFound) as error:
            return False, _refusal(error)
        except discord.InvalidData:
            return False, "It is of a kind that the bot does not know. Give a text channel."
        for_table, for_threads = (
            [it for it in names if not getattr(held, it)] for names in _needed_in(channel)
        )
        self.can_post, self._can_read_back = not for_table, held.read_message_history
        if lacking := for_table + for_threads:
            return False, (
                f"In #{channel.name} the bot lacks {permission_names(lacking)}"
                f"{'' if for_table else ', for tables in threads'}."
                " Allow that for its role, under Edit Channel, Permissions."
            )
        return True, f"The bot has every permission that it needs in #{channel.name}."

    async def _held_in(
        self, channel: discord.abc.GuildChannel | discord.Thread
    ) -> discord.Permissions:
        guild = await self._bot.fetch_guild(channel.guild.id, with_counts=False)
        me = await guild.fetch_member(self._bot.user.id if self._bot.user else 0)
        # Fetched again through the server, whose roles it needs. A thread has its parent's.
        ruling = await guild.fetch_channel(getattr(channel, "parent_id", channel.id))
        assert not isinstance(ruling, discord.Thread)
        # The subclasses would also deny whatever depends on a missing permission.
        return discord.abc.GuildChannel.permissions_for(ruling, me)

    async def picture(self) -> tuple[bool, str]:
        pictures, channel = self._bot.delivery.pictures, self._bot.get_partial_messageable(self._id)
        first, second = [await parts_of(Frame(_sample(moves)), pictures) for moves in _MOVES_SHOWN]
        step, message, fault = "posted", None, ""
        is_sound, keeping = True, ""
        try:
            message = await self._timed(step, channel.send(**first.as_new, silent=True))
            step = "edited"
            again = second.as_new
            edited = await self._timed(step, message.edit(attachments=again.pop("files"), **again))
            step = "checked for keeping its picture"
            is_sound, keeping = await self._keep_picture(edited)
        except FAILURES as error:
            fault = f"A table could not be {step}. {_refusal(error)}"
        finally:
            # After Ctrl+C too.
            left_behind = await self._delete(message) if message else ""
        if fault or left_behind:
            return False, f"{fault or keeping} {left_behind}".strip()
        return is_sound, f"A table was {', '.join(self._times)}. {keeping}"

    async def _keep_picture(self, message: discord.Message) -> tuple[bool, str]:
        """Edit it as a live table is edited. A refusal is no fault, as the bot copes with one."""
        if not (before := pictures_in(message)):
            return True, f"Discord gave no id by which to keep its picture. {_NOT_KEPT}"
        shown = _sample(_MOVES_SHOWN[0])
        frame = Frame(shown, kept=tuple(map(Kept, before, shown.pictures)))
        try:
            async with asyncio.timeout(self._patience):
                now = await self._bot.delivery.channels.edit(self._id, message.id, frame)
        except discord.HTTPException as error:
            if not may_be_the_picture(error):
                raise
            refused = f"Discord refused to keep its picture across an edit (code {error.code})."
            return True, f"{refused} {_NOT_KEPT}"
        # The bot can do without Read Message History, and then the edit's reply has to do.
        if self._can_read_back:
            async with asyncio.timeout(self._patience):
                now = pictures_in(await message.fetch())
        return (True, _KEPT) if now == before else (False, _LOST)

    async def _delete(self, message: discord.Message) -> str:
        try:
            await self._timed("deleted", message.delete())
        except discord.NotFound:
            self._times.append("and deleted by someone else")
        except FAILURES as error:
            return f"Delete the table yourself, as the bot could not. {_refusal(error)}"
        return ""

    async def _timed(self, step: str, request: Awaitable[T]) -> T:
        began = time.perf_counter()
        async with asyncio.timeout(self._patience):
            reply = await request
        self._times.append(f"{step} in {(time.perf_counter() - began) * 1000:.0f} ms")
        return reply


def _needed_in(channel: object) -> tuple[list[str], list[str]]:
    """For a table there, and for the threads that it can have."""
    if isinstance(channel, discord.Thread):
        return ["view_channel", "send_messages_in_threads", "attach_files"], []
    for_table = ["view_channel", "send_messages", "attach_files"]
    if not isinstance(channel, discord.TextChannel):
        return [*for_table, "connect"], []
    private = [] if channel.is_news() else ["create_private_threads"]
    return for_table, ["send_messages_in_threads", "create_public_threads", *private]


def _refusal(error: BaseException) -> str:
    if not (isinstance(error, discord.HTTPException) and error.code):
        return explain(error)
    # Discord's words are safe to show here, since the request held nobody's cards.
    words = f"Discord says: {shorten(error.text, _REASON_LENGTH)}"
    return f"{_REMEDIES.get(error.code, words)} (code {error.code})"


def _sample(moves: int) -> Screen:
    """Four computers part-way through a trick. It has no buttons, as there is no such table."""
    deck = random.Random(0).sample(DECK, len(DECK))
    hands = tuple(tuple(sorted(deck[seat::4])) for seat in SEATS)
    table = replay(0, [Opened(Setup(None, 0), 0), Started(), Dealt(3, hands)])
    for _ in range(moves):
        seat = table.match.turn or 0
        table = after(
            table, [Moved(seat, normal.choose(seat_view(table.match, seat)), By.COMPUTER)]
        )
    return table_screen(Display(), table_view(table), buttons=[])
