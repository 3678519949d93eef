"""Questions for a worker. One that is asked twice, as by a double tap, is worked out once."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from engine.players.worker import Worker, WorkerFailed
from engine.refusals import Refused, Why

T = TypeVar("T")

MOST_WAITING = 8
# A cold worker has to start, and perhaps compile, first.
_PATIENCE_SECONDS = 120
_KEPT = 500


async def ask(worker: Worker, job: Callable[..., T], *args: Any) -> T:
    try:
        return await worker.run(_PATIENCE_SECONDS, job, *args)
    except WorkerFailed:
        raise Refused(Why.COACH_BUSY) from None


class Answers(Generic[T]):
    def __init__(self) -> None:
        self._tasks: LRUCache[Hashable, asyncio.Task[T]] = LRUCache(_KEPT)

    def is_asked(self, key: Hashable) -> bool:
        return key in self._tasks

    def is_ready(self, key: Hashable) -> bool:
        return key in self._tasks and self._tasks[key].done()

    def get(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Future[T]:
        """The work begins at once. If it fails, the next to ask starts it again."""

        def forget_failure(task: asyncio.Task[T]) -> None:
            if task.cancelled() or task.exception():
                self._tasks.pop(key, None)

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(forget_failure)
        return asyncio.shield(self._tasks[key])
