"""A folder that holds one backup for each of the last few days."""

import glob
import shutil
from datetime import date
from pathlib import Path
from threading import Event
from typing import NamedTuple

from engine.store.backup import SCRATCH, back_up, plainly, remove_unfinished
from engine.store.private_files import make_private
from engine.transaction import StoreError

_DAY = "[0-9][0-9][0-9][0-9]-[0-1][0-9]-[0-3][0-9]"
# Left over after the copy, since a full disk would stop every match.
_SPARE_BYTES = 100 * 2**20


class DailyBackups(NamedTuple):
    database: Path
    folder: Path
    kept: int

    def files(self) -> list[Path]:
        """Oldest first. Anything else in the folder is the owner's."""
        return sorted(self.folder.glob(f"{glob.escape(self._prefix)}{_DAY}.db"))

    def make(self, today: date, stop: Event | None = None) -> Path | None:
        """None if today has one already. Raises StoreError, with the older ones untouched."""
        target = self.folder / f"{self._prefix}{today}.db"
        with plainly(f"{self.folder} cannot be written"):
            make_private(self.files())
            if target.exists():
                return None
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            remove_unfinished(self.folder, self._scratch)
            self.check_room()
            back_up(self.database, target, stop=stop, scratch=self._scratch)
            # Not simply the last by name, which a clock that was once ahead would decide.
            others = [it for it in reversed(self.files()) if it != target]
            others.sort(key=lambda it: it > target)
            for old in others[self.kept - 1 :]:
                old.unlink()
        return target

    def check_room(self) -> None:
        """Raises StoreError or OSError."""
        needed = self.database.stat().st_size + _SPARE_BYTES
        if shutil.disk_usage(self.folder).free < needed:
            raise StoreError(f"{self.folder} needs {needed // 2**20} MB free for a backup.")

    @property
    def _prefix(self) -> str:
        return f"{self.database.stem}-daily-"

    @property
    def _scratch(self) -> str:
        return f"{SCRATCH}{self._prefix}"
