"""Tables for tests, played by computers."""

import random

from engine.players import normal
from engine.rules import STANDARD, seat_view, shuffled_hands
from engine.tables.events import By, Dealt, Hosted, Moved, Opened, Sat, Started, after, replay
from engine.tables.state import Person, Setup

GUILD = 1_234_567_890_123_456_789


def person(user_id, guild_id=GUILD):
    return Person(user_id, f"Player {user_id}", guild_id, 7)


def played(table_id, people, seed=0, rounds=1, **setup):
    """A finished table and its events."""
    chance = random.Random(seed)
    setup = {"rules": STANDARD.changed({"rounds": rounds})} | setup
    events = [Opened(Setup(GUILD, 7, **setup), 0)]
    events += [*(Sat(seat, it) for seat, it in enumerate(people) if it), Hosted(0), Started()]
    table = replay(table_id, events)
    while not table.closed:
        match = table.match
        if match.turn is None:
            events.append(Dealt(match.next_dealer or 0, shuffled_hands(chance)))
        else:
            events.append(Moved(match.turn, normal.choose(seat_view(match, match.turn)), By.PLAYER))
        table = after(table, events[-1:])
    return table, events
