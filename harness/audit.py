"""What must be true of a database at any moment, read without the bot's own queries."""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import lru_cache

from engine.store.log_format import from_row
from engine.tables.events import By, Dealt, Moved, replay
from engine.tables.results import is_rated, results_of


class Broken(AssertionError):
    pass


def expect(promise, found, wanted):
    if found != wanted:
        found, wanted = Counter(found), Counter(wanted)
        extra, missing = dict(found - wanted), dict(wanted - found)
        if extra or missing:
            raise Broken(f"{promise}: extra {extra}, missing {missing}"[:600])


@lru_cache(maxsize=2000)
def _rebuilt(table_id, rows):
    events = [from_row(*row) for row in rows]
    decisions = enumerate(it for it in events if isinstance(it, Dealt | Moved))
    moves = {
        (table_id, decision, str(it.move))
        for decision, it in decisions
        if isinstance(it, Moved) and it.by is By.PLAYER
    }
    return replay(table_id, events), moves


def audit(path, acknowledged=()):
    """Gives every table by id. `acknowledged` holds (table, decision, move). Raises Broken."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN")
        expect("The file is sound", db.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
        tables, moves = {}, set()
        for table_id, state in db.execute("SELECT id, state FROM tables").fetchall():
            sql = "SELECT kind, user_id, data FROM log WHERE table_id = ? ORDER BY seq"
            table, made = _rebuilt(table_id, tuple(db.execute(sql, (table_id,))))
            expect(
                f"Table {table_id} is as logged", [state], ["closed" if table.closed else "live"]
            )
            tables[table_id] = table
            moves |= made
        expect("No acknowledged move is lost", moves & set(acknowledged), set(acknowledged))
        seated = [it for table in tables.values() if not table.unhurried for it in table.user_ids]
        expect("Nobody is at two live tables", sorted(seated), sorted(set(seated)))
        _audit_counting(db, [it for it in tables.values() if it.closed])
    return tables


def _audit_counting(db, closed):
    def rows(sql):
        return db.execute(sql).fetchall()

    expect(
        "Results equal the logs",
        rows("SELECT table_id, user_id, points, won FROM results"),
        [(t.id, it.person.id, it.points, it.won) for t in closed for it in results_of(t)],
    )
    # A public table counts at home and on the global board, which is server 0.
    counted = (
        "(SELECT guild_id AS scope, * FROM results UNION ALL SELECT 0, * FROM results WHERE public)"
    )
    for period in ("all", "s1"):
        expect(
            "Totals equal the results",
            rows(
                "SELECT guild_id, board, user_id, points, wins, matches FROM totals"
                f" WHERE period = '{period}'"
            ),
            rows(
                "SELECT scope, board, user_id, sum(points), sum(won), count(*)"
                f" FROM {counted} GROUP BY 1, 2, 3"
            ),
        )
    expect(
        "Rated tables are marked",
        rows("SELECT DISTINCT table_id FROM results WHERE rated"),
        [(it.id,) for it in closed if is_rated(it)],
    )
    expect(
        "Each rated table is rated once, or still due",
        rows("SELECT guild_id, board, user_id, matches FROM ratings"),
        rows(
            f"SELECT scope, board, user_id, count(*) FROM {counted} WHERE rated"
            " AND table_id NOT IN (SELECT table_id FROM to_rate) GROUP BY 1, 2, 3"
        ),
    )
