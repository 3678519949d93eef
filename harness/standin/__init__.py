"""A stand-in for Discord on 127.0.0.1, for what only shows over sockets and in real time.

    async with StandIn(Link(delay=0.4)) as discord, BotProcess(discord) as bot:
        asha = Person(discord)
        asha.command("practice", rounds=1)
        await Player(asha).play(turns=3)
        await bot.restart(kill=True)

Each server has one text channel. `Person.open_thread` leads into its threads. There are no direct
messages. `Person.place` makes an interaction come from another kind of channel.
"""

from harness.standin.cdn import Avatar
from harness.standin.faults import Call
from harness.standin.link import Link
from harness.standin.people import Person
from harness.standin.players import Player, sit_together
from harness.standin.process import BotProcess
from harness.standin.server import Push, StandIn

__all__ = [
    "Avatar",
    "BotProcess",
    "Call",
    "Link",
    "Person",
    "Player",
    "Push",
    "StandIn",
    "sit_together",
]
