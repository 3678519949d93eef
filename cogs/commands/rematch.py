"""Playing again: at the same table's seats, or after a public table through the queue."""

from cogs.following.audiences import Audiences
from cogs.following.feature import TableFeature
from cogs.following.invitations import remind_later
from cogs.following.waiting_room import WaitingRoom
from cogs.kit.answering import Answering
from cogs.kit.feature import tap
from cogs.kit.request import Request
from engine.tables.state import Kind


class Rematch(TableFeature):
    def __init__(
        self, answering: Answering, audiences: Audiences, waiting_room: WaitingRoom
    ) -> None:
        super().__init__(answering, audiences)
        self._waiting_room = waiting_room

    @tap("rematch")
    async def rematch(self, request: Request, table_id: int) -> None:
        app, caller = request.app, request.caller
        old = await app.viewing.look(caller, table_id)
        if old.setup.kind is Kind.PUBLIC:
            rules = old.setup.rules
            with self._waiting_room.answering(caller.id) as message:
                await app.public_tables.join(caller, rules.partners, rules.preset or "standard")
                await message.open(request, request.display)
            return
        view, is_new = await app.seating.rematch(caller, table_id)
        if is_new:
            await self.audiences.answer_with_table(request, view)
            remind_later(app, self.audiences, view, caller.id)
        await self.open_hand(request, view)
