"""Who sits at which tables. Someone can be at one live table, and a few that do not hurry them."""

from engine.refusals import Refused, Why
from engine.tables.state import Table

MOST_TABLES = 5


class Seated:
    def __init__(self) -> None:
        self._held: dict[int, dict[int, bool]] = {}
        """For each person, their tables and whether each is live."""

    def tables_of(self, user_id: int) -> list[int]:
        return list(self._held.get(user_id, ()))

    def live_table_of(self, user_id: int, besides: int | None = None) -> int | None:
        held = self._held.get(user_id, {}).items()
        return next((table_id for table_id, live in held if live and table_id != besides), None)

    def has_room(self, user_id: int) -> bool:
        """For a live table."""
        return self.live_table_of(user_id) is None and len(self.tables_of(user_id)) < MOST_TABLES

    def check_room(self, user_id: int, live: bool) -> None:
        if live and (table_id := self.live_table_of(user_id)) is not None:
            raise Refused(Why.SEATED_ELSEWHERE, table_id=table_id)
        if len(self.tables_of(user_id)) >= MOST_TABLES:
            raise Refused(Why.TOO_MANY_TABLES, n=MOST_TABLES)

    def hold(self, user_id: int, table_id: int) -> None:
        """For a table that is on the shelf."""
        self._held.setdefault(user_id, {})[table_id] = False

    def release(self, user_id: int, table_id: int) -> None:
        del self._held[user_id][table_id]
        if not self._held[user_id]:
            del self._held[user_id]

    def claim(self, table: Table) -> None:
        """Before a write, so that two tables cannot both take one person. Raises Refused."""
        live = not table.unhurried
        for user_id in table.user_ids:
            if table.id not in self._held.get(user_id, ()):
                self.check_room(user_id, live)
            elif live and self.live_table_of(user_id, besides=table.id) is not None:
                raise Refused(Why.PLAYER_ELSEWHERE)
        for user_id in table.user_ids:
            held = self._held.setdefault(user_id, {})
            held[table.id] = live or held.get(table.id, False)

    def settle(self, table: Table | None, instead_of: Table | None = None) -> None:
        """`table` is how things stand: after a write, or in place of a claim that failed."""
        staying = table.user_ids if table else frozenset()
        if instead_of:
            for user_id in instead_of.user_ids - staying:
                self.release(user_id, instead_of.id)
        if table:
            for user_id in staying:
                self._held.setdefault(user_id, {})[table.id] = not table.unhurried
