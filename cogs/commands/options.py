"""The host's private panel for a table in its lobby."""

from collections.abc import Collection
from functools import partial

from cogs.kit.feature import Feature, tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.options import options_screen
from engine.players.levels import Level
from engine.rules import SEATS


class Options(Feature):
    @tap("options")
    async def open_panel(self, request: Request, table_id: int) -> None:
        view = await request.app.lobby_options.lobby(request.caller, table_id)
        await request.send(options_screen(request.display, view))

    @tap("option")
    async def pick(self, request: Request, table_id: int, field: str) -> None:
        hosting, value = request.app.lobby_options, request.pick(str)
        view = await hosting.lobby(request.caller, table_id)
        if field == "option":
            await request.update(options_screen(request.display, view, value))
            return
        async with request.undone_if_refused(partial(options_screen, request.display, view)):
            view = await hosting.set_term(request.caller, table_id, field, value)
        await request.update(options_screen(request.display, view))

    @tap("level")
    async def pick_level(self, request: Request, table_id: int) -> None:
        seats, level = request.pick(_seats_and_level)
        hosting = request.app.lobby_options
        view = await hosting.lobby(request.caller, table_id)
        async with request.undone_if_refused(partial(options_screen, request.display, view)):
            view = await hosting.set_level(request.caller, table_id, seats, level)
        await request.update(options_screen(request.display, view))

    @tap("remove")
    async def remove(self, request: Request, table_id: int) -> None:
        view = await request.app.lobby_options.remove(request.caller, table_id, request.pick(whole))
        await request.update(options_screen(request.display, view))

    @tap("door")
    async def door(self, request: Request, table_id: int, invite_only: int) -> None:
        view = await request.app.lobby_options.set_invite_only(
            request.caller, table_id, bool(invite_only)
        )
        await request.update(options_screen(request.display, view))


def _seats_and_level(value: str) -> tuple[Collection[int], Level]:
    where, level = value.split("-")
    return SEATS if where == "all" else [int(where)], Level(level)
