"""What the store needs of the SQLite library that Python was built with."""

import sqlite3
from contextlib import closing

from engine.transaction import StoreError

OLDEST = (3, 30)
_REMEDY = "use a Python with a newer one, or the Docker image"


def check_sqlite() -> None:
    """Raises StoreError now, and not when the first match ends."""
    if sqlite3.sqlite_version_info < OLDEST:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Call Break needs"
            f" {OLDEST[0]}.{OLDEST[1]} or later: {_REMEDY}."
        )
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("SELECT json_patch('{}', '{}')")
    except sqlite3.OperationalError:
        raise StoreError(f"This Python's SQLite was built without JSON: {_REMEDY}.") from None
