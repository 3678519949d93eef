"""Morning posts in many servers at the same moment, beside live tables that fill their share.

`python -m benchmarks.mornings [SERVERS]` runs in real time, and restarts the bot halfway. In
Discord's place is a recorder that answers in 100 ms.
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

import discord

from cogs.client import CallBreakBot
from engine.app.config import Config
from engine.calendar import DAY
from harness.callers import ADMIN, caller

# What the Pacer allows frames, and five mentions or results on top.
LIVE_A_SECOND = 35
USER = {"id": 1, "username": "Call Break", "discriminator": "0", "avatar": None}
MESSAGE = {"id": 1, "type": 0, "content": "", "author": USER}


class Bot(CallBreakBot):
    shift = 0.0

    def now(self):
        return time.time() + Bot.shift


def server(number):
    return {
        "id": number,
        "owner_id": 1,
        "members": [{"user": USER, "roles": [], "flags": 0}],
        "channels": [{"id": number, "type": 0, "name": "cards", "position": 0}],
    }


async def started(database, servers, posts):
    async def request(route, **_body):
        if route.method == "POST":
            posts.append((time.monotonic(), route.channel_id))
        await asyncio.sleep(0.1)
        return MESSAGE if route.method == "POST" else []

    bot = Bot(Config(database))
    bot.http.request, state = request, bot._connection
    state.user = discord.ClientUser(state=state, data=USER)
    for number in servers:
        state._add_guild_from_data(server(number))
    await bot.app.start()
    return bot


async def switch_on(app, number):
    for change in ({"home_channel": number}, {"morning": True}):
        await app.place_settings.set(await caller(app, 1, ADMIN, number), **change)


async def play(pacer, live, done):
    async def request():
        asked = time.monotonic()
        async with pacer.permit():
            live.append((time.monotonic(), time.monotonic() - asked))

    due = time.monotonic()
    async with asyncio.TaskGroup() as requests:
        while not done():
            requests.create_task(request())
            due += 1 / LIVE_A_SECOND
            await asyncio.sleep(due - time.monotonic())


async def main(count, database):
    servers, posts, live = range(10, 10 + count), [], []
    Bot.shift = 8 * 3600 - time.time() % DAY
    bot = await started(database, servers, posts)
    await asyncio.gather(*(switch_on(bot.app, number) for number in servers))
    Bot.shift += 3600
    for goal in (count // 2, count):
        bot.app.go_online()
        await play(bot.delivery.channels.pacer, live, lambda n=goal: len(posts) >= n)
        await asyncio.sleep(2 * (goal == count))
        await bot.shut_down()
        if goal < count:
            bot = await started(database, servers, posts)

    def busiest(requests):
        return max(Counter(int(at) for at, _detail in requests).values())

    each = Counter(channel for _at, channel in posts)
    waits = quantiles([wait * 1000 for _at, wait in live], n=100)
    print(f"Posts in a server: {sorted({each[number] for number in servers})}")
    print(f"All {len(posts)} took {posts[-1][0] - posts[0][0]:.0f} s")
    print(f"Busiest second: {busiest(posts)} posts, and {busiest(posts + live)} requests in all")
    print(f"A live table's wait: median {waits[49]:.0f} ms, 99th percentile {waits[98]:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 2500, Path(folder) / "bot.db"))
