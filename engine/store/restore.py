"""Putting a copy of the database back."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.store.backup import check_apart, existing, move_in, plainly, snapshot
from engine.store.numbers import last_numbers, mark_restored
from engine.store.private_files import JOURNALS, REPLACED, make_database_private
from engine.store.waiting import reading
from engine.transaction import StoreError


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the name under which the old database is kept, if there was one. Raises StoreError."""
    with plainly(f"{database} cannot be restored"):
        check_apart(database, backup)
        database = database.resolve()
        if database.is_dir():
            raise StoreError(f"{database} is a folder, not a database.")
        try:
            claim = FileLock(f"{database}.lock", timeout=0).acquire()
        except Timeout:
            raise StoreError(f"Stop the bot first: it is using {database}.") from None
        with claim, snapshot(backup, database.parent) as copy:
            with closing(sqlite3.connect(copy)) as restored:
                mark_restored(restored, _numbers_in(database))
            make_database_private(database)
            kept = _set_aside(database)
            move_in(copy, database)
            return kept


def _numbers_in(database: Path) -> dict[str, int]:
    """Nothing, if it is lost or damaged: then only their age gives old buttons away."""
    with suppress(sqlite3.Error), reading(database) as replaced:
        return last_numbers(replaced)
    return {}


def _set_aside(database: Path) -> Path | None:
    """Its journals go with it: SQLite would replay a stale one over the restored file."""
    number, suffixes = 1, (*JOURNALS, "")
    while existing([Path(f"{database}{REPLACED}{number}{it}") for it in suffixes]):
        number += 1
    kept = Path(f"{database}{REPLACED}{number}")
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            os.rename(f"{database}{suffix}", f"{kept}{suffix}")
    return kept if kept.exists() else None
