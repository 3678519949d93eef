"""Logs each request that Discord refuses, whichever part of the bot made it or coped with it."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

import aiohttp
from cachetools import TTLCache

log = logging.getLogger(__name__)

_QUIET_SECONDS, _KINDS_REMEMBERED = 60, 1000
_LONGEST = 600
_TOKEN = re.compile(r"^(/(?:webhooks|interactions)/\d+)/[^/]+")


Check = Callable[[aiohttp.ClientResponse], Awaitable[None]]


def refusal_log(now: Callable[[], float]) -> Check:
    """The same refusal is logged once a minute."""
    told: TTLCache[str, bool] = TTLCache(_KINDS_REMEMBERED, _QUIET_SECONDS, now)

    async def check(it: aiohttp.ClientResponse) -> None:
        status = it.status
        # A refused login has a sentence of its own, and discord.py tells of rate limits.
        is_login = status == 401 and it.url.path.endswith("/users/@me")
        if not 400 <= status < 500 or status == 429 or is_login:
            return
        reason = "no reason given"
        # A proxy answers with a page, or with JSON of another shape.
        with suppress(aiohttp.ContentTypeError, ValueError, AttributeError, TypeError):
            reason = _reason(await it.json() or {})
        line = f"{it.method} {_route(it.url.path)}: status {status}, {reason}"
        if line not in told:
            told[line] = True
            log.warning("Discord refused %s", line)

    return check


def as_trace(check: Check) -> aiohttp.TraceConfig:
    """The one way in to discord.py's own session."""

    async def ended(_session: object, _context: object, it: aiohttp.TraceRequestEndParams) -> None:
        await check(it.response)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(ended)
    return trace


def _route(path: str) -> str:
    path = _TOKEN.sub(r"\1/{token}", re.sub(r"^/api/v\d+", "", path))
    return re.sub(r"/\d+", "/{id}", path)


def _reason(body: dict[str, Any]) -> str:
    fields = "".join(f"; {it}" for it in _fields(body.get("errors", {}), ""))
    return shorten(f"code {body.get('code', 0)}, {body.get('message', '')}{fields}", _LONGEST)


def _fields(errors: dict[str, Any], path: str) -> Iterator[str]:
    """Without each field's message, which can quote what was sent, and so a card."""
    for name, inner in errors.items():
        if name == "_errors":
            yield f"{path.lstrip('.') or 'body'} {' '.join(str(it.get('code')) for it in inner)}"
        elif isinstance(inner, dict):
            yield from _fields(inner, f"{path}.{name}")
