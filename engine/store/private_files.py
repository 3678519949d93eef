"""Keeps the database and its copies from other users: they hold live hands and tokens."""

import glob
import logging
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

JOURNALS = ("-wal", "-shm", "-journal")
REPLACED = "-replaced-"
"""Comes between the database's name and a number, in the name of one that a restore set aside."""
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create_private(database: Path) -> None:
    """Ahead of SQLite, which would let everyone read it. Its journals get the same rights."""
    # Never opens a file that exists: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        database.resolve().touch(0o600, exist_ok=False)


def beside(database: Path, ending: str) -> list[Path]:
    """The files whose names are the database's followed by `ending`, which is a glob."""
    database = database.resolve()
    return sorted(database.parent.glob(f"{glob.escape(database.name)}{ending}"))


def make_database_private(database: Path) -> None:
    """With its journals, and whatever restores have set aside."""
    make_private(Path(f"{database.resolve()}{suffix}") for suffix in ("", *JOURNALS))
    make_private(beside(database, f"{REPLACED}[0-9]*"))


def make_private(paths: Iterable[Path]) -> None:
    if os.name == "nt":
        # There the folder's access list decides.
        return
    for path in paths:
        try:
            mode = path.stat().st_mode
            if mode & _OTHERS:
                path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            # It is another user's, or the disk has no such rights: no reason to stop every match.
            log.warning("%s cannot be made its owner's alone: %s.", path, error.strerror)
