"""The demo in a browser: four people to be, the first with a hand dealt and a bid to make."""

import asyncio
import random
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from typing import Any, NamedTuple

import simcord
from simcord.preview import Preview

from cogs.client import CallBreakBot
from terminal import Stop
from terminal.demo.pace import Pacemaker, spare_turns
from terminal.demo.pictures import keep_replaced_pictures
from terminal.demo.server import add_friends
from terminal.demo.stage import stage
from terminal.demo.switcher import Switcher
from terminal.process import until_stopped

_SECONDS_TO_FIRST_BID = 10
_APPENDED = {"/app.js": ("switcher.js", "follow.js"), "/preview.css": ("switcher.css",)}


class Demo(NamedTuple):
    bot: CallBreakBot
    preview: Preview
    pacemaker: Pacemaker


@asynccontextmanager
async def served(chance: random.Random, port: int) -> AsyncIterator[Demo]:
    async with (
        stage(chance, pause=1, guide_advises=True) as (env, bot, admin),
        AsyncExitStack() as stack,
    ):
        people = [admin, *add_friends(admin)]
        spare_turns(bot.app.tables)
        await admin.slash("practice")
        for _ in range(_SECONDS_TO_FIRST_BID):
            due = admin.due()
            await env.advance_time(1.25)
            if due:
                break
        viewers = [person.actor for person in people]
        preview = env.preview(admin.channel, viewers=viewers, layout="channel", port=port)
        _extend_the_page(preview)
        keep_replaced_pictures(preview)
        # In this order, so that a switch waits for the pacemaker's lock like any other action.
        Switcher(people, bot.app.tables, preview)
        pacemaker = Pacemaker(env, preview)
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Stop(f"The demo cannot start: {str(error).rstrip('.')}.") from None
        yield Demo(bot, preview, pacemaker)


async def play(chance: random.Random, port: int, open_browser: bool) -> None:
    async with served(chance, port) as (_, preview, pacemaker):

        async def serve() -> None:
            print(f"Play at {preview.url}\nCtrl+C stops the demo; nothing is kept.", flush=True)
            if open_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            async with asyncio.TaskGroup() as group:
                pacing = group.create_task(pacemaker.run())
                await preview.wait_closed()
                pacing.cancel()

        await until_stopped(serve())


def _extend_the_page(preview: Preview) -> None:
    static = preview._server._static

    async def extended(request: Any) -> Any:
        response = await static(request)
        for name in _APPENDED.get(request.path, ()):
            response.text += (files("terminal.demo") / name).read_text("utf-8")
        return response

    preview._server._static = extended  # type: ignore[method-assign]
