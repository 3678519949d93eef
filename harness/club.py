"""A busy club on SimCord: one life of the bot, with all of its regulars tapping at once."""

import asyncio
import random
from time import monotonic  # The real one: SimCord replaces it later.

import discord
import simcord

from engine.background import Background
from engine.competition.daily import DailyOutcome
from engine.competition.ladder import Outcome
from engine.store import ratings
from harness import pastimes
from harness.world import World, build_bot

# Half an hour passes in a fifth of a second.
_SHELF_SPEED = 9000


class Club:
    def __init__(self, seed, report, *, winding_down, small):
        """`report` gets each deed as "asked" and then as "told", and what is only "seen"."""
        self.seed, self.chance = seed, random.Random(seed)
        self.report = report
        self.winding_down, self.small = winding_down, small
        self.entrants = 4 if small else 8
        self.stirs = 0
        """Counts requests and changes at tables, to tell when everyone has seen the last."""

    def ask(self, *deed):
        self.report("asked", deed)

    def told(self, *deed):
        self.report("told", deed)

    async def build(self, seconds, channel_ids):
        """Ids come from the clock: places and people get their old ones, and messages new."""
        env = simcord.Env(discord.AutoShardedClient(intents=discord.Intents.none()), shard_count=1)
        env.settle_timeout = 15
        await env.start()
        self.world = World(env)
        self.regulars = {it.id: it for it in self._regulars()}
        for thread_id in channel_ids - env.backend.channels.keys():
            owner = env.backend.bot_user.id
            env.backend.create_thread(
                self.world.channel.id, "Table", owner, message_id=thread_id, broadcast=False
            )
        await env.advance_time(seconds)

    def _regulars(self):
        world, names = self.world, (f"Player {n}" for n in range(1, 100))

        def one(kind, *company, **permissions):
            return kind(self, world.person(next(names), **permissions), *company)

        many = 1 if self.small else 3
        hosts = [one(pastimes.HouseRulesHost), *(one(pastimes.Host) for _ in range(many))]
        friend = one(pastimes.Challenged)
        return [
            *hosts,
            *(one(pastimes.Guest, host) for host in hosts),
            *(one(pastimes.Entrant) for _ in range(self.entrants)),
            *(one(pastimes.DailyPlayer) for _ in range(many)),
            *(one(pastimes.Climber) for _ in range(many)),
            *map(one, (pastimes.Learner, pastimes.Idler, pastimes.Leaver, pastimes.Scorer)),
            friend,
            one(pastimes.Challenger, friend),
            one(pastimes.Organiser, manage_events=True),
            one(pastimes.Moderator, manage_guild=True),
            *(pastimes.Queuer(self, it) for it in world.strangers(5)),
        ]

    async def start(self, path):
        # With a pause, a score sheet stays until people tap Deal now.
        bot = self.bot = build_bot(path, self.seed, pause=2, expert_plays_daily=not self.small)
        # As when it is swamped, the bot sends words: drawing would be most of the time.
        bot.delivery.load.is_swamped = lambda _queued: True
        bot.delivery.load.has_pictures = lambda _table_id: False
        # So that a recount of a few matches takes several commits, as a large server's does.
        ratings._TABLES_AT_ONCE = 2
        loop = asyncio.get_running_loop()
        loop.time, self._ticked_at = monotonic, monotonic()
        self._keep_real_time(bot.app.background)
        # On the bot's own clock, everyone else would lose their turns before a table was shelved.
        self._shelf_time = Background(bot.now, lambda: monotonic() * _SHELF_SPEED)
        self._keep_real_time(self._shelf_time, _SHELF_SPEED)
        bot.app.tables.shelf._background = self._shelf_time
        bot.app.tables.keepers.append(self)
        bot.app.tables.watchers.append(self._watch)
        await self.world.env.restart_bot(bot)
        # Nothing waits for the bot to be idle from here on, so SimCord need not follow its timers.
        del loop.call_soon, loop.call_later, loop.call_at

    def _keep_real_time(self, background, speed=1):
        """SimCord fires a timer only once the bot is idle, which this one never is."""
        loop, at_once = asyncio.get_running_loop(), background.later

        def later(seconds, job):
            if seconds <= 0:
                return at_once(seconds, job)
            return type(loop).call_at(loop, loop.time() + seconds / speed, fire, job)

        def fire(job):
            self.tick()
            background.start(job)

        background.later = later

    def tick(self):
        before, self._ticked_at = self._ticked_at, monotonic()
        self.world.env.backend.advance_clock(self._ticked_at - before)

    def shelved(self, table_id):
        self.report("seen", ("put on the shelf", table_id))

    async def fetched(self, view):
        self.report("seen", ("fetched from the shelf", view.id))

    def _watch(self, view):
        self.stirs += 1
        for seat, it in enumerate(view.seats):
            looks_ahead = view.waiting_on is not None and self.chance.random() < 0.1
            if it.person and (seat == view.waiting_on or view.game.turn is None or looks_ahead):
                self.regulars[it.person.id].nudged.set()
        match view.afterword:
            case Outcome(after=after, feats=feats):
                self.told("ladder step", view.id, after.height)
            case DailyOutcome(streak=streak, feats=feats):
                self.told("streak", view.id, streak.days)
            case _:
                feats = ()
        for feat in feats:
            self.told("achievement", view.seats[0].owner.id, str(feat))

    async def play(self):
        """For ever, or if winding down until nothing is left to play."""
        async with asyncio.TaskGroup() as group:
            lives = [group.create_task(it.live()) for it in self.regulars.values()]
            while not self.winding_down or self._busy():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            for life in lives:
                life.cancel()
        await self._shelf_time.stop()

    def _busy(self):
        app = self.bot.app
        has_more_to_see = any(it.looked_at != self.stirs for it in self.regulars.values())
        return app.tables.count or app.contests.live or app.background._tasks or has_more_to_see
