"""What a long-running command needs: a log without secrets, and a clean stop."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

from terminal.connection import explain

# An interaction's token is part of its URL, which rate-limit warnings and network errors quote.
_URL_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and isinstance(error := record.exc_info[1], aiohttp.ClientSSLError):
            # discord.py tries the gateway again for ever, each time with a page of traceback.
            record.exc_text = explain(error)
        text = _URL_TOKEN.sub(r"\1[token]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    # Libraries' debug lines hold whole payloads and SQL values, and so tokens and hands.
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler])
    for package in ("cogs", "engine", "renderers", "terminal", "words"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or SIGTERM or Ctrl+C cancels it."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop(*_: object) -> None:
        loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, stop)
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
