"""How long a duplicate round takes to open its tables and call its players.

    python -m benchmarks.rounds [--tables 64] [--delay 0.4]

The real process runs against the stand-in, which allows 50 requests a second.
"""

import argparse
import asyncio
import time

from harness.standin import BotProcess, Link, Person, StandIn
from harness.standin.payloads import ALL_PERMISSIONS


async def open_a_round(tables, delay):
    """Seconds until every table is posted, and until every player is called."""
    async with StandIn() as discord, BotProcess(discord) as bot:
        organiser = Person(discord)
        organiser.permissions, channel = ALL_PERMISSIONS, organiser.channel_id
        people = [Person(discord, channel, f"Player {n}") for n in range(4 * tables)]
        await organiser.command("tournament create", name="Cup", format="swiss", duplicate=True)
        for person in people:
            await person.press("cb:event_join")
        posted, called, done = {}, {}, asyncio.Event()

        def note(call):
            if (call.kind, call.method, call.status) == ("channel", "POST", 200) and (
                call.channel_id != channel
            ):
                rings = call.body.get("allowed_mentions", {}).get("users")
                (called if rings else posted).setdefault(call.channel_id, time.monotonic())
                if len(called) == len(posted) == tables:
                    done.set()

        discord.rest.watchers.append(note)
        discord.link, began = Link(delay), time.monotonic()
        await organiser.command("tournament start")
        await asyncio.wait_for(done.wait(), 600)
        assert "Traceback" not in bot.log
        return max(posted.values()) - began, max(called.values()) - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=64)
    parser.add_argument("--delay", type=float, default=0.4, help="seconds that a reply takes")
    args = parser.parse_args()
    posted, called = asyncio.run(open_a_round(args.tables, args.delay))
    print(f"Tables posted in {posted:.0f} s, players called in {called:.0f} s")


if __name__ == "__main__":
    main()
