"""One clock for each table, wound for its next step."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from engine.background import Background
from engine.tables.state import Table
from engine.tables.steps import Act, Step, Wishes, next_step
from engine.tables.turns import Turns

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
# After an outage everyone has at least this long, or their whole turn if that is shorter.
_CATCH_UP_SECONDS = 120
_BLINK_SECONDS = 60
# A restart begins shorter waits again, and leaves at least this much of a longer one.
_LONG_WAIT_SECONDS = 3600


@dataclass(eq=False, slots=True)
class Clock:
    table_id: int
    step: Step
    left: float
    due: float | None = None
    """By the monotonic clock, while it waits for people."""
    deadline: float | None = None
    """The same moment by the host's clock, only to be shown."""
    overdue: bool = False
    has_failed: bool = False
    timers: list[asyncio.Handle] = field(default_factory=list)


def _catch_up(clock: Clock) -> float:
    return min(clock.step.seconds, _CATCH_UP_SECONDS)


class Clocks:
    def __init__(
        self,
        *,
        background: Background,
        pause: float,
        ring: Callable[[Clock], Awaitable[None]],
        changed: Callable[[int], None],
        wishes_at: Callable[[Table], Wishes],
    ) -> None:
        self._background = background
        self._monotonic = background.monotonic
        self._pause = pause
        self._ring = ring
        self._changed = changed
        self._wishes_at = wishes_at
        self._clocks: dict[int, Clock] = {}
        self._held, self._held_at = True, -math.inf
        self.turns = Turns(monotonic=self._monotonic, give_back=self.excuse)

    def of(self, table_id: int) -> Clock | None:
        return self._clocks.get(table_id)

    def wind(self, table: Table, since: float | None = None) -> None:
        """`since` is when a restored table last moved. A long wait goes on from then."""
        step = next_step(table, self._pause, self._wishes_at(table))
        old, now = self._clocks.get(table.id), self._background.now()
        self.turns.follow(table, step)
        if old and old.step == step:
            return
        if old:
            self._stop(self._clocks.pop(table.id))
        if step is None:
            return
        left = max(step.seconds, (step.ends_at or 0) - now)
        if since is not None and step.seconds > _LONG_WAIT_SECONDS:
            # The host's clock may have been ahead at that move.
            left = step.seconds - max(now - since, 0)
            if self._held:
                self._held_at = self._monotonic()
            # A deadline that has passed shows that the bot was down for at least that long.
            left = max(left, min(step.seconds, max(_LONG_WAIT_SECONDS, -left)))
        self._run(Clock(table.id, step, left))

    def forget(self, table_id: int) -> None:
        self._stop(self._clocks.pop(table_id))
        self.turns.forget(table_id)

    def hold(self) -> None:
        """Stop waiting on people: they cannot be reached. Computers play on."""
        if not self._held:
            self._held, self._held_at = True, self._monotonic()
        for clock in self._clocks.values():
            if clock.due is not None:
                clock.left = clock.due - self._monotonic()
                self._stop(clock)

    def release(self) -> None:
        self._held = False
        # A blink of the gateway leaves a day's deadline where it was, and so its message unchanged.
        outage = self._monotonic() - self._held_at
        lost = outage if outage < _BLINK_SECONDS else 0
        for clock in list(self._clocks.values()):
            if clock.step.waits_for_people and clock.due is None:
                self._give_time(clock, clock.left - lost)

    def excuse(self, table_id: int) -> None:
        """Give back time that people have lost through a fault of ours."""
        clock = self._clocks.get(table_id)
        if clock and clock.due is not None:
            left = clock.due - self._monotonic()
            if left < _catch_up(clock):
                self._give_time(clock)

    @contextmanager
    def stopped(self, table_id: int) -> Iterator[None]:
        """A turn's time stands still meanwhile."""
        clock = self._clocks.get(table_id)
        if clock is None or clock.due is None or clock.step.act is not Act.TIME_OUT:
            yield
            return
        clock.left = clock.due - self._monotonic()
        self._stop(clock)
        try:
            yield
        finally:
            if self._clocks.get(table_id) is clock:
                self._run(replace(clock, timers=[]))
                self._changed(table_id)

    def _give_time(self, clock: Clock, left: float = 0) -> None:
        self._stop(clock)
        self._run(replace(clock, left=max(left, _catch_up(clock)), timers=[]))
        # No message shows when a match that is put down will lapse.
        if clock.step.act is not Act.CLOSE_PUT_DOWN:
            self._changed(clock.table_id)

    def waited(self, table_id: int) -> float:
        """Of the present wait for people, less any time that was given back."""
        clock = self._clocks.get(table_id)
        if clock is None or clock.due is None:
            return 0
        return clock.step.seconds - max(clock.due - self._monotonic(), 0)

    def used(self, table_id: int) -> float:
        """Of a turn that is timed."""
        clock = self._clocks.get(table_id)
        return self.waited(table_id) if clock and clock.step.act is Act.TIME_OUT else 0

    def is_running(self, clock: Clock) -> bool:
        """False for a clock that was set for an earlier turn, or has been held since."""
        held = clock.step.waits_for_people and clock.due is None
        return self._clocks.get(clock.table_id) is clock and not held

    def _run(self, clock: Clock) -> None:
        self._clocks[clock.table_id] = clock
        if clock.step.waits_for_people:
            if self._held:
                return
            clock.due = self._monotonic() + clock.left
            clock.deadline = self._background.now() + clock.left
        self._set(clock, clock.left, self._expire)
        if clock.step.mention_after is not None:
            self._set(clock, clock.step.mention_after, self._fall_due)

    def _set(self, clock: Clock, seconds: float, job: Callable[[Clock], Awaitable[None]]) -> None:
        clock.timers.append(self._background.later(seconds, partial(self._fire, clock, job)))

    def _stop(self, clock: Clock) -> None:
        clock.due = clock.deadline = None
        while clock.timers:
            clock.timers.pop().cancel()

    async def _fire(self, clock: Clock, job: Callable[[Clock], Awaitable[None]]) -> None:
        if self.is_running(clock):
            await job(clock)

    async def _fall_due(self, clock: Clock) -> None:
        clock.overdue = True
        self._changed(clock.table_id)

    async def _expire(self, clock: Clock) -> None:
        waits = clock.step.waits_for_people
        if waits and (extra := self.turns.extra_time(clock.table_id, _catch_up(clock))):
            turn = self.turns.of(clock.table_id)
            overdue = clock.overdue or (turn is not None and turn.called_at is None)
            self._stop(clock)
            self._run(replace(clock, left=extra, overdue=overdue, timers=[]))
            self._changed(clock.table_id)
            return
        try:
            await self._ring(clock)
        except Exception:
            log.exception("Table %d could not go on; trying again soon", clock.table_id)
            if waits and self.is_running(clock):
                # What refused the clock's move would have refused the player's too.
                self._give_time(clock)
            else:
                clock.has_failed = True
                self._set(clock, _RETRY_SECONDS, self._expire)
                self._changed(clock.table_id)
