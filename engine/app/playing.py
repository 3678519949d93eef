"""What a player does during a match."""

from collections.abc import Callable

from engine.app.caller import Caller
from engine.app.viewing import Viewing
from engine.refusals import Refused, Why
from engine.rules import Move
from engine.tables import commands
from engine.tables.service import Tables
from engine.tables.views import TableView


class Playing:
    def __init__(
        self, tables: Tables, viewing: Viewing, is_from_before_restore: Callable[[Caller], bool]
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._is_from_before_restore = is_from_before_restore

    async def move(self, caller: Caller, table_id: int, decision: int, move: Move) -> TableView:
        await self._viewing.look(caller, table_id)
        if self._is_from_before_restore(caller):
            raise Refused(Why.TOO_LATE)
        return await self._tables.submit(table_id, commands.move, caller.id, decision, move)

    async def come_back(self, caller: Caller, table_id: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.come_back, caller.id)

    async def vote(self, caller: Caller, table_id: int, pause: bool) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.vote, caller.id, pause)
