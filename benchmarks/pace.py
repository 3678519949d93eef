"""How long a match takes, and what its pictures weigh.

    python -m benchmarks.pace [--rounds 5] [--delay 0.4] [--no-baseline]

The real process runs against the stand-in for Discord, in real time, with every table at once.
A person thinks for 4 s about a bid, 2 s about a choice or a score sheet, and 1 s about a forced
card, and everyone has an avatar.
In the baseline they watch the cards fall, tap every card on its turn, and wait for each deal.
"""

import argparse
import asyncio
import statistics
import sys
import time
from contextlib import suppress
from io import BytesIO

from PIL import Image

from benchmarks.pictures import photograph
from harness.standin import Avatar, BotProcess, Link, Person, Player, StandIn, sit_together
from harness.standin.players import choose

NAMES = ("Asha", "Bikram", "Chandra", "Deepa")
BID, CHOICE, FORCED = 4, 2, 1
# (people, the share of follows that they choose ahead)
TABLES = {
    "Alone": (1, 0),
    "Two people and two computers": (2, 0),
    "Four people": (4, 0),
    "Four people, who choose half of their follows ahead": (4, 0.5),
}


class Model(Player):
    def __init__(self, person, ahead, is_baseline):
        super().__init__(person, self._think)
        self._ahead, self._is_baseline = ahead, is_baseline
        self.thought = 0

    def _think(self):
        seconds = BID if self.turns[-1].is_bid else CHOICE if len(self.moves) > 1 else FORCED
        self.thought += seconds
        return seconds

    def _offered(self, action):
        buttons = self.hand.buttons if self.hand else ()
        return [it for it in buttons if it.enabled and it.id.startswith(action)]

    async def set_preferences(self):
        if self._is_baseline:
            await self.prefer_speed("normal")
            await self.person.press("cb:prefer:plays_forced_alone:0")

    async def tap_deal_now(self):
        while not self._is_baseline:
            (button,) = await self.person.until(lambda: self._offered("cb:deal:"), None)
            await asyncio.sleep(CHOICE)
            self.thought += CHOICE
            await self.person.tap(self.hand, button.id)
            await self.person.until(lambda: not self._offered("cb:deal:"), None)

    async def choose_ahead(self):
        """After the usual thought, and never before the lead. Their turn may come first."""
        considered = None
        while self._ahead and not self._is_baseline:

            def trick(considered=considered):
                offered = self._offered("cb:choose:")
                return offered and offered[0].id.split(":")[3] != considered and offered

            considered = (await self.person.until(trick, None))[0].id.split(":")[3]
            if self.share_ahead(int(considered) + 1) < self._ahead:
                await self._mark(considered)

    def share_ahead(self, tricks):
        """Of their follows, which are three in four of the cards before each round's last."""
        cards = tricks - tricks // 13
        tapped = sum(bool(it.tapped_at) and not it.is_bid for it in self.turns)
        return (cards - tapped - 1) / (0.75 * cards)

    async def _mark(self, trick):
        await asyncio.sleep(CHOICE if len(self._offered("cb:choose:")) > 1 else FORCED)

        def still_offered():
            return [it for it in self._offered("cb:choose:") if it.id.split(":")[3] == trick]

        await self.person.until(lambda: "This trick" in self.hand.text or not still_offered(), None)
        offered = still_offered()
        if offered:
            await self.person.tap(self.hand, choose(offered).id)


def avatar_of(seed):
    file = BytesIO()
    Image.open(BytesIO(photograph(seed))).save(file, "PNG")
    return Avatar(file.getvalue())


async def match(discord, people, ahead, is_baseline, rounds):
    channel = discord.channel()
    models = [Model(Person(discord, channel, name), ahead, is_baseline) for name in NAMES[:people]]
    for model in models:
        model.person.wear(avatar_of(model.person.id))
        await model.set_preferences()
    if people == 1:
        await models[0].person.command("practice", rounds=rounds, guided=False)
    else:
        await sit_together([it.person for it in models], rounds=rounds)
    began = time.monotonic()
    habits = [
        asyncio.create_task(job) for it in models for job in (it.tap_deal_now(), it.choose_ahead())
    ]
    await asyncio.gather(*(it.play(seconds=60) for it in models))
    seconds = time.monotonic() - began
    for habit in habits:
        habit.cancel()
        with suppress(asyncio.CancelledError):
            await habit
    size = statistics.mean(it.person.private_bytes for it in models)
    waiting = f", {(seconds - models[0].thought) / rounds:.1f} s of waiting a round" * (people == 1)
    share = statistics.mean(it.share_ahead(13 * rounds) for it in models)
    chosen = f", {share:.0%} chosen ahead" if ahead else ""
    return f"{seconds / 60:.1f} min{waiting}{chosen}; {size / 1e6:.1f} MB"


async def measure(args):
    async with StandIn(Link(args.delay)) as discord, BotProcess(discord) as bot:
        runs = {
            (name, is_baseline): match(discord, *table, is_baseline, args.rounds)
            for name, table in TABLES.items()
            for is_baseline in (False, True)
            if not (is_baseline and (args.no_baseline or table[1]))
        }
        found = dict(zip(runs, await asyncio.gather(*runs.values()), strict=True))
        if "Traceback" in bot.log:
            print(bot.log[-4000:], file=sys.stderr)
    print("| | Default settings | Baseline |\n|---|---|---|")
    for name in TABLES:
        print(f"| {name} | {found[name, False]} | {found.get((name, True), '')} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--delay", type=float, default=0.4, help="seconds that a reply takes")
    parser.add_argument("--no-baseline", action="store_true")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
