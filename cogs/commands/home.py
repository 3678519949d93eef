"""The front door, and the games that start from it with no options."""

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.screens.home import home_screen, level_screen, posted_screen, question_screen
from cogs.screens.parts import Screen
from engine.players.levels import Level
from words import N_


class Home(TableFeature):
    @app_commands.command(description=N_("Start here: every way to play, in one place"))
    @slash
    async def play(self, request: Request) -> None:
        await self.show(request)

    @tap("home")
    async def show(self, request: Request) -> None:
        await request.send(await _screen(request))

    @tap("home_again")
    async def go_back(self, request: Request) -> None:
        await request.update(await _screen(request))

    @tap("home_trump")
    async def answer(self, request: Request, must_trump: int) -> None:
        await self._answered(request, must_trump=bool(must_trump))

    @tap("home_new")
    async def pass_over(self, request: Request) -> None:
        await self._answered(request)

    async def _answered(self, request: Request, **answer: bool) -> None:
        await request.app.player_preferences.change(request.caller, was_asked=True, **answer)
        await request.identify()
        await self.go_back(request)

    @tap("home_practice")
    async def ask_level(self, request: Request) -> None:
        shown = level_screen(request.display, request.caller.rules_alone(None))
        await (request.update(shown) if request.on_private_message else request.send(shown))

    @tap("welcome_practice")
    async def practice(self, request: Request) -> None:
        await self.practice_at(request, Level.NORMAL)

    @tap("practice_at")
    async def practice_at(self, request: Request, level: Level) -> None:
        caller = request.caller
        view = await request.app.seating.practice(caller, caller.rules_alone(None), level)
        await self.audiences.introduce(request, view)

    @tap("guided_round")
    async def guided_round(self, request: Request) -> None:
        rules = request.caller.rules_alone(None, rounds=1, partners=False)
        view = await request.app.seating.practice(request.caller, rules, Level.EASY, guided=True)
        await self.audiences.introduce(request, view)

    @tap("welcome_table")
    async def open_table(self, request: Request) -> None:
        view = await request.app.seating.open(request.caller, request.caller.rules(None))
        await self.audiences.introduce(request, view)

    @tap("home_post")
    async def post_panel(self, request: Request) -> None:
        caller = request.caller
        await request.app.place_settings.set(caller, panel_channel=caller.channel_id)
        await request.send(posted_screen(request.display))


async def _screen(request: Request) -> Screen:
    caller = request.caller
    if not caller.preferences.was_asked:
        return question_screen(request.display)
    return home_screen(request.display, await request.app.homes.of(caller), caller.id)
