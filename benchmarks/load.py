"""The real cogs, renderers and database under a crowd that makes a move every 3 s at each table.

    python -m benchmarks.load [--tables 10 100 1000] [--seconds 40] [--no-shedding]
    python -m benchmarks.load --matches 10000     memory over that many finished matches

Each run is a fresh process that starts on a database of tables part-way through their matches.
The baseline, --no-shedding, draws and sends every frame.
"""

import argparse
import asyncio
import gc
import logging
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.crowd import LATENCY, Crowd, Tally
from cogs.client import CallBreakBot
from cogs.config import Config
from engine.app.load import Shedding
from engine.players import normal
from engine.rules import seat_view, shuffled_hands
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.log import MoveLog
from engine.tables.copies import Copy
from engine.tables.events import By, Dealt, Hosted, Moved, Opened, Sat, Started, after, replay
from engine.tables.state import Person, Setup

FIRST_CHANNEL = 10**6
MOVE_SECONDS = 3
_WAKING_SECONDS, _SETTLING_SECONDS = 10, 20


def resident_mb():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def people_at(table_id):
    return [(10 * table_id + seat, FIRST_CHANNEL + table_id) for seat in range(4)]


async def prepare(path, tables, history):
    """Live tables up to four rounds in, after `history` rows of closed ones."""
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
    message_id = int(time.time() * 1000 - 1420070400000) << 22
    await asyncio.gather(
        *(
            Copies(db).save(Copy(n, FIRST_CHANNEL + n, FIRST_CHANNEL + n, message_id))
            for n in range(1, tables + 1)
        )
    )
    counting = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)"
    await db.write(
        [
            (
                f"{counting} INSERT INTO tables SELECT ?2 + i, 1, 'closed' FROM n",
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


async def watch_lag(crowd):
    while True:
        began = time.perf_counter()
        await asyncio.sleep(0.02)
        crowd.tally.lags.append(time.perf_counter() - began - 0.02)


async def answered(crowd):
    while crowd.unanswered:  # noqa: ASYNC110
        await asyncio.sleep(0.005)


async def measure(args):
    bot = CallBreakBot(Config(args.database, paced=not args.no_shedding))
    crowd, (tables,) = Crowd(bot, MOVE_SECONDS - LATENCY), args.tables
    await crowd.connect()
    crowd.tap(*people_at(1)[0], "cb:refresh:1")
    await answered(crowd)
    print(f"\n{tables} tables\n  first tap answered after {time.time() - args.began:.1f} s")
    # Everyone wakes their hand, as people do after a restart, over the first seconds.
    for number in range(1, tables + 1):
        for person in people_at(number):
            at = _WAKING_SECONDS * number / tables
            asyncio.get_running_loop().call_later(at, crowd.tap, *person, f"cb:refresh:{number}")
    await asyncio.sleep(_SETTLING_SECONDS)

    tally = crowd.tally = Tally()
    watcher, cpu = asyncio.create_task(watch_lag(crowd)), time.process_time()
    before = sum(view.decision for view in bot.app.tables.views())
    await asyncio.sleep(args.seconds)
    cpu, level, memory = time.process_time() - cpu, bot.app.load.level, resident_mb()
    moves = sum(view.decision for view in bot.app.tables.views()) - before
    crowd.tally, crowd.playing = Tally(), False
    watcher.cancel()
    print(f"  {moves / args.seconds:.0f} moves a second; shedding: {level.name.lower()}")
    report(tally, moves, cpu)
    print(f"  memory: {memory:.0f} MB")
    await bot.shut_down()


def spread(seconds):
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    p99 = 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[98]
    return f"median {median:.1f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"


def report(tally, moves, cpu):
    own, simulator = 1000 * (cpu - tally.own_cpu) / moves, 1000 * tally.own_cpu / moves
    in_channel = max(max(it.values()) for it in tally.by_channel.values())
    print(f"  tap to reply: {spread(tally.replies)}")
    print(f"  {tally.deferred} of {len(tally.replies)} taps were acknowledged first, redrawn after")
    print(f"  turns shown as pictures: {tally.pictures / tally.hands:.0%}")
    print(f"  event-loop lag: {spread(tally.lags)}")
    print(f"  CPU a move: {own:.1f} ms, and {simulator:.2f} ms more in the simulator")
    for bucket, count in sorted(tally.requests.items()):
        size = tally.bytes[bucket] / moves / 1000
        print(f"  {bucket:20} {count / moves:5.2f} requests and {size:6.1f} KB a move")
    print(f"  channel requests in the busiest second: {max(tally.by_second.values())} of 50")
    print(f"  in the busiest channel: {in_channel} in 5 s")


async def churn(args):
    """New people in new channels finish one-round matches, 100 at a time, as text."""
    bot = CallBreakBot(Config(args.database, pause=0, taps=10**6))
    bot.app.load.sheds = lambda step: step < Shedding.NEW_TABLES
    crowd = Crowd(bot, think=0, latency=0)
    await crowd.connect()
    for first in range(0, args.matches, 100):
        for number in range(first + 1, first + 101):
            crowd.command(*people_at(number)[0], "practice", rounds=1)
        await answered(crowd)
        while bot.app.tables.views():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        crowd.tally = Tally()
        if (first + 100) % max(100, args.matches // 10) == 0:
            gc.collect()
            (counted,) = await bot.app.db.row("SELECT count(*) FROM results WHERE rounds")
            print(
                f"{counted:6} matches: {resident_mb():.0f} MB, {len(gc.get_objects())} objects",
                flush=True,
            )
    await bot.shut_down()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[10, 100, 1000])
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--history", type=int, default=1_000_000, help="moves of closed tables")
    parser.add_argument("--no-shedding", action="store_true")
    parser.add_argument("--matches", type=int)
    parser.add_argument("--database", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--began", type=float, help=argparse.SUPPRESS)
    args = parser.parse_args()
    logging.basicConfig(level="ERROR")
    if args.database:
        asyncio.run(measure(args))
        return
    for tables in [0] if args.matches else args.tables:
        with tempfile.TemporaryDirectory() as folder:
            args.database = Path(folder, "load.db")
            if args.matches:
                asyncio.run(churn(args))
                return
            asyncio.run(prepare(args.database, tables, args.history))
            child = [*sys.argv[1:], "--tables", str(tables), "--database", str(args.database)]
            subprocess.run(
                [sys.executable, "-m", "benchmarks.load", *child, "--began", str(time.time())],
                check=True,
            )


if __name__ == "__main__":
    main()
