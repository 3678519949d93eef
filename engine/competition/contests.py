"""Keeps the contests: one change at a time for each, on disk before it is seen."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from engine.background import Background
from engine.competition.contest import Contest, copy_of
from engine.competition.entries import follow_bars
from engine.competition.outages import excuse, next_wake
from engine.competition.progress import advance, crown_once, next_alarm
from engine.competition.waiting import call_awaited
from engine.refusals import Refused, Why
from engine.transaction import Statement, StoreError, Transaction

_RETRY_SECONDS = 30
Change = Callable[[Contest], object]
BarredUntil = Callable[[int, int, float], float | None]
"""From a person, a server and the time."""


class ContestStore(Protocol):
    def transaction(self) -> Transaction: ...

    def saving(self, document: Contest) -> list[Statement]: ...

    def get(self, number: int) -> Awaitable[Contest | None]: ...

    def live(self) -> Awaitable[list[Contest]]: ...


class Contests:
    def __init__(
        self,
        *,
        store: ContestStore,
        background: Background,
        chance: random.Random,
        barred_until: BarredUntil = lambda _user_id, _guild_id, _now: None,
    ) -> None:
        self._store = store
        self._barred_until = barred_until
        self._background = background
        self.chance = chance
        self.live: dict[int, Contest] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._alarms: dict[int, asyncio.Handle] = {}
        self._held, self._held_at = True, 0.0
        self._down_since: dict[int, float] = {}
        """For each contest that has yet to be given back the time of an outage."""
        self.watchers: list[Callable[[Contest], None]] = []

    async def restore(self) -> None:
        self.live = {contest.id: contest for contest in await self._store.live()}
        self._down_since = {number: contest.up_at for number, contest in self.live.items()}

    def hold(self, since: float | None = None) -> None:
        """People cannot play, so no start or deadline may fall."""
        if not self._held:
            self._held, self._held_at = True, since or self._background.now()
            self._down_since = dict.fromkeys(self.live, self._held_at) | self._down_since

    def release(self) -> None:
        """People can be reached, so deadlines may fall and tables may open."""
        if self._held:
            self._held = False
            for contest in list(self.live.values()):
                self._keep(contest, self._background.now())
                self._background.start(partial(self._wake, contest.id))

    async def stop(self) -> None:
        """Note the time, so that the next start gives back no more than was lost."""
        if self._held:
            return
        timed = [it.id for it in self.live.values() if next_alarm(it, self._background.now())]
        with suppress(StoreError):
            async with self._store.transaction() as transaction:
                for number in sorted(timed):
                    await self.change_in(transaction, number, self._note_time)
        self.hold()

    async def get(self, number: int) -> Contest:
        contest = self.live.get(number) or await self._store.get(number)
        if contest is None:
            raise Refused(Why.NO_CONTEST)
        return contest

    def add_in(self, transaction: Transaction, contest: Contest) -> None:
        now = self._background.now()
        advance(contest, now, self.chance)
        contest.up_at = now
        self._save_in(transaction, contest, now)
        if self._held:
            self._down_since[contest.id] = now

    async def change(self, number: int, change: Change) -> Contest:
        """Apply `change` to a copy, do whatever then falls due, and store it. Raises Refused."""
        async with self._store.transaction() as transaction:
            return await self.change_in(transaction, number, change)

    async def change_in(self, transaction: Transaction, number: int, change: Change) -> Contest:
        await transaction.enter_async_context(self._locks.setdefault(number, asyncio.Lock()))
        before = await self.get(number)
        now, held = self._background.now(), self._held
        owed, since = number in self._down_since, self._down_since.get(number, 0)
        if held:
            # The contest's time stands where the outage began.
            now = since

        def changed() -> Contest:
            contest = copy_of(before)
            if owed and not held:
                excuse(contest, since, now)
            change(contest)
            if before.over and not contest.over:
                follow_bars(contest, lambda it: self._barred_until(it, contest.guild_id, now))
            advance(contest, now, self.chance)
            crown_once(before, contest)
            call_awaited(before, contest)
            return contest

        # A draw for 256 entrants is too long for the event loop.
        contest = await asyncio.to_thread(changed)
        if owed and not held:
            transaction.once_stored(partial(self._excused, number))
        if contest != before:
            self._note_time(contest)
            self._save_in(transaction, contest, now)
        else:
            self._set_alarm(number, next_wake(contest, now))
        return contest

    async def trial(self, number: int, change: Change) -> Contest:
        """What the contest would be after `change`. Nothing is stored."""
        before, now = await self.get(number), self._background.now()

        def changed() -> Contest:
            contest = copy_of(before)
            change(contest)
            advance(contest, now, random.Random())
            return contest

        return await asyncio.to_thread(changed)

    def _excused(self, number: int) -> None:
        self._down_since.pop(number, None)
        if self._held:
            self._down_since[number] = self._held_at

    def _note_time(self, contest: Contest) -> None:
        now = self._background.now()
        # Also when the last deadline has just fallen, or a restart would think that it was missed.
        if not self._held and next_alarm(contest, min(now, contest.up_at)):
            contest.up_at = now

    def _save_in(self, transaction: Transaction, contest: Contest, advanced_to: float) -> None:
        transaction.write(self._store.saving(contest))
        transaction.once_stored(partial(self._keep, contest, advanced_to))

    def _keep(self, contest: Contest, advanced_to: float) -> None:
        self.live[contest.id] = contest
        if not contest.live:
            del self.live[contest.id]
        # Not from now: a moment that has passed since the contest was advanced is still due.
        self._set_alarm(contest.id, next_wake(contest, advanced_to))
        for watcher in self.watchers:
            watcher(contest)

    def _set_alarm(self, number: int, at: float | None) -> None:
        if alarm := self._alarms.pop(number, None):
            alarm.cancel()
        if at is not None and not self._held:
            self._alarms[number] = self._background.later(
                at - self._background.now(), partial(self._wake, number)
            )

    async def _wake(self, number: int) -> None:
        if number in self.live and not self._held:
            # Replaced by the next real alarm, unless the store fails.
            self._set_alarm(number, self._background.now() + _RETRY_SECONDS)
            await self.change(number, self._note_time)
