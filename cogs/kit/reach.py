"""Whom a mention in a channel would not notify."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, cast

import discord

from cogs.delivery.faults import NETWORK
from engine.app.caller import Unreached

Reach = Literal["bot", "outside", "reached"]
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_PATIENCE_SECONDS = 2


async def unreached(
    interaction: discord.Interaction, user_ids: Sequence[int], channel_id: int, *, has_bot: bool
) -> Unreached:
    async def reach(user_id: int) -> Reach:
        if told := _as_told(interaction, user_id, channel_id):
            return told
        # Someone of whom Discord will not say is mentioned all the same.
        with suppress(discord.HTTPException, TimeoutError, *NETWORK):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await _asked(interaction, user_id, channel_id, has_bot)
        return "reached"

    found = dict(zip(user_ids, await asyncio.gather(*map(reach, user_ids)), strict=True))
    bots = [user_id for user_id, it in found.items() if it == "bot"]
    return Unreached(bots, [user_id for user_id, it in found.items() if it == "outside"])


def _as_told(interaction: discord.Interaction, user_id: int, channel_id: int) -> Reach | None:
    """What comes with the interaction itself, and so costs no request."""
    resolved = cast("dict[str, Any]", interaction.data or {}).get("resolved", {})
    user, member = (resolved.get(kind, {}).get(str(user_id), {}) for kind in ("users", "members"))
    if user.get("bot") or user_id == interaction.application_id:
        return "bot"
    if user_id == interaction.user.id:
        return "reached"
    if "permissions" in member and channel_id == interaction.channel_id:
        sees = discord.Permissions(int(member["permissions"])).view_channel
        return "reached" if sees else "outside"
    return None


async def _asked(
    interaction: discord.Interaction, user_id: int, channel_id: int, has_bot: bool
) -> Reach:
    guild = interaction.guild
    try:
        if guild is None or not has_bot:
            # Discord does not tell the bot who can read a place that it is not in.
            return "bot" if (await interaction.client.fetch_user(user_id)).bot else "reached"
        member = await guild.fetch_member(user_id)
    except discord.NotFound as error:
        return "outside" if error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER) else "reached"
    if member.bot:
        return "bot"
    # A thread that has only just been made is in the channel of the command.
    channel = guild.get_channel_or_thread(channel_id) or guild.get_channel(
        interaction.channel_id or 0
    )
    # A mention adds someone to a thread, if they can see its channel.
    room = channel.parent if isinstance(channel, discord.Thread) else channel
    return "outside" if room and not room.permissions_for(member).view_channel else "reached"
