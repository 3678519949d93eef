"""Arriving in a server and leaving it, and the welcome's buttons."""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands as ext

from cogs.kit.answering import Answering
from cogs.kit.feature import Feature, tap
from cogs.kit.place import lacking
from cogs.kit.request import Request
from cogs.kit.typed import language
from cogs.screens.welcome import players_role_screen, welcome_screen
from engine.app.servers.planning import Planning
from engine.transaction import StoreError

log = logging.getLogger(__name__)


class Welcome(Feature):
    def __init__(self, answering: Answering, planning: Planning, welcomes: bool) -> None:
        super().__init__(answering)
        self._planning = planning
        self._welcomes = welcomes

    @ext.Cog.listener("on_guild_join")
    @ext.Cog.listener("on_guild_available")
    async def look_around(self, guild: discord.Guild) -> None:
        """Also when permissions change, since there may at first be nowhere to speak."""
        joined_at = guild.me.joined_at.timestamp() if guild.me and guild.me.joined_at else 0
        owed = self._welcomes and self._planning.owes_welcome(guild.id, joined_at)
        if owed and (channel := _front_door(guild)):
            await _stored(self._planning.welcome(guild.id, channel.id, joined_at))
        await _stored(self._planning.permissions_changed(guild.id))

    @ext.Cog.listener()
    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        await self.look_around(channel.guild)

    @ext.Cog.listener("on_guild_channel_update")
    @ext.Cog.listener("on_guild_role_update")
    @ext.Cog.listener("on_member_update")
    async def on_change(
        self, _before: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self.look_around(after.guild)

    @ext.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _stored(self._planning.left(guild.id))

    @tap("welcome_language")
    async def pick_language(self, request: Request, code: str) -> None:
        own = await request.app.player_preferences.change(request.caller, language=language(code))
        has_role = request.caller.settings.players_role is not None
        shown = welcome_screen(request.display_for(own), has_role)
        await (request.update(shown) if request.on_private_message else request.send(shown))

    @tap("players_role")
    async def switch_players_role(self, request: Request) -> None:
        member = request.interaction.user
        held = {role.id for role in member.roles} if isinstance(member, discord.Member) else set()
        role_id, joined = await request.app.roles.switch_players_role(request.caller, held)
        await request.send(players_role_screen(request.display, role_id, joined))


def _front_door(guild: discord.Guild) -> discord.TextChannel | None:
    """Where members can talk, if there is such a channel; and the system channel first."""
    channels = (
        it for it in guild.text_channels if not lacking(it.permissions_for(guild.me), False)
    )
    return min(
        channels,
        key=lambda it: (
            not it.permissions_for(guild.default_role).send_messages,
            it != guild.system_channel,
        ),
        default=None,
    )


async def _stored(change: Awaitable[None]) -> None:
    try:
        await change
    except StoreError as error:
        log.warning("A server's schedule was not changed: %s", error)
