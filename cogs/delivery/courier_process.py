"""The process that draws and sends a full bot's hands. `courier.py` is the bot's side of it."""

import asyncio
import gc
import logging
import pickle
import signal
import socket
import time
from contextlib import suppress
from functools import partial
from logging.handlers import QueueHandler
from typing import Any, NamedTuple

import aiohttp
import discord
import orjson

from cogs.delivery.discord_insides import use_api
from cogs.delivery.faults import NETWORK
from cogs.delivery.refusal_log import refusal_log
from cogs.delivery.token_requests import Delivered, TokenRequest, deliver
from engine.background import run_loop
from renderers import warm_up

log = logging.getLogger(__name__)

_LATE_SECONDS = 0.25
_LENGTH_BYTES = 4


class Job(NamedTuple):
    number: int
    request: TokenRequest | None
    """None calls the job of that number off."""
    body: bytes
    """The request's, as JSON, which is much quicker to pack."""
    given_at: float
    """By the monotonic clock, which processes share."""


class Refusal(NamedTuple):
    """discord.py's error holds its whole response, and cannot cross to another process."""

    kind: type[discord.HTTPException]
    status: int
    reason: str | None
    code: int
    text: str

    def error(self) -> discord.HTTPException:
        response: Any = self
        return self.kind(response, {"code": self.code, "message": self.text})


Outcome = Delivered | Refusal | ConnectionError | None
"""None for a job that was not begun, as it had waited too long."""


class Line:
    """Values to and from the other process. Those put in one turn of the loop go together."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._waiting: list[object] = []

    def put_nowait(self, value: object) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._write)
        self._waiting.append(value)

    def _write(self) -> None:
        values, self._waiting = self._waiting, []
        if not self._writer.is_closing():
            data = pickle.dumps(values)
            self._writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    async def take(self) -> list[Any]:
        """Nothing once the other side has gone."""
        with suppress(asyncio.IncompleteReadError, OSError):
            length = int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
            return list(pickle.loads(await self._reader.readexactly(length)))
        return []

    def close(self) -> None:
        self._writer.close()


def serve(end: socket.socket, api: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_api(api)
    warm_up()
    gc.freeze()
    gc.set_threshold(2000)
    run_loop(_serve(end))


async def _serve(end: socket.socket) -> None:
    """Until the bot closes the line, or dies. Nothing is sent after that."""
    line = Line(*await asyncio.open_connection(sock=end))
    queue: Any = line
    logging.getLogger().addHandler(QueueHandler(queue))
    running: dict[int, asyncio.Task[Outcome]] = {}

    def report(number: int, task: asyncio.Task[Outcome]) -> None:
        del running[number]
        line.put_nowait((number, None if task.cancelled() else task.result()))

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        raise_for_status=refusal_log(time.monotonic),
    ) as session:
        line.put_nowait((0, None))
        while jobs := await line.take():
            for number, request, body, given_at in jobs:
                if request:
                    request = request._replace(body=orjson.Fragment(body) if body else None)
                    running[number] = asyncio.create_task(_do(request, given_at, session))
                    running[number].add_done_callback(partial(report, number))
                elif number in running:
                    running[number].cancel()
        for task in running.values():
            task.cancel()


async def _do(request: TokenRequest, given_at: float, session: aiohttp.ClientSession) -> Outcome:
    if time.monotonic() - given_at > _LATE_SECONDS:
        return None
    try:
        return await deliver(request, session)
    except discord.HTTPException as it:
        return Refusal(type(it), it.status, it.response.reason, it.code, it.text)
    except Exception as error:
        # Its text could hold a token, or a hand.
        if not isinstance(error, NETWORK):
            log.error("The courier's request failed (%s)", type(error).__name__)
        return ConnectionError(type(error).__name__)
