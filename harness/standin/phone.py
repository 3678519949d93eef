"""A page that shows one person's screen as a phone lays it out, and passes on their taps."""

import asyncio
from pathlib import Path

from aiohttp import web

from harness.standin.payloads import Json
from harness.standin.people import Person

_PAGE = Path(__file__).with_name("page")


class Phone:
    """Made before the stand-in starts, as it adds routes."""

    def __init__(self, person: Person) -> None:
        self._person = person
        routes = [web.get("/phone/screen", self._serve), web.static("/phone", _PAGE)]
        person.discord.app.add_routes(routes)

    @property
    def url(self) -> str:
        return f"{self._person.discord.url}/phone/index.html"

    async def _serve(self, request: web.Request) -> web.WebSocketResponse:
        socket, person = web.WebSocketResponse(), self._person
        await socket.prepare(request)
        screens: asyncio.Queue[list[Json]] = asyncio.Queue()

        def changed(*_: object) -> None:
            screens.put_nowait([it.payload() for it in person.screen.values()])

        async def send() -> None:
            while True:
                await socket.send_json(await screens.get())

        changed()
        person.watchers.append(changed)
        sender = asyncio.create_task(send())
        try:
            async for frame in socket:
                tap = frame.json()
                message = person.screen.get(int(tap["message"]))
                if message and tap.get("dismiss"):
                    person.dismiss(message)
                elif message:
                    person.tap(message, tap["id"])
        finally:
            sender.cancel()
            person.watchers.remove(changed)
        return socket
