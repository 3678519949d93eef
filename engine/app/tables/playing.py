"""What a player does during a match."""

from collections.abc import Callable

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.refusals import Refused, Why
from engine.rules import Card, Move
from engine.tables import commands
from engine.tables.reactions import Reaction
from engine.tables.service import Tables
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
            view = await self._tables.submit(
                table_id,
                commands.move,
                caller.id,
                decision,
                move,
                self._tables.clocks.used(table_id),
            )
        except Refused as refusal:
            now = self._tables.view(table_id)
            if not (refusal.code is Why.TOO_LATE and now and _was_just_made(now, caller.id, move)):
                raise
            # A double tap has got what it asked for.
            view = now
        return await self._tables.once_settled(view)

    async def choose_ahead(
        self, caller: Caller, table_id: int, trick: int, card: Card
    ) -> TableView:
        await self._viewing.seated_at(caller, table_id)
        if self._is_from_before_restore(caller):
            raise Refused(Why.TOO_LATE)
        view = await self._tables.choose_ahead(table_id, caller.id, trick, card)
        return await self._tables.once_settled(view)

    async def ask_for_deal(self, caller: Caller, table_id: int, decision: int) -> TableView:
        await self._viewing.look(caller, table_id)
        view = await self._tables.submit(table_id, commands.ask_for_deal, caller.id, decision)
        return await self._tables.once_settled(view)

    async def undo(self, caller: Caller, table_id: int, decision: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.undo, caller.id, decision)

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
        self._limits.reactions.check(caller.id)
        self._limits.reactions.use(caller.id)
        self._tables.reactions.say(table_id, view.seat_of(caller.id) or 0, reaction)
        return view


def _was_just_made(view: TableView, user_id: int, move: Move) -> bool:
    seat, game = view.seat_of(user_id), view.game
    if seat is None or (len(game.sheet), seat, move) in view.stand_ins:
        return False
    # Tricks may have gone by since, with computers' and forced cards.
    own = (card for trick in (*game.tricks, game.trick) for by, card in trick.plays if by == seat)
    return move in (game.bids[seat], *own)
