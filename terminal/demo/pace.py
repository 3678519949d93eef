"""Keeps the simulator's time in step with the real clock, and the browser up to date."""

import asyncio
import time
from collections.abc import Mapping
from typing import Any, cast

import simcord
from simcord.preview import Preview

from engine.background import Background, Job
from terminal.demo.visitor import Visitor

_TICK = 0.1
# After a laptop has slept, go on from where the match was.
_LONGEST_TICK = 1.0


def simulate_timers(env: simcord.Env, background: Background) -> None:
    """Make the bot's timers wait for `advance_time`.

    SimCord otherwise sits out every short timer before it shows the answer to a tap, so the
    three computers would move all at once.
    """

    def later(seconds: float, job: Job) -> asyncio.Handle:
        loop = asyncio.get_running_loop()
        if seconds <= 0:
            return loop.call_soon(background.start, job)

        async def wait() -> None:
            await env.external_wait(asyncio.sleep(seconds), reason="a table's clock")
            background.start(job)

        # The bot only ever cancels a timer, which a task can do too.
        return cast(asyncio.Handle, loop.create_task(wait()))

    background.later = later  # type: ignore[method-assign]


class Pacemaker:
    """Time stands still until the first tap, so that nobody misses a turn while reading."""

    def __init__(self, guest: Visitor, preview: Preview) -> None:
        self._guest = guest
        self._preview = preview
        self._lock = asyncio.Lock()
        self._begun = asyncio.Event()
        self._shown = self._channel()
        self._buttons_changed: dict[tuple[str, str], int] = {}
        # SimCord does one thing at a time and has no public hook here; its version is pinned.
        self._act = preview._action
        preview._action = self._action  # type: ignore[method-assign]

    async def run(self) -> None:
        await self._begun.wait()
        last = time.monotonic()
        while True:
            await asyncio.sleep(_TICK)
            async with self._lock:
                now = time.monotonic()
                await self._guest.env.advance_time(min(now - last, _LONGEST_TICK))
                last = now
                if self._channel() != self._shown and self._preview._active:
                    await self._preview.refresh()
                    self._published()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._lock:
            if isinstance(body, Mapping) and body.get("kind") in ("click", "select", "run_command"):
                self._begun.set()
                self._preview._advance_presentation_time()
                body = self._up_to_date(self._preview._get_page(context_id), body)
            return await self._act(context_id, body)

    def _up_to_date(self, page: Any, tap: Mapping[str, Any]) -> Mapping[str, Any]:
        """The preview drops a tap if any message has changed since the page last polled.

        It knows a button by its position, so a tap is let through only if its own message
        still has the same buttons.
        """
        seen = tap.get("published_revision")
        changed = self._buttons_changed.get((page.id, str(tap.get("target_id"))), 0)
        if isinstance(seen, int) and seen >= changed:
            return {**tap, "published_revision": page.revision}
        return tap

    def _published(self) -> None:
        before, self._shown = self._shown, self._channel()
        for message, (buttons, _) in self._shown.items():
            if message not in before or before[message][0] != buttons:
                for page in self._preview._pages.values():
                    self._buttons_changed[page.id, message] = page.revision

    def _channel(self) -> dict[str, tuple[dict[str, str], str]]:
        return {str(seen.id): (seen.buttons, seen.text + seen.alt) for seen in self._guest.sees()}
