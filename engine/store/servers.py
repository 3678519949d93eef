"""Which servers have the bot, and deleting what is stored about one that has removed it."""

import json
from typing import NamedTuple

from engine.store.database import Database
from engine.store.numbers import keeping_numbers
from engine.store.scrubber import owing_a_scrub
from engine.tables.state import Kind
from engine.transaction import Insert, Statement

# Keys in `meta`, each followed by a server's id.
_MEMBERSHIP, _TO_DELETE = "server ", "tables to delete "
_OWN_ROWS = (
    *("totals", "names", "seasons", "ratings", "rating_history", "to_rate_again", "documents"),
    "rating_steps",
    *("bars", "acts", "jobs", "event_winners", "role_holders", "daily_shares"),
    *("daily_reminders", "deal_sets", "tries", "challenges"),
)
# Tables at a time, so that no move waits long for the reader or the writer.
_READ_AT_ONCE, _DELETED_AT_ONCE = 100, 20
_LISTED = "(SELECT value FROM json_each(?1))"
_PLACES = """
SELECT table_id, seq, coalesce(json_extract(data, '$.setup.guild_id'),
    json_extract(data, '$.person.guild_id')), json_extract(data, '$.setup.kind')
FROM tables CROSS JOIN log ON table_id = id
WHERE id > ? AND id <= ? AND state != 'live' AND kind != 'moved' AND json_valid(data)
AND instr(data, 'guild_id')
"""


class Membership(NamedTuple):
    application_id: int
    days_away: int | None = None
    """On how many days the bot has found itself removed. None while it is a member."""
    counted_on: str = ""


class Traces(NamedTuple):
    """Where a server appears in the logs of the tables that have closed."""

    own: list[int]
    shared: list[tuple[int, int]]
    """Each table and row. These tables also count globally, or in another server."""


class Servers:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def memberships(self) -> dict[int, Membership]:
        rows = await self._db.rows("SELECT * FROM meta WHERE key GLOB ?", f"{_MEMBERSHIP}*")
        return {int(key.removeprefix(_MEMBERSHIP)): Membership(*json.loads(it)) for key, it in rows}

    def saving(self, guild_id: int, membership: Membership) -> Statement:
        return Insert("meta", (f"{_MEMBERSHIP}{guild_id}", json.dumps(membership)), replacing=True)

    async def traces_of(self, guild_id: int) -> Traces:
        traces = Traces([], [])
        (last,) = await self._db.row("SELECT coalesce(max(id), 0) FROM tables")
        for after in range(0, last, _READ_AT_ONCE):
            rows = await self._db.rows(_PLACES, after, after + _READ_AT_ONCE)
            found = [(table_id, seq) for table_id, seq, place, _kind in rows if place == guild_id]
            shared = {
                table_id
                for table_id, _seq, place, kind in rows
                if place not in (guild_id, None) or kind in (Kind.PUBLIC, Kind.DAILY, Kind.LADDER)
            }
            traces.own.extend({table_id for table_id, _seq in found} - shared)
            traces.shared.extend(row for row in found if row[0] in shared)
        return traces

    def forgetting(self, guild_id: int, traces: Traces) -> list[Statement]:
        """Its own tables count for nobody from here, and `delete_logs` takes them away."""
        own = json.dumps(traces.own)
        shared = json.dumps(sorted({table_id for table_id, _seq in traces.shared}))
        return [
            *keeping_numbers(),
            _unplacing(traces.shared),
            (
                f"UPDATE results SET guild_id = NULL WHERE table_id IN {_LISTED} AND guild_id = ?2",
                (shared, guild_id),
            ),
            (f"DELETE FROM results WHERE table_id IN {_LISTED}", (own,)),
            (f"DELETE FROM feats WHERE table_id IN {_LISTED}", (own,)),
            (f"DELETE FROM to_rate WHERE table_id IN {_LISTED}", (own,)),
            ("INSERT OR REPLACE INTO uncounted SELECT value, 'void' FROM json_each(?)", (own,)),
            # Fails the write, to be tried again, if a match has ended there since the reading.
            ("INSERT INTO meta SELECT '', NULL FROM results WHERE guild_id = ?", (guild_id,)),
            (
                "DELETE FROM named_in WHERE (kind, id) IN"
                " (SELECT kind, id FROM documents WHERE guild_id = ?)",
                (guild_id,),
            ),
            *((f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,)) for table in _OWN_ROWS),
            (
                "DELETE FROM copies WHERE guild_id = ?"
                " AND table_id NOT IN (SELECT id FROM tables WHERE state = 'live')",
                (guild_id,),
            ),
            ("DELETE FROM server_settings WHERE id = ?", (guild_id,)),
            ("DELETE FROM meta WHERE key = ?", (f"{_MEMBERSHIP}{guild_id}",)),
            Insert("meta", (f"{_TO_DELETE}{guild_id}", own), replacing=True),
        ]

    async def delete_logs(self) -> None:
        """Of forgotten servers, a few at a time. After a crash it carries on."""
        waiting = await self._db.rows("SELECT * FROM meta WHERE key GLOB ?", f"{_TO_DELETE}*")
        if not waiting:
            return
        children = await self._db.rows(
            'SELECT child.name, link."from" FROM sqlite_master AS child,'
            " pragma_foreign_key_list(child.name) AS link"
            " WHERE child.type = 'table' AND link.\"table\" = 'tables'"
        )
        for key, listed in waiting:
            ids = json.loads(listed)
            for at in range(0, len(ids), _DELETED_AT_ONCE):
                some = json.dumps(ids[at : at + _DELETED_AT_ONCE])
                await self._db.write(
                    (f"DELETE FROM {table} WHERE {column} IN {_LISTED}", (some,))
                    for table, column in (*children, ("tables", "id"))
                )
            await self._db.write([("DELETE FROM meta WHERE key = ?", (key,)), owing_a_scrub()])


def _unplacing(rows: list[tuple[int, int]]) -> Statement:
    # json_replace passes over the paths that a row lacks.
    return (
        "UPDATE log SET data = json_replace(data, '$.setup.guild_id', NULL,"
        " '$.setup.channel_id', 0, '$.person.guild_id', NULL, '$.person.channel_id', 0)"
        " WHERE (table_id, seq) IN"
        " (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))",
        (json.dumps(rows),),
    )
