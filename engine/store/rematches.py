"""Runs of rematches: the newest table of one, and the tally of its evening."""

import json

from engine.store.database import Database
from engine.tables.evening import EVENING_SECONDS, added_up
from engine.tables.state import Pace, Person, Table, Tally

# Back from a table (?1) that was played again at the moment ?2, for as long as the evening lasts.
_EVENING = """
WITH RECURSIVE evening(id, followed_at, is_slow) AS (
    SELECT ?1, ?2, ?3
    UNION ALL
    SELECT rematch_of, at, instr(data, '"pace":"slow"')
    FROM evening JOIN tables USING (id) JOIN log ON table_id = id AND seq = 0
    WHERE is_slow OR followed_at < at + ?4
)
SELECT results.user_id, won, points, (
    SELECT json_extract(data, '$.person') FROM log
    WHERE user_id = results.user_id AND table_id = id AND kind = 'sat' ORDER BY seq DESC
)
FROM evening CROSS JOIN log ON log.table_id = id AND seq = 0
CROSS JOIN results ON results.table_id = id
WHERE (is_slow OR followed_at < log.at + ?4) AND results.user_id ORDER BY id, seat
"""


async def tally_before(db: Database, table: Table) -> tuple[Tally, ...]:
    is_slow = table.setup.pace is Pace.SLOW
    rows = await db.rows(
        _EVENING, table.setup.rematch_of, table.opened_at, is_slow, EVENING_SECONDS
    )
    return added_up(
        Tally(Person(user_id, **json.loads(person)), 1, won, points)
        for user_id, won, points, person in rows
    )


async def run_from(db: Database, table_id: int) -> list[int]:
    """This table, its rematch, that one's rematch, and so on."""
    rows = await db.rows(
        "WITH RECURSIVE run(id) AS (SELECT ? UNION ALL"
        " SELECT tables.id FROM run JOIN tables ON rematch_of = run.id)"
        " SELECT id FROM run ORDER BY id",
        table_id,
    )
    return [number for (number,) in rows]
