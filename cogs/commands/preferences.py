"""How one person likes to play, in every server."""

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import language
from cogs.screens.preferences import SWITCHES, preferences_screen
from words import N_


class OwnPreferences(Feature):
    @app_commands.command(description=N_("Choose your language, deck and other preferences"))
    @slash
    async def preferences(self, request: Request) -> None:
        await request.send(preferences_screen(request.display, request.caller.preferences))

    @tap("prefer")
    async def switch(self, request: Request, field: str, on: int) -> None:
        await self._change(request, **({field: bool(on)} if field in SWITCHES else {}))

    @tap("prefer_language")
    async def pick_language(self, request: Request) -> None:
        await self._change(request, language=request.pick(language))

    async def _change(self, request: Request, **changes: object) -> None:
        preferences = await request.app.choosing.prefer(request.caller, **changes)
        await request.update(preferences_screen(request.display_for(preferences), preferences))
