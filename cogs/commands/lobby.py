"""Opening a table, taking its seats, and starting."""

from functools import partial

import discord
from discord import app_commands

from cogs.delivery.channels import ThreadsLimited
from cogs.following.feature import TableFeature
from cogs.following.invitations import invitees, notify
from cogs.kit.feature import slash, tap
from cogs.kit.options import RULES_OPTIONS, TARGET, Rounds, Target, choices
from cogs.kit.request import Request
from cogs.screens.calls import invited_screen
from cogs.screens.lobby import in_thread_screen, no_thread_screen, thread_name
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.tables.state import Pace
from engine.tables.views import TableView
from words import N_
from words.coach import LEVELS
from words.options import PACES, PRESET_NAMES


class Lobby(TableFeature):
    @app_commands.command(description=N_("Open a Call Break table here"))
    @app_commands.describe(
        invite=N_("People to notify: type @ and pick each one"),
        **RULES_OPTIONS,
        target=TARGET,
        pace=N_("How long a turn may take"),
        invite_only=N_("Seat only the people whom you invite"),
        thread=N_("Play in a new thread"),
    )
    @app_commands.choices(preset=choices(PRESET_NAMES), pace=choices(PACES))
    @app_commands.guild_only()
    @slash
    async def callbreak(
        self,
        request: Request,
        partners: bool | None = None,
        rounds: Rounds | None = None,
        preset: str | None = None,
        pace: str | None = None,
        invite_only: bool = False,
        thread: bool = False,
        invite: app_commands.Range[str, 1, 500] | None = None,
        target: Target | None = None,
    ) -> None:
        guests = (
            invitees(request, invite, N_("Open the table, and invite from there")) if invite else []
        )
        view = await request.app.seating.open(
            request.caller,
            request.caller.rules(preset, partners=partners, rounds=rounds, target=target),
            Pace(pace) if pace else None,
            invite_only,
            partial(self._start_thread, request) if thread else None,
        )
        if view.setup.channel_id != request.caller.channel_id:
            for table in await self.audiences.add_for_players(view.id):
                await table.message.updater.update_now()
            await request.send(in_thread_screen(request.server_display, view), public=True)
        else:
            await self.audiences.introduce(request, view)
            if thread:
                await request.send(no_thread_screen(request.display))
        if guests:
            await self._invite(request, view, guests)

    async def _start_thread(self, request: Request) -> int | None:
        """None while Discord is limiting new threads."""
        await request.think(public=True)
        name = thread_name(request.server_display, request.caller.person.name)
        try:
            thread = await self.audiences.delivery.channels.start_thread(
                request.caller.channel_id, name
            )
        except ThreadsLimited:
            return None
        except discord.HTTPException:
            thread = None
        if thread is None:
            raise Refused(Why.THREAD_REFUSED)
        return thread

    def member_menu(self) -> app_commands.ContextMenu:
        @app_commands.context_menu(name=N_("Play Call Break"))
        @app_commands.guild_only()
        async def play(interaction: discord.Interaction, member: discord.User) -> None:
            await self.answering.answer(interaction, partial(self._play_with, member))

        return play

    async def _play_with(self, member: discord.User, request: Request) -> None:
        """At the caller's lobby in this channel, or at a new one. With the bot, it is practice."""
        app, caller = request.app, request.caller
        if member.id == request.interaction.application_id:
            view = await app.seating.practice(caller, caller.rules_alone(None))
            await self.audiences.introduce(request, view)
            return
        if member.bot:
            raise Refused(Why.IS_A_BOT)
        lobby = app.viewing.own_lobby_here(caller)
        if lobby is None:
            lobby = await app.seating.open(caller, caller.rules(None))
            await self.audiences.introduce(request, lobby)
            if member.id == caller.id:
                return
        await self._invite(request, lobby, [member.id])

    async def _invite(self, request: Request, view: TableView, user_ids: list[int]) -> None:
        invitation = await request.app.invitations.invite(request.caller, view.id, user_ids)
        await notify(request, self.audiences, invitation)
        if invitation.sent.missed_anyone or not invitation.sent.notified:
            await request.send(invited_screen(request.display, invitation))

    @app_commands.command(description=N_("Play now against three computers"))
    @app_commands.describe(
        **RULES_OPTIONS,
        target=TARGET,
        guided=N_("Explain the first round as it is played"),
        level=N_("How well the computers play"),
    )
    @app_commands.choices(preset=choices(PRESET_NAMES), level=choices(LEVELS))
    @slash
    async def practice(
        self,
        request: Request,
        partners: bool | None = None,
        rounds: Rounds | None = None,
        preset: str | None = None,
        guided: bool | None = None,
        level: str = Level.NORMAL.value,
        target: Target | None = None,
    ) -> None:
        rules = request.caller.rules_alone(preset, partners=partners, rounds=rounds, target=target)
        view = await request.app.seating.practice(request.caller, rules, Level(level), guided)
        await self.audiences.introduce(request, view)

    @tap("sit")
    async def sit(self, request: Request, table_id: int, seat: int) -> None:
        view, is_new = await request.app.seating.sit(request.caller, table_id, seat)
        # A newcomer's hand opens now, so that the deal finds it waiting.
        await (self.open_hand(request, view) if is_new else request.acknowledge())

    @tap("join")
    async def join(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.join(request.caller, table_id)
        await self.open_hand(request, view)

    @tap("my_seat")
    async def my_seat(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.take_kept_seat(request.caller, table_id)
        await self.open_hand(request, view)

    @tap("stand")
    async def stand(self, request: Request, table_id: int) -> None:
        await request.app.seating.stand(request.caller, table_id)
        await request.acknowledge()

    @tap("agree")
    async def agree(self, request: Request, table_id: int, changes: int) -> None:
        await request.app.seating.agree(request.caller, table_id, changes)
        if request.on_private_message:
            await self.update_hand(
                request, await request.app.viewing.look(request.caller, table_id)
            )
        else:
            await request.acknowledge()

    @tap("start")
    async def start(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.start(request.caller, table_id)
        await self.open_hand(request, view)

    @tap("take_over")
    async def take_over(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.take_over(request.caller, table_id)
        await self.open_hand(request, view)
