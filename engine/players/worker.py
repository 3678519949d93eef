"""A process that thinks, so that neither the event loop nor its lock on Python is held up."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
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
        self._idle: asyncio.Handle | None = None
        self._silent_since: float | None = None
        self.backlog = 0
        self.processes: set[BaseProcess] = set()

    async def run(self, seconds: float, job: Callable[..., T], *args: Any) -> T:
        """`job(*args)` in the worker, started if need be. Raises WorkerFailed."""
        self._replace_if_hung()
        self._silent_since = self._silent_since or self._background.now()
        pool = self._pool
        try:
            pool = pool or self._start()
            answer = asyncio.get_running_loop().run_in_executor(pool, job, *args)
            self.backlog += 1
            answer.add_done_callback(self._finished)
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

    def has_room(self, longest_backlog: int) -> bool:
        self._replace_if_hung()
        return self.backlog < longest_backlog

    def _replace_if_hung(self) -> None:
        if self._silent_since and self._background.now() - self._silent_since > _HUNG_SECONDS:
            log.warning("A worker has stopped answering; the next job starts another")
            self.stop()

    def _finished(self, answer: asyncio.Future[Any]) -> None:
        if not answer.cancelled():
            answer.exception()
        self.backlog -= 1
        self._silent_since = self._background.now() if self.backlog else None
        if self._idle:
            self._idle.cancel()
        self._idle = self._background.later(_IDLE_SECONDS, self.rest)

    def stop(self) -> None:
        while self.processes:
            self.processes.pop().kill()
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = self._silent_since = None

    async def rest(self) -> None:
        if not self.backlog:
            self.stop()
