"""Finds the people whom a command's text mentions."""

import discord

from cogs.kit.request import Request
from cogs.screens.text import tidy
from engine.competition.players import Member
from engine.refusals import Refused, Why


async def mentioned(request: Request, user_id: int) -> Member:
    """Raises Refused for a bot, or for someone who is not in the server."""
    if user_id == request.user_id:
        return Member(user_id, request.caller.person.name)
    if guild := request.interaction.guild:
        try:
            member = guild.get_member(user_id) or await guild.fetch_member(user_id)
        except discord.NotFound:
            raise Refused(Why.FOUR_NAMES) from None
        if not member.bot:
            return Member(user_id, tidy(member.display_name))
    raise Refused(Why.FOUR_NAMES)
