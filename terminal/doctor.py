"""`callbreak doctor`: one line for each check, and status 1 if any finds a fault."""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path

from engine.store.audit import Finding, audit
from engine.store.database import Database
from engine.store.ratings import Ratings
from engine.transaction import StoreError
from renderers import shaping
from terminal import Stop
from terminal.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rebuild-ratings",
        action="store_true",
        help="first work out every rating again from the results; the bot must be stopped",
    )


def run(args: argparse.Namespace) -> int:
    if args.rebuild_ratings:
        database = Settings().database
        if not database.is_file():
            raise Stop(f"There is no database at {database}.")
        try:
            asyncio.run(_rebuild_ratings(database))
        except StoreError as error:
            raise Stop(str(error)) from None
        print("The ratings have been rebuilt.")
    sound = True
    for finding in _findings():
        print(f"{'ok' if finding.ok else 'FAULT':<6}{finding.check:<10} {finding.text}", flush=True)
        sound &= finding.ok
    return 0 if sound else 1


def _findings() -> Iterator[Finding]:
    faults, database = [], None
    try:
        settings = Settings()
        faults = settings.faults()
        database = settings.database
    except Stop as stop:
        faults = faults or [str(stop)]
    sound = "All are well formed; the token is not tried."
    yield Finding("settings", not faults, " ".join(faults) or sound)
    if database:
        yield from audit(database)
    yield _fonts()


def _fonts() -> Finding:
    broken = [name for name in shaping.FONTS if not _is_whole(name)]
    if broken:
        return Finding("fonts", False, f"Reinstall; missing or damaged: {', '.join(broken)}.")
    return Finding("fonts", True, shaping.shaping_report())


def _is_whole(name: str) -> bool:
    try:
        face = shaping.font_named(name).face
    except Exception:  # HarfBuzz's own, for a file that it cannot open
        return False
    # A file cut short still opens, without its last tables.
    return bool(face.unicodes) and all(len(face.reference_table(it)) for it in face.table_tags)


async def _rebuild_ratings(path: Path) -> None:
    db = Database(path)
    await db.open()
    try:
        await Ratings(db).rebuild()
    finally:
        await db.close()
