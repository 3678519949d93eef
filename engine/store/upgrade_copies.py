"""The copy that is made before a migration, and removed a week later."""

import asyncio
import logging
from functools import partial
from pathlib import Path
from threading import Event

from engine.background import Background
from engine.store.backup import SCRATCH, back_up, plainly, remove_unfinished
from engine.store.private_files import beside, make_private
from engine.transaction import StoreError

log = logging.getLogger(__name__)

KEPT_SECONDS = 7 * 24 * 3600
_RETRY_SECONDS = 3600
# Followed by the version of the schema that the copy holds.
_ENDING = "-before-upgrade-"


async def copy_before_upgrade(database: Path, version: int) -> None:
    """Raises StoreError."""
    stop = Event()
    try:
        copy = await asyncio.to_thread(_copy, database, version, stop)
    except StoreError as error:
        raise StoreError(
            f"{database} was not upgraded, as it needs a copy first: {error}"
        ) from None
    finally:
        # Cancelling the task would not stop its thread.
        stop.set()
    log.info("Upgrading the database; %s keeps it as it was for 7 days", copy)


def _copy(database: Path, version: int, stop: Event) -> Path:
    copy = Path(f"{database.resolve()}{_ENDING}{version}")
    scratch = f"{SCRATCH}{database.name}{_ENDING}"
    with plainly(f"{copy.parent} cannot be written"):
        remove_unfinished(copy.parent, scratch)
    # One that is there is from an upgrade that failed or was undone, and may lack later matches.
    back_up(database, copy, replace=True, stop=stop, scratch=scratch)
    return copy


class UpgradeCopies:
    """They hold the data of people who have since deleted theirs, so none is kept for long."""

    def __init__(self, database: Path, background: Background) -> None:
        self._database = database
        self._background = background

    def remove_when_old(self) -> None:
        for copy in beside(self._database, f"{_ENDING}[0-9]*"):
            if copy.name.rpartition(_ENDING)[2].isdigit() and copy.is_file():
                make_private([copy])
                # It is from the future if the clock has been set back.
                age = max(self._background.now() - copy.stat().st_mtime, 0)
                self._background.later(KEPT_SECONDS - age, partial(self._remove, copy))

    async def _remove(self, copy: Path) -> None:
        try:
            await asyncio.to_thread(copy.unlink, missing_ok=True)
        except OSError as error:
            log.warning("%s could not be removed: %s.", copy, error.strerror)
            self._background.later(_RETRY_SECONDS, partial(self._remove, copy))
