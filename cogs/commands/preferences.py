"""How one person likes to play, in every server."""

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import language
from cogs.screens.preferences import SWITCHES, preferences_screen
from engine.tables.choices import Speed
from words import N_


class OwnPreferences(TableFeature):
    @app_commands.command(description=N_("Choose your language, deck and other preferences"))
    @slash
    async def preferences(self, request: Request) -> None:
        await self.show(request)

    @tap("preferences")
    async def show(self, request: Request) -> None:
        await request.send(preferences_screen(request.display, request.caller.preferences))

    @tap("prefer")
    async def switch(self, request: Request, field: str, on: int) -> None:
        await self._change(request, **({field: bool(on)} if field in SWITCHES else {}))

    @tap("prefer_language")
    async def pick_language(self, request: Request) -> None:
        await self._change(request, language=request.pick(language))

    @tap("prefer_speed")
    async def pick_speed(self, request: Request) -> None:
        await self._change(request, speed=request.pick(Speed))

    @tap("prefer_trump")
    async def pick_trumping(self, request: Request) -> None:
        answer = {"True": True, "False": False}.get(request.pick(str))
        await self._change(request, must_trump=answer, was_asked=True)

    async def _change(self, request: Request, **changes: object) -> None:
        preferences = await request.app.player_preferences.change(request.caller, **changes)
        display = request.display_for(preferences)
        self.audiences.redisplay(request.user_id, display)
        await request.update(preferences_screen(display, preferences))
