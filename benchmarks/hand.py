"""How a hand holds up on a slow link.

    python -m benchmarks.hand [--rounds 2] [--delay 0.4]

The real process runs against the stand-in for Discord, in real time, with every scenario at
once.
"""

import argparse
import asyncio
import itertools
import random
import sys
from contextlib import suppress

from harness.standin import BotProcess, Link, Person, Player, StandIn, sit_together
from harness.standin.players import choose, decision_of, is_move

NAMES = ("Asha", "Bikram", "Chandra", "Deepa")
THINK, SLOW_UPLOAD = 1.0, 3.2
SECOND_TAP = (0.5, 0.6)
# With the reply's delay, these people have moved within 7 s of their turn.
KEEPING_UP = (5.0, 6.4)
DOUBLE_TAPPERS = 5

ROWS = {
    "pictured": ("Turns with a new picture", "all"),
    "practice pictured": ("… in practice", "all"),
    "displaced": ("Turns on which a move appears where another button was", "none"),
    "practice displaced": ("… in practice", "none"),
    "double tap": ("Double taps on a card that wins as fourth that lead another", "none"),
    "uploads": (f"Uploads that take {SLOW_UPLOAD} s", "play goes on"),
    "restart": ("Hands that carry on with no tap after a restart", "all"),
    "kill": ("… after SIGKILL", "all"),
    "mentions": ("Mentions to people who move within 7 s at a fast table", "none"),
    "failures": ("Taps that failed, in the matches above", "none"),
    "tracebacks": ("Tracebacks in the log", "none"),
}


def share(flags):
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)}"


def pictured(turns):
    return share(it.pictured for it in turns if it.tapped_at)


def alone(discord, link=None):
    return Player(Person(discord, discord.channel(link)), lambda: THINK)


async def four(discord, think, **options):
    channel = discord.channel()
    players = [Player(Person(discord, channel, name), think) for name in NAMES]
    await sit_together([it.person for it in players], **options)
    return players


async def table_of_people(discord, rounds):
    players = await four(discord, lambda: THINK, rounds=rounds)
    await asyncio.gather(*(it.play() for it in players))
    people, turns = [it.person for it in players], [turn for it in players for turn in it.turns]
    return {
        "pictured": pictured(turns),
        "displaced": share(it.displaced for it in turns),
        "failures": sum(it.failures for it in people),
    }


async def practice(discord, rounds):
    player = alone(discord)
    person = player.person
    await person.command("practice", rounds=rounds, guided=False)
    await player.play()
    return {
        "practice pictured": pictured(player.turns),
        "practice displaced": share(it.displaced for it in player.turns),
        "failures": person.failures,
    }


async def double_taps(discord, rounds):
    found = await asyncio.gather(*(_double_tap(discord, rounds) for _ in range(DOUBLE_TAPPERS)))
    return {"double tap": share(itertools.chain(*found))}


async def _double_tap(discord, rounds):
    """For each trick won as fourth, whether the second tap led a card."""
    player, led = alone(discord), []
    # Not a practice, whose Hint button may come under the thumb and so hide the fault.
    await sit_together([player.person], rounds=rounds)
    while turn := await player.turn():
        await asyncio.sleep(THINK)
        if not player.moves:
            continue
        first, moving = choose(player.moves), asyncio.create_task(player.move())
        await asyncio.sleep(random.uniform(*SECOND_TAP))
        there = next((it for it in player.hand.buttons if it.place == first.place), None)
        hit = there and there.enabled and is_move(there)
        if hit:
            await player.person.tap(player.hand, there.id)
        await moving
        lead = turn.decision + 1
        if hit and decision_of(there) == lead:
            await asyncio.sleep(THINK)
            led.append(not player.moves or decision_of(player.moves[0]) != lead)
        elif not turn.is_bid and (then := await player.turn()) and then.decision == lead:
            led.append(False)
    return led


async def slow_uploads(discord, _rounds):
    player = alone(discord, discord.link._replace(upload=SLOW_UPLOAD))
    await player.person.command("practice", rounds=1, guided=False)
    try:
        await player.play(turns=6)
    except TimeoutError:
        return {"uploads": "play stops" if player.turns else "no hand at all"}
    failures = player.person.failures
    return {"uploads": f"goes on; {failures} taps fail" if failures else "play goes on"}


async def mentions(discord, _rounds):
    chance = random.Random(0)
    players = await four(discord, lambda: chance.uniform(*KEEPING_UP), rounds=1, pace="fast")
    await asyncio.gather(*(it.play(turns=4, seconds=60) for it in players))
    sent = sum(it.person.mentions for it in players)
    turns = sum(bool(turn.tapped_at) for it in players for turn in it.turns)
    return {"mentions": f"{sent} in {turns} turns"}


async def in_one_run(link, rounds):
    scenarios = (table_of_people, practice, double_taps, slow_uploads, mentions)
    async with StandIn(link) as discord, BotProcess(discord) as bot:
        found = await asyncio.gather(*(reported(it(discord, rounds)) for it in scenarios))
        return [*found, troubles(bot)]


async def across_restarts(link):
    async with StandIn(link) as discord, BotProcess(discord) as bot:
        found = [await reported(restart(discord, bot, kill)) for kill in (False, True)]
        return [*found, troubles(bot)]


async def restart(discord, bot, kill):
    """A practice and a daily, stopped just after a bid, when a computer is next."""
    players = [alone(discord), alone(discord)]
    await asyncio.gather(*(it.prefer_speed("normal") for it in players))
    players[0].person.command("practice", guided=False)
    players[1].person.command("daily")
    await asyncio.gather(*(it.turn() for it in players))
    await asyncio.sleep(THINK)
    await asyncio.gather(*(it.move() for it in players))
    await bot.stop(kill=kill)
    before = [len(it.turns) for it in players]
    await bot.start()
    with suppress(TimeoutError):
        await asyncio.gather(*(it.turn() for it in players))
    carried_on = (len(it.turns) > turns for it, turns in zip(players, before, strict=True))
    return {"kill" if kill else "restart": share(carried_on)}


async def reported(scenario):
    """A scenario that gets stuck leaves its rows empty, and the others go on."""
    try:
        return await scenario
    except TimeoutError:
        print(f"{scenario.__name__}: a turn never came", file=sys.stderr)
        return {}


def troubles(bot):
    log = bot.log
    if "Traceback" in log or "shedding" in log:
        print(log[-4000:], file=sys.stderr)
    return {"tracebacks": log.count("Traceback")}


async def measure(link, rounds):
    runs = await asyncio.gather(in_one_run(link, rounds), across_restarts(link))
    column = {}
    for found in itertools.chain(*runs):
        for row, value in found.items():
            column[row] = column[row] + value if row in column else value
    return column


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, choices=range(2, 6))
    parser.add_argument("--delay", type=float, default=0.4, help="seconds that a reply takes")
    args = parser.parse_args()
    column = asyncio.run(measure(Link(args.delay), args.rounds))
    print(f"Replies take {1000 * args.delay:.0f} ms.\n")
    lines = [("", "Measured", "Must be"), ("---",) * 3]
    for row, (title, target) in ROWS.items():
        lines.append((title, str(column.get(row, "stuck")), target))
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


if __name__ == "__main__":
    main()
