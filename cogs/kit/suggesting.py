"""Answers autocomplete, which takes a list of choices and can show no refusal."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from cogs.kit.answering import Answering
from cogs.kit.request import Request
from cogs.screens.parts import Choice
from engine.refusals import Refused
from engine.transaction import StoreError


async def suggest(
    answering: Answering,
    interaction: discord.Interaction,
    find: Callable[[Request], Awaitable[list[Choice]]],
) -> list[app_commands.Choice[str]]:
    """Each letter typed asks again, so these do not count as taps."""
    request = Request(interaction, answering._app, answering._tokens)
    try:
        await request.identify()
        found = await find(request)
    except (Refused, StoreError):
        return []
    return [app_commands.Choice(name=it.label, value=it.value) for it in found]
