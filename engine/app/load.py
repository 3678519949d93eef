"""How hard pressed the bot is, and so what it does without."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Callable
from enum import IntEnum

log = logging.getLogger(__name__)

# Of each core that draws: what pictures may use before the bot sheds.
_PICTURE_SHARE = 0.45
DRAW_THREADS = min(2, os.cpu_count() or 1)
# A move redraws four hands and the table; at the least, the mover's hand and the next player's.
_ALL_FRAMES, _NEEDED_FRAMES = 5, 2
_MEMORY_SECONDS = 3
_STAY_SECONDS = 10
_LONGEST_QUEUE_SECONDS = 0.12


class Shedding(IntEnum):
    """Each step gives up what those before it do, and one thing more."""

    NOTHING = 0
    FRAMES = 1
    THINKING = 2
    PICTURES = 3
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
        self.picture_seconds = 0.006

    def table_changed(self, _view: object = None) -> None:
        self.probe()
        self._changes_a_second += 1 / _MEMORY_SECONDS

    def drew(self, seconds: float) -> None:
        self.picture_seconds += (seconds - self.picture_seconds) / 100

    def lagged(self, seconds: float) -> None:
        # A long lag is measured seldom, so it has to count for more.
        self.lag += (seconds - self.lag) * min(1, max(1 / 20, seconds / _MEMORY_SECONDS))

    def is_swamped(self, pictures_queued: int) -> bool:
        """A burst, too sudden for the level to have risen, must not keep a tap waiting either."""
        return self._enabled and pictures_queued * self.picture_seconds > _LONGEST_QUEUE_SECONDS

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
        share = self._changes_a_second * self.picture_seconds / (_PICTURE_SHARE * DRAW_THREADS)
        by_demand = {
            Shedding.FRAMES: share * _ALL_FRAMES > 1,
            Shedding.THINKING: share * _NEEDED_FRAMES > 0.8,
            Shedding.PICTURES: share * _NEEDED_FRAMES > 1,
        }
        due = (step for step, lag in _LAG.items() if self.lag > lag or by_demand.get(step))
        return max(due, default=Shedding.NOTHING)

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
