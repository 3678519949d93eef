"""Playing again: at the same table's seats, or after a public table through the queue."""

from functools import partial

from cogs.kit.answering import Answering
from cogs.kit.feature import tap
from cogs.kit.request import Request
from cogs.publishing.calls import remind_later
from cogs.publishing.feature import TableFeature
from cogs.publishing.publisher import Publisher
from cogs.publishing.waiting_room import WaitingRoom
from engine.tables.state import Kind


class Rematch(TableFeature):
    def __init__(
        self, answering: Answering, publisher: Publisher, waiting_room: WaitingRoom
    ) -> None:
        super().__init__(answering, publisher)
        self._waiting_room = waiting_room

    @tap("rematch")
    async def rematch(self, request: Request, table_id: int) -> None:
        app, caller = request.app, request.caller
        old = await app.viewing.look(caller, table_id)
        if old.setup.kind is Kind.PUBLIC:
            rules = old.setup.rules
            join = partial(
                app.public_tables.join, caller, rules.partners, rules.preset or "standard"
            )
            await self._waiting_room.enter(request, join)
            return
        view, is_new = await app.seating.rematch(caller, table_id)
        if is_new:
            await self.publisher.answer_with_table(request, view)
            remind_later(app, self.publisher, view, caller.id)
        await self.publisher.open_hand(request, view)
