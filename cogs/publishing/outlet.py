"""The routines' way into Discord."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import discord

from cogs.kit.faults import GONE, NETWORK, is_final, may_be_the_picture
from cogs.kit.paint import mark_of
from cogs.kit.place import lacking
from cogs.publishing.slow_lane import SlowLane
from cogs.screens.champions import season_news_screen, week_screen
from cogs.screens.daily import morning_screen
from cogs.screens.game_night import paused_screen
from cogs.screens.leaderboard import live_board_screen
from cogs.screens.parts import Screen
from cogs.screens.welcome import welcome_screen
from engine.app.players.boards import Leaderboard, NewSeason
from engine.app.servers.outlet import (
    Letter,
    Morning,
    NeedsTwoFactor,
    NightPaused,
    Post,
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
    def __init__(self, client: discord.Client, lane: SlowLane, now: Callable[[], float]) -> None:
        self._client = client
        self._lane = lane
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
        guild_id, channel_id, post, key, tried_at = letter
        self._check(guild_id, channel_id)
        shown = await self._screen(guild_id, post)
        with _failures():
            if tried_at:
                since = datetime.fromtimestamp(tried_at - _CLOCK_MARGIN_SECONDS, UTC)
                posts = await self._lane.look_back(channel_id, discord.utils.time_snowflake(since))
                if found := posts.get(mark_of(key)):
                    return found
                forgotten = self._now() - tried_at > _NONCE_SECONDS
                if forgotten and not self._lane.can_look_back(channel_id):
                    return None
            return await self._lane.post_in_any_form(channel_id, shown._replace(key=key))

    async def edit(self, guild_id: int, channel_id: int, message_id: int, post: Post) -> bool:
        self._check(guild_id, channel_id)
        shown = await self._screen(guild_id, post)
        with _failures():
            try:
                await self._lane.edit(channel_id, message_id, shown)
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_MESSAGE:
                    return False
                if not (shown.pictures and may_be_the_picture(error)):
                    raise
                await self._lane.edit(channel_id, message_id, shown.in_words())
        return True

    async def remove(self, channel_id: int, message_id: int) -> None:
        if self._client.get_channel(channel_id):
            await self._lane.remove(channel_id, message_id)

    async def set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        with _failures():
            try:
                await self._lane.set_role(guild_id, role_id, user_id, held)
            except discord.HTTPException as error:
                if error.code == _TWO_FACTOR_REQUIRED:
                    raise NeedsTwoFactor from None
                if error.code != _UNKNOWN_MEMBER:
                    raise

    def _check(self, guild_id: int, channel_id: int) -> None:
        """Discord bans a bot for too many refusals, so none is asked for knowingly."""
        if obstacle := self.obstacle(guild_id, channel_id):
            raise Unreachable.of(obstacle)

    async def _screen(self, guild_id: int, post: Post) -> Screen:
        display = await self._lane.display_in(guild_id)
        match post:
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
                return live_board_screen(display, post)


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
