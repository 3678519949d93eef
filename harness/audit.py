"""What must be true of a database at any moment, read without the bot's own queries."""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import lru_cache

from engine.store.log_format import from_row
from engine.tables.events import By, Dealt, Moved, Readied, Undone, Voided, replay
from engine.tables.results import is_rated, results_of


class Broken(AssertionError):
    pass


def expect(promise, found, wanted):
    if found != wanted:
        found, wanted = Counter(found), Counter(wanted)
        extra, missing = dict(found - wanted), dict(wanted - found)
        if extra or missing:
            raise Broken(f"{promise}: extra {extra}, missing {missing}"[:600])


@lru_cache(maxsize=4000)
def _rebuilt(table_id, rows):
    events, deeds, decision = [from_row(*row) for row in rows], [], 0
    for event in events:
        match event:
            case Moved(move=move, by=By.PLAYER):
                deeds.append(("move", table_id, decision, str(move)))
            case Undone():
                deeds.append(("undo", table_id, decision))
            case Readied(seat):
                deeds.append(("Deal now", table_id, decision, seat))
            case Voided():
                deeds.append(("void", table_id))
        decision += isinstance(event, Dealt | Moved | Undone)
    return replay(table_id, events), deeds


def _read(db, table_id):
    sql = "SELECT kind, user_id, data FROM log WHERE table_id = ? ORDER BY seq"
    return _rebuilt(table_id, tuple(db.execute(sql, (table_id,))))


def deeds_at(db, table_id):
    """What people did there, by its log."""
    return _read(db, table_id)[1]


def audit(path, acknowledged=()):
    """Gives every table by id. `acknowledged` holds (table, decision, move). Raises Broken."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN")
        expect("The file is sound", db.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
        tables, moves = {}, set()
        for table_id, state in db.execute("SELECT id, state FROM tables").fetchall():
            table, deeds = _read(db, table_id)
            expect(
                f"Table {table_id} is as logged", [state], ["closed" if table.closed else "live"]
            )
            tables[table_id] = table
            moves |= {it[1:] for it in deeds if it[0] == "move"}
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
        [(t.id, it.person.id or 0, it.points, it.won) for t in closed for it in results_of(t)],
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
                f" FROM {counted} WHERE user_id AND board NOT IN ('daily', 'challenge')"
                " GROUP BY 1, 2, 3"
            ),
        )
    expect(
        "Rated tables are marked",
        rows("SELECT DISTINCT table_id FROM results WHERE rated"),
        [(it.id,) for it in closed if is_rated(it)],
    )
    settled = "NOT IN (SELECT guild_id, board FROM to_rate_again)"
    expect(
        "Each rated table is rated once, or still due",
        rows(
            "SELECT guild_id, board, user_id, matches FROM ratings"
            f" WHERE (guild_id, board) {settled}"
        ),
        rows(
            f"SELECT scope, board, user_id, count(*) FROM {counted} WHERE rated"
            f" AND user_id AND (scope, board) {settled}"
            " AND table_id NOT IN (SELECT table_id FROM to_rate) GROUP BY 1, 2, 3"
        ),
    )
