"""A process that thinks, so that neither the event loop nor its lock on Python is held up."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from engine.background import Background

log = logging.getLogger(__name__)
T = TypeVar("T")

# The expert's compiler takes a lot of memory, which an idle bot gives back.
_IDLE_SECONDS = 600
# Longer than compiling takes on a slow host.
_HUNG_SECONDS = 240


class WorkerFailed(Exception):
    """The worker was late, or died. The next job gets a new one if need be."""


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_follow_parent_out, daemon=True).start()


def _follow_parent_out() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Worker:
    def __init__(self, background: Background, niceness: int = 0) -> None:
        self._background = background
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._jobs: dict[Hashable, asyncio.Future[Any]] = {}
        self._heard_at = 0.0
        self._timer: asyncio.Handle | None = None
        self.processes: set[BaseProcess] = set()
        self.is_warm = False
        """Whether its process has answered yet."""

    @property
    def backlog(self) -> int:
        return len(self._jobs)

    @property
    def silence(self) -> float:
        """For how many seconds it has had work, and finished none."""
        return self._background.monotonic() - self._heard_at if self._jobs else 0

    async def run(
        self, seconds: float | None, job: Callable[..., T], *args: Any, key: Hashable = None
    ) -> T:
        """`job(*args)` in the worker, started if need be. Raises WorkerFailed.

        With no `seconds` it waits for as long as the worker lives. If an unfinished job has the
        same `key`, its answer is shared.
        """
        pool = self._pool
        try:
            pool = pool or self._start()
            answer: asyncio.Future[T] = self._submit(pool, key or object(), partial(job, *args))
            # A late job is left to finish: a pool that dies holding a cancelled one fails badly.
            async with asyncio.timeout(seconds):
                return await asyncio.shield(answer)
        except TimeoutError:
            raise WorkerFailed("late") from None
        except (BrokenProcessPool, OSError):
            if pool is self._pool:
                log.warning("A worker died; the next job starts another")
                self.stop()
            raise WorkerFailed("dead") from None
        except Exception as error:
            # The error's text could quote a hand.
            log.error("A worker's job failed (%s)", type(error).__name__)
            raise WorkerFailed("failed") from None

    def _start(self) -> ProcessPoolExecutor:
        others = set(multiprocessing.active_children())
        pool = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,)
        )
        # A pool does not say which process is its own, and starts it at the first job.
        pool.submit(int)
        self._pool, self.processes = pool, set(multiprocessing.active_children()) - others
        return pool

    def is_doing(self, key: Hashable) -> bool:
        return key in self._jobs

    def has_room(self, longest_backlog: int) -> bool:
        return self.backlog < longest_backlog

    def _submit(
        self, pool: ProcessPoolExecutor, key: Hashable, job: Callable[[], T]
    ) -> asyncio.Future[T]:
        if key not in self._jobs:
            self._jobs[key] = asyncio.get_running_loop().run_in_executor(pool, job)
            self._jobs[key].add_done_callback(partial(self._finished, key))
            if self.backlog == 1:
                self._listen()
        return self._jobs[key]

    def _finished(self, key: Hashable, answer: asyncio.Future[Any]) -> None:
        if not answer.cancelled():
            answer.exception()
        if self._jobs.get(key) is answer:
            del self._jobs[key]
            self.is_warm = True
            self._listen()

    def _listen(self) -> None:
        """Give it so long for its next answer, or if it has no work, for its next job."""
        self._heard_at = self._background.monotonic()
        if self._timer:
            self._timer.cancel()
        if self._jobs:
            self._timer = self._background.later(_HUNG_SECONDS, self._give_up)
        else:
            self._timer = self._background.later(_IDLE_SECONDS, self.rest)

    async def _give_up(self) -> None:
        log.warning("A worker has stopped answering; the next job starts another")
        self.stop()

    def stop(self) -> None:
        """Its unfinished jobs fail."""
        while self.processes:
            self.processes.pop().kill()
        if self._pool:
            self._pool.shutdown(wait=False)
        if self._timer:
            self._timer.cancel()
        self._pool, self._jobs, self.is_warm = None, {}, False

    async def rest(self) -> None:
        if not self.backlog:
            self.stop()
