"""Copying the database while it is in use."""

import glob
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from engine.store.library import check_sqlite
from engine.store.private_files import JOURNALS
from engine.store.schema import IS_OURS, migrations
from engine.store.waiting import check_stop, interruptible, reading
from engine.transaction import StoreError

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
    if version < 1 or not copy.execute(IS_OURS).fetchone():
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
        check_apart(database, target)
        if target.is_dir():
            raise StoreError(f"{target} is a folder; give the name of a file in it.")
        if os.path.lexists(target) and not replace:
            raise StoreError(f"{target} already exists; choose another name, or add --replace.")
        if any(Path(f"{target}{it}").exists() for it in JOURNALS):
            raise StoreError(f"{target} has a journal beside it, so may be in use; pick another.")
        with snapshot(database, target.parent, stop, scratch) as copy:
            move_in(copy, target)


def remove_unfinished(folder: Path, scratch: str) -> None:
    """What a kill left of earlier copies. Raises OSError."""
    for unfinished in folder.glob(f"{glob.escape(scratch)}*"):
        shutil.rmtree(unfinished)


def check_apart(database: Path, other: Path) -> None:
    own = [Path(f"{database.resolve()}{suffix}") for suffix in ("", ".lock", *JOURNALS)]
    if other.resolve() in own or (other.exists() and any(map(other.samefile, existing(own)))):
        raise StoreError(f"{other} is one of the live database's own files; name another.")


def existing(paths: list[Path]) -> list[Path]:
    return [path for path in paths if path.exists()]


def move_in(copy: Path, target: Path) -> None:
    with copy.open("rb+") as stream:
        os.fsync(stream.fileno())
    copy.replace(target)
    if os.name != "nt":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
