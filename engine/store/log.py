"""The move log: the truth from which every table is rebuilt."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from engine.rules import Refusal
from engine.store import challenges, daily, ladder
from engine.store.achievements import firsts_at
from engine.store.database import Database
from engine.store.deal_sets import using_up_try
from engine.store.log_format import FORMAT, from_row, to_row
from engine.store.numbers import last_number
from engine.store.ratings import changes_at
from engine.store.rematches import tally_before
from engine.store.results import counting, counting_again
from engine.tables.events import Event, after, replay
from engine.tables.results import RatingChange
from engine.tables.shelf import Shelved
from engine.tables.state import Kind, Table, Tally
from engine.transaction import Insert, Statement

log = logging.getLogger(__name__)

_AFTERWORDS: dict[Kind, Callable[[Database, Table], Awaitable[Hashable]]] = {
    Kind.DAILY: daily.afterword,
    Kind.LADDER: ladder.afterword,
    Kind.CHALLENGE: challenges.afterword,
}


class MoveLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._last_id = 0
        self._sealed: dict[int, Table] = {}
        """Asked about at every change to their event, which is too often to replay them."""

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    async def append(
        self, table: Table, events: Sequence[Event], at: float, also: Sequence[Statement] = ()
    ) -> None:
        first = table.seq - len(events)
        statements: list[Statement] = []
        if first == 0:
            row = (table.id, FORMAT, "live", table.setup.rematch_of)
            statements.append(Insert("tables", row))
        if first == 0 and table.setup.kind is Kind.DAILY:
            statements += using_up_try(table)
        if first == 0 and table.setup.kind is Kind.CHALLENGE:
            statements += challenges.beginning_try(table)
        if table.closed and table.setup.kind is Kind.CHALLENGE:
            statements += challenges.ending_try(table)
        statements += [
            Insert("log", (table.id, seq, int(at), *to_row(event)))
            for seq, event in enumerate(events, first)
        ]
        if table.closed:
            statements.append(("UPDATE tables SET state = 'closed' WHERE id = ?", (table.id,)))
            # Its figures would tell those with the same cards still to play how they lie.
            sealed = table.setup.kind is Kind.FIXTURE and table.setup.deal_key is not None
            waits = [Insert("uncounted", (table.id, "sealed"))]
            statements += waits if sealed else await counting(self._db, table, at)
        await self._db.write([*statements, *also])

    async def amending(self, table: Table, event: Event, at: float) -> list[Statement]:
        """Adds a void or a correction to a closed table's log, with all that is counted from it."""
        logged = Insert("log", (table.id, table.seq, int(at), *to_row(event)))
        return [logged, *await counting_again(self._db, after(table, [event]))]

    async def count_unsealed(
        self, is_sealed: Callable[[Table], Awaitable[bool]], at: float
    ) -> None:
        """Count the tables that were waiting for others to play their deals."""
        for (table_id,) in await self._db.rows(
            "SELECT table_id FROM uncounted WHERE why = 'sealed' ORDER BY table_id"
        ):
            known = self._sealed.get(table_id)
            if known and await is_sealed(known):
                continue
            table = await self.table(table_id)
            if table and await is_sealed(table):
                self._sealed[table_id] = table
                continue
            self._sealed.pop(table_id, None)
            counted = await counting(self._db, table, at) if table else []
            done = ("DELETE FROM uncounted WHERE table_id = ?", (table_id,))
            await self._db.write([done, *counted])

    async def tally_before(self, table: Table) -> tuple[Tally, ...]:
        return await tally_before(self._db, table) if table.setup.rematch_of else ()

    async def rating_changes(self, table_id: int) -> list[RatingChange]:
        return await changes_at(self._db, table_id)

    async def afterword(self, table: Table) -> Hashable:
        """For a table that was played on, it is how the same round went the first time."""
        if spot := table.setup.played_on_from:
            first, at = await self.table(spot.table_id), spot.round_index
            is_scored = first and at < min(len(first.match.sheet), len(table.match.sheet))
            return first.match.sheet[at] if first and is_scored else None
        return await _AFTERWORDS.get(table.setup.kind, firsts_at)(self._db, table)

    async def live_tables(self) -> list[Table]:
        """A table whose log cannot be replayed is set aside and reported; the others go on."""
        (self._last_id,) = await self._db.row(last_number("table"))
        tables = []
        rows = await self._db.rows(
            "SELECT id, kind, user_id, data FROM tables LEFT JOIN log ON table_id = id"
            " WHERE state = 'live' AND id NOT IN (SELECT table_id FROM shelf) ORDER BY id, seq"
        )
        for table_id, own in groupby(rows, key=itemgetter(0)):
            if table := _rebuild(table_id, [row[1:] for row in own]):
                tables.append(table._replace(tally=await self.tally_before(table)))
            else:
                await self._db.change(
                    "UPDATE tables SET state = 'set_aside' WHERE id = ?", table_id
                )
        return tables

    async def last_moved(self, table_id: int | None = None) -> dict[int, float]:
        """Votes and changes of seats do not restart a match's clock, so they are passed over."""
        rows = await self._db.rows(
            "SELECT id, coalesce((SELECT at FROM log WHERE table_id = id AND kind IN"
            " ('moved', 'dealt', 'returned', 'paused', 'resumed', 'suspended') ORDER BY seq DESC),"
            " (SELECT at FROM log WHERE table_id = id ORDER BY seq DESC))"
            " FROM tables WHERE state = 'live' AND "
            + ("id = ?" if table_id else "id NOT IN (SELECT table_id FROM shelf)"),
            *([table_id] if table_id else []),
        )
        return dict(rows)

    async def shelved(self, by: float = math.inf, guild_id: int | None = None) -> list[Shelved]:
        where = "guild_id = ?" if guild_id else "wake_at <= ?"
        rows = await self._db.rows(f"SELECT * FROM shelf WHERE {where}", guild_id or by)
        return [Shelved(*row) for row in rows]

    async def shelve(self, tables: Sequence[Shelved]) -> None:
        await self._db.write(Insert("shelf", it, replacing=True) for it in tables)

    async def unshelve(self, table_id: int, set_aside: bool) -> None:
        aside = [("UPDATE tables SET state = 'set_aside' WHERE id = ?", (table_id,))] * set_aside
        await self._db.write([("DELETE FROM shelf WHERE table_id = ?", (table_id,)), *aside])

    async def table(self, table_id: int) -> Table | None:
        rows = await self._rows(table_id)
        table = await asyncio.to_thread(_rebuild, table_id, rows) if rows else None
        return table and table._replace(tally=await self.tally_before(table))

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
