"""What Discord says about where a request comes from, and about the rights of whoever made it."""

from collections.abc import Sequence

import discord

from cogs.kit.reach import unreached
from engine.app.caller import NewThread, Rights, Unreached
from engine.refusals import Why
from words.refusals import PERMISSIONS

NEEDED = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))


def rights_of(interaction: discord.Interaction) -> Rights:
    """An admin can override a command's default permissions, so the App checks these too."""
    held = interaction.permissions
    manages = held.manage_guild or held.administrator
    moderates = manages or held.manage_messages
    return Rights(manages, moderates, moderates or held.manage_events)


def lacking(held: discord.Permissions, in_thread: bool, new_thread: NewThread = None) -> list[str]:
    """What a table in a channel, or in a new thread of it, would lack."""
    sending = "send_messages_in_threads" if in_thread or new_thread else "send_messages"
    creating = [f"create_{new_thread}_threads"] if new_thread else []
    needed = ("view_channel", sending, "attach_files", *creating)
    return [name for name in needed if not getattr(held, name)]


class DiscordPlace:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction

    @property
    def parent_id(self) -> int | None:
        return getattr(self._interaction.channel, "parent_id", None)

    @property
    def has_bot(self) -> bool:
        interaction = self._interaction
        if interaction.guild_id is None:
            return not (self.is_group or interaction.is_user_integration())
        # A login lists every server that the bot is in, before any of their interactions.
        return interaction.client.get_guild(interaction.guild_id) is not None

    @property
    def shut_out(self) -> Why | None:
        interaction = self._interaction
        guild, channel, held = interaction.guild, interaction.channel, interaction.app_permissions
        if guild is None:
            return None
        if not self.has_bot:
            # Not `is_user_integration`, which is false for the installer's guests.
            return Why.NO_BOT_USER if interaction.is_guild_integration() else None
        if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not held.connect:
            return Why.NEEDS_CONNECT
        if isinstance(channel, discord.Thread) and channel.is_private():
            # Discord tells the bot only of the private threads that it is in.
            is_in = guild.get_thread(channel.id) or channel.owner_id == interaction.application_id
            return None if is_in or held.manage_threads else Why.NOT_IN_THREAD
        return None

    @property
    def why_kept_private(self) -> Why:
        """Discord gives no reason when it hides an answer that was meant for everyone."""
        interaction = self._interaction
        is_external = interaction.guild_id and not interaction.is_guild_integration()
        if is_external and not interaction.permissions.use_external_apps:
            return Why.NEEDS_EXTERNAL_APPS
        return Why.KEPT_PRIVATE

    @property
    def is_group(self) -> bool:
        return self._interaction.context.private_channel

    @property
    def community_id(self) -> int | None:
        """Whose leaderboards these are: the server's, or the group's."""
        return self._interaction.channel_id if self.is_group else self._interaction.guild_id

    @property
    def name(self) -> str:
        """The server's or the group's. Empty where Discord does not tell."""
        place = self._interaction.channel if self.is_group else self._interaction.guild
        return getattr(place, "name", None) or ""

    def can_mention(self, role_id: int) -> bool:
        role = self._interaction.guild.get_role(role_id) if self._interaction.guild else None
        may_mention_any = self._interaction.app_permissions.mention_everyone
        return role is not None and not role.is_default() and (role.mentionable or may_mention_any)

    @property
    def takes_threads(self) -> bool:
        return isinstance(self._interaction.channel, discord.TextChannel)

    @property
    def takes_private_threads(self) -> bool:
        return getattr(self._interaction.channel, "type", None) is discord.ChannelType.text

    def missing_permissions(self, thread: NewThread = None) -> list[str]:
        if self._interaction.guild_id is None or not self.has_bot or self.shut_out:
            return []
        in_thread = isinstance(self._interaction.channel, discord.Thread)
        return lacking(self._interaction.app_permissions, in_thread, thread)

    def can_view(self, channel_id: int) -> bool:
        viewer = self._interaction.user
        return isinstance(viewer, discord.Member) and is_visible(channel_id, viewer)

    def everyone_can_view(self, channel_id: int) -> bool:
        guild = self._interaction.guild
        return guild is not None and is_visible(channel_id, guild.default_role)

    async def unreached(self, user_ids: Sequence[int], channel_id: int) -> Unreached:
        return await unreached(self._interaction, user_ids, channel_id, has_bot=self.has_bot)

    def is_gone(self, channel_id: int) -> bool:
        """False while the server's channels are not known, as after a new login."""
        guild = self._interaction.guild
        if guild is None or not guild.channels or channel_id == self._interaction.channel_id:
            return False
        return guild.get_channel_or_thread(channel_id) is None

    def offers(self, table_id: int) -> bool:
        message, data = self._interaction.message, self._interaction.data
        tapped = data.get("custom_id") if data else None
        if message is None or str(tapped).split(":")[2:3] != [str(table_id)]:
            return False
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        return any(part.custom_id == tapped for row in rows for part in row.children)


def is_visible(channel_id: int, viewer: discord.Member | discord.Role) -> bool:
    channel = viewer.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        # A private thread's members are not known without a privileged intent.
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(viewer).view_channel
