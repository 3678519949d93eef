"""Playing a match: the hand, its moves, and ways to stop."""

from functools import partial

from discord import app_commands

from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.publishing.feature import TableFeature
from cogs.screens.hand import which_to_leave_screen
from cogs.screens.moderation import leaving_cost_screen, replace_screen
from cogs.screens.parts import Screen
from cogs.screens.table import left_screen, scores_screen, voted_screen
from engine.rules import Card, Move
from engine.tables.reactions import Reaction
from engine.tables.state import Status
from words import N_


class Play(TableFeature):
    @app_commands.command(description=N_("Show your cards"))
    @slash
    async def hand(self, request: Request) -> None:
        first, *_others = request.app.viewing.own_tables(request.caller)
        await self.publisher.open_hand(request, first, with_other_tables=True)

    @app_commands.command(description=N_("Give up your seat; a computer plays on for you"))
    @slash
    async def leave(self, request: Request) -> None:
        views = request.app.viewing.own_tables(request.caller)
        if len(views) > 1:
            await request.send(which_to_leave_screen(request.display, views, request.user_id))
        else:
            await self.leave_table(request, views[0].id)

    @tap("hand")
    async def show_hand(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.seated_at(request.caller, table_id)
        await self.publisher.open_hand(request, view)

    @tap("switch")
    async def switch_table(self, request: Request) -> None:
        view = await request.app.viewing.seated_at(request.caller, request.pick(whole))
        await self.publisher.open_hand(request, view, with_other_tables=True)

    @tap("leave")
    async def leave_table(self, request: Request, table_id: int) -> None:
        await request.send(await _try_leaving(request, table_id))

    @tap("leave_which")
    async def leave_chosen(self, request: Request) -> None:
        await request.update(await _try_leaving(request, request.pick(whole)))

    @tap("leave_now")
    async def leave_anyway(self, request: Request, table_id: int) -> None:
        view = await request.app.seating.leave(request.caller, table_id)
        await request.update(left_screen(request.display, view, request.user_id))

    @tap("stay")
    async def stay(self, request: Request, table_id: int) -> None:
        """The question turns into the hand, which it had pushed away."""
        await self.publisher.hand_tapped(
            request, await request.app.viewing.seated_at(request.caller, table_id)
        )

    @tap("replace")
    async def ask_whom(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.seated_at(request.caller, table_id)
        await request.send(replace_screen(request.display, view, request.user_id))

    @tap("replace_pick")
    async def vote_out(self, request: Request, table_id: int) -> None:
        seat = next(iter(request.picks(whole)), None)
        view = await request.app.playing.vote_out(request.caller, table_id, seat)
        await self.publisher.hand_tapped(request, view)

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
        come_back = partial(request.app.playing.come_back, request.caller, table_id)
        if request.on_private_message:
            view = await request.app.viewing.look(request.caller, table_id)
            await self.publisher.hand_tapped(request, view, come_back)
        else:
            await self.publisher.open_hand(request, await come_back())

    @tap("vote")
    async def vote(self, request: Request, table_id: int, pause: int) -> None:
        vote = partial(request.app.playing.vote, request.caller, table_id, bool(pause))
        if request.on_private_message:
            view = await request.app.viewing.look(request.caller, table_id)
            await self.publisher.hand_tapped(request, view, vote)
            return
        view = await vote()
        if self.publisher.has_live_hand(view, request.user_id):
            await request.acknowledge()
        elif pause and view.status is not Status.PAUSED:
            await request.send(voted_screen(request.display, view, request.user_id))
        else:
            await self.publisher.open_hand(request, view)

    @tap("react")
    async def react(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        react = partial(request.app.playing.react, request.caller, table_id, request.pick(Reaction))
        await self.publisher.hand_tapped(request, view, react)

    @tap("scores")
    async def scores(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        if request.on_private_message and view.seat_of(request.user_id) is not None:
            await self.publisher.hand_tapped(request, view, panel="scores")
        else:
            await request.send(scores_screen(request.display, view))

    @tap("tricks")
    async def tricks(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look_back(request.caller, table_id)
        await self.publisher.hand_tapped(request, view, panel="tricks")

    async def _move(self, request: Request, table_id: int, decision: int, move: Move) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        make_move = partial(request.app.playing.move, request.caller, table_id, decision, move)
        await self.publisher.hand_tapped(request, view, make_move)


async def _try_leaving(request: Request, table_id: int) -> Screen:
    view = await request.app.seating.leave_if_free(request.caller, table_id)
    if view.seat_of(request.user_id) is None:
        return left_screen(request.display, view, request.user_id)
    return leaving_cost_screen(request.display, view)
