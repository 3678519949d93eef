"""Checks a copy of the database against its own log, by counting every match again."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from engine.competition.achievements import feats_at
from engine.competition.contest import Contest, all_legs
from engine.competition.fixture_tables import follows_verdict
from engine.competition.ladder import climb_at, climbed
from engine.competition.scorecard import Scorecard
from engine.competition.trophies import event_winners
from engine.rules import Refusal
from engine.store.backup import snapshot
from engine.store.database import Database
from engine.store.document_format import UNREADABLE, from_json
from engine.store.jobs import stored_jobs
from engine.store.log_format import from_row
from engine.store.queue import StoredQueue
from engine.store.results import ResultRow, row_of
from engine.store.settings import Choices
from engine.store.upgrade import finish_upgrade
from engine.store.waiting import interruptible
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.events import replay
from engine.tables.results import results_of
from engine.tables.state import Table
from engine.tables.views import table_view
from engine.transaction import StoreError

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, Refusal)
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
            with interruptible(copy) as db:
                yield Finding("database", *_links(db))
                tables, results = _recount(db)
                yield Finding("tables", *tables)
                yield Finding("results", *results)
                yield Finding("totals", *_totals(db))
                yield Finding("ratings", *_ratings(db))
                yield Finding("events", *_events(db))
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
    return int(_column(db, f"SELECT count(*) FROM {table}")[0])


def _links(db: sqlite3.Connection) -> tuple[bool, str]:
    orphaned = sorted(set(_column(db, "PRAGMA foreign_key_check")))
    return _verdict(orphaned, "Rows belong to a missing table in", "SQLite finds no damage.")


def _replayed(db: sqlite3.Connection, table_id: int) -> Table | None:
    sql = "SELECT kind, user_id, data, seq FROM log WHERE table_id = ? ORDER BY seq"
    logged = db.execute(sql, (table_id,)).fetchall()
    try:
        table = replay(table_id, [from_row(*row[:3]) for row in logged])
    except _UNREADABLE:
        # The error's text could quote a hidden card.
        return None
    return table if logged[-1][3] == table.seq - 1 else None


def _recount(db: sqlite3.Connection) -> tuple[tuple[bool, str], tuple[bool, str]]:
    """Replays every table, and compares each one's verdict with its stored results."""
    unreadable, differing = [], []
    uncounted = set(_column(db, "SELECT table_id FROM uncounted"))
    for table_id, state in db.execute("SELECT id, state FROM tables ORDER BY id"):
        table = _replayed(db, table_id)
        if table is None or state != ("closed" if table.closed else "live"):
            unreadable.append(table_id)
        rows = db.execute("SELECT * FROM results WHERE table_id = ? ORDER BY seat", (table_id,))
        stored = [ResultRow(*row) for row in rows]
        counts = table and table.closed and table_id not in uncounted
        agrees = _are_results_of(table, stored) if table and counts else not stored
        if not (agrees and _are_honours_of(db, table_id, table if counts else None)):
            differing.append(table_id)
    replay_all = f"All {_count(db, 'tables')} replay from the log."
    agree = f"All {_count(db, 'results')} agree with the log."
    return (
        _verdict(unreadable, "These tables are set aside or cannot be replayed", replay_all),
        _verdict(differing, "Results differ from the log at tables", agree),
    )


def _are_results_of(table: Table, stored: list[ResultRow]) -> bool:
    """When a result was counted, and so on which day, is known only to its row."""
    results = results_of(table)
    if len(results) != len(stored):
        return False
    for result, row in zip(results, stored, strict=True):
        fresh = row_of(table, result, row.at, row.day, row.season)
        # A daily whose server has been deleted is in no place.
        if (
            fresh._replace(guild_id=fresh.guild_id if table.setup.channel_id else row.guild_id)
            != row
        ):
            return False
    return True


def _are_honours_of(db: sqlite3.Connection, table_id: int, table: Table | None) -> bool:
    """Its feats, and its step of a ladder from the step before."""
    feats = db.execute("SELECT user_id, feat FROM feats WHERE table_id = ?", (table_id,))
    stored = db.execute("SELECT * FROM climbs WHERE table_id = ?", (table_id,)).fetchall()
    fresh = []
    if climb := climb_at(table) if table else None:
        sql = "SELECT height FROM climbs WHERE user_id = ? AND table_id < ? ORDER BY table_id DESC"
        (before,) = db.execute(sql, climb[:2]).fetchone() or (0,)
        fresh.append((*climb, climbed(before, climb.league, climb.place)))
    return stored == fresh and set(feats) == (feats_at(table) if table else set())


def _totals(db: sqlite3.Connection) -> tuple[bool, str]:
    off: Counter[tuple[Any, ...]] = Counter()

    def add(key: tuple[Any, ...], *figures: int) -> None:
        off.update({(*key, column): figure for column, figure in enumerate(figures)})

    for row in (ResultRow(*it) for it in db.execute("SELECT * FROM results")):
        for scope, period in row.totalled_under():
            add((scope, row.board, period, row.user_id), row.points, row.won, 1)
    for *key, points, wins, matches in db.execute("SELECT * FROM totals"):
        add(tuple(key), -points, -wins, -matches)
    wrong = {
        f"{f'server {scope}' if scope else 'global'} {board} {period}"
        for (scope, board, period, *_rest), difference in off.items()
        if difference
    }
    sound = f"All {_count(db, 'totals')} agree with the log."
    return _verdict(sorted(wrong), "Totals differ from the log on", sound)


def _events(db: sqlite3.Connection) -> tuple[bool, str]:
    """Standings and scorecards are read from an event's results, so those are what is checked."""
    wrong, seen = [], 0
    for (data,) in db.execute("SELECT data FROM documents WHERE kind = 'contest' ORDER BY id"):
        try:
            contest = from_json(data, Contest)
        except UNREADABLE:
            continue
        seen += 1
        sql = "SELECT user_id, name FROM event_winners WHERE contest_id = ? ORDER BY rowid"
        agrees = tuple(db.execute(sql, (contest.id,))) == event_winners(contest)
        for _slot, leg in all_legs(contest):
            # A result with no totals came from an earlier release, and stands as it was stored.
            if leg.table_id and leg.outcome and (leg.outcome.totals or leg.outcome.voided):
                table = _replayed(db, leg.table_id)
                agrees &= table is None or follows_verdict(leg, leg.outcome, table_view(table))
            if leg.scorecard_id and not leg.outcome:
                sql = "SELECT data FROM documents WHERE kind = 'scorecard' AND id = ?"
                for (card,) in db.execute(sql, (leg.scorecard_id,)):
                    with suppress(*UNREADABLE):
                        agrees &= from_json(card, Scorecard).complete == (leg.witnesses is not None)
        if not agrees:
            wrong.append(contest.id)
    sound = f"The results and trophies of all {seen} agree with their tables."
    return _verdict(wrong, "Results or trophies differ from their tables in events", sound)


def _ratings(db: sqlite3.Connection) -> tuple[bool, str]:
    """Not worked out again: they also depend on rivals who have since been erased."""
    wrong = _column(
        db,
        "SELECT DISTINCT board FROM "
        "(SELECT user_id, guild_id, board, max(matches) AS matches, rating"
        " FROM rating_history GROUP BY 1, 2, 3 UNION ALL"
        " SELECT user_id, guild_id, board, matches, rating FROM ratings)"
        " GROUP BY user_id, guild_id, board, matches, rating HAVING count(*) != 2"
        # One that rests on more matches than there are results has missed a void.
        " UNION SELECT board FROM ratings WHERE (guild_id, board) NOT IN"
        " (SELECT guild_id, board FROM to_rate_again)"
        " AND matches > (SELECT count(*) FROM results WHERE user_id = ratings.user_id AND rated"
        " AND board = ratings.board"
        " AND (guild_id = ratings.guild_id OR (public AND NOT ratings.guild_id)))",
    )
    sound = f"All {_count(db, 'ratings')} agree with their history."
    return _verdict(wrong, "Use --rebuild-ratings, as these differ from their history", sound)


async def _upgrade_and_read(copy: Path) -> tuple[bool, str]:
    db, wrong, seen = Database(copy, is_scratch=True), [], 0
    await db.open()
    try:
        await finish_upgrade(db, time.time())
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
