"""Keeps channel requests under Discord's 50 a second for the whole bot.

discord.py waits only after it has been refused, and Discord bans a bot for too many refusals.
Answers to interactions do not count towards this limit, and never wait here.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from cachetools import LRUCache

_REQUESTS_A_SECOND = 44
# Fewer than that, so that a mention or a result never queues behind frames.
_FRAMES_A_SECOND = 30
# For what nobody is waiting for. With the frames, this leaves 6 for mentions and results.
UNHURRIED_A_SECOND = 8
_PLACES = 49
# By then a request has reached Discord, and a slow answer must not hold up the others.
_ARRIVAL_SECONDS = 0.5
_CHANNELS_REMEMBERED = 20_000


class Pacer:
    def __init__(self, enabled: bool, monotonic: Callable[[], float]) -> None:
        self._enabled = enabled
        self._monotonic = monotonic
        self._next_request = self._next_frame = self._next_unhurried = 0.0
        self._places = asyncio.Semaphore(_PLACES)
        self._next_in: LRUCache[int, float] = LRUCache(_CHANNELS_REMEMBERED)

    @property
    def frames_are_queued(self) -> bool:
        return self._next_frame > self._monotonic() + 1

    def book_frame(self, channel_id: int, gap: float) -> float:
        """When a frame may be drawn: in its turn, and `gap` after the channel's last."""
        if not self._enabled:
            return 0
        self._next_frame = max(self._next_frame, self._monotonic()) + 1 / _FRAMES_A_SECOND
        at = max(self._next_frame, self._next_in.get(channel_id, 0))
        self._next_in[channel_id] = at + gap
        return at

    @asynccontextmanager
    async def permit(self, *, unhurried: bool = False) -> AsyncIterator[None]:
        """Wait for room for one request, which is made inside."""
        if not self._enabled:
            yield
            return
        if unhurried:
            at = max(self._next_unhurried, self._monotonic())
            self._next_unhurried = at + 1 / UNHURRIED_A_SECOND
            await asyncio.sleep(at - self._monotonic())
        now, loop = self._monotonic(), asyncio.get_running_loop()
        at = max(self._next_request, now)
        self._next_request = at + 1 / _REQUESTS_A_SECOND
        await asyncio.sleep(at - now)
        # A stall of the event loop or the network bunches requests that were spaced apart. So
        # each also keeps a place until a second after it has arrived.
        await self._places.acquire()
        arrived = loop.time() + _ARRIVAL_SECONDS
        freeing = loop.call_at(arrived + 1, self._places.release)
        try:
            yield
        finally:
            if loop.time() < arrived:
                freeing.cancel()
                loop.call_later(1, self._places.release)
