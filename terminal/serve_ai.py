"""`callbreak serve-ai`: a computer player behind the HTTP protocol of Bhoos's bot contest."""

import argparse
import asyncio
import errno
import logging
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from engine.players.levels import Level, choose, warm_up
from engine.players.protocol import (
    MAX_BID,
    MAX_REQUEST_BYTES,
    BadRequest,
    read_request,
    write_move,
)
from engine.rules import PRESETS, Card, Phase, Rules
from terminal import Stop
from terminal.output import announce

# The contest's sandbox is a web page that calls the bot from the browser.
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
}
_BROKEN_HTTP = (HttpProcessingError, web.RequestPayloadError, ConnectionError)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    default = "default: %(default)s"
    parser.add_argument("--port", type=int, default=7000, help=f"0 for any free port; {default}")
    parser.add_argument("--host", default="127.0.0.1", help=f"address to listen on; {default}")
    parser.add_argument("--level", choices=[*map(str, Level)], default="expert", help=default)
    parser.add_argument("--preset", choices=PRESETS, default="nepal", help=default)


def run(args: argparse.Namespace) -> int:
    level = Level(args.level)
    with _bind(args.host, args.port) as bound:
        warm_up(level)
        host, port = bound.getsockname()[:2]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        try:
            web.run_app(
                application(level, PRESETS[args.preset]),
                sock=bound,
                access_log=None,
                shutdown_timeout=1,
                print=lambda _: announce(f"Playing {level}, {args.preset} rules, at {url}"),
            )
        except OSError as error:  # another server began to listen during the warm-up
            raise _cannot_listen(host, port, error) from None
    return 0


def application(level: Level, rules: Rules) -> web.Application:
    thinker = ThreadPoolExecutor(1)

    async def hi(_: web.Request) -> web.Response:
        return web.json_response({"value": "hello"})

    def answer(data: bytes, phase: Phase) -> str | int:
        view = read_request(data, phase, rules)
        move = choose(level, view, zlib.crc32(repr(view).encode()))
        return write_move(move if isinstance(move, Card) else min(move, MAX_BID))

    async def move(phase: Phase, request: web.Request) -> web.Response:
        data = await request.read()
        value = await asyncio.get_running_loop().run_in_executor(thinker, answer, data, phase)
        return web.json_response({"value": value})

    app = web.Application(client_max_size=MAX_REQUEST_BYTES, middlewares=[_reply])
    app.router.add_get("/hi", hi)
    app.router.add_post("/bid", partial(move, Phase.BIDDING))
    app.router.add_post("/play", partial(move, Phase.PLAYING))
    return app


@web.middleware
async def _reply(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        response = web.Response() if request.method == "OPTIONS" else await handler(request)
    except BadRequest as error:
        response = _error(400, str(error))
    except web.HTTPRequestEntityTooLarge:
        response = _error(413, f"the request is over {MAX_REQUEST_BYTES // 1024} KB")
    except web.HTTPClientError as error:
        response = _error(error.status, "the requests are GET /hi, POST /bid and POST /play")
    except _BROKEN_HTTP:
        response = _error(400, "the request's body could not be read")
    response.headers.update(_CORS)
    return response


def _error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp answers broken HTTP with a 400 itself, but would also log a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], _BROKEN_HTTP))


def _bind(host: str, port: int) -> socket.socket:
    """Claim the port first, so that a taken one is reported without waiting for the warm-up."""
    if not 0 <= port <= 65535:
        raise Stop("--port must be from 0 to 65535.")
    if not host:
        raise Stop("--host must be an address of this computer, such as 127.0.0.1.")
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # On Windows this option would let two servers share a port.
        if not hasattr(socket, "SO_EXCLUSIVEADDRUSE"):
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind((host, port))
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        bound.close()
        raise _cannot_listen(host, port, error) from None
    return bound


def _cannot_listen(host: str, port: int, error: Exception) -> Stop:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return Stop(f"Port {port} is in use; choose another with --port.")
    return Stop(f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}.")
