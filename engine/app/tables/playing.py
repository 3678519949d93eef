"""What a player does during a match."""

from collections.abc import Callable

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.refusals import Refused, Why
from engine.rules import Move
from engine.tables import commands
from engine.tables.reactions import Reaction
from engine.tables.service import Tables
from engine.tables.state import Kind
from engine.tables.views import TableView


class Playing:
    def __init__(
        self,
        *,
        tables: Tables,
        viewing: Viewing,
        limits: Limits,
        is_from_before_restore: Callable[[Caller], bool],
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._limits = limits
        self._is_from_before_restore = is_from_before_restore

    async def move(self, caller: Caller, table_id: int, decision: int, move: Move) -> TableView:
        await self._viewing.look(caller, table_id)
        if self._is_from_before_restore(caller):
            raise Refused(Why.TOO_LATE)
        try:
            return await self._tables.submit(
                table_id,
                commands.move,
                caller.id,
                decision,
                move,
                self._tables.clocks.used(table_id),
            )
        except Refused as refusal:
            view = self._tables.view(table_id)
            if refusal.code is Why.TOO_LATE and view and _was_just_made(view, caller.id, move):
                # A double tap has got what it asked for.
                return view
            raise

    async def come_back(self, caller: Caller, table_id: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.come_back, caller.id)

    async def vote(self, caller: Caller, table_id: int, pause: bool) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.vote, caller.id, pause)

    async def vote_out(self, caller: Caller, table_id: int, seat: int | None) -> TableView:
        """Ask for a seat to be handed to a computer, or with no seat, take that back."""
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.vote_out, caller.id, seat)

    async def react(self, caller: Caller, table_id: int, reaction: Reaction) -> TableView:
        view = await self._viewing.seated_at(caller, table_id)
        if view.setup.kind is not Kind.PUBLIC:
            raise Refused(Why.NO_REACTIONS)
        self._limits.reactions.check(caller.id)
        self._limits.reactions.use(caller.id)
        self._tables.reactions.say(table_id, view.seat_of(caller.id) or 0, reaction)
        return view


def _was_just_made(view: TableView, user_id: int, move: Move) -> bool:
    seat, game = view.seat_of(user_id), view.game
    if seat is None or (len(game.sheet), seat, move) in view.stand_ins:
        return False
    own = [
        card for trick in (*game.tricks[-1:], game.trick) for by, card in trick.plays if by == seat
    ]
    return move == (own[-1] if own else game.bids[seat])
