"""The daily contest."""

from datetime import date

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.screens.daily import ranking_screen, share_screen
from cogs.screens.parts import Screen
from engine.app.solo.daily import DailyRanking
from words import N_


class Daily(TableFeature):
    @app_commands.command(description=N_("Play today's deals, the same for everyone here, once"))
    @slash
    async def daily(self, request: Request) -> None:
        await self.play(request)

    @tap("daily_play")
    async def play(self, request: Request) -> None:
        found = await request.app.daily.play(request.caller)
        if isinstance(found, DailyRanking):
            await request.send(_screen(request, found))
        else:
            await self.open_hand(request, found)

    @tap("daily_page")
    async def turn_page(self, request: Request, day: date, number: int) -> None:
        ranking = await request.app.daily.ranking(request.caller, day, number)
        await request.update(_screen(request, ranking))

    @tap("daily_result")
    async def show_result(self, request: Request, day: date) -> None:
        await request.send(_screen(request, await request.app.daily.ranking(request.caller, day)))

    @tap("daily_share")
    async def share(self, request: Request, day: date) -> None:
        async with request.app.daily.sharing(request.caller, day) as ranking:
            shown = share_screen(request.server_display, request.caller.person.name, ranking)
            await request.send(shown, public=True)


def _screen(request: Request, ranking: DailyRanking) -> Screen:
    caller = request.caller
    moderates = caller.in_server and caller.rights.moderates
    return ranking_screen(
        request.display, ranking, moderates=moderates, sets_up=not caller.in_server
    )
