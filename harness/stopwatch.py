"""Time that a test moves by hand."""

import asyncio

from engine.background import Background


class Stopwatch(Background):
    """Timers ring only when asked to."""

    def __init__(self):
        super().__init__(lambda: self.time, lambda: self.time)
        self.time, self.timers = 0, []

    def later(self, seconds, job):
        handle = asyncio.Handle(self.start, (job,), asyncio.get_running_loop())
        self.timers.append((self.time + seconds, handle, job))
        return handle

    async def ring(self, early=0):
        """Go to the next timer, or to just before it, and run it."""
        self.timers = sorted(
            (it for it in self.timers if not it[1].cancelled()), key=lambda timer: timer[0]
        )
        if self.timers:
            at, _handle, job = self.timers.pop(0)
            self.time = max(self.time, at - early)
            await job()
