"""A busy club on SimCord: friends, a loner, queuers and a tournament, all tapping at once.

It remembers nothing between runs. People look up where they sit, and carry on from there.
"""

import asyncio
import random
from collections import defaultdict
from contextlib import suppress

import discord
import simcord

from engine.competition.contest import State
from engine.tables.state import Status
from harness.world import World, build_bot

_GLANCE = 0.05


class Club:
    def __init__(self, seed, acknowledged, winding_down):
        self.seed, self.chance = seed, random.Random(seed)
        self.acknowledged = acknowledged
        self.winding_down = winding_down
        self._nudges = defaultdict(asyncio.Event)

    async def build(self, seconds, channel_ids):
        """Ids come from the clock: places and people get their old ones, and messages new."""
        env = simcord.Env(discord.AutoShardedClient(intents=discord.Intents.none()), shard_count=1)
        env.settle_timeout = 15
        await env.start()
        world = self.world = World(env)
        *self.entrants, self.host, self.guest, self.loner = world.people(11)
        self.organiser = world.person("Organiser", manage_events=True)
        self.queuers = world.strangers(5)
        self.everyone = [*self.entrants, self.host, self.guest, self.loner, *self.queuers]
        for thread_id in channel_ids - env.backend.channels.keys():
            owner = env.backend.bot_user.id
            env.backend.create_thread(
                world.channel.id, "Table", owner, message_id=thread_id, broadcast=False
            )
        await env.advance_time(seconds)

    async def start(self, path):
        self.bot = build_bot(path, self.seed)
        # As when it is swamped, the bot sends words: drawing would be most of the time.
        self.bot.delivery.load.is_swamped = lambda _queued: True
        self.bot.delivery.load.has_pictures = lambda _table_id: False
        await self.world.env.restart_bot(self.bot)
        self.bot.app.tables.watchers.append(self._nudge)

    def _nudge(self, view):
        if view.waiting_on is not None:
            self._nudges[view.seats[view.waiting_on].sitter.id].set()

    async def play(self):
        """For ever, or if winding down until nothing is left to play."""
        async with asyncio.TaskGroup() as group:
            lives = [group.create_task(self._live(it)) for it in self.everyone]
            lives.append(group.create_task(self._organise()))
            while not self.winding_down or self._busy():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            for life in lives:
                life.cancel()

    def _busy(self):
        return (
            self.bot.app.tables.views()
            or self.bot.app.contests.live
            or self.bot.app.background._tasks
        )

    async def _answer(self, result):
        while not result.acknowledged:  # noqa: ASYNC110
            await asyncio.sleep(0.003)

    async def _tap(self, person, custom_id, on=None):
        await self._answer(self.world.fire(person, on, custom_id))

    async def _slash(self, person, command, **options):
        name, *sub = command.split()
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        data = {"id": "1", "name": name, "type": 1, "options": given}
        await self._answer(self.world._deliver(person, 2, data))

    async def _live(self, person):
        if not (await self.bot.app.preferences.of(person.id)).text_only:
            await self.bot.app.preferences.change(person.id, text_only=True)
        nudged = self._nudges[person.id]
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE * self.chance.uniform(1, 3)):
                    await nudged.wait()
            nudged.clear()
            view = self.world.view(person)
            if view is None:
                await self._find_a_table(person)
            elif view.waiting_on == view.seat_of(person.id):
                await self._move(person, view)
            elif view.status is Status.LOBBY and person is self.host and view.seats[1].sitter:
                await self._tap(person, f"cb:start:{view.id}")

    def _go_to(self, person, channel_id):
        if person.channel.id != channel_id:
            channel = self.world.env.backend.get_channel(channel_id)
            person.channel = simcord.ChannelHandle(self.world.env, self.world.guild, channel)

    async def _move(self, person, view):
        self._go_to(person, view.seats[view.waiting_on].sitter.channel_id)
        now = f":{view.id}:{view.decision}:"
        for _look in range(3):
            hand = person.due()
            if hand and all(now in it for it in hand.moves.values()):
                break
            await asyncio.sleep(0.002)
        else:
            await self._slash(person, "hand")
            self._nudges[person.id].set()
            return
        button = hand.moves.get("3") or self.chance.choice(list(hand.moves.values()))
        await self._tap(person, button, hand)
        # The move was legal and on turn, so any answer to it is a promise.
        self.acknowledged((view.id, view.decision, button.rsplit(":", 1)[1]))

    async def _find_a_table(self, person):
        if person in self.entrants:
            await self._compete(person)
        elif person is self.guest:
            if (view := self.world.view(self.host)) and view.status is Status.LOBBY:
                await self._tap(person, f"cb:sit:{view.id}:1")
        elif self.winding_down:
            return
        elif person is self.host:
            await self._slash(person, "callbreak", rounds=1)
        elif person is self.loner:
            await self._slash(person, "practice", rounds=1)
        elif not self.bot.app.queue.ticket(person.id):
            await self._slash(person, "quickplay")

    async def _compete(self, person):
        for contest in list(self.bot.app.contests.live.values()):
            if contest.state is State.SIGN_UP and contest.entrant_of(person.id) is None:
                self._go_to(person, contest.channel_id)
                await self._tap(person, f"cb:event_join:{contest.id}")
        for view in self.bot.app.tables.views():
            if any(it.held_for and it.held_for.id == person.id for it in view.seats):
                self._go_to(person, view.setup.channel_id)
                await self._tap(person, f"cb:my_seat:{view.id}")

    async def _organise(self):
        while True:
            await asyncio.sleep(_GLANCE)
            contest = next(iter(self.bot.app.contests.live.values()), None)
            if contest is None and not self.winding_down:
                await self._slash(self.organiser, "tournament create", name="Cup", rounds=1)
            elif contest and not contest.started and len(contest.entrants) == len(self.entrants):
                await self._slash(self.organiser, "tournament start")
