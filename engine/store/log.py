"""The move log: the truth from which every table is rebuilt."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from engine.rules import Refusal
from engine.store.daily import using_up_try
from engine.store.database import Database
from engine.store.log_format import FORMAT, from_row, to_row
from engine.store.numbers import last_number
from engine.store.points import counting
from engine.tables.events import Event, Opened, replay
from engine.tables.state import Kind, Setup, Table
from engine.transaction import Insert, Statement

log = logging.getLogger(__name__)


class MoveLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._last_id = 0

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    async def append(
        self, table: Table, events: Sequence[Event], at: float, also: Sequence[Statement] = ()
    ) -> None:
        first = table.seq - len(events)
        statements: list[Statement] = []
        if first == 0:
            statements.append(("INSERT INTO tables VALUES (?, ?, 'live')", (table.id, FORMAT)))
        if first == 0 and table.setup.kind is Kind.DAILY:
            statements += using_up_try(table)
        statements += [
            Insert("log", (table.id, seq, int(at), *to_row(event)))
            for seq, event in enumerate(events, first)
        ]
        if table.closed:
            statements.append(("UPDATE tables SET state = 'closed' WHERE id = ?", (table.id,)))
            # Its figures would tell those with the same cards still to play how they lie.
            sealed = table.setup.kind is Kind.FIXTURE and table.setup.deal_key is not None
            statements += (
                [Insert("uncounted", (table.id, "sealed"))] if sealed else counting(table, at)
            )
        await self._db.write([*statements, *also])

    async def count_unsealed(self, is_sealed: Callable[[Setup], bool]) -> None:
        """Count the tables that were waiting for others to play their deals."""
        for table_id, opening, at, rows in await self._db.rows(
            "SELECT table_id, max(CASE seq WHEN 0 THEN data END), max(at), count(user_id)"
            " FROM uncounted JOIN log USING (table_id)"
            " WHERE why = 'sealed' GROUP BY table_id ORDER BY max(at), table_id"
        ):
            opened = from_row("opened", None, opening)
            if isinstance(opened, Opened) and not is_sealed(opened.setup):
                table = await self.table(table_id)
                counted = counting(table, at) if table else ()
                # Fails the write, to be tried again, if someone has been erased since the reading.
                unchanged = (
                    "UPDATE uncounted SET why = NULL WHERE table_id = ?1"
                    " AND ?2 != (SELECT count(user_id) FROM log WHERE table_id = ?1)",
                    (table_id, rows),
                )
                done = ("DELETE FROM uncounted WHERE table_id = ?", (table_id,))
                await self._db.write([unchanged, done, *counted])

    async def live_tables(self) -> list[Table]:
        """A table whose log cannot be replayed is set aside and reported; the others go on."""
        (self._last_id,) = await self._db.row(last_number("table"))
        tables = []
        rows = await self._db.rows(
            "SELECT id, kind, user_id, data FROM tables LEFT JOIN log ON table_id = id"
            " WHERE state = 'live' ORDER BY id, seq"
        )
        for table_id, own in groupby(rows, key=itemgetter(0)):
            if table := _rebuild(table_id, [row[1:] for row in own]):
                tables.append(table)
            else:
                await self._db.change(
                    "UPDATE tables SET state = 'set_aside' WHERE id = ?", table_id
                )
        return tables

    async def last_moved(self) -> dict[int, float]:
        """Votes and changes of seats do not restart a match's clock, so they are passed over."""
        rows = await self._db.rows(
            "SELECT id, coalesce((SELECT at FROM log WHERE table_id = id AND kind IN"
            " ('moved', 'dealt', 'returned', 'paused', 'resumed', 'suspended') ORDER BY seq DESC),"
            " (SELECT at FROM log WHERE table_id = id ORDER BY seq DESC))"
            " FROM tables WHERE state = 'live'"
        )
        return dict(rows)

    async def table(self, table_id: int) -> Table | None:
        rows = await self._rows(table_id)
        return await asyncio.to_thread(_rebuild, table_id, rows) if rows else None

    async def _rows(self, table_id: int) -> list[Any]:
        return await self._db.rows(
            "SELECT kind, user_id, data FROM log WHERE table_id = ? ORDER BY seq", table_id
        )


def _rebuild(table_id: int, rows: list[Any]) -> Table | None:
    try:
        return replay(table_id, [from_row(*row) for row in rows])
    except (ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
        # The error's text could quote a hidden card.
        log.error("Table %d cannot be replayed (%s); set aside", table_id, type(error).__name__)
        return None
