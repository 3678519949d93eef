"""Tells the App which servers have the bot, and since when a person has been in one.

A server that is only unavailable still has the bot.
"""

from contextlib import suppress

import discord
from discord.ext import commands as ext

from engine.app.servers.departures import Departures
from engine.app.servers.roles import Roles
from engine.transaction import StoreError


class Membership(ext.Cog):
    def __init__(self, client: discord.Client, departures: Departures, roles: Roles) -> None:
        self._client = client
        self._departures = departures
        self._roles = roles
        self._before_login: dict[int, dict[int, discord.Guild]] = {}

    @property
    def _application_id(self) -> int:
        return self._client.application_id or 0

    @ext.Cog.listener("on_guild_join")
    @ext.Cog.listener("on_guild_available")
    async def on_arrival(self, guild: discord.Guild) -> None:
        await self._departures.joined(self._application_id, guild.id)

    @ext.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._departures.removed(self._application_id, guild.id)

    @ext.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Without the members intent, only this shows that someone has left and come back."""
        member = interaction.user
        if isinstance(member, discord.Member) and member.joined_at and not member.guild.unavailable:
            joined_at, held = member.joined_at.timestamp(), {role.id for role in member.roles}
            with suppress(StoreError):
                await self._roles.note_member(member.guild.id, member.id, joined_at, held)

    @ext.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_login[shard_id] = self._servers_on(shard_id)

    @ext.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A login lists the shard's servers. discord.py makes those anew, but keeps the others."""
        before, shards = self._before_login.pop(shard_id, {}), self._client.shard_count or 1
        listed = {
            it.id for it in self._servers_on(shard_id).values() if before.get(it.id) is not it
        }
        await self._departures.logged_in(
            self._application_id, listed, lambda guild_id: (guild_id >> 22) % shards == shard_id
        )

    def _servers_on(self, shard_id: int) -> dict[int, discord.Guild]:
        return {it.id: it for it in self._client.guilds if it.shard_id == shard_id}
