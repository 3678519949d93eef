"""Real faults of the database's file, each lasting for a `with` block."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def full(path):
    """The system lets no file grow past the size of the write-ahead log."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (Path(f"{path}-wal").stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def damaged(path):
    """The first pages of the log, the queue and the events are overwritten."""
    with closing(sqlite3.connect(path, isolation_level=None)) as other, path.open("r+b", 0) as file:

        def make_the_bot_read_afresh():
            other.execute("INSERT OR REPLACE INTO meta VALUES ('touched', hex(randomblob(4)))")

        def put(pages):
            for number, data in pages.items():
                file.seek((number - 1) * size)
                file.write(data)
            make_the_bot_read_afresh()

        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = other.execute("PRAGMA page_size").fetchone()
        roots = "SELECT rootpage FROM sqlite_master WHERE name IN ('log', 'queue', 'documents')"
        whole = file.read()
        sound = {n: whole[(n - 1) * size : n * size] for (n,) in other.execute(roots).fetchall()}
        put(dict.fromkeys(sound, b"\xff" * size))
        try:
            yield
        finally:
            put(sound)


@contextmanager
def refusing(path, table, change="INSERT", when="1"):
    """The disk fills between two writes: rows of one table are the first not to fit."""
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(
            f"CREATE TRIGGER fault BEFORE {change} ON {table} WHEN {when}"
            " BEGIN SELECT raise(ABORT, 'full'); END"
        )
        yield
        other.execute("DROP TRIGGER fault")


@contextmanager
def unreadable(path, table):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"ALTER TABLE {table} RENAME TO lost")
        yield
        other.execute("ALTER TABLE lost RENAME TO " + table)
