"""Checks a copy of the database against its own log, by counting every match again."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from engine.competition.contest import Contest
from engine.competition.scorecard import Scorecard
from engine.rules import Refusal
from engine.store.backup import snapshot
from engine.store.database import Database, merged, migrations
from engine.store.document_format import UNREADABLE, from_json
from engine.store.jobs import stored_jobs
from engine.store.log_format import from_row
from engine.store.points import counting
from engine.store.queue import StoredQueue
from engine.store.settings import Choices
from engine.store.waiting import interruptible
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.events import replay
from engine.transaction import StoreError

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, Refusal)
# A season ends at the time of the tap, a little before it is written.
_SEASON_EDGE_SECONDS = 10
_SHOWN = 5


class Finding(NamedTuple):
    check: str
    ok: bool
    text: str


def audit(database: Path) -> Iterator[Finding]:
    """Only reads `database`, and only for as long as copying it takes."""
    try:
        with snapshot(database) as copy:
            documents = asyncio.run(_upgrade_and_read(copy))
            with interruptible(copy.with_name("recount")) as db:
                for script in migrations():
                    db.executescript(script)
                db.execute("ATTACH ? AS stored", (str(copy),))
                checks: dict[str, Callable[[sqlite3.Connection], tuple[bool, str]]] = {
                    "database": _links,
                    "tables": _recount,
                    "results": _results,
                    "totals": _totals,
                    "ratings": _ratings,
                }
                for name, check in checks.items():
                    yield Finding(name, *check(db))
            yield Finding("documents", *documents)
    except StoreError as error:
        yield Finding("database", False, str(error))
    except sqlite3.Error as error:
        yield Finding("database", False, f"{database} cannot be checked: {error}.")


def _verdict(wrong: list[Any], fault: str, sound: str) -> tuple[bool, str]:
    if not wrong:
        return True, sound
    more = f" and {len(wrong) - _SHOWN} more" if len(wrong) > _SHOWN else ""
    return False, f"{fault}: {', '.join(map(str, wrong[:_SHOWN]))}{more}."


def _column(db: sqlite3.Connection, sql: str) -> list[Any]:
    return [row[0] for row in db.execute(sql)]


def _count(db: sqlite3.Connection, table: str) -> int:
    return int(_column(db, f"SELECT count(*) FROM stored.{table}")[0])


def _differing(query: str) -> str:
    """The rows that `query` gives for only one of the recount and the stored copy."""
    one, other = query.format("main"), query.format("stored")
    return f"(SELECT * FROM ({one} EXCEPT {other}) UNION ALL SELECT * FROM ({other} EXCEPT {one}))"


def _links(db: sqlite3.Connection) -> tuple[bool, str]:
    orphaned = sorted(set(_column(db, "PRAGMA stored.foreign_key_check")))
    return _verdict(orphaned, "Rows belong to a missing table in", "SQLite finds no damage.")


def _recount(db: sqlite3.Connection) -> tuple[bool, str]:
    """Replay every table, and count the closed ones as the bot did. Erased people are nobody."""
    seasons = db.execute("SELECT * FROM stored.seasons ORDER BY ended_at DESC").fetchall()
    wrong, uncounted = [], set(_column(db, "SELECT table_id FROM stored.uncounted"))
    for table_id, state, at in db.execute(
        "SELECT id, state, (SELECT at FROM stored.log WHERE table_id = id ORDER BY seq DESC)"
        " FROM stored.tables ORDER BY 3, id"
    ):
        rows = db.execute(
            "SELECT kind, user_id, data, seq FROM stored.log WHERE table_id = ? ORDER BY seq",
            (table_id,),
        )
        try:
            logged = rows.fetchall()
            table = replay(table_id, [from_row(*row[:3]) for row in logged])
        except _UNREADABLE:
            # The error's text could quote a hidden card.
            wrong.append(table_id)
            continue
        if state != ("closed" if table.closed else "live") or logged[-1][3] != table.seq - 1:
            wrong.append(table_id)
        while seasons and seasons[-1][2] <= at:
            db.execute("INSERT INTO main.seasons VALUES (?, ?, ?)", seasons.pop())
        counts = table.closed and table_id not in uncounted
        for sql, values in merged(list(counting(table, at))) if counts else ():
            db.execute(sql, values)
    sound = f"All {_count(db, 'tables')} replay from the log."
    return _verdict(sorted(wrong), "These tables are set aside or cannot be replayed", sound)


def _results(db: sqlite3.Connection) -> tuple[bool, str]:
    # Results from before ratings existed have neither flag, and come before any that has one.
    db.execute(
        "UPDATE main.results SET rated = 0, public = 0 WHERE at <="
        " (SELECT coalesce(min(at), 1e18) FROM stored.results WHERE rated OR public)"
        " AND table_id NOT IN (SELECT table_id FROM stored.results WHERE rated OR public)"
    )
    differing = _differing("SELECT * FROM {}.results")
    wrong = _column(db, f"SELECT DISTINCT table_id FROM {differing} ORDER BY 1")
    sound = f"All {_count(db, 'results')} agree with the log."
    return _verdict(wrong, "Results differ from the log at tables", sound)


def _totals(db: sqlite3.Connection) -> tuple[bool, str]:
    # A match that closed as a season ended may be in either, so its players' seasons are summed.
    db.execute(
        "CREATE TEMP TABLE on_edge AS SELECT DISTINCT user_id, seasons.guild_id"
        " FROM main.results JOIN stored.seasons AS seasons USING (guild_id)"
        " WHERE abs(at - ended_at) <= ?",
        (_SEASON_EDGE_SECONDS,),
    )
    differing = _differing(
        "SELECT guild_id, board, user_id, CASE WHEN period LIKE 's%'"
        " AND (user_id, guild_id) IN on_edge THEN 'seasons' ELSE period END AS span,"
        " sum(points), sum(wins), sum(matches)"
        " FROM {}.totals GROUP BY 1, 2, 3, 4"
    )
    wrong = _column(
        db,
        "SELECT DISTINCT CASE WHEN guild_id THEN 'server ' || guild_id ELSE 'global' END"
        f" || ' ' || board || ' ' || span FROM {differing} ORDER BY 1",
    )
    sound = f"All {_count(db, 'totals')} agree with the log."
    return _verdict(wrong, "Totals differ from the log on", sound)


def _ratings(db: sqlite3.Connection) -> tuple[bool, str]:
    """Not worked out again: they also depend on rivals who have since been erased."""
    wrong = _column(
        db,
        "SELECT DISTINCT board FROM "
        "(SELECT user_id, guild_id, board, max(matches) AS matches, rating"
        " FROM stored.rating_history GROUP BY 1, 2, 3 UNION ALL"
        " SELECT user_id, guild_id, board, matches, rating FROM stored.ratings)"
        " GROUP BY user_id, guild_id, board, matches, rating HAVING count(*) != 2",
    )
    sound = f"All {_count(db, 'ratings')} agree with their history."
    return _verdict(wrong, "Use --rebuild-ratings, as these differ from their history", sound)


async def _upgrade_and_read(copy: Path) -> tuple[bool, str]:
    db, wrong, seen = Database(copy, is_scratch=True), [], 0
    await db.open()
    try:
        shapes: dict[str, Any] = {"contest": Contest, "scorecard": Scorecard}
        for kind, number in await db.rows("SELECT kind, id FROM documents"):
            seen += 1
            sql = "SELECT data FROM documents WHERE kind = ? AND id = ?"
            try:
                from_json((await db.row(sql, kind, number))[0], shapes[kind])
            except UNREADABLE:
                wrong.append(f"{kind} {number}")
        choices: dict[str, Any] = {"preferences": Preferences, "server_settings": ServerSettings}
        for table, default in choices.items():
            reader = Choices(db, table, default())
            for (owner,) in await db.rows(f"SELECT id FROM {table}"):
                seen += 1
                try:
                    await reader.of(owner)
                except _UNREADABLE:
                    wrong.append(f"{table} {owner}")
        wrong += (await stored_jobs(db))[1]
        try:
            seen += len(await StoredQueue(db).tickets())
        except _UNREADABLE:
            wrong.append("the queue")
    finally:
        await db.close()
    sound = f"All {seen} events, scorecards, settings and queue tickets can be read."
    return _verdict(wrong, "These cannot be read", sound)
