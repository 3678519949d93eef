"""How hard pressed the bot is, and so what it does without."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Callable
from enum import IntEnum

from engine.app.ration import Ration
from engine.tables.views import TableView

log = logging.getLogger(__name__)

DRAW_THREADS = min(2, os.cpu_count() or 1)
# A picture's time is the measure of the machine. This is a move's, with every frame and without.
_ALL_FRAMES, _NEEDED_FRAMES = 14, 6
# Of the event loop's core.
_ALL_FRAMES_SHARE, _NEEDED_FRAMES_SHARE = 0.6, 0.9
_RATION_SECONDS = 1
_MEMORY_SECONDS = 3
_STAY_SECONDS = 10
_LONGEST_QUEUE = 20


class Shedding(IntEnum):
    """Each step gives up what those before it do, and one thing more."""

    NOTHING = 0
    FRAMES = 1
    THINKING = 2
    """Hints, reviews, new matches against experts, and every picture but a player's hand."""
    PICTURES = 3
    """Of as few tables' hands as will do."""
    NEW_TABLES = 4


# Seconds of event-loop lag at which each step begins, whatever the cause.
_LAG = {
    Shedding.FRAMES: 0.02,
    Shedding.THINKING: 0.035,
    Shedding.PICTURES: 0.05,
    Shedding.NEW_TABLES: 0.2,
}


class Load:
    """Sheds on the demand for pictures, which is known before any queue builds, and on lag."""

    def __init__(self, enabled: bool, clock: Callable[[], float] = time.perf_counter) -> None:
        self._enabled = enabled
        self._clock = clock
        self._at = clock()
        self._changes_a_second = 0.0
        self._probing = False
        self._level = Shedding.NOTHING
        self._needed_at = 0.0
        self.lag = 0.0
        self.picture_seconds = 0.001
        self._ration = Ration()
        self._rationed_at = self._at

    def table_changed(self, view: TableView) -> None:
        self.probe()
        self._changes_a_second += 1 / _MEMORY_SECONDS
        if self._enabled:
            self._ration.note(view.id, view.setup.guild_id or view.setup.channel_id, self._at)
            self._adjust_ration()

    def has_pictures(self, table_id: int) -> bool:
        """Whether that table's hands are drawn."""
        self._adjust_ration()
        return table_id not in self._ration.without

    def drew(self, seconds: float) -> None:
        # The first picture with a new name takes several times as long, and is no measure.
        self.picture_seconds += (
            min(seconds, 2 * self.picture_seconds) - self.picture_seconds
        ) / 200

    def lagged(self, seconds: float) -> None:
        # A long lag is measured seldom, so it has to count for more.
        self.lag += (seconds - self.lag) * min(1, max(1 / 20, seconds / _MEMORY_SECONDS))

    def is_swamped(self, pictures_queued: int) -> bool:
        """A burst, too sudden for the level to have risen, must not keep a tap waiting either."""
        return self._enabled and pictures_queued > _LONGEST_QUEUE

    @property
    def is_behind(self) -> bool:
        """The event loop itself is slow, so a late answer is no sign of a stalled request."""
        return self._enabled and self.lag > _LAG[Shedding.PICTURES]

    def probe(self) -> None:
        """Measure the event loop's lag."""
        self._fade()
        if self._enabled and not self._probing:
            self._probing = True
            asyncio.get_running_loop().call_soon(self._probed, self._clock())

    def sheds(self, step: Shedding) -> bool:
        return self.level >= step

    @property
    def level(self) -> Shedding:
        """Rises at once, and falls only after a calm spell, so that screens do not flicker."""
        if not self._enabled:
            return Shedding.NOTHING
        self._fade()
        needed = self._needed()
        if needed >= self._level or self._at - self._needed_at > _STAY_SECONDS:
            if needed != self._level:
                log.warning("Load has changed: shedding up to %s", needed.name.lower())
            self._level, self._needed_at = needed, self._at
        return self._level

    def _needed(self) -> Shedding:
        share = self._changes_a_second * self.picture_seconds
        by_demand = {
            Shedding.FRAMES: share * _ALL_FRAMES > _ALL_FRAMES_SHARE,
            Shedding.THINKING: share * _NEEDED_FRAMES > _NEEDED_FRAMES_SHARE,
            Shedding.PICTURES: bool(self._ration.without),
        }
        due = (step for step, lag in _LAG.items() if self.lag > lag or by_demand.get(step))
        return max(due, default=Shedding.NOTHING)

    def _adjust_ration(self) -> None:
        if (waited := self._clock() - self._rationed_at) < _RATION_SECONDS:
            return
        # What was shed before now has had its chance to help.
        is_last_resort = self._level >= Shedding.THINKING
        self._fade()
        self._rationed_at = self._at
        if self.lag < _LAG[Shedding.FRAMES]:
            self._ration.adjust(self._at, int(waited / _RATION_SECONDS))
        else:
            self._ration.adjust(self._at, -int(is_last_resort * self.lag / _LAG[Shedding.PICTURES]))

    def _probed(self, asked_at: float) -> None:
        self._probing = False
        self.lagged(self._clock() - asked_at)

    def _fade(self) -> None:
        now = self._clock()
        fade = math.exp((self._at - now) / _MEMORY_SECONDS)
        self._at, self._changes_a_second, self.lag = (
            now,
            self._changes_a_second * fade,
            self.lag * fade,
        )
