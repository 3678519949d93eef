"""The one place that tells a person's mistake from our fault. Both get an answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.kit.paint import Painter
from cogs.kit.request import Request
from cogs.screens.parts import Screen
from cogs.screens.refusal import fault_screen, refusal_screen, storage_fault_screen
from engine.app.app import App
from engine.refusals import Refused, Why
from engine.transaction import StoreError

log = logging.getLogger(__name__)

DEAD_TOKEN = (10062, 10015, 50027)


class Answering:
    def __init__(self, app: App, painter: Painter) -> None:
        self._app = app
        self._painter = painter

    async def answer(
        self, interaction: discord.Interaction, handle: Callable[[Request], Awaitable[None]]
    ) -> None:
        request = Request(interaction, self._app, self._painter)
        try:
            await request.identify()
            self._app.limits.taps.count(request.user_id, Why.TOO_MANY_TAPS)
            await handle(request)
        except Refused as refusal:
            await _apologise(request, refusal_screen(request.display, refusal))
        except StoreError as error:
            log.error("%s: %s", self._label(request), error)
            await _apologise(request, storage_fault_screen(request.display))
        except discord.HTTPException as error:
            if error.code in DEAD_TOKEN:
                problem = "would no longer take an answer"
            else:
                problem = "refused an answer"
                await _apologise(request, fault_screen(request.display))
            log.warning("%s: Discord %s (code %d)", self._label(request), problem, error.code)
        except Exception as error:
            await _apologise(request, fault_screen(request.display))
            error.add_note(self._label(request))
            raise

    def _label(self, request: Request) -> str:
        """For the log. Never the button's id, which can name a hidden card."""
        table_id = self._app.tables.table_of(request.user_id)
        return "No table" if table_id is None else f"Table {table_id}"


async def _apologise(request: Request, shown: Screen) -> None:
    with suppress(discord.HTTPException):
        await request.send(shown)
