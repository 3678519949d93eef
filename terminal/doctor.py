"""`callbreak doctor`: one line for each check, and status 1 if any finds a fault."""

import argparse
import asyncio
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from engine.store.audit import Finding, audit
from engine.store.backup import plainly
from engine.store.daily_backups import DailyBackups
from engine.store.database import Database
from engine.store.ratings import Ratings
from engine.transaction import StoreError
from renderers import shaping
from terminal import Stop
from terminal.capacity import capacity
from terminal.output import UNSAFE, say
from terminal.settings import Settings

# An id, a mention, or a link to the channel or to a message in it.
_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/\d+/)?([0-9]{15,19})(?:>|/\d*)?")
_STALE_SECONDS = 2 * 24 * 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rebuild-ratings",
        action="store_true",
        help="first work out every rating again from the results; the bot must be stopped",
    )
    parser.add_argument(
        "--discord",
        action="store_true",
        help="also ask Discord, with your token, about the login, the install settings, "
        "the commands and the clock",
    )
    parser.add_argument(
        "--channel",
        metavar="ID",
        type=_channel_id,
        help="as --discord, then check this channel's permissions, and post, edit and delete "
        "a table there; its link will do for its id",
    )


def _channel_id(text: str) -> int:
    found = _CHANNEL.fullmatch(text.strip())
    if not found or int(found[1]) >= 2**63:
        raise argparse.ArgumentTypeError(
            "give a channel's id or link: right-click the channel in Discord and choose Copy Link"
        )
    return int(found[1])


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
    faults = []

    def report(finding: Finding) -> None:
        line = f"{'ok' if finding.ok else 'FAULT':<6}{finding.check:<10} {finding.text}"
        say(line.translate(UNSAFE), sys.stdout)
        if not finding.ok:
            faults.append(finding)

    online = args.discord or args.channel is not None
    for finding in _findings(online):
        report(finding)
    if online:
        # Here, so that the other checks neither load the client nor depend on it.
        from terminal.online.checks import check_discord

        asyncio.run(check_discord(args.channel, report))
    return 1 if faults else 0


def _findings(online: bool) -> Iterator[Finding]:
    faults, database, backups = [], None, None
    try:
        settings = Settings()
        faults = settings.faults()
        database = settings.database
        backups = settings.backups
    except Stop as stop:
        faults = faults or [str(stop)]
    sound = "All are well formed" + ("." if online else "; --discord also tries the token.")
    yield Finding("settings", not faults, " ".join(faults) or sound)
    if database and online and not os.path.lexists(database):
        # An owner may well ask Discord before the first start.
        yield Finding("database", True, f"There is none at {database} yet; the bot makes it.")
    elif database:
        yield from audit(database)
        if backups and database.is_file():
            yield _backups(backups)
    yield (fonts := _fonts())
    if fonts.ok:
        yield capacity()


def _backups(backups: DailyBackups) -> Finding:
    folder = backups.folder
    remedy = "Mend that, or set CALLBREAK_BACKUP_DIR to another folder."
    try:
        with plainly(f"{folder} cannot be written"):
            nearest = next(it for it in (folder, *folder.absolute().parents) if it.exists())
            tempfile.TemporaryFile(dir=nearest).close()
            backups._replace(folder=nearest).check_room()
            files = backups.files()
            if not files:
                return Finding("backups", True, f"The running bot will make the first in {folder}.")
            behind = backups.database.stat().st_mtime - files[-1].stat().st_mtime
    except StoreError as error:
        return Finding("backups", False, f"{error} {remedy}")
    if behind > _STALE_SECONDS:
        return Finding("backups", False, f"The newest is {files[-1]}; the bot's log says why.")
    return Finding("backups", True, f"{len(files)} kept; the newest is {files[-1]}.")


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
