"""What Discord tells the bot: taps, chat, deletions, and whether it is connected."""

from contextlib import suppress

import discord
from discord.ext import commands as ext

from cogs.following.audiences import Audiences
from cogs.following.contests import ContestMessages
from cogs.following.token_table import show_ending
from cogs.kit.answering import Answering
from cogs.kit.feature import Router
from cogs.kit.place import DiscordPlace, lacking
from cogs.kit.request import Request
from cogs.screens.text import tidy
from engine.app.app import App
from engine.transaction import StoreError

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Gateway(ext.Cog):
    def __init__(
        self,
        *,
        app: App,
        answering: Answering,
        router: Router,
        audiences: Audiences,
        contests: ContestMessages,
    ) -> None:
        self._app = app
        self._answering = answering
        self._router = router
        self._audiences = audiences
        self._contests = contests
        self._shards_down: set[int] = set()
        self._was_ready = False

    @property
    def connected(self) -> bool:
        return self._was_ready and not self._shards_down

    @ext.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.channel_id and not DiscordPlace(interaction).missing_permissions():
            self._reachable(interaction.channel_id)
        if interaction.type in _TAPS:
            await self._answering.answer(interaction, self._route)
        await self._note_name(interaction.guild_id, interaction.user)

    @ext.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # Our own messages do not count, or two tables would leapfrog each other.
        me = message.guild.me if message.guild else None
        if me is None or message.author.id != me.id:
            for table in self._audiences.in_channel(message.channel.id):
                table.chatted()
        if message.guild:
            await self._note_name(message.guild.id, message.author)

    @ext.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @ext.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @ext.Cog.listener()
    async def on_guild_channel_update(
        self, _before: object, channel: discord.abc.GuildChannel
    ) -> None:
        if not lacking(channel.permissions_for(channel.guild.me), in_thread=False):
            await self._let_back_in(channel.id)
            self._reachable(channel.id)

    @ext.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._let_back_in(thread.id)

    @ext.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self._app.go_offline()

    @ext.Cog.listener("on_shard_ready")
    @ext.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if self.connected:
            self._app.go_online()

    @ext.Cog.listener()
    async def on_ready(self) -> None:
        self._was_ready = True
        if self.connected:
            self._app.go_online()

    async def _route(self, request: Request) -> None:
        for table in self._audiences.in_channel(request.interaction.channel_id):
            await table.renew(request)
        if not request.caller.by_token or not await show_ending(request):
            await self._router.route(request)

    async def _note_name(self, guild_id: int | None, person: discord.User | discord.Member) -> None:
        if guild_id and isinstance(person, discord.Member):
            with suppress(StoreError):
                names = {person.id: tidy(person.display_name)}
                await self._app.entries.note_names(guild_id, names)

    async def _let_back_in(self, channel_id: int) -> None:
        for table in self._audiences.in_channel(channel_id):
            await table.try_channel()

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for table in self._audiences.in_channel(channel_id):
            if table.message_id in message_ids:
                table.deleted()
        self._contests.deleted(message_ids)

    def _reachable(self, channel_id: int) -> None:
        for table in self._audiences.in_channel(channel_id):
            table.message.try_again()
        self._contests.reachable(channel_id)
