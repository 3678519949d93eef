"""The real process, on sockets, under a crowd that makes a move every 3 s at each table.

    python -m benchmarks.load [--tables 10 100 1000] [--seconds 40] [--floor] [--no-shedding]
    python -m benchmarks.load --matches 10000     memory over that many finished matches

Each run is a fresh process that starts on a database of tables part-way through their matches.
The baseline, --floor, is a bare discord.py client that takes the same taps and sends as many
bytes. With --no-shedding the bot draws and sends every frame.
"""

import argparse
import asyncio
import gc
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from engine.players import normal
from engine.rules import seat_view, shuffled_hands
from engine.store.database import Database
from engine.store.log import MoveLog
from engine.store.messages import TablePosts
from engine.tables.events import By, Dealt, Hosted, Moved, Opened, Sat, Started, after, replay
from engine.tables.posts import TablePost
from engine.tables.state import Person, Setup
from harness import standin
from harness.standin import BotProcess, Link, Player, StandIn
from harness.standin.interactions import ACKNOWLEDGE, THINK
from harness.standin.probe import watch_lag
from harness.standin.process import ROOT

FIRST_CHANNEL = 10**6
MOVE_SECONDS, LATENCY = 3, 0.05
_WAKING_SECONDS, _SETTLING_SECONDS = 25, 35
_AT_ONCE = 100
_PROBE = "harness.standin.probe"


def people_at(table_id):
    return [(10 * table_id + seat, FIRST_CHANNEL + table_id) for seat in range(4)]


async def prepare(path, message_ids, history):
    """Live tables up to four rounds in, after `history` rows of closed ones."""
    tables = len(message_ids)
    chance, table, moves = random.Random(0), replay(0, [Opened(Setup(0, 0), 0), Started()]), []
    while len(table.match.sheet) < 4:
        match = table.match
        if match.turn is None:
            moves.append(Dealt(match.next_dealer or 0, shuffled_hands(chance)))
        else:
            moves.append(Moved(match.turn, normal.choose(seat_view(match, match.turn)), By.PLAYER))
        table = after(table, moves[-1:])
    db = Database(path)
    await db.open()
    writes = []
    for number in range(1, tables + 1):
        channel = FIRST_CHANNEL + number
        seated = [
            Sat(seat, Person(it, f"Player {it}", channel, channel))
            for seat, (it, _) in enumerate(people_at(number))
        ]
        events = [
            Opened(Setup(channel, channel), 0),
            *seated,
            Hosted(0),
            Started(),
            *moves[: chance.randrange(1, len(moves))],
        ]
        writes.append(MoveLog(db).append(replay(number, events), events, 0))
    await asyncio.gather(*writes)
    await asyncio.gather(
        *(
            TablePosts(db).save(TablePost(n, FIRST_CHANNEL + n, FIRST_CHANNEL + n, message_id))
            for n, message_id in enumerate(message_ids, 1)
        )
    )
    counting = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)"
    await db.write(
        [
            (
                f"{counting} INSERT INTO tables SELECT ?2 + i, 1, 'closed', NULL FROM n",
                (history // 300, tables + 1),
            ),
            (
                f"{counting} INSERT INTO log"
                " SELECT ?2 + i / 300, i, 0, 'moved', NULL, '{}' FROM n",
                (history, tables + 1),
            ),
        ]
    )
    await db.close()


def probed(discord, *options, module=_PROBE, **settings):
    settings |= {"PYTHONPATH": str(ROOT), "CALLBREAK_LOG_LEVEL": "ERROR"}
    return BotProcess(discord, ROOT, settings, ("-m", module, *options))


class Tally:
    def __init__(self):
        self.replies, self.deferred, self.refused = [], 0, Counter()
        self.requests, self.bytes = Counter(), Counter()
        self.by_second, self.by_channel = Counter(), Counter()

    def count(self, call):
        names = {"answer": "interaction answer", "webhook": "interaction edit"}
        bucket = names.get(call.kind, f"channel {call.method}")
        self.requests[bucket] += 1
        self.bytes[bucket] += call.size
        if call.status >= 400:
            self.refused[call.code or call.status] += 1
        if call.kind == "answer":
            self.replies.append(call.age)
            self.deferred += call.body["type"] in (THINK, ACKNOWLEDGE)
        elif call.kind == "channel":
            self.by_second[int(call.at)] += 1
            self.by_channel[call.channel_id, call.at // 5] += 1


def seat_crowd(discord, tables):
    """The players, and the ids of their tables' messages."""
    chance, players, message_ids = random.Random(1), [], []

    def think():
        return (MOVE_SECONDS - LATENCY) * chance.uniform(0.5, 1.5)

    for number in range(1, tables + 1):
        channel = discord.channel(channel_id=FIRST_CHANNEL + number)
        before = {"flags": 1 << 15, "components": [{"type": 10, "content": "A table"}]}
        message_ids.append(discord.messages.post(channel, before, {}).id)
        for user_id, _ in people_at(number):
            person = standin.Person(discord, channel, f"Player {user_id}", user_id)
            players.append(Player(person, think))
    return players, message_ids


async def wake_and_play(player, after):
    await asyncio.sleep(after)
    while not await player.person.command("hand"):
        pass
    await player.play(seconds=None)


async def measure(args, tables, database):
    async with StandIn(Link(LATENCY)) as discord:
        players, message_ids = seat_crowd(discord, tables)
        await prepare(database, message_ids, args.history)
        # A full collection here would be put down to the bot.
        gc.collect()
        gc.set_threshold(10_000, 10, 10**6)
        options, began = ["--no-shedding"] * args.no_shedding, time.monotonic()
        module = "benchmarks.floor" if args.floor else _PROBE
        async with probed(discord, *options, module=module, CALLBREAK_DB=str(database)) as bot:
            await players[0].person.command("hand")
            print(f"\n{tables} tables\n  first tap answered after {time.monotonic() - began:.1f} s")
            # The database holds no tokens, so everyone opens their hand, over the first seconds.
            playing = [
                asyncio.create_task(wake_and_play(it, _WAKING_SECONDS * at / len(players)))
                for at, it in enumerate(players)
            ]
            await asyncio.sleep(_SETTLING_SECONDS)
            await observe(discord, bot, players, args.seconds)
            for task in playing:
                task.cancel()
            show_errors(bot)


async def observe(discord, bot, players, seconds):
    before, tally, lags = await bot.probe(), Tally(), []
    watcher = asyncio.create_task(watch_lag(lags))
    began, cpu = time.monotonic(), time.process_time()
    discord.rest.watchers.append(tally.count)
    stolen = stolen_seconds()
    await asyncio.sleep(seconds)
    discord.rest.watchers.remove(tally.count)
    watcher.cancel()
    cpu, after = time.process_time() - cpu, await bot.probe()
    moves = after["decisions"] - before["decisions"]
    turns = [turn for it in players for turn in it.turns if (turn.tapped_at or 0) > began]
    own, simulator = 1000 * (after["cpu"] - before["cpu"]) / moves, 1000 * cpu / moves
    print(f"  {moves / seconds:.0f} moves a second; shedding: {after['shedding']}")
    print(f"  tap to reply: {spread(tally.replies)}")
    print(f"  {tally.deferred} of {len(tally.replies)} taps were acknowledged first, redrawn after")
    print(f"  turns shown as pictures: {statistics.mean(it.pictured for it in turns):.0%}")
    print(f"  event-loop lag: {spread(after['lags'])}")
    print(f"  the stand-in's lag: {spread(lags)}")
    on_loop = (after["loop_cpu"] - before["loop_cpu"]) / (after["cpu"] - before["cpu"])
    print(f"  CPU a move: {own:.1f} ms, of which {on_loop:.0%} on the event loop")
    print(f"  and {simulator:.2f} ms more in the stand-in")
    for bucket, count in sorted(tally.requests.items()):
        size = tally.bytes[bucket] / moves / 1000
        print(f"  {bucket:20} {count / moves:5.2f} requests and {size:6.1f} KB a move")
    print(f"  channel requests in the busiest second: {busiest(tally.by_second)} of 50")
    print(f"  in the busiest channel: {busiest(tally.by_channel)} in 5 s")
    print(f"  requests refused, by code: {dict(tally.refused) or 'none'}")
    print(
        f"  taken by the host for other guests: {(stolen_seconds() - stolen) / seconds:.2f} cores"
    )
    print(f"  memory: {after['megabytes']:.0f} MB")


def stolen_seconds():
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def busiest(counts):
    return max(counts.values(), default=0)


def spread(seconds):
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    p99 = 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[98]
    return f"median {median:.1f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"


def show_errors(bot):
    if " ERROR " in bot.log:
        print(bot.log[-4000:], file=sys.stderr)


async def churn(matches, empty_caches):
    """New people in new channels finish one-round matches, 100 at a time, as text."""
    options = "--flat-out", *["--empty-caches"] * empty_caches
    async with StandIn() as discord, probed(discord, *options, CALLBREAK_PAUSE="0") as bot:
        discord.rest.limits.lift()
        for done in range(_AT_ONCE, matches + _AT_ONCE, _AT_ONCE):
            players = [Player(standin.Person(discord)) for _ in range(_AT_ONCE)]
            await asyncio.gather(*(it.person.command("practice", rounds=1) for it in players))
            await asyncio.gather(*(it.play() for it in players))
            # The last frames are still on their way.
            await asyncio.sleep(0.5)
            for player in players:
                discord.remove_channel(player.person.channel_id)
            discord.interactions.by_token.clear()
            if done % max(_AT_ONCE, matches // 10) == 0:
                found = await bot.probe(census=True)
                line = "{matches:6} matches: {megabytes:.0f} MB, {objects} objects"
                print(line.format_map(found), flush=True)
        show_errors(bot)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[10, 100, 1000])
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--history", type=int, default=1_000_000, help="moves of closed tables")
    parser.add_argument("--no-shedding", action="store_true")
    parser.add_argument("--floor", action="store_true")
    parser.add_argument("--matches", type=int)
    parser.add_argument("--empty-caches", action="store_true", help="with --matches, at each count")
    args = parser.parse_args()
    if args.matches:
        asyncio.run(churn(args.matches, args.empty_caches))
        return
    for tables in args.tables:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(args, tables, Path(folder, "load.db")))


if __name__ == "__main__":
    main()
