"""The one place that tells a person's mistake from our fault. Both get an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import DEAD_TOKEN, NETWORK
from cogs.kit.drafts import Drafts
from cogs.kit.request import Request, Rerun
from cogs.screens.parts import Choice, Screen
from cogs.screens.refusal import fault_screen, refusal_screen, storage_fault_screen
from engine.app.app import App
from engine.refusals import Refused, Why
from engine.transaction import StoreError

log = logging.getLogger(__name__)

# Of Discord's 3 seconds, which began before the request reached us.
_THINKING_SECONDS = 1.2
_TOO_LATE_SECONDS = 2
# Between a request and its answer. Each takes as long as the event loop's lag.
_TURNS_OF_THE_LOOP = 8
_LAST_ANSWERS_SECONDS = 2


class Answering:
    def __init__(
        self,
        *,
        app: App,
        delivery: Delivery,
        tell_in_place: Callable[[Request, Screen], Awaitable[bool]],
        answered: Callable[[Request], None],
    ) -> None:
        """`tell_in_place` writes inside the tapped message, if that must not be pushed away."""
        self._app, self._tokens, self._load = app, delivery.tokens, delivery.load
        self._avatars = delivery.pictures.avatars
        self._tell_in_place, self._answered = tell_in_place, answered
        self.drafts = Drafts(app.background.monotonic)
        self._usual_delay: float | None = None
        self._handlers: set[asyncio.Task[object]] = set()

    async def answer(
        self, interaction: discord.Interaction, handle: Callable[[Request], Awaitable[None]]
    ) -> None:
        if self._is_past_answering(interaction):
            self._give_time_back(interaction.user.id)
            return
        request = Request(interaction, self._app, self._tokens, self._load)
        request.rerun = partial(_repeat, handle, request.data)
        self._avatars.note(interaction.user)
        if handler := asyncio.current_task():
            self._handlers.add(handler)
            handler.add_done_callback(self._handlers.discard)
        slow = self._app.background.later(_THINKING_SECONDS, partial(_ask_for_time, request))
        try:
            await self._load.bunch()
            await request.identify()
            self._app.limits.taps.count(request.user_id, Why.TOO_MANY_TAPS)
            await handle(request)
        except Refused as refusal:
            own_table = self._app.tables.table_of(request.user_id)
            shown = refusal_screen(request.display, refusal, own_table)
            if refusal.code is Why.TOO_MANY_TAPS:
                shown = self.drafts.offer_again(request, shown)
            await self._apologise(request, self.drafts.offer(request, refusal) or shown)
        except StoreError as error:
            log.error("%s: %s", self._label(request), error)
            shown = storage_fault_screen(request.display)
            await self._apologise(request, self.drafts.offer_again(request, shown))
        except discord.HTTPException as error:
            if error.code in DEAD_TOKEN:
                problem = "would no longer take an answer"
            else:
                problem = "refused an answer"
                await self._apologise(request, fault_screen(request.display))
            log.warning("%s: Discord %s (code %d)", self._label(request), problem, error.code)
        except NETWORK as error:
            log.warning("%s: an answer was lost (%s)", self._label(request), type(error).__name__)
        except Exception as error:
            await self._apologise(request, fault_screen(request.display))
            error.add_note(self._label(request))
            raise
        finally:
            slow.cancel()
            if request.answered:
                self._answered(request)

    async def stop(self) -> None:
        """Before the connection closes, answers that are on their way get a moment to arrive."""
        if self._handlers:
            await asyncio.wait(self._handlers, timeout=_LAST_ANSWERS_SECONDS)
        for handler in self._handlers:
            handler.cancel()

    async def suggest(
        self, interaction: discord.Interaction, find: Callable[[Request], Awaitable[list[Choice]]]
    ) -> list[app_commands.Choice[str]]:
        """For autocomplete, which can show no refusal. A letter typed does not count as a tap."""
        request = Request(interaction, self._app, self._tokens, self._load)
        try:
            await request.identify()
            found = await find(request)
        except (Refused, StoreError):
            return []
        return [app_commands.Choice(name=it.label, value=it.value) for it in found]

    def _is_past_answering(self, interaction: discord.Interaction) -> bool:
        """An overloaded bot that works on requests which Discord has given up never catches up."""
        self._load.probe()
        # It includes the gap between our clock and Discord's, so only its changes mean anything.
        delay = self._app.background.monotonic() - interaction.created_at.timestamp()
        if self._usual_delay is None:
            self._usual_delay = delay
        if not self._load.is_behind:
            self._usual_delay += (delay - self._usual_delay) / 10
            return False
        return delay - self._usual_delay + _TURNS_OF_THE_LOOP * self._load.lag > _TOO_LATE_SECONDS

    def _give_time_back(self, user_id: int) -> None:
        """What was dropped may have been their move."""
        for view in self._app.tables.views_of(user_id):
            if view.waits_for(user_id):
                self._app.tables.clocks.excuse(view.id)

    async def _apologise(self, request: Request, shown: Screen) -> None:
        with suppress(discord.HTTPException, *NETWORK):
            if not await self._tell_in_place(request, shown):
                await request.send(shown)

    def _label(self, request: Request) -> str:
        """For the log. Never the button's id, which can name a hidden card."""
        table_id = self._app.tables.table_of(request.user_id)
        return "No table" if table_id is None else f"Table {table_id}"


async def _repeat(handle: Rerun, data: dict[str, Any], request: Request) -> None:
    """For a request that failed before it reached its handler."""
    request.data = data
    await handle(request)


async def _ask_for_time(request: Request) -> None:
    with suppress(discord.HTTPException, *NETWORK):
        await request.ask_for_time()
