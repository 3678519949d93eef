"""Time from a tap to its answer, and memory when idle, on one core. Linux only.

python benchmarks/taps.py [MATCHES]
"""

import asyncio
import os
import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

IDLE = """
import asyncio, pathlib, tempfile
{imports}
async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with {client} as bot:
            {prepare}
            print(pathlib.Path("/proc/self/status").read_text())
asyncio.run(main())
"""
BARE = IDLE.format(
    imports="import discord", client="discord.Client(intents=discord.Intents.none())", prepare=""
)
OURS = IDLE.format(
    imports="from terminal.serve import CallBreakBot, Config; from renderers import warm_up",
    client="CallBreakBot(Config(pathlib.Path(folder, 'idle.db')))",
    prepare="await bot.app.db.open(); await asyncio.to_thread(warm_up)",
)


def megabytes(status):
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def report(name, seconds):
    median, p99 = statistics.median(seconds), statistics.quantiles(seconds, n=100)[98]
    print(f"{name}: median {median * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms, {len(seconds)} taps")


async def taps(matches):
    import discord

    from terminal.demo.stage import stage

    answered = []
    edit = discord.InteractionResponse.edit_message

    async def timed(*args, **options):
        result = await edit(*args, **options)
        answered.append(time.perf_counter())
        return result

    discord.InteractionResponse.edit_message = timed

    async def tap(hand, label):
        answered.clear()
        start = time.perf_counter()
        await guest.actor.click(hand.message, custom_id=hand.buttons[label])
        return answered[0] - start

    moves, refreshes = [], []
    async with stage(random.Random(1), pause=1, guide_advises=False) as (env, bot, guest):
        for _ in range(matches):
            hand = await guest.slash("practice")
            while bot.app.tables.table_of(guest.id):
                hand = guest.again(hand)
                if hand.moves:
                    moves.append(await tap(hand, next(iter(hand.moves))))
                    if "Refresh" in (hand := guest.again(hand)).buttons:
                        refreshes.append(await tap(hand, "Refresh"))
                await env.advance_time(2)
    report("A move (rules, commit, answer)", moves)
    report("Baseline, Refresh (the same answer, no move or commit)", refreshes)


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for name, script in (("Idle, no simulator", OURS), ("Baseline, bare discord.py", BARE)):
        status = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
        print(f"{name}: {megabytes(status):.0f} MB")
    asyncio.run(taps(int(sys.argv[1]) if sys.argv[1:] else 3))
