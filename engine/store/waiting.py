"""Keeps SQLite's long waits and long queries short enough for Ctrl+C."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from engine.transaction import StoreError

LOCKED_SECONDS = 5
# Python sees no signal while SQLite waits or works.
_WAIT_SECONDS = 0.1
_STEPS = 100_000


@contextmanager
def reading(path: Path, stop: Event | None = None) -> Iterator[sqlite3.Connection]:
    """One instant of a database, which is never written. Raises StoreError if it stays locked."""
    address, deadline = f"{path.resolve().as_uri()}?mode=ro", time.monotonic() + LOCKED_SECONDS
    db = sqlite3.connect(address, timeout=_WAIT_SECONDS, uri=True, isolation_level=None)
    with closing(db):
        while not _begin_reading(db):
            check_stop(stop)
            if time.monotonic() >= deadline:
                raise StoreError(f"{path} is locked by another program; close that and try again.")
        yield db


def _begin_reading(db: sqlite3.Connection) -> bool:
    try:
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        db.rollback()
        return False
    return True


def check_stop(stop: Event | None) -> None:
    """`stop` is Ctrl+C for a thread, which gets no signals."""
    if stop and stop.is_set():
        raise KeyboardInterrupt


@contextmanager
def interruptible(path: Path, stop: Event | None = None) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path)) as db:
        db.set_progress_handler(lambda: check_stop(stop), _STEPS)
        try:
            yield db
        except sqlite3.OperationalError as error:
            # sqlite3 swallows what its handler raises, and fails the query instead.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            raise
