"""The numbers of tables, contests and scorecards, which a restore must not give out again."""

import sqlite3

from engine.store.database import Database
from engine.transaction import Statement

_ROWS = {
    "table": "tables",
    "contest": "documents WHERE kind = 'contest'",
    "scorecard": "documents WHERE kind = 'scorecard'",
}
_JUST_RESTORED = "pending"


def last_number(kind: str) -> str:
    """A query for the highest number given out, here or in a database that this one replaced."""
    return (
        f"SELECT max(coalesce((SELECT max(id) FROM {_ROWS[kind]}), 0), coalesce("
        f"(SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'last {kind}'), 0))"
    )


def keeping_numbers() -> list[Statement]:
    """Written before a deletion that may take the newest of a kind."""
    return [
        (f"INSERT OR REPLACE INTO meta VALUES ('last {kind}', ({last_number(kind)}))", ())
        for kind in _ROWS
    ]


def last_numbers(replaced: sqlite3.Connection) -> dict[str, int]:
    return {f"last {kind}": replaced.execute(last_number(kind)).fetchone()[0] for kind in _ROWS}


def mark_restored(copy: sqlite3.Connection, numbers: dict[str, int]) -> None:
    with copy:
        marks = [("restored", _JUST_RESTORED), *numbers.items()]
        copy.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", marks)


async def restored_at(db: Database, now: float) -> float:
    """When the bot first ran on a restored copy, or 0 if this is none."""
    if await db.recall("restored") == _JUST_RESTORED:
        await db.remember("restored", str(now))
    return float(await db.recall("restored") or 0)
