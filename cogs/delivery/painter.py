"""Draws a busy bot's hands in a process of its own, so that they use another core."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from engine.background import Background
from engine.players.worker import Worker, WorkerFailed
from renderers import warm_up

# A picture waits for one batch at most, and past this many the event loop draws its own.
_MOST_WAITING = 16
_PATIENCE_SECONDS, _STARTING_SECONDS, _AFTER_FAILURE_SECONDS = 1, 60, 30

Drawing = tuple[Callable[..., bytes], tuple[Any, ...]]
Drawn = tuple[bytes, float]
"""A file, and the processor time that it took."""


def timed(drawing: Drawing) -> Drawn:
    began, data = time.thread_time(), drawing[0](*drawing[1])
    return data, time.thread_time() - began


def _all_timed(drawings: Sequence[Drawing]) -> list[Drawn]:
    return [*map(timed, drawings)]


class Painter:
    def __init__(self, background: Background) -> None:
        self._background = background
        self.worker = Worker(background)
        self._waiting: list[tuple[Drawing, asyncio.Future[Drawn | None]]] = []
        self._is_running = False
        self._not_before = 0.0

    async def draw(self, drawing: Drawing) -> Drawn | None:
        """None if the process is starting, behind or dead, so that no table ever waits on it."""
        if not self.worker.is_warm:
            if self._background.monotonic() >= self._not_before:
                self._not_before = self._background.monotonic() + _AFTER_FAILURE_SECONDS
                self._background.start(self._start)
            return None
        if len(self._waiting) >= _MOST_WAITING:
            return None
        drawn: asyncio.Future[Drawn | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((drawing, drawn))
        if not self._is_running:
            self._is_running = True
            self._background.start(self._run)
        return await drawn

    async def _start(self) -> None:
        with suppress(WorkerFailed):
            await self.worker.run(_STARTING_SECONDS, warm_up, key="warm")

    async def _run(self) -> None:
        batch = []
        try:
            while self._waiting and self.worker.is_warm:
                batch, self._waiting = self._waiting, []
                drawings = [drawing for drawing, _drawn in batch]
                results = await self.worker.run(_PATIENCE_SECONDS, _all_timed, drawings)
                for (_drawing, drawn), result in zip(batch, results, strict=True):
                    if not drawn.done():
                        drawn.set_result(result)
        except WorkerFailed:
            self.worker.stop()
        finally:
            for _drawing, drawn in (*batch, *self._waiting):
                if not drawn.done():
                    drawn.set_result(None)
            self._waiting, self._is_running = [], False
