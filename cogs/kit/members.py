"""Finds the people whom a command's text mentions."""

from contextlib import suppress

import discord

from cogs.kit.request import Request
from cogs.screens.text import tidy
from engine.competition.players import Member
from engine.refusals import Refused, Why


async def mentioned(request: Request, user_id: int) -> Member:
    """Raises Refused for a bot, or for someone who is not in the server."""
    if user_id == request.user_id:
        return Member(user_id, request.caller.person.name)
    guild = request.interaction.guild
    member: discord.User | discord.Member | None = None
    with suppress(discord.NotFound):
        if not request.place.has_bot:
            member = await request.interaction.client.fetch_user(user_id)
        elif guild:
            member = guild.get_member(user_id) or await guild.fetch_member(user_id)
    if member is None or member.bot:
        raise Refused(Why.NOT_A_PERSON_HERE)
    return Member(user_id, tidy(member.display_name))
