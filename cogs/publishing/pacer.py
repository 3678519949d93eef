"""Keeps channel requests under Discord's 50 a second for the whole bot.

discord.py waits only after it has been refused, and Discord bans a bot for too many refusals.
Answers to interactions do not count towards this limit, and never wait here.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from cachetools import LRUCache

_REQUESTS_A_SECOND = 44
# Fewer than that, so that a mention or a result never queues behind frames.
_FRAMES_A_SECOND = 30
_LATE_SECONDS = 0.05
_CHANNELS_REMEMBERED = 20_000


class Pacer:
    def __init__(self, enabled: bool, now: Callable[[], float]) -> None:
        self._enabled = enabled
        self._now = now
        self._next_request = self._next_frame = self._bunched_until = 0.0
        self._sent = deque([0.0] * _REQUESTS_A_SECOND, _REQUESTS_A_SECOND)
        self._next_in: LRUCache[int, float] = LRUCache(_CHANNELS_REMEMBERED)

    @property
    def frames_are_queued(self) -> bool:
        return self._next_frame > self._now() + 1

    def book_frame(self, channel_id: int, gap: float) -> float:
        """When a frame may be drawn: in its turn, and `gap` after the channel's last."""
        if not self._enabled:
            return 0
        self._next_frame = max(self._next_frame, self._now()) + 1 / _FRAMES_A_SECOND
        at = max(self._next_frame, self._next_in.get(channel_id, 0))
        self._next_in[channel_id] = at + gap
        return at

    async def permit(self) -> None:
        """Wait for room for one request."""
        if self._enabled:
            now = self._now()
            at = max(self._next_request, now)
            self._next_request = at + 1 / _REQUESTS_A_SECOND
            await asyncio.sleep(at - now)
            if self._now() > at + _LATE_SECONDS:
                self._bunched_until = self._now() + 1
            # After a stall of the event loop, many who were spaced apart wake together.
            while self._now() < min(self._bunched_until, self._sent[0] + 1):
                await asyncio.sleep(self._sent[0] + 1 - self._now())
                self._bunched_until = self._now() + 1
            self._sent.append(self._now())
