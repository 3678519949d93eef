"""Queueing for a public table with people from any server."""

from discord import app_commands

from cogs.following.waiting_room import WaitingRoom
from cogs.kit.answering import Answering
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import PARTNERS, RULES_OPTIONS, choices
from cogs.kit.request import Request
from cogs.screens.calls import queued_screen
from engine.competition.matchmaking import QUEUED_PRESETS
from words import N_
from words.options import PRESET_NAMES


class Quickplay(Feature):
    def __init__(self, answering: Answering, waiting_room: WaitingRoom) -> None:
        super().__init__(answering)
        self._waiting_room = waiting_room

    @app_commands.command(description=N_("Play with people from any server"))
    @app_commands.describe(partners=PARTNERS, preset=RULES_OPTIONS["preset"])
    @app_commands.choices(preset=choices({it: PRESET_NAMES[it] for it in QUEUED_PRESETS}))
    @app_commands.guild_only()
    @slash
    async def quickplay(
        self, request: Request, partners: bool = False, preset: str = "standard"
    ) -> None:
        await self.join(request, partners, preset)

    @tap("queue_any")
    async def join_as_usual(self, request: Request) -> None:
        """Under the rules nearest to those that they play alone."""
        must_trump = request.caller.rules_alone(None).must_trump != "never"
        await self.join(request, False, "nepal" if must_trump else "standard")

    @tap("queue_join")
    async def join(self, request: Request, partners: int, preset: str) -> None:
        with self._waiting_room.answering(request.user_id) as message:
            await request.app.public_tables.join(request.caller, bool(partners), preset)
            await message.open(request, request.display)

    @tap("queue_stay")
    async def renew(self, request: Request, partners: int, preset: str) -> None:
        with self._waiting_room.answering(request.user_id) as message:
            await request.app.public_tables.join(request.caller, bool(partners), preset)
            await message.answer(request, request.display)

    @tap("queue_tell")
    async def tell_channel(self, request: Request) -> None:
        ticket = request.app.invitations.tell_channel(request.caller)
        await request.send(queued_screen(request.server_display, ticket), public=True)

    @tap("queue_cancel")
    async def cancel(self, request: Request) -> None:
        with self._waiting_room.answering(request.user_id) as message:
            await request.app.public_tables.cancel(request.caller)
            await message.answer(request, request.display)

    @tap("queue_fill")
    async def fill(self, request: Request) -> None:
        with self._waiting_room.answering(request.user_id) as message:
            await request.app.public_tables.fill_with_computers(request.caller)
            await message.answer(request, request.display)
