"""Opening a table, taking its seats, and starting."""

from functools import partial
from typing import cast

import discord
from discord import app_commands

from cogs.kit.feature import slash, tap
from cogs.kit.options import RULES_OPTIONS, Rounds, choices
from cogs.kit.request import Request
from cogs.publishing.feature import TableFeature
from cogs.screens.lobby import in_thread_screen, thread_name
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.tables.state import Pace
from words import N_
from words.coach import LEVELS
from words.options import PACES, PRESET_NAMES


class Lobby(TableFeature):
    @app_commands.command(description=N_("Open a Call Break table here"))
    @app_commands.describe(
        **RULES_OPTIONS,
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
    ) -> None:
        view = await request.app.seating.open(
            request.caller,
            request.caller.rules(preset, partners=partners, rounds=rounds),
            Pace(pace) if pace else None,
            invite_only,
            partial(_start_thread, request) if thread else None,
        )
        if thread:
            for message in await self.publisher.copies_for_players(view.id):
                message.refresh()
            await request.send(in_thread_screen(request.server_display, view), public=True)
        else:
            await self.publisher.introduce(request, view)

    @app_commands.command(description=N_("Play now against three computers"))
    @app_commands.describe(
        **RULES_OPTIONS,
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
    ) -> None:
        rules = request.caller.rules(preset, partners=partners, rounds=rounds)
        view = await request.app.seating.practice(request.caller, rules, Level(level), guided)
        await self.publisher.introduce(request, view)

    @tap("sit")
    async def sit(self, request: Request, table_id: int, seat: int) -> None:
        view, is_new = await request.app.seating.sit(request.caller, table_id, seat)
        # A newcomer's hand opens now, so that the deal finds it waiting.
        await (self.publisher.open_hand(request, view) if is_new else request.acknowledge())

    @tap("my_seat")
    async def my_seat(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.take_kept_seat(request.caller, table_id)
        await self.publisher.open_hand(request, view)

    @tap("stand")
    async def stand(self, request: Request, table_id: int) -> None:
        await request.app.seating.stand(request.caller, table_id)
        await request.acknowledge()

    @tap("agree")
    async def agree(self, request: Request, table_id: int, changes: int) -> None:
        await request.app.seating.agree(request.caller, table_id, changes)
        if request.on_private_message:
            await self.publisher.hand_tapped(
                request, await request.app.viewing.look(request.caller, table_id)
            )
        else:
            await request.acknowledge()

    @tap("start")
    async def start(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.start(request.caller, table_id)
        await self.publisher.open_hand(request, view)

    @tap("take_over")
    async def take_over(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.take_over(request.caller, table_id)
        await self.publisher.open_hand(request, view)


async def _start_thread(request: Request) -> int:
    await request.think(public=True)
    channel = cast(discord.TextChannel, request.interaction.channel)
    name = thread_name(request.server_display, request.caller.person.name)
    try:
        return (await channel.create_thread(name=name, type=discord.ChannelType.public_thread)).id
    except discord.HTTPException:
        raise Refused(Why.THREAD_REFUSED) from None
