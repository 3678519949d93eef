"""Playing a match: the hand, its moves, and ways to stop."""

from collections.abc import Awaitable

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.hand import which_to_leave_screen
from cogs.screens.moderation import leaving_cost_screen, replace_screen
from cogs.screens.parts import Screen
from cogs.screens.preferences import speed_note
from cogs.screens.refusal import warning_line
from cogs.screens.table import left_screen, scores_screen, voted_screen
from engine.refusals import Refused
from engine.rules import Card
from engine.tables.choices import Speed
from engine.tables.reactions import Reaction
from engine.tables.state import Status
from engine.tables.views import TableView
from words import N_


class Play(TableFeature):
    @app_commands.command(description=N_("Show your cards"))
    @slash
    async def hand(self, request: Request) -> None:
        first, *_others = request.app.viewing.own_tables(request.caller)
        await self.open_hand(request, first, with_other_tables=True)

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
        await self.open_hand(request, view)

    @tap("switch")
    async def switch_table(self, request: Request) -> None:
        view = await request.app.viewing.seated_at(request.caller, request.pick(whole))
        await self.open_hand(request, view, with_other_tables=True)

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
        await self.update_hand(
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
        await self.update_hand(request, view)

    @tap("bid")
    async def bid(self, request: Request, table_id: int, decision: int, tricks: int) -> None:
        bid = request.app.playing.move(request.caller, table_id, decision, tricks)
        await self._move_then_answer(request, table_id, bid)

    @tap("play")
    async def play(self, request: Request, table_id: int, decision: int, card: Card) -> None:
        play = request.app.playing.move(request.caller, table_id, decision, card)
        await self._move_then_answer(request, table_id, play)

    @tap("choose")
    async def choose_ahead(self, request: Request, table_id: int, trick: int, card: Card) -> None:
        choose = request.app.playing.choose_ahead(request.caller, table_id, trick, card)
        await self._move_then_answer(request, table_id, choose)

    @tap("undo")
    async def undo(self, request: Request, table_id: int, decision: int) -> None:
        undo = request.app.playing.undo(request.caller, table_id, decision)
        await self._move_then_answer(request, table_id, undo)

    @tap("deal")
    async def deal_now(self, request: Request, table_id: int, decision: int) -> None:
        ask = request.app.playing.ask_for_deal(request.caller, table_id, decision)
        if request.on_private_message:
            await self._move_then_answer(request, table_id, ask)
        else:
            await ask
            await request.acknowledge()

    @tap("refresh")
    async def refresh(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        await self.update_hand(request, view)

    @tap("back")
    async def come_back(self, request: Request, table_id: int) -> None:
        come_back = request.app.playing.come_back(request.caller, table_id)
        if request.on_private_message:
            await self._move_then_answer(request, table_id, come_back)
        else:
            await self.open_hand(request, await come_back)

    @tap("vote")
    async def vote(self, request: Request, table_id: int, pause: int) -> None:
        vote = request.app.playing.vote(request.caller, table_id, bool(pause))
        if request.on_private_message:
            await self._move_then_answer(request, table_id, vote)
            return
        view = await vote
        if self.audiences.hand(request, view).is_live:
            await request.acknowledge()
        elif pause and view.status is not Status.PAUSED:
            await request.send(voted_screen(request.display, view, request.user_id))
        else:
            await self.open_hand(request, view)

    @tap("react")
    async def react(self, request: Request, table_id: int) -> None:
        """The hand's one menu also sets the computers' speed."""
        if request.pick(str) in list(Speed):
            view = await request.app.viewing.seated_at(request.caller, table_id)
            await request.app.player_preferences.change(request.caller, speed=request.pick(Speed))
            await self.update_hand(
                request, view, note=speed_note(request.display, request.pick(Speed))
            )
            return
        react = request.app.playing.react(request.caller, table_id, request.pick(Reaction))
        await self._move_then_answer(request, table_id, react)

    @tap("scores")
    async def scores(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look_at_play(request.caller, table_id)
        if request.on_private_message and view.seat_of(request.user_id) is not None:
            await self.update_hand(request, view, panel="scores")
        else:
            await request.send(scores_screen(request.display, view))

    @tap("tricks")
    async def tricks(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look_back(request.caller, table_id)
        await self.update_hand(request, view, panel="tricks")

    async def _move_then_answer(
        self, request: Request, table_id: int, move: Awaitable[TableView]
    ) -> None:
        """A refusal is told inside the hand, which a new message would push away."""
        try:
            view, note = await move, ""
        except Refused as refusal:
            view = await request.app.viewing.look(request.caller, table_id)
            note = warning_line(request.display, refusal)
        await self.update_hand(request, view, note=note)


async def _try_leaving(request: Request, table_id: int) -> Screen:
    view = await request.app.seating.leave_if_free(request.caller, table_id)
    if view.seat_of(request.user_id) is None:
        return left_screen(request.display, view, request.user_id)
    return leaving_cost_screen(request.display, view)
