"""Sends what tokens allow. A full bot has another process draw and send, on another core.

No table waits on that process: while it is starting, behind, stuck or dead, the bot does the work.
"""

import asyncio
import logging
import math
import multiprocessing
import socket
import time
from itertools import count

import discord
import orjson

from cogs.delivery.courier_process import Job, Line, Outcome, Refusal, serve
from cogs.delivery.discord_insides import api_in_use, is_simulated, session_of
from cogs.delivery.load import Load
from cogs.delivery.token_requests import Delivered, TokenRequest, deliver
from engine.background import Background

log = logging.getLogger(__name__)

_SILENT_SECONDS, _STUCK_SECONDS = 1, 60
_CATCHING_UP_SECONDS, _BETWEEN_STARTS_SECONDS = 0.25, 30
_IDLE_SECONDS = 600


class _Process:
    def __init__(self, background: Background) -> None:
        ours, self._theirs = socket.socketpair()
        self.process = multiprocessing.get_context("spawn").Process(
            name="courier", target=serve, args=(self._theirs, api_in_use()), daemon=True
        )
        self._line: Line | None = None
        self._jobs: dict[int, asyncio.Future[Outcome]] = {}
        self._numbers = count(1)
        self._unheard_since: float | None = time.monotonic()
        self.used_at = time.monotonic()
        self.is_ready = self.has_ended = self._is_retired = False
        background.start(lambda: self._listen(ours))

    @property
    def silence(self) -> float:
        """For how many seconds it has had work, and said nothing."""
        return 0 if self._unheard_since is None else time.monotonic() - self._unheard_since

    async def send(self, request: TokenRequest) -> Outcome:
        assert self._line
        number, self.used_at = next(self._numbers), time.monotonic()
        self._unheard_since = self._unheard_since or self.used_at
        self._jobs[number] = asyncio.get_running_loop().create_future()
        body = orjson.dumps(request.body) if request.body else b""
        self._line.put_nowait(Job(number, request._replace(body=None), body, self.used_at))
        try:
            return await self._jobs[number]
        except asyncio.CancelledError:
            self._line.put_nowait(Job(number, None, b"", 0))
            raise
        finally:
            del self._jobs[number]
            if self._is_retired:
                self.retire()

    def retire(self) -> None:
        """It ends with the last of its jobs."""
        self._is_retired = True
        if not self._jobs:
            self.kill()

    def kill(self) -> None:
        self._is_retired = True
        if self.process.is_alive():
            self.process.kill()

    async def _listen(self, ours: socket.socket) -> None:
        try:
            with self._theirs:
                if not self._is_retired:
                    self.process.start()
            self._line = Line(*await asyncio.open_connection(sock=ours))
            while news := await self._line.take():
                self.is_ready, self._unheard_since = True, None
                for each in news:
                    if isinstance(each, logging.LogRecord):
                        if (logger := logging.getLogger(each.name)).isEnabledFor(each.levelno):
                            logger.handle(each)
                    elif (done := self._jobs.get(each[0])) and not done.done():
                        done.set_result(each[1])
        finally:
            if not self._is_retired:
                log.warning("The courier's process has ended; the bot sends by itself for now")
            self.is_ready, self.has_ended = False, True
            self.kill()
            (self._line or ours).close()
            for done in self._jobs.values():
                if not done.done():
                    done.set_result(ConnectionError("the courier's process has ended"))


class Courier:
    def __init__(self, *, client: discord.Client, load: Load, background: Background) -> None:
        self._client = client
        self._load = load
        self._background = background
        self._process: _Process | None = None
        self._started_at = self._late_at = -math.inf

    @property
    def draws(self) -> bool:
        """Whether quick pictures should be left for it to draw."""
        return self._load.wants_another_core

    async def send(self, request: TokenRequest) -> Delivered:
        outcome = None
        if (process := self._free_process()) and (outcome := await process.send(request)) is None:
            self._late_at = time.monotonic()
        if isinstance(outcome, Refusal):
            raise outcome.error()
        if isinstance(outcome, ConnectionError):
            raise outcome
        delivered = outcome or await deliver(request, session_of(self._client))
        for seconds in delivered.drawing_seconds:
            self._load.drew(seconds, elsewhere=outcome is not None)
        return delivered

    def forget(self, _user_id: int) -> None:
        """The process's caches hold their face and their name."""
        self.stop()
        self._started_at = -math.inf

    def stop(self) -> None:
        if self._process:
            self._process.retire()
        self._process = None

    def _free_process(self) -> _Process | None:
        process, now = self._process, time.monotonic()
        if process:
            is_idle = now - process.used_at > _IDLE_SECONDS
            if process.has_ended or process.silence > _STUCK_SECONDS or is_idle:
                self.stop()
                return None
        if not self.draws or is_simulated():
            return None
        if process is None:
            if now - self._started_at > _BETWEEN_STARTS_SECONDS:
                self._process, self._started_at = _Process(self._background), now
            return None
        is_behind = now - self._late_at < _CATCHING_UP_SECONDS or process.silence > _SILENT_SECONDS
        return process if process.is_ready and not is_behind else None
