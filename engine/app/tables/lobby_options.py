"""What a host can change in a lobby: house rules, pace, computers and who may sit."""

from collections.abc import Callable, Collection

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.tables.terms import edited
from engine.app.tables.viewing import Viewing
from engine.players.levels import Level
from engine.tables import commands
from engine.tables.service import Tables
from engine.tables.state import Setup
from engine.tables.views import TableView


class LobbyOptions:
    def __init__(self, *, tables: Tables, viewing: Viewing, limits: Limits) -> None:
        self._tables = tables
        self._viewing = viewing
        self._limits = limits

    async def lobby(self, caller: Caller, table_id: int) -> TableView:
        """The table, if the caller may change it."""
        return await self._configure(caller, table_id, lambda setup: setup)

    async def set_term(self, caller: Caller, table_id: int, field: str, value: str) -> TableView:
        return await self._configure(
            caller, table_id, lambda setup: setup._replace(**edited(setup.rules, field, value))
        )

    async def set_level(
        self, caller: Caller, table_id: int, seats: Collection[int], level: Level
    ) -> TableView:
        def change(setup: Setup) -> Setup:
            self._limits.check_experts([level])
            levels = (level if n in seats else old for n, old in enumerate(setup.levels))
            return setup._replace(levels=tuple(levels))

        return await self._configure(caller, table_id, change)

    async def set_invite_only(self, caller: Caller, table_id: int, on: bool) -> TableView:
        return await self._configure(caller, table_id, lambda setup: setup._replace(invite_only=on))

    async def remove(self, caller: Caller, table_id: int, seat: int) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.show_out, caller.id, seat)

    async def _configure(
        self, caller: Caller, table_id: int, change: Callable[[Setup], Setup]
    ) -> TableView:
        await self._viewing.look(caller, table_id)
        return await self._tables.submit(table_id, commands.configure, caller.id, change)
