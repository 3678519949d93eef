"""A player's profile."""

import discord
from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import choices
from cogs.kit.request import Request
from cogs.screens.leaderboard import BOARDS, SCOPES
from cogs.screens.parts import Screen
from cogs.screens.profile import profile_screen
from cogs.screens.text import tidy
from engine.tables.results import Board
from words import N_


class Profiles(Feature):
    @app_commands.command(description=N_("Show a player's rating and record"))
    @app_commands.describe(
        player=N_("Whose profile; yours if left out"),
        board=N_("Which kind of match"),
        scope=N_("This server, or public tables everywhere"),
    )
    @app_commands.choices(board=choices(BOARDS), scope=choices(SCOPES))
    @slash
    async def profile(
        self,
        request: Request,
        player: discord.User | None = None,
        board: str | None = None,
        scope: str = "server",
    ) -> None:
        who, kind = player or request.interaction.user, Board(board) if board else None
        await request.send(await _screen(request, who, scope, kind, public=True), public=True)

    @tap("own_profile")
    async def show_own(self, request: Request) -> None:
        who = request.interaction.user
        await request.send(await _screen(request, who, "server", None, public=False))


async def _screen(
    request: Request, who: discord.abc.User, scope: str, board: Board | None, *, public: bool
) -> Screen:
    record, progress = await request.app.homes.profile(
        request.caller, who.id, scope, board, public=public
    )
    name = tidy(who.display_name)
    return profile_screen(request.display, name, record, request.place.name, who.id, progress)
