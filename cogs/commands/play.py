"""Playing a match: the hand, its moves, and ways to stop."""

from functools import partial

from discord import app_commands

from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.publishing.feature import TableFeature
from cogs.screens.table import left_screen, scores_screen, voted_screen
from engine.rules import Card, Move
from engine.tables.state import Status
from words import N_


class Play(TableFeature):
    @app_commands.command(description=N_("Show your cards"))
    @slash
    async def hand(self, request: Request) -> None:
        await self.show_hand(request, request.app.viewing.own_table(request.caller))

    @app_commands.command(description=N_("Give up your seat; a computer plays on for you"))
    @slash
    async def leave(self, request: Request) -> None:
        await self.leave_table(request, request.app.viewing.own_table(request.caller))

    @tap("hand")
    async def show_hand(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.seated_at(request.caller, table_id)
        await self.publisher.open_hand(request, view)

    @tap("leave")
    async def leave_table(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.leave(request.caller, table_id)
        await request.send(left_screen(request.display, view, request.user_id))

    @tap("bid")
    async def bid(self, request: Request, table_id: int, decision: int, tricks: int) -> None:
        await self._move(request, table_id, decision, tricks)

    @tap("play")
    async def play(self, request: Request, table_id: int, decision: int, card: Card) -> None:
        await self._move(request, table_id, decision, card)

    @tap("refresh")
    async def refresh(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        await self.publisher.hand_tapped(request, view)

    @tap("back")
    async def come_back(self, request: Request, table_id: int) -> None:
        view = await request.app.playing.come_back(request.caller, table_id)
        show = (
            self.publisher.hand_tapped if request.on_private_message else self.publisher.open_hand
        )
        await show(request, view)

    @tap("vote")
    async def vote(self, request: Request, table_id: int, pause: int) -> None:
        view = await request.app.playing.vote(request.caller, table_id, bool(pause))
        if request.on_private_message:
            await self.publisher.hand_tapped(request, view)
        elif not pause:
            # A long pause outlasts the hand that was open.
            await self.publisher.open_hand(request, view)
        elif view.status is Status.PAUSED:
            await request.acknowledge()
        else:
            await request.send(voted_screen(request.display, view, request.user_id))

    @tap("scores")
    async def scores(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        await request.send(scores_screen(request.display, view))

    async def _move(self, request: Request, table_id: int, decision: int, move: Move) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        make_move = partial(request.app.playing.move, request.caller, table_id, decision, move)
        await self.publisher.hand_tapped(request, view, make_move)
