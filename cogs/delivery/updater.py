"""Runs one message's updates: one at a time, at a decent pace, and again after a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from cogs.delivery.faults import NETWORK, is_final
from engine.background import Background
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_LONGEST_RETRY = 120
_SLOW_SECONDS = 5


class Updater:
    def __init__(
        self,
        *,
        label: str,
        background: Background,
        update: Callable[[], Awaitable[None]],
        next_frame_at: Callable[[], float],
        troubled: Callable[[bool], None],
        refused: Callable[[int], Awaitable[None]],
        gap: float,
        first_retry: float,
    ) -> None:
        """`troubled` is told True at each failure, and False when Discord has caught up."""
        self._label = label
        self._background = background
        self._update = update
        self._next_frame_at = next_frame_at
        self._troubled = troubled
        self._on_refusal = refused
        self._gap, self._first_retry = gap, first_retry
        self.lock = asyncio.Lock()
        self.is_stopped = False
        """Discord has said no for good. Asking again in a loop would get the bot banned."""
        self.is_stale = False
        self.failures = 0
        self._not_before = 0.0
        self._is_urgent = self._is_running = self._booked_urgently = False
        self._booking: asyncio.Handle | None = None

    def refresh(self, *, urgent: bool = False) -> None:
        """Update it when its turn comes; an `urgent` change does not wait behind frames."""
        self.is_stale = True
        self._is_urgent |= urgent
        is_booked = self._booking and (self._booked_urgently or not urgent)
        if self.is_stopped or self._is_running or is_booked:
            return
        if self._booking:
            self._booking.cancel()
        at = max(self._not_before, 0 if self._is_urgent else self._next_frame_at())
        self._booking = self._background.later(at - self._background.monotonic(), self._run)
        self._booked_urgently = self._is_urgent

    def start_afresh(self) -> None:
        """There is a new way to reach the message, so old failures need not delay it."""
        self.is_stopped = False
        if self.failures:
            self.failures, self._not_before, self._booked_urgently = 0, 0, False
            self._troubled(False)

    async def update_now(self) -> None:
        """For when the next message has to come after this one."""
        async with self.lock:
            await self._attempt()
        self.refresh()

    async def _run(self) -> None:
        if self._is_running:
            return
        self._is_running, self._booking = True, None
        try:
            async with self.lock:
                is_due = self.is_stale and not self.is_stopped
                self.is_stale = self._is_urgent = False
                if is_due:
                    self._not_before = self._background.monotonic() + self._gap
                    await self._attempt()
        finally:
            self._is_running = False
        if self.is_stale:
            self.refresh()

    async def _attempt(self) -> None:
        began = self._background.monotonic()
        try:
            await self._update()
        except discord.HTTPException as error:
            if not is_final(error):
                self._retry(f"status {error.status}")
                return
            log.warning("%s: Discord refused its message (code %d)", self._label, error.code)
            self.is_stopped, self.failures = True, 0
            self._troubled(False)
            await self._on_refusal(error.code)
        except (*NETWORK, StoreError) as error:
            self._retry(type(error).__name__)
        else:
            if self.failures or self._background.monotonic() - began > _SLOW_SECONDS:
                self.failures = 0
                self._troubled(False)

    def _retry(self, cause: str) -> None:
        wait = min(self._first_retry * 2**self.failures, _LONGEST_RETRY)
        log.warning("%s: not updated (%s); trying again in %d s", self._label, cause, wait)
        self.failures = min(self.failures + 1, 8)
        self._not_before = self._background.monotonic() + wait
        self.is_stale = True
        self._troubled(True)
