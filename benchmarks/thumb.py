"""Play a match by touch in headless Chromium, and measure where the buttons are.

    pip install playwright
    python -m benchmarks.thumb [--rounds 5] [--language hi] [--text] [--four] [--screenshots DIR]

The real process runs against the stand-in for Discord, whose page approximates the phone client.
A practice begins with the guided round. With --four, the player chooses some cards ahead, and
the others pause once a round.
"""

import argparse
import asyncio
import itertools
import math
import shutil
import sys
from collections import defaultdict
from pathlib import Path

from playwright.async_api import async_playwright

from harness.standin import BotProcess, Link, Person, Player, StandIn, sit_together
from harness.standin.messages import Button
from harness.standin.phone import Phone
from harness.standin.players import choose, decision_of, is_move

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NAMES = ("Bikram", "Chandra", "Deepa")
SCREEN = {"width": 390, "height": 844}
THINK = 1.0
CARDS = ("cb:play:", "cb:choose:")


def button_of(box):
    return Button(box["id"], "", box["enabled"], (0, 0))


def moves_on(frame):
    return [it for it in frame["buttons"] if it["enabled"] and it["in_hand"] and moves(it)]


def moves(box):
    return is_move(button_of(box))


def centre(box):
    return (box["left"] + box["right"]) / 2, (box["top"] + box["bottom"]) / 2


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0 and down > 0


class Ruler:
    """Reads every frame that the page has drawn, in order."""

    def __init__(self, guided):
        self.round = self.turns = 0
        self.displaced = []
        self.places = defaultdict(set)
        self.heights, self.hidden = defaultdict(list), defaultdict(list)
        self._guided, self._bidding = guided, False
        self._before = self._decision = None
        self._since_last_turn = []

    def read(self, frame):
        offered = moves_on(frame)
        self._since_last_turn.append(frame)
        if offered and decision_of(button_of(offered[0])) != self._decision:
            self._begin_turn(offered)
        self._before = frame

    def _begin_turn(self, offered):
        self._decision = decision_of(button_of(offered[0]))
        bidding = offered[0]["id"].startswith("cb:bid:")
        # A second bid in a row follows a hand that was thrown in.
        self.round += bidding and not self._bidding
        self.turns, self._bidding = self.turns + 1, bidding
        # A hand that has only just been posted is bound to lie where something else was.
        before = self._before["buttons"] if self._before and self._before["hand"] else []
        covered = {
            it["id"].split(":")[1]
            for it, move in itertools.product(before, offered)
            if not (moves(it) or it["id"].startswith(CARDS)) and overlap(it, move)
        }
        if covered:
            self.displaced.append(covered)
        # The frames before a bid may be of either round.
        if bidding:
            self._since_last_turn.clear()
        else:
            self._note_places()

    def _note_places(self):
        for frame in self._since_last_turn:
            for it in frame["buttons"]:
                if it["in_hand"] and it["id"].startswith(CARDS):
                    self.places[self.round, it["id"].rpartition(":")[2]].add(centre(it))
        self._since_last_turn.clear()

    def about_to_tap(self, frame):
        """By now the turn's picture has come, and so the hand is at its tallest."""
        if not self._bidding:
            self._note_places()
        hand, view = frame["hand"], frame["view"]
        phase = "bidding" if self._bidding else "playing"
        phase += ", guided" if self._guided and self.round == 1 else ""
        self.room = view["bottom"] - view["top"]
        self.heights[phase].append(hand["bottom"] - hand["top"])
        cut = max(0, view["top"] - hand["top"]) + max(0, hand["bottom"] - view["bottom"])
        self.hidden[phase].append(cut)

    def report(self):
        travels = [
            max(itertools.starmap(math.dist, itertools.product(it, it)))
            for it in self.places.values()
        ]
        moved, kinds = sum(it >= 1 for it in travels), sorted(set().union(*self.displaced))
        print(f"{self.turns} turns in {self.round} rounds, with {self.room:.0f} px of chat")
        print(f"Cards whose button moved within a round: {moved} of {len(travels)}")
        print(f"The farthest that one moved: {max(travels):.0f} px")
        print(f"Turns with a move where another kind of button was: {len(self.displaced)}", *kinds)
        print("Turns on which picture, text and buttons fit the screen together:")
        for phase, hidden in sorted(self.hidden.items()):
            fits, tallest = sum(it < 1 for it in hidden), max(self.heights[phase])
            sizes = f"{tallest:.0f} px at the tallest, {max(hidden):.0f} px out of sight at worst"
            print(f"  {phase:16} {fits:2} of {len(hidden):2}; {sizes}")


async def set_preferences(player, args):
    person = player.person
    if args.language or args.text:
        await person.command("preferences")
    if args.language:
        panel, _ = await person.until(lambda: person.find("cb:prefer:"))
        await person.pick(panel, "cb:prefer_language", args.language)
    if args.text:
        await person.press("cb:prefer:text_only:1")
    if args.watch:
        await player.prefer_speed("normal")
    await asyncio.sleep(THINK)
    # The panels are dismissed.
    person.screen.clear()


async def touch(page, box):
    await page.touchscreen.tap(*centre(box))


async def off_turn(page, player, others, photograph):
    """Chooses ahead in every other trick, and taps Deal now."""
    done = set()
    while True:
        await asyncio.sleep(THINK)
        boxes = [it for it in (await page.evaluate("measure()"))["buttons"] if it["in_hand"]]
        for box in (it for it in boxes if it["enabled"]):
            _cb, action, *ids = box["id"].split(":")
            moment = (action, *ids[:2])
            is_due = action == "deal" or (action == "choose" and int(ids[1]) % 2)
            if is_due and moment not in done:
                done.add(moment)
                await photograph(f"{action}-{ids[1]}")
                await touch(page, box)
                await asyncio.sleep(0.5)
                await photograph(f"{action}-{ids[1]}-tapped")
                if action == "choose" and int(ids[1]) % 13 in (5, 6):
                    await pause(others, photograph)
                break


async def pause(others, photograph):
    for vote in ("1", "0"):
        for other in others:
            button = next(
                it for it in other.hand.buttons if it.id.endswith(f":1:{vote}") and "vote" in it.id
            )
            await other.person.tap(other.hand, button.id)
        await asyncio.sleep(2 * THINK)
        await photograph(f"vote-{vote}")


async def play(page, player, args):
    ruler = Ruler(guided=not (args.unguided or args.four))

    async def photograph(name):
        if args.screenshots:
            await page.screenshot(path=args.screenshots / f"{name}.png")

    person = player.person
    if args.four:
        place = person.channel_id
        others = [Player(Person(person.discord, place, it), lambda: 2) for it in NAMES]
        await sit_together([person, *(it.person for it in others)], rounds=args.rounds)
        jobs = (off_turn(page, player, others, photograph), *(it.play(seconds=90) for it in others))
        tasks = [asyncio.create_task(job) for job in jobs]
    else:
        await person.command("practice", rounds=args.rounds, guided=not args.unguided)
        tasks = [asyncio.create_task(off_turn(page, player, [], photograph))]
    while turn := await player.turn(90):
        await asyncio.sleep(THINK)
        drawn, frame = await page.evaluate("[drawn.splice(0), measure()]")
        for it in drawn:
            ruler.read(it)
        offered = {button_of(it): it for it in moves_on(frame)}
        if not offered:
            continue
        ruler.about_to_tap(frame)
        await photograph(f"round{ruler.round}-turn{ruler.turns:02}")
        await touch(page, offered[choose(list(offered))])
        try:
            await player.person.until(lambda: not player.moves or player.turns[-1] is not turn, 5)
        except TimeoutError:
            print(f"Turn {ruler.turns}: the tap did nothing", file=sys.stderr)
    await asyncio.sleep(THINK)
    await photograph("result")
    for task in tasks:
        task.cancel()
    return ruler


async def measure(args):
    discord = StandIn(Link(args.delay))
    player = Player(Person(discord))
    phone = Phone(player.person)
    async with discord, BotProcess(discord) as bot, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=args.chromium, args=QUIET)
        page = await browser.new_page(viewport=SCREEN, device_scale_factor=2, has_touch=True)
        page.on("pageerror", lambda error: print(error, file=sys.stderr))
        await page.goto(phone.url)
        await set_preferences(player, args)
        try:
            (await play(page, player, args)).report()
        finally:
            if "Traceback" in bot.log:
                print(bot.log[-4000:], file=sys.stderr)
        person = player.person
        print(f"Pictures downloaded: {(person.private_bytes + person.public_bytes) / 1e6:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--language", choices=["en", "hi", "ne", "bn"])
    parser.add_argument("--text", action="store_true", help="text only, no pictures")
    parser.add_argument("--four", action="store_true", help="among people, instead of alone")
    parser.add_argument("--unguided", action="store_true")
    parser.add_argument("--watch", action="store_true", help="watch the cards fall")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="one for each turn")
    parser.add_argument("--delay", type=float, default=0.4, help="seconds that a reply takes")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    args = parser.parse_args()
    if args.screenshots:
        args.screenshots.mkdir(parents=True, exist_ok=True)
    asyncio.run(measure(args))


if __name__ == "__main__":
    main()
