"""The gateway: one shard, in plain text frames. What happens while the bot is away is lost."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from harness.standin import payloads
from harness.standin.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, channel_ids: Collection[int]) -> None:
        self.url = ""
        self.connected = asyncio.Event()
        self._channel_ids = channel_ids
        self._outbox: asyncio.Queue[Json] | None = None
        self._sequence = 0

    def dispatch(self, event: str, data: Json) -> None:
        if self._outbox is not None:
            self._sequence += 1
            self._outbox.put_nowait({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox: asyncio.Queue[Json] = asyncio.Queue()
        outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        sender = asyncio.create_task(_send(socket, outbox))
        try:
            async for frame in socket:
                op = json.decode(frame.data)["op"] if frame.type is WSMsgType.TEXT else None
                if op == _HEARTBEAT:
                    # Not at once: discord.py notes when it sent a beat only after sending it.
                    asyncio.get_running_loop().call_later(0.1, outbox.put_nowait, {"op": _ACK})
                elif op == _RESUME:
                    outbox.put_nowait({"op": _INVALID_SESSION, "d": False})
                elif op == _IDENTIFY:
                    self._welcome(outbox)
        finally:
            sender.cancel()
            if self._outbox is outbox:
                self._outbox = None
                self.connected.clear()
        return socket

    def _welcome(self, outbox: asyncio.Queue[Json]) -> None:
        self._outbox, self._sequence = outbox, 0
        ready = {
            "v": 10,
            "user": payloads.BOT_USER,
            "guilds": [{"id": str(it), "unavailable": True} for it in self._channel_ids],
            "session_id": str(payloads.snowflake()),
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(payloads.APP_ID), "flags": 0},
        }
        self.dispatch("READY", ready)
        for channel_id in self._channel_ids:
            self.dispatch("GUILD_CREATE", payloads.guild(channel_id) | {"unavailable": False})
        self.connected.set()


async def _send(socket: web.WebSocketResponse, outbox: asyncio.Queue[Json]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(json.encode(await outbox.get()), WSMsgType.TEXT)
