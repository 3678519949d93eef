"""The routines' way into Discord."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.components import mark_of
from cogs.delivery.faults import GONE, NETWORK, is_final
from cogs.kit.place import is_visible, lacking
from cogs.kit.request import display_in
from cogs.screens.champions import season_news_screen, week_screen
from cogs.screens.daily import morning_screen
from cogs.screens.game_night import paused_screen
from cogs.screens.home import panel_screen
from cogs.screens.leaderboard import live_board_screen
from cogs.screens.parts import Screen
from cogs.screens.welcome import welcome_screen
from engine.app.players.boards import Leaderboard, NewSeason
from engine.app.servers.outlet import (
    Letter,
    Morning,
    NeedsTwoFactor,
    NightPaused,
    Panel,
    Role,
    TryLater,
    Unreachable,
    Welcome,
)
from engine.competition.jobs import Stop
from engine.competition.trophies import Trophy
from engine.refusals import Refused, Why

_UNKNOWN_MEMBER, _UNKNOWN_MESSAGE, _OLD_EDITS_USED_UP = 10007, 10008, 30046
_TWO_FACTOR_REQUIRED = 60003
# Discord says "a few minutes".
_NONCE_SECONDS = 120
# The host's clock and Discord's may differ.
_CLOCK_MARGIN_SECONDS = 30
_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    pin_messages=True,
)


class DiscordOutlet:
    def __init__(
        self, *, client: discord.Client, channels: Channels, now: Callable[[], float]
    ) -> None:
        self._client = client
        self._channels = channels
        self._now = now

    def is_down(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.unavailable

    def obstacle(self, guild_id: int, channel_id: int) -> Refused | None:
        guild = self._client.get_guild(guild_id)
        channel = guild.get_channel(channel_id) if guild else None
        if not isinstance(channel, discord.TextChannel):
            return Refused(Why.CANNOT_POST_THERE)
        if missing := lacking(channel.permissions_for(channel.guild.me), in_thread=False):
            return Refused(Why.NEEDS_PERMISSIONS_THERE, permissions=missing, channels=[channel_id])
        return None

    def everyone_can_view(self, guild_id: int, channel_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and is_visible(channel_id, guild.default_role)

    def role(self, guild_id: int, role_id: int) -> Role | None:
        guild = self._client.get_guild(guild_id)
        if guild is None or (role := guild.get_role(role_id)) is None:
            return None
        # What every member has anyway is no power. New roles often start as a copy of that.
        granted = role.permissions & ~guild.default_role.permissions
        for channel in guild.channels:
            granted |= channel.overwrites_for(role).pair()[0]
        own, everyone = guild.me.guild_permissions, guild.default_role
        return Role(
            role_id,
            is_ordinary=not (role.is_default() or role.managed),
            has_powers=bool(granted.value & _POWERS.value),
            bot_manages_roles=own.manage_roles,
            is_below_bot=role < guild.me.top_role,
            can_be_mentioned=role.mentionable or own.mention_everyone,
            opens_channels=any(
                it.permissions_for(role).view_channel > it.permissions_for(everyone).view_channel
                for it in guild.channels
            ),
            needs_two_factor=guild.mfa_level is discord.MFALevel.require_2fa,
        )

    async def post(self, letter: Letter) -> int | None:
        guild_id, channel_id, _post, _language, key, tried_at = letter
        self._check(guild_id, channel_id)
        shown = self._screen(letter)._replace(key=key)
        with _failures():
            if tried_at:
                since = datetime.fromtimestamp(tried_at - _CLOCK_MARGIN_SECONDS, UTC)
                posts = await self._channels.look_back(
                    channel_id, discord.utils.time_snowflake(since)
                )
                if found := posts.get(mark_of(shown)):
                    return found
                forgotten = self._now() - tried_at > _NONCE_SECONDS
                if forgotten and not self._channels.can_look_back(channel_id):
                    return None
            return await self._channels.post(channel_id, shown)

    async def edit(self, letter: Letter, message_id: int) -> bool:
        self._check(letter.guild_id, letter.channel_id)
        with _failures():
            try:
                await self._channels.redraw(letter.channel_id, message_id, self._screen(letter))
            except discord.HTTPException as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                return False
        return True

    async def remove(self, channel_id: int, message_id: int) -> None:
        if self._client.get_channel(channel_id):
            await self._channels.remove(channel_id, message_id)

    async def set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        with _failures():
            try:
                await self._channels.set_role(guild_id, role_id, user_id, held)
            except discord.HTTPException as error:
                if error.code == _TWO_FACTOR_REQUIRED:
                    raise NeedsTwoFactor from None
                if error.code != _UNKNOWN_MEMBER:
                    raise

    def _check(self, guild_id: int, channel_id: int) -> None:
        """Discord bans a bot for too many refusals, so none is asked for knowingly."""
        if obstacle := self.obstacle(guild_id, channel_id):
            raise Unreachable.of(obstacle)

    def _screen(self, letter: Letter) -> Screen:
        display, post = display_in(self._client, letter.guild_id, letter.language), letter.post
        match post:
            case Panel():
                return panel_screen(display, post)
            case Welcome():
                return welcome_screen(display, post.has_players_role)
            case Morning():
                return morning_screen(display, post)
            case NightPaused():
                return paused_screen(display, post)
            case Trophy():
                return week_screen(display, post)
            case NewSeason():
                return season_news_screen(display, post)
            case Leaderboard():
                guild = self._client.get_guild(letter.guild_id)
                return live_board_screen(display, post, guild.name if guild else "")


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        # A message that people may have pinned is worth waiting for, and is not posted afresh.
        if not is_final(error) or error.code == _OLD_EDITS_USED_UP:
            raise TryLater from None
        raise Unreachable(Stop.GONE if error.code in GONE else Stop.REFUSED) from None
    except NETWORK:
        raise TryLater from None
