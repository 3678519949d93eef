"""Stepping through a match that is over, and taking its record."""

from cogs.kit.feature import Feature, tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.replay import record_screen, replay_screen
from cogs.screens.table import scores_screen


class Replay(Feature):
    @tap("sheet")
    async def sheet(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look_at_play(request.caller, table_id)
        await request.send(scores_screen(request.display, view))

    @tap("sheet_page")
    async def turn_page(self, request: Request, table_id: int, until: int) -> None:
        view = await request.app.viewing.look_at_play(request.caller, table_id)
        await request.update(scores_screen(request.display, view, until))

    @tap("replay")
    async def replay(self, request: Request, table_id: int) -> None:
        await self.open_at(request, table_id, 0, 0)

    @tap("replay_from")
    async def open_at(self, request: Request, table_id: int, round_index: int, trick: int) -> None:
        view, match = await request.app.viewing.open_cards(request.caller, table_id)
        await request.send(replay_screen(request.display, view, match, round_index, trick))

    @tap("reopen")
    async def reopen(self, request: Request) -> None:
        await self.replay(request, request.pick(whole))

    @tap("replay_at")
    async def step(
        self, request: Request, table_id: int, round_index: int, trick: int, _button: str
    ) -> None:
        view, match = await request.app.viewing.open_cards(request.caller, table_id)
        await request.update(replay_screen(request.display, view, match, round_index, trick))

    @tap("replay_round")
    async def jump(self, request: Request, table_id: int) -> None:
        await self.step(request, table_id, request.pick(whole), 0, "")

    @tap("record")
    async def download(self, request: Request, table_id: int) -> None:
        view, match = await request.app.viewing.open_cards(request.caller, table_id)
        await request.send(record_screen(request.display, view, match))
