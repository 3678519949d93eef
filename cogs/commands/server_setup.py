"""The pages on which an admin sets a server up."""

from contextlib import AbstractAsyncContextManager
from functools import partial

import discord

from cogs.kit.feature import Feature, tap
from cogs.kit.request import Request
from cogs.kit.typed import language, whole
from cogs.screens.leaderboard import PERIODS
from cogs.screens.parts import Screen
from cogs.screens.preferences import TRUMPING
from cogs.screens.server_setup import basics_screen, posts_screen, roles_screen
from cogs.screens.settings import NO_ZONE, settings_screen, zone_form
from engine.refusals import Refused, Why, about
from engine.tables.choices import Title


class ServerSetup(Feature):
    @tap("setup")
    async def begin(self, request: Request) -> None:
        await request.send(_page(request, "basics"))

    @tap("setup_page")
    async def turn_page(self, request: Request, page: str) -> None:
        await request.update(_page(request, page))

    @tap("setup_trump")
    async def pick_trumping(self, request: Request) -> None:
        picked = request.pick(str)
        field = "preset" if picked in TRUMPING else "must_trump"
        await request.app.place_settings.set_term(request.caller, field, picked)
        await _redraw(request, "basics")

    @tap("setup_language")
    async def pick_language(self, request: Request) -> None:
        await _set(request, "basics", language=request.pick(language))

    @tap("setup_zone")
    async def pick_zone(self, request: Request) -> None:
        picked = request.pick(str)
        async with _undone(request, "basics"):
            await request.app.place_settings.set_time_zone(
                request.caller, "" if picked == NO_ZONE else picked
            )
        await _redraw(request, "basics")

    @tap("setup_zone_form")
    async def show_zone_form(self, request: Request) -> None:
        settings = request.app.place_settings.current(request.caller)
        await request.show_form(zone_form(request.display, settings, "setup_zone_enter"))

    @tap("setup_zone_enter")
    async def enter_zone(self, request: Request) -> None:
        settings = request.app.place_settings.current(request.caller)
        typed = request.read(zone_form(request.display, settings, "setup_zone_enter"))
        with about(field="zone"):
            await request.app.place_settings.set_time_zone(request.caller, typed["zone"])
        await _redraw(request, "basics")

    @tap("setup_home")
    async def pick_home(self, request: Request, page: str) -> None:
        async with _undone(request, page):
            await request.app.place_settings.set_home(request.caller, _picked(request))
        await _redraw(request, page)

    @tap("setup_only")
    async def keep_games_there(self, request: Request, on: int) -> None:
        async with _undone(request, "basics"):
            await request.app.place_settings.keep_games_home(request.caller, bool(on))
        await _redraw(request, "basics")

    @tap("setup_morning")
    async def switch_morning(self, request: Request, on: int) -> None:
        await _set(request, "posts", morning=bool(on))

    @tap("setup_champions")
    async def switch_champions(self, request: Request, on: int) -> None:
        await _set(request, "posts", champions=bool(on))

    @tap("setup_board")
    async def pick_board(self, request: Request) -> None:
        await _set(request, "posts", board_channel=_picked(request))

    @tap("setup_panel")
    async def pick_panel(self, request: Request) -> None:
        await _set(request, "posts", panel_channel=_picked(request))

    @tap("setup_period")
    async def pick_period(self, request: Request) -> None:
        if (period := request.pick(str)) not in PERIODS:
            raise Refused(Why.NOT_A_CHOICE)
        await _set(request, "posts", board_period=period)

    @tap("setup_players")
    async def pick_players_role(self, request: Request) -> None:
        async with _undone(request, "roles"):
            role_id = _picked_role(request, request.caller.settings.champion_role)
        await _set(request, "roles", players_role=role_id)

    @tap("setup_crown")
    async def pick_champion_role(self, request: Request) -> None:
        async with _undone(request, "roles"):
            role_id = _picked_role(request, request.caller.settings.players_role)
        await _set(request, "roles", champion_role=role_id)

    @tap("setup_title")
    async def pick_title(self, request: Request) -> None:
        await _set(request, "roles", role_goes_with=request.pick(Title))


def _picked(request: Request) -> int | None:
    return next(iter(request.picks(whole)), None) or None


def _picked_role(request: Request, other: int | None) -> int | None:
    if role_id := _picked(request):
        could = _could_give(request.interaction, role_id)
        request.app.roles.check_choice(request.caller, role_id, other, could_give_it=could)
    return role_id


def _could_give(interaction: discord.Interaction, role_id: int) -> bool:
    member, held = interaction.user, interaction.permissions
    if not isinstance(member, discord.Member) or not (role := member.guild.get_role(role_id)):
        return False
    unlimited = held.administrator or member.id == member.guild.owner_id
    return unlimited or (held.manage_roles and role < member.top_role)


async def _set(request: Request, page: str, **changes: object) -> None:
    async with _undone(request, page):
        await request.app.place_settings.set(request.caller, **changes)
    await _redraw(request, page)


def _undone(request: Request, page: str) -> AbstractAsyncContextManager[None]:
    return request.undone_if_refused(partial(_page, request, page))


async def _redraw(request: Request, page: str) -> None:
    await request.identify()
    await request.update(_page(request, page))


def _page(request: Request, page: str) -> Screen:
    app, caller, display = request.app, request.caller, request.display
    settings = app.place_settings.current(caller)
    match page:
        case "posts":
            return posts_screen(display, settings, app.planning.stopped(caller))
        case "roles":
            players = app.roles.warnings(caller, settings.players_role, mentioned=True)
            champion = app.roles.warnings(caller, settings.champion_role, mentioned=False)
            return roles_screen(display, settings, players, champion)
        case "all":
            return settings_screen(display, settings, nights=app.game_nights.listed(caller))
    return basics_screen(display, settings, app.game_nights.listed(caller))
