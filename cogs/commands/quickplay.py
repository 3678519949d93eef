"""Queueing for a public table with people from any server."""

from functools import partial

from discord import app_commands

from cogs.kit.answering import Answering
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import PARTNERS
from cogs.kit.request import Request
from cogs.publishing.waiting_room import WaitingRoom
from words import N_


class Quickplay(Feature):
    def __init__(self, answering: Answering, waiting_room: WaitingRoom) -> None:
        super().__init__(answering)
        self._waiting_room = waiting_room

    @app_commands.command(description=N_("Play with people from any server"))
    @app_commands.describe(partners=PARTNERS)
    @app_commands.guild_only()
    @slash
    async def quickplay(self, request: Request, partners: bool = False) -> None:
        join = partial(request.app.queueing.join, request.caller, partners)
        await self._waiting_room.enter(request, join)

    @tap("queue_renew")
    async def renew(self, request: Request, partners: int) -> None:
        async with self._waiting_room.message(request.user_id).tapped(request):
            await request.app.queueing.join(request.caller, bool(partners))

    @tap("queue_cancel")
    async def cancel(self, request: Request) -> None:
        async with self._waiting_room.message(request.user_id).tapped(request):
            await request.app.queueing.cancel(request.caller)

    @tap("queue_fill")
    async def fill(self, request: Request) -> None:
        async with self._waiting_room.message(request.user_id).tapped(request):
            await request.app.queueing.fill_with_computers(request.caller)
