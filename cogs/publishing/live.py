"""A message that is redrawn as things change: one edit at a time, always of the newest state."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod

import discord

from cogs.kit.faults import NETWORK, is_final
from cogs.screens.parts import Screen
from engine.background import Background
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_LONGEST_RETRY = 120
_SLOW_SECONDS = 5


class LiveMessage(ABC):
    first_retry = 6
    """Seconds. discord.py has already retried a server error by the time that we see it."""

    def __init__(self, background: Background, label: str, gap: float = 0) -> None:
        self._background = background
        self.monotonic = background.monotonic
        self.label = label
        self.shown: Screen | None = None
        self.refused = False
        """Discord has said no for good. Asking again in a loop would get the bot banned."""
        self.lock = asyncio.Lock()
        self._gap = gap
        self._not_before = 0.0
        self._stale = self._urgent = self._running = self._booked_urgently = False
        self._booking: asyncio.Handle | None = None
        self._drawing_since: float | None = None
        self._troubled_at = -math.inf
        self._failures = 0

    @abstractmethod
    async def draw(self) -> None:
        """Bring the message up to date. Called with `lock` held."""

    @abstractmethod
    async def give_up(self, code: int) -> None:
        """Discord has refused for good, with this error code."""

    def refresh(self, *, urgent: bool = False) -> None:
        """Draw it again when its turn comes; an `urgent` change does not wait behind frames."""
        self._stale = True
        self._urgent |= urgent
        if (
            self.refused
            or self._running
            or (self._booking and (self._booked_urgently or not urgent))
        ):
            return
        if self._booking:
            self._booking.cancel()
        at = max(self._not_before, 0 if self._urgent else self.frame_time())
        self._booking = self._background.later(at - self.monotonic(), self._run)
        self._booked_urgently = self._urgent

    def try_again(self) -> None:
        """Whatever Discord refused it for may have been mended."""
        if self.refused:
            self.refused = False
            self.refresh()

    def start_afresh(self) -> None:
        """There is a new way to reach the message, so old failures need not delay it."""
        if self._failures:
            self._failures, self._not_before, self._booked_urgently = 0, 0, False

    def retrying(self) -> None:  # noqa: B027
        """A drawing has failed, and will be tried again."""

    def frame_time(self) -> float:
        return 0

    def troubled_since(self, moment: float) -> bool:
        """Whether Discord has failed this message, or kept it waiting, since then."""
        began = self._drawing_since
        stuck = began is not None and self.monotonic() - began > _SLOW_SECONDS
        return stuck or self._failures > 0 or self._troubled_at >= moment

    async def draw_now(self) -> None:
        """For when the next message has to come after this one."""
        async with self.lock:
            await self._try_drawing()
        self.refresh()

    async def _run(self) -> None:
        if self._running:
            return
        self._running, self._booking = True, None
        try:
            async with self.lock:
                if not self._stale:
                    self._urgent = False
                    return
                self._stale = self._urgent = False
                self._not_before = self.monotonic() + self._gap
                await self._try_drawing()
        finally:
            self._running = False
        if self._stale:
            self.refresh()

    async def _try_drawing(self) -> None:
        began = self._drawing_since = self.monotonic()
        try:
            await self.draw()
            if self._failures or self.monotonic() - began > _SLOW_SECONDS:
                self._troubled_at = self.monotonic()
            self._failures = 0
        except discord.HTTPException as error:
            if not is_final(error):
                self._retry(f"status {error.status}")
                return
            log.warning("%s: Discord refused its message (code %d)", self.label, error.code)
            self.refused, self._failures = True, 0
            await self.give_up(error.code)
        except (*NETWORK, StoreError) as error:
            self._retry(type(error).__name__)
        finally:
            self._drawing_since = None

    def _retry(self, cause: str) -> None:
        wait = min(self.first_retry * 2**self._failures, _LONGEST_RETRY)
        log.warning("%s: not updated (%s); trying again in %d s", self.label, cause, wait)
        self._failures = min(self._failures + 1, 8)
        self._not_before = self.monotonic() + wait
        self._stale = True
        self.retrying()
