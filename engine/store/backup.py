"""Copying the database while it is in use, and putting a copy back."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event

from filelock import FileLock, Timeout

from engine.store.database import migrations
from engine.store.library import check_sqlite
from engine.store.numbers import last_numbers, mark_restored
from engine.store.waiting import check_stop, interruptible, reading
from engine.transaction import StoreError

_JOURNALS = ("-wal", "-shm", "-journal")
_PAGES = 1000
SCRATCH = ".callbreak-"
"""How the name of the folder for an unfinished copy starts."""


@contextmanager
def plainly(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{what}: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def snapshot(
    source: Path, folder: Path | None = None, stop: Event | None = None, scratch: str = SCRATCH
) -> Iterator[Path]:
    """A private, verified copy of one instant, removed afterwards. Raises StoreError."""
    check_sqlite()
    with plainly(f"{source} cannot be copied to {folder or 'the temporary folder'}"):
        if not source.is_file():
            raise StoreError(f"There is no database at {source}.")
        private = tempfile.TemporaryDirectory(prefix=scratch, dir=folder)
    with private:
        path = Path(private.name, "copy")
        with plainly(f"{source} cannot be copied"):
            path.touch(0o600)
            with interruptible(path, stop) as copy:
                # Within one read, which writers neither wait for nor restart.
                with reading(source, stop) as live:
                    live.backup(copy, pages=_PAGES, progress=lambda *_: check_stop(stop))
                copy.execute("PRAGMA journal_mode = DELETE")
                _verify(copy, source)
                _remove_tokens(copy)
        yield path


def _verify(copy: sqlite3.Connection, source: Path) -> None:
    (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StoreError(f"{source} is damaged: {verdict.splitlines()[-1]}.")
    (version,) = copy.execute("PRAGMA user_version").fetchone()
    ours = copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'log_by_user'").fetchone()
    if version < 1 or not ours:
        raise StoreError(f"{source} is not a Call Break database.")
    if version > len(migrations()):
        raise StoreError(f"{source} was written by a newer Call Break; upgrade to open it.")


def _remove_tokens(copy: sqlite3.Connection) -> None:
    for table in ("hands", "message_tokens"):
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
            copy.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {table};")


def back_up(
    database: Path,
    target: Path,
    replace: bool = False,
    stop: Event | None = None,
    scratch: str = SCRATCH,
) -> None:
    """`target` appears whole or not at all. Raises StoreError."""
    with plainly(f"{target} cannot be written"):
        _check_apart(database, target)
        if target.is_dir():
            raise StoreError(f"{target} is a folder; give the name of a file in it.")
        if os.path.lexists(target) and not replace:
            raise StoreError(f"{target} already exists; choose another name, or add --replace.")
        if any(Path(f"{target}{it}").exists() for it in _JOURNALS):
            raise StoreError(f"{target} has a journal beside it, so may be in use; pick another.")
        with snapshot(database, target.parent, stop, scratch) as copy:
            _move_in(copy, target)


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the name under which the old database is kept, if there was one. Raises StoreError."""
    with plainly(f"{database} cannot be restored"):
        _check_apart(database, backup)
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
            kept = _set_aside(database)
            _move_in(copy, database)
            return kept


def _numbers_in(database: Path) -> dict[str, int]:
    """Nothing, if it is lost or damaged: then only their age gives old buttons away."""
    with suppress(sqlite3.Error), reading(database) as replaced:
        return last_numbers(replaced)
    return {}


def _check_apart(database: Path, other: Path) -> None:
    own = [Path(f"{database.resolve()}{suffix}") for suffix in ("", ".lock", *_JOURNALS)]
    if other.resolve() in own or (other.exists() and any(map(other.samefile, _existing(own)))):
        raise StoreError(f"{other} is one of the live database's own files; name another.")


def _existing(paths: list[Path]) -> list[Path]:
    return [path for path in paths if path.exists()]


def _set_aside(database: Path) -> Path | None:
    """Its journals go with it: SQLite would replay a stale one over the restored file."""
    number, suffixes = 1, (*_JOURNALS, "")
    while _existing([Path(f"{database}-replaced-{number}{it}") for it in suffixes]):
        number += 1
    kept = Path(f"{database}-replaced-{number}")
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            os.rename(f"{database}{suffix}", f"{kept}{suffix}")
    return kept if kept.exists() else None


def _move_in(copy: Path, target: Path) -> None:
    with copy.open("rb+") as stream:
        os.fsync(stream.fileno())
    copy.replace(target)
    if os.name != "nt":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
