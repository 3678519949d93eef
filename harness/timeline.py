"""An App whose time a test moves by hand, and the Discord that its routines post to."""

import asyncio
import random
from datetime import datetime
from zoneinfo import ZoneInfo

from engine.app.config import Config
from engine.players import normal
from engine.store.audit import audit
from engine.tables.state import Status
from engine.transaction import StoreError
from harness.callers import ADMIN, caller
from harness.front_end import Noticeboard, plain_app


def moment(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


class Timeline:
    """`async with` it. Setting `wall` steps the host's clock; `wait` lets time pass."""

    def __init__(self, path, wall, seed=1, reviews_unasked=False):
        self.path, self.wall, self.monotonic = path, wall, 1000.0
        self.discord = Noticeboard(lambda: self.wall)
        self._chance = random.Random(seed)
        self.reviews_unasked = reviews_unasked

    async def __aenter__(self):
        config = Config(self.path, 0, 10**6, 10**6, 10**6, paced=False, expert_plays_daily=False)
        config = config._replace(reviews_unasked=self.reviews_unasked)
        self.app = plain_app(
            config, self._chance, lambda: self.wall, lambda: self.monotonic, self.discord
        )
        self._timers = []
        self.app.background.later = self._later
        await self.app.start()
        self.app.go_online()
        await self.settle()
        return self

    async def __aexit__(self, *_error):
        await self.app.stop()

    async def restart(self, wall=None):
        await self.__aexit__()
        self.wall = wall or self.wall
        await self.__aenter__()

    def _later(self, seconds, job):
        loop, start = asyncio.get_running_loop(), self.app.background.start
        if seconds <= 0:
            return loop.call_soon(start, job)
        handle = asyncio.Handle(start, (job,), loop)
        self._timers.append((self.monotonic + seconds, handle, job))
        return handle

    async def settle(self):
        while True:
            for _turn in range(3):
                await asyncio.sleep(0)
            if not self.app.background._tasks:
                return
            for fault in await asyncio.gather(*self.app.background._tasks, return_exceptions=True):
                if fault and not isinstance(fault, StoreError):
                    raise fault

    async def wait(self, seconds):
        end = self.monotonic + seconds
        while True:
            await self.settle()
            self._timers = sorted(
                (it for it in self._timers if not it[1].cancelled()), key=lambda it: it[0]
            )
            due = self._timers.pop(0) if self._timers and self._timers[0][0] <= end else None
            # A timer is never quite on time, and one that is early by a rounding is set again.
            passed = max((due[0] + 0.001 if due else end) - self.monotonic, 0)
            self.monotonic, self.wall = self.monotonic + passed, self.wall + passed
            if due is None:
                return
            self.app.background.start(due[2])

    async def wait_until(self, text, zone="UTC"):
        await self.wait(moment(text, zone) - self.wall)

    async def caller(self, user_id, rights=None, server=1):
        return await caller(self.app, user_id, rights, server)

    async def admin(self):
        return await self.caller(99, ADMIN)

    async def event(self, format, people, rounds=1, start=True, **details):
        """Gives its number."""
        admin = await self.admin()
        rules = admin.rules(None, rounds=rounds)
        made = await self.app.organising.create(admin, "Cup", format, rules, **details)
        for person in people:
            await self.app.entries.join(await self.caller(person), made.id)
        if start:
            await self.app.organising.start(admin, made.id)
        await self.settle()
        return made.id

    async def faults(self):
        """What `doctor` finds."""
        await self.settle()
        return [it for it in await asyncio.to_thread(list, audit(self.path)) if not it.ok]

    async def sit_down(self, *user_ids):
        """They take the seats that are kept for them."""
        await self.settle()
        for view in self.app.tables.views():
            for seat in view.seats if view.status is Status.LOBBY else ():
                if seat.held_for and not seat.sitter and seat.held_for.id in user_ids:
                    who = await self.caller(seat.held_for.id, server=view.setup.guild_id)
                    await self.app.seating.take_kept_seat(who, view.id)
        await self.settle()

    async def play(self, table_id=None, moves=10**6):
        """People move as the normal computer would, at one table or at all that are dealt."""
        for _move in range(moves):
            await self.settle()
            views = [self.app.tables.view(table_id)] if table_id else self.app.tables.views()
            view = next((it for it in views if it and it.waiting_on is not None), None)
            if view is None:
                return
            person = view.seats[view.waiting_on].sitter
            move = normal.choose(self.app.tables.hand(view.id, person.id))
            mover = await self.caller(person.id, server=person.guild_id)
            await self.app.playing.move(mover, view.id, view.decision, move)
        await self.settle()

    async def table(self, host, *guests, rounds=1, server=1):
        """Opens a table and starts it. Gives its id."""
        opener = await self.caller(host, server=server)
        view = await self.app.seating.open(opener, opener.rules(None, rounds=rounds))
        for guest in guests:
            await self.app.seating.join(await self.caller(guest, server=server), view.id)
        await self.app.seating.start(opener, view.id)
        await self.settle()
        return view.id

    async def match(self, host, *guests, **options):
        table_id = await self.table(host, *guests, **options)
        await self.play(table_id)
        return table_id
