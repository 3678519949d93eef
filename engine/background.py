"""Work that goes on after its caller has returned."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

__all__ = ["Background", "Job", "run_loop"]

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, object]]


class Background:
    """Holds the time, the timers and the running jobs, so that one call can stop them all."""

    def __init__(
        self, now: Callable[[], float], monotonic: Callable[[], float] | None = None
    ) -> None:
        self.now = now
        """The host's clock, which can be set. For moments that are stored or shown."""
        # Looked up at each call, because a simulator replaces it.
        self.monotonic = monotonic or (lambda: time.monotonic())
        """For every wait."""
        self._tasks: set[asyncio.Task[object]] = set()
        self._stopped = False

    def wall_time(self, moment: float) -> float:
        """A monotonic moment by the host's clock, to be stored or shown."""
        return self.now() + moment - self.monotonic()

    def moment_at(self, wall_time: float) -> float:
        return self.monotonic() + wall_time - self.now()

    def start(self, job: Job) -> None:
        if not self._stopped:
            task = asyncio.create_task(job())
            self._tasks.add(task)
            task.add_done_callback(self._finished)

    def later(self, seconds: float, job: Job) -> asyncio.Handle:
        loop = asyncio.get_running_loop()
        if seconds <= 0:
            return loop.call_soon(self.start, job)
        return loop.call_later(seconds, self.start, job)

    async def stop(self, grace: float = 3) -> None:
        """Start nothing new, and give running jobs a moment to finish."""
        self._stopped = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed", exc_info=error)
