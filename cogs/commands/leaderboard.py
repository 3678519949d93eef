"""The leaderboard, its pages and its seasons."""

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import choices
from cogs.kit.request import Request
from cogs.screens.champions import hall_screen, season_news_screen
from cogs.screens.leaderboard import (
    BOARDS,
    PERIODS,
    SCOPES,
    end_season_screen,
    leaderboard_screen,
    new_season_screen,
)
from engine.tables.choices import Title
from engine.tables.results import Board
from words import N_


class Leaderboard(Feature):
    @app_commands.command(description=N_("Show points, wins, ratings and seasons"))
    @app_commands.describe(
        period=N_("Which matches to count"),
        board=N_("Which kind of match"),
        season=N_("An earlier season's number"),
        scope=N_("This server, or public tables everywhere"),
    )
    @app_commands.choices(period=choices(PERIODS), board=choices(BOARDS), scope=choices(SCOPES))
    @slash
    async def leaderboard(
        self,
        request: Request,
        period: str = "all",
        board: str | None = None,
        scope: str = "server",
        season: app_commands.Range[int, 1, 9999] | None = None,
    ) -> None:
        kind, period = Board(board) if board else None, f"s{season}" if season else period
        page = await request.app.boards.page(request.caller, scope, kind, period)
        await request.send(
            leaderboard_screen(request.display, page, request.place.name), public=True
        )

    @app_commands.command(description=N_("End this server's season and start the next"))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    @slash
    async def season(self, request: Request) -> None:
        number = await request.app.boards.season_to_end(request.caller)
        await request.send(end_season_screen(request.display, number))

    @tap("new_season")
    async def new_season(self, request: Request, ending: int) -> None:
        news = await request.app.boards.end_season(request.caller, ending)
        await request.update(new_season_screen(request.display, ending + 1))
        if news:
            await request.send(season_news_screen(request.server_display, news), public=True)

    @tap("hall")
    async def hall_of_fame(self, request: Request) -> None:
        hall = await request.app.boards.hall_of_fame(request.caller, None, 1)
        await request.send(hall_screen(request.display, hall))

    @tap("hall_page")
    async def turn_hall(self, request: Request, kind: str, number: int) -> None:
        title = Title(kind) if kind in list(Title) else None
        hall = await request.app.boards.hall_of_fame(request.caller, title, number)
        await request.update(hall_screen(request.display, hall))

    @tap("hall_kind")
    async def pick_title(self, request: Request) -> None:
        await self.turn_hall(request, request.pick(str), 1)

    @tap("board")
    async def turn_page(
        self, request: Request, scope: str, board: Board, period: str, number: int
    ) -> None:
        page = await request.app.boards.page(request.caller, scope, board, period, number)
        await request.browse(leaderboard_screen(request.display, page, request.place.name))

    @tap("board_kind")
    async def pick_board(self, request: Request, scope: str, period: str) -> None:
        await self.turn_page(request, scope, request.pick(Board), period, 1)

    @tap("board_period")
    async def pick_period(self, request: Request, scope: str, board: Board) -> None:
        await self.turn_page(request, scope, board, request.pick(str), 1)

    @tap("board_of")
    async def board_of_table(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        page = await request.app.boards.page(request.caller, board=view.board)
        await request.send(leaderboard_screen(request.display, page, request.place.name))
