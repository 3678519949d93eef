"""How hard pressed the bot is, and so what it does without."""

import asyncio
import logging
import math
from collections.abc import Callable
from enum import IntEnum

from cogs.delivery.ration import Ration
from engine.app.config import CORES

log = logging.getLogger(__name__)

# A picture's time is the measure of the machine. This is a move's, with every frame and without.
_ALL_FRAMES, _NEEDED_FRAMES = 18, 6
# Of the event loop's core.
_ALL_FRAMES_SHARE, _NEEDED_FRAMES_SHARE = 0.6, 0.9
_RATION_SECONDS = 1
_MEMORY_SECONDS = 3
_STAY_SECONDS = 10
_LONGEST_QUEUE = 20
_BUNCH_SECONDS = 0.04


class Level(IntEnum):
    CALM = 0
    BUSY = 1
    """Frames between the ones that matter are left out."""
    FULL = 2
    """Only hands have pictures, and fewer of them for as long as the bot stays behind."""


# Seconds of event-loop lag, whatever the cause.
_BUSY_LAG, _FULL_LAG, _BEHIND_LAG = 0.02, 0.035, 0.05


class Load:
    """Sheds on the demand for pictures, which is known before any queue builds, and on lag."""

    def __init__(self, enabled: bool, clock: Callable[[], float]) -> None:
        self._enabled = enabled
        self._clock = clock
        self._at = 0.0
        self._changes_a_second = 0.0
        self._probing = False
        self._bunch: asyncio.Task[None] | None = None
        self._level = Level.CALM
        self._needed_at = 0.0
        self.lag = 0.0
        self.picture_seconds = 0.001
        self._drew_at, self.draws_elsewhere = -math.inf, False
        self._ration = Ration()
        self._rationed_at = self._at

    def changed(self, group: int, server_id: int, share: float = 1) -> None:
        """Something has changed that several messages follow, such as a table."""
        self.probe()
        self._changes_a_second += share / _MEMORY_SECONDS
        if self._enabled:
            self._ration.note(group, server_id, self._at)
            self._adjust_ration()

    def has_pictures(self, group: int) -> bool:
        self._adjust_ration()
        return group not in self._ration.without

    def drew(self, seconds: float, *, elsewhere: bool = False) -> None:
        """`elsewhere` is in another process."""
        self.draws_elsewhere = elsewhere and self._clock() - self._drew_at > _RATION_SECONDS
        if not elsewhere:
            self._drew_at = self._clock()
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
        return self._enabled and self.lag > _BEHIND_LAG

    def probe(self) -> None:
        """Measure the event loop's lag."""
        self._fade()
        if self._enabled and not self._probing:
            self._probing = True
            asyncio.get_running_loop().call_soon(self._probed, self._clock())

    @property
    def has_time_to_spare(self) -> bool:
        return self._enabled and self.is_calm

    @property
    def wants_another_core(self) -> bool:
        return CORES > 1 and self.level is Level.FULL

    async def bunch(self) -> None:
        """A full bot takes taps in bunches, which share a commit and find the caches warm."""
        if self.level is not Level.FULL:
            return
        if self._bunch is None or self._bunch.done():
            self._bunch = asyncio.create_task(asyncio.sleep(_BUNCH_SECONDS))
        await asyncio.shield(self._bunch)

    @property
    def is_calm(self) -> bool:
        return self.level is Level.CALM

    @property
    def can_open_tables(self) -> bool:
        """Not once running tables have begun to lose their pictures."""
        return self.level is not Level.FULL or not (self._ration.without or self.is_behind)

    @property
    def level(self) -> Level:
        """Rises at once, and falls only after a calm spell, so that screens do not flicker."""
        if not self._enabled:
            return Level.CALM
        self._fade()
        needed = self._needed()
        if needed >= self._level or self._at - self._needed_at > _STAY_SECONDS:
            if needed != self._level:
                log.warning("Load has changed: the bot is now %s", needed.name.lower())
            self._level, self._needed_at = needed, self._at
        return self._level

    def _needed(self) -> Level:
        share = self._changes_a_second * self.picture_seconds
        is_short = share * _NEEDED_FRAMES > _NEEDED_FRAMES_SHARE or self._ration.without
        if is_short or self.lag > _FULL_LAG:
            return Level.FULL
        is_busy = share * _ALL_FRAMES > _ALL_FRAMES_SHARE or self.lag > _BUSY_LAG
        return Level.BUSY if is_busy else Level.CALM

    def _adjust_ration(self) -> None:
        if (waited := self._clock() - self._rationed_at) < _RATION_SECONDS:
            return
        # What was shed before now has had its chance to help.
        is_last_resort = self._level is Level.FULL
        self._fade()
        self._rationed_at = self._at
        # Pictures that another process draws are not what holds the event loop up.
        if self.lag < _BUSY_LAG or self.draws_elsewhere:
            self._ration.adjust(self._at, int(waited / _RATION_SECONDS))
        else:
            self._ration.adjust(self._at, -int(is_last_resort * self.lag / _BEHIND_LAG))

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
