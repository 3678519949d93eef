"""Asks Discord what entrants are called now. Only a privileged intent would have it tell us."""

import asyncio
from contextlib import suppress

import discord

from cogs.delivery.faults import NETWORK
from cogs.kit.request import Request
from cogs.screens.text import tidy
from engine.competition.contest import Contest
from engine.transaction import StoreError

_PER_QUERY, _PATIENCE_SECONDS = 100, 2
# Anyone may ask to see a contest, and a shard may send the gateway 120 requests a minute.
_GAP_SECONDS = 60


class Nicknames:
    def __init__(self) -> None:
        self._asked_at: dict[int, float] = {}

    async def refresh(self, request: Request, contest: Contest, *, urgent: bool) -> Contest:
        """At most once a minute, unless `urgent`. Stored names stand if Discord does not answer."""
        guild, now = request.interaction.guild, request.app.background.monotonic()
        self._asked_at = {n: at for n, at in self._asked_at.items() if now < at + _GAP_SECONDS}
        if guild is None or contest.over or (contest.id in self._asked_at and not urgent):
            return contest
        self._asked_at[contest.id] = now
        ids = [member.id for it in contest.entrants for member in it.members if member.id]
        with suppress(StoreError):
            await request.app.entries.note_names(guild.id, await _names(guild, ids))
        return await request.app.entries.look(request.caller, contest.id)


async def _names(guild: discord.Guild, ids: list[int]) -> dict[int, str]:
    names: dict[int, str] = {}
    # RuntimeError is discord.py's word for a shard that has no connection.
    with suppress(TimeoutError, RuntimeError, *NETWORK):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for at in range(0, len(ids), _PER_QUERY):
                some = ids[at : at + _PER_QUERY]
                members = await guild.query_members(user_ids=some, limit=_PER_QUERY, cache=False)
                names |= {member.id: tidy(member.display_name) for member in members}
    return names
