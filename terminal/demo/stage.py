"""A simulated server with the real bot in it, and a database that is thrown away."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import simcord

from cogs.client import CallBreakBot
from engine.app.config import Config
from terminal.demo.pace import simulate_timers
from terminal.demo.server import open_server
from terminal.demo.visitor import Visitor

_UNLIMITED = 10**6


class Stage(NamedTuple):
    env: simcord.Env
    bot: CallBreakBot
    guest: Visitor


@asynccontextmanager
async def stage(chance: random.Random, pause: float, guide_advises: bool) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="callbreak-") as folder:
        config = Config(Path(folder, "demo.db"), pause, _UNLIMITED, _UNLIMITED, paced=False)
        config = config._replace(guide_advises=guide_advises, reviews_unasked=False)
        bot = CallBreakBot(config, chance)
        env = simcord.Env(bot, shard_count=1, settle_timeout=30)
        env.backend.bot_user.name = "Call Break"
        simulate_timers(env, bot.app.background)
        # The simulator's calendar starts on a fixed day.
        env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
        try:
            if guide_advises:
                # The simulator would give up on a tip that had to wait for the compiler.
                await bot.app.computers.warm_up()
            await env.start()
            guest = open_server(env)
            await env.settle()
            yield Stage(env, bot, guest)
        finally:
            await bot.shut_down()
            await env.shutdown()
        env.raise_errors()
