"""Keeps the simulator's time in step with the real clock, and the browser up to date."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from typing import Any, cast

import simcord
from simcord.preview import Preview

from engine.background import Background, Job
from engine.tables.service import Tables
from engine.tables.views import TableView

_TICK = 0.1
# After a laptop has slept, go on from where the match was.
_LONGEST_TICK = 1.0
_REVISIONS_KEPT = 50
_BEGINNINGS = ("click", "select", "run_command")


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


def spare_turns(tables: Tables) -> None:
    """A turn that runs out starts again, as one person is playing every seat."""

    def follow(view: TableView) -> None:
        if tables.turns.of(view.id):
            tables.turns.out_of_reach(view.id, "demo")
        else:
            tables.turns.in_reach(view.id, "demo")

    tables.watchers.append(follow)


def _controls(part: object) -> Iterator[tuple[str, str]]:
    if isinstance(part, dict):
        if "control_key" in part and "custom_id" in part:
            yield part["control_key"], part["custom_id"]
        part = list(part.values())
    for child in part if isinstance(part, list) else ():
        yield from _controls(child)


class Pacemaker:
    """Time stands still until the first tap, so that nothing moves while the page is read."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env = env
        self._preview = preview
        self._lock = asyncio.Lock()
        self._begun = asyncio.Event()
        self._shown = self._messages()
        self._published: dict[str, dict[int, dict[str, str]]] = {}
        """By page and revision, the custom id of the control in each position."""
        # SimCord does one thing at a time and has no public hook here; its version is pinned.
        self._act, self._publish_page = preview._action, preview._publish
        preview._action = self._action  # type: ignore[method-assign]
        preview._publish = self._publish  # type: ignore[method-assign]

    async def run(self) -> None:
        await self._begun.wait()
        last = time.monotonic()
        while True:
            await asyncio.sleep(_TICK)
            now = time.monotonic()
            await self.advance(min(now - last, _LONGEST_TICK))
            last = now

    async def advance(self, seconds: float) -> None:
        async with self._lock:
            await self._env.advance_time(seconds)
            if self._messages() != self._shown and self._preview._active:
                await self._preview.refresh()
                self._shown = self._messages()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._lock:
            if isinstance(body, Mapping):
                if body.get("kind") in _BEGINNINGS:
                    self._begun.set()
                self._preview._advance_presentation_time()
                body = self._up_to_date(self._preview._get_page(context_id), body)
            return await self._act(context_id, body)

    def _up_to_date(self, page: Any, action: Mapping[str, Any]) -> Mapping[str, Any]:
        """The preview drops an action if any message has changed since the page last polled.

        It knows a control by its position, so a tap is aimed again at the one that was seen.
        """
        seen = action.get("published_revision")
        fresh = {**action, "published_revision": page.revision}
        if action.get("kind") not in ("click", "select"):
            return fresh
        published = self._published.get(page.id, {})
        if isinstance(seen, int):
            tapped = published.get(seen, {}).get(str(action.get("control_key")))
            for key, custom_id in published.get(page.revision, {}).items():
                if custom_id == tapped and key.startswith(f"message:{action.get('target_id')}:"):
                    return {**fresh, "control_key": key}
        return action

    def _publish(self, page: Any, **options: Any) -> None:
        self._publish_page(page, **options)
        published = self._published.setdefault(page.id, {})
        published[page.revision] = dict(_controls(page.snapshot["messages"]))
        published.pop(page.revision - _REVISIONS_KEPT, None)

    def _messages(self) -> dict[int, str]:
        """Everyone's, in every channel."""
        return {
            message.id: repr((message.content, message.components))
            for channel in self._env.backend.messages.values()
            for message in channel.values()
        }
