"""The real process under the mix of people that an evening brings.

    python -m benchmarks.evening [--people 200 400] [--seconds 40]

Of every 20 people, 7 are on the ladder, 2 play experts and ask for a hint on every fifth turn, 4
play the daily, 4 share a table, 2 watch that table, and 1 plays single rounds and reviews each.
Everyone thinks for about 3 s. Each 20 have a server. The baseline is `benchmarks.load`'s tables.
"""

import argparse
import asyncio
import gc
import random
from collections import Counter
from collections.abc import Coroutine, Iterator
from typing import Any

from benchmarks.load import LATENCY, MOVE_SECONDS, observe, probed, show_errors
from harness.standin import Link, Person, Player, StandIn, sit_together

GROUP, _ARRIVING_SECONDS, _SETTLING_SECONDS = 20, 30, 50
Script = Coroutine[Any, Any, None]
served: Counter[str] = Counter()


async def until_dealt(player: Player, command: str, then: str = "", **options: Any) -> None:
    while True:
        await player.person.command(command, **options)
        if then and player.person.find(then):
            await player.person.press(then)
        try:
            await player.person.until(lambda: player.moves, 10)
            return
        except TimeoutError:
            served["tables refused or late"] += 1


async def climb(player: Player) -> None:
    while True:
        await until_dealt(player, "ladder", "cb:ladder_play")
        await player.play(seconds=None)


async def take_hints(player: Player) -> None:
    await until_dealt(player, "practice", level="expert", guided=False)
    while not player.finished:
        await player.play(5, seconds=None)
        if await player.turn(None) and player.person.find("cb:hint:"):
            served["hints asked for"] += 1
            await player.person.press("cb:hint:")
            await player.person.until(lambda: has_advice(player), None)
            served["hints given"] += 1


def has_advice(player: Player) -> bool:
    text = player.hand.text if player.hand else ""
    return "💡" in text and "thinking" not in text


async def play_daily(player: Player) -> None:
    await until_dealt(player, "daily")
    await player.play(seconds=None)


async def review(player: Player) -> None:
    while True:
        await until_dealt(player, "practice", rounds=1, guided=False)
        await player.play(seconds=None)
        served["reviews asked for"] += 1
        await player.person.press("cb:review:")
        await player.person.until(lambda: has_review(player), None)
        served["reviews given"] += 1


def has_review(player: Player) -> bool:
    return player.hand is not None and "Review ·" in player.hand.text


async def share_a_table(players: list[Player], fans: list[Player]) -> None:
    await sit_together([it.person for it in players])
    table = int(players[0].person.find("cb:scores:")[1].split(":")[2])
    for fan in fans:
        await fan.person.command("watch", table=table, private=True)
    await asyncio.gather(*(it.play(seconds=None) for it in players))


def scripts(group: list[Player]) -> Iterator[Script]:
    yield from map(climb, group[:7])
    yield from map(take_hints, group[7:9])
    yield from map(play_daily, group[9:13])
    yield share_a_table(group[13:17], group[17:19])
    yield review(group[19])


async def after(seconds: float, script: Script) -> None:
    await asyncio.sleep(seconds)
    await script


async def measure(people: int, seconds: int) -> None:
    chance = random.Random(1)

    def think() -> float:
        return (MOVE_SECONDS - LATENCY) * chance.uniform(0.5, 1.5)

    async with StandIn(Link(LATENCY)) as discord:
        channels = [discord.channel() for _group in range(people // GROUP)]
        groups = [[Player(Person(discord, it), think) for _n in range(GROUP)] for it in channels]
        gc.set_threshold(10_000, 10, 10**6)
        async with probed(discord) as bot:
            print(f"\n{GROUP * len(groups)} people")
            playing = [
                asyncio.create_task(after(chance.uniform(0, _ARRIVING_SECONDS), script))
                for group in groups
                for script in scripts(group)
            ]
            await asyncio.sleep(_SETTLING_SECONDS)
            await observe(discord, bot, [it for group in groups for it in group], seconds)
            served["scripts that failed"] = sum(
                it.done() and bool(it.exception()) for it in playing
            )
            for task in playing:
                task.cancel()
            print(f"  {dict(served)}")
            served.clear()
            show_errors(bot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, nargs="+", default=[200, 400])
    parser.add_argument("--seconds", type=int, default=40)
    args = parser.parse_args()
    for people in args.people:
        asyncio.run(measure(people, args.seconds))


if __name__ == "__main__":
    main()
