"""A server's settings, for those who manage it."""

from contextlib import AbstractAsyncContextManager

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import language, whole
from cogs.screens.parts import Screen
from cogs.screens.settings import NO_ZONE, place_settings_screen, settings_screen, zone_form
from engine.refusals import about
from engine.tables.choices import ServerSettings
from words import N_


class Settings(Feature):
    @app_commands.command(
        description=N_("Set the rules, the time zone and more for this server or chat")
    )
    @app_commands.default_permissions(manage_guild=True)
    @slash
    async def settings(self, request: Request) -> None:
        await self.show(request)

    @tap("settings")
    async def show(self, request: Request) -> None:
        settings = request.app.place_settings.current(request.caller)
        await request.send(_screen(request, settings))

    @tap("server_rules")
    async def pick_rules(self, request: Request, field: str) -> None:
        place_settings, value = request.app.place_settings, request.pick(str)
        if field == "option":
            settings = place_settings.current(request.caller)
            await request.update(_screen(request, settings, value))
        else:
            async with _undone(request):
                settings = await place_settings.set_term(request.caller, field, value)
            await request.update(_screen(request, settings))

    @tap("server_language")
    async def pick_language(self, request: Request) -> None:
        await self._set(request, language=request.pick(language))

    @tap("server_zone")
    async def pick_zone(self, request: Request) -> None:
        picked = request.pick(str)
        async with _undone(request):
            await self._set_zone(request, "" if picked == NO_ZONE else picked)

    @tap("server_zone_form")
    async def show_zone_form(self, request: Request) -> None:
        settings = request.app.place_settings.current(request.caller)
        await request.show_form(zone_form(request.display, settings))

    @tap("server_zone_enter")
    async def enter_zone(self, request: Request) -> None:
        settings = request.app.place_settings.current(request.caller)
        with about(field="zone"):
            await self._set_zone(
                request, request.read(zone_form(request.display, settings))["zone"]
            )

    @tap("server_channels")
    async def pick_channels(self, request: Request) -> None:
        await self._set(request, channels=tuple(request.picks(whole)))

    @tap("server_public")
    async def switch_public(self, request: Request, on: int) -> None:
        await self._set(request, public_tables=bool(on))

    async def _set_zone(self, request: Request, text: str) -> None:
        settings = await request.app.place_settings.set_time_zone(request.caller, text)
        await request.update(_screen(request, settings))

    async def _set(self, request: Request, **changes: object) -> None:
        settings = await request.app.place_settings.set(request.caller, **changes)
        # Again, because the language may be what has changed.
        await request.identify()
        await request.update(_screen(request, settings))


def _undone(request: Request) -> AbstractAsyncContextManager[None]:
    place_settings = request.app.place_settings
    return request.undone_if_refused(
        lambda: _screen(request, place_settings.current(request.caller))
    )


def _screen(request: Request, settings: ServerSettings, option: str | None = None) -> Screen:
    if not (request.caller.in_server and request.place.has_bot):
        return place_settings_screen(request.display, settings, option)
    nights = request.app.game_nights.listed(request.caller._replace(settings=settings))
    return settings_screen(request.display, settings, option, nights)
