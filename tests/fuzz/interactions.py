"""Fuzz targets that drive the real bot: taps of every action, and what organisers type."""

import asyncio
import logging
from contextlib import asynccontextmanager
from datetime import date
from enum import Enum
from logging.handlers import BufferingHandler

import simcord

from engine.calendar import Calendar
from harness.world import World, build_bot
from tests.fuzz import mutate

_WORDS = [
    *("server", "global", "all", "rating", "s1", "s0", "open", "preset", "pace", "option"),
    *("rounds", "max_bid", "nepal", "fast", "anonymous", "hi", "people", "all-easy", "1-x", "AS"),
]
_DAYS = ["0001-01-01", "9999-12-31", "20260101", "2026-W01-1", "2026-02-30"]
_TIMES = ["30m", "2 hours", "<t:1767300000:R>", "2026-01-31 18:30 +05:45", "0001-01-01 00:00 +23"]
_GUESTS = "Ram, Sita, Hari, Gita"


@asynccontextmanager
async def _world(database):
    complaints = BufferingHandler(10**6)
    complaints.setLevel(logging.WARNING)
    logging.getLogger("cogs").addHandler(complaints)
    env = simcord.Env(build_bot(database), shard_count=1)
    await env.start()
    try:
        world = World(env)
        # SimCord waits out any timer that is nearer than this, and a first turn has 20 s.
        world.env.settle_timeout = 19
        # Its own worker yields to everything, and would never finish on a busy machine.
        world.bot.app.hints.study = world.bot.app.computers.worker
        await env.settle()
        yield world
    finally:
        await env.bot.shut_down()
        await env.shutdown()
    env.raise_errors()
    # One message here stands for a hand and the queue alike, so either may find it deleted.
    logged = [text for it in complaints.buffer if "code 10008" not in (text := it.getMessage())]
    assert not logged, logged


async def _people(world, *names):
    people = [world.person(name, manage_guild=True) for name in names]
    for it in people:
        await world.bot.app.preferences.change(it.id, text_only=True)
    return people


def _outcome(case, seen, *refusals):
    assert "Something went wrong" not in seen.text and "storage failed" not in seen.text, case
    return "refused" if any(it in seen.text for it in refusals) else "accepted"


def _argument(chance, kind, world, home):
    if chance.random() < 0.08:
        return mutate.text(chance, "1")
    if kind is int:
        return str(chance.choice([home] * 14 + [0, 1, 2, 3] * 3 + mutate.NUMBERS))
    if kind is date:
        return chance.choice([str(Calendar().day(world.now)), *_DAYS])
    return chance.choice([it.value for it in kind] if issubclass(kind, Enum) else _WORDS)


def _tap(chance, action, world, home):
    _handler, kinds = world.bot.router.handlers[action]
    parts = ["cb", action, *(_argument(chance, it, world, home) for it in kinds)]
    if chance.random() < 0.05:
        parts = chance.choice([parts[:-1], [*parts, "1"]])
    data = {"custom_id": ":".join(parts)[:100]}
    if action == "card_enter":
        data["components"] = [
            {"type": 18, "component": {"type": 4, "custom_id": field, "value": value}}
            for field in chance.sample(["bids", "tricks", "gone"], chance.randint(0, 3))
            for value in [chance.choice(["3 3 3 4", None, mutate.text(chance, "3 3 3 4")[:40]])]
        ]
        return 5, data
    values = [chance.choice(it) for it in (_WORDS, mutate.WORDS, mutate.NUMBERS, (1, 2, 3))]
    if chance.random() < 0.85:
        data["values"] = [*map(str, chance.sample(values, chance.choice((0, 1, 1, 1, 1, 3))))]
    return 3, data | {"component_type": 3 if "values" in data else 2}


async def _taps(chance, database):
    async with _world(database) as world:
        past, player, rival, host = await _people(world, "Asha", "Bikram", "Chandra", "Dipa")
        # Table 1 is over, 2 is being played and 3 is in its lobby. Event 1 has begun, 2 has not.
        await past.slash("practice", rounds=1)
        await world.play(past)
        await world.table(player, rival, pace="relaxed")
        await world.table(host, start=False)
        await host.slash("tournament create", name="Cup", real_cards=True, format="swiss")
        await player.tap("Join")
        await host.slash("tournament add", names=_GUESTS)
        await host.slash("tournament start")
        await host.slash("league create", name="Pairs", pairs=True)
        await host.slash("scorecard", players=_GUESTS)
        outcomes, messages = [], {}
        # A puzzle takes a while to find, so its actions are tried once.
        handlers = world.bot.router.handlers
        actions = sorted(handlers) + sorted(it for it in handlers if "puzzle" not in it) * 2
        for action in chance.sample(actions, len(actions)):
            person, home = chance.choice([(player, 2), (host, 3), (host, 3), (host, 1)])
            kind, data = _tap(chance, action, world, home)
            stored = world.env.backend.messages[world.channel.id]
            if person not in messages or messages[person].id not in stored:
                messages[person] = await person.slash("help")
            on = messages[person]
            result = world._deliver(person, kind, data, on)
            await world.env.settle()
            assert result.acknowledged, data
            outcomes.append(_outcome(data, person.answer(result, on), "no longer does"))
        return outcomes


async def _typed(chance, database):
    def typo(*valid):
        text = chance.choice(valid)
        return (mutate.text(chance, text) if chance.random() < 0.8 else text)[:60] or "x"

    async with _world(database) as world:
        [host] = await _people(world, "Asha")
        await host.slash("tournament create", name="Cup", real_cards=True, format="swiss")
        await host.slash("tournament add", names=_GUESTS)
        await host.slash("tournament start")
        outcomes = []
        for _ in range(10):
            for command, options in {
                "league create": {"name": typo("Cup"), "start": typo(*_TIMES)},
                "tournament result": {"round": 1, "table": 1, "points": typo("12.1 -3 x 8")},
                "tournament add": {"names": typo("Maya, Tara", "Maya & Tara")},
                "tournament substitute": {"who": typo("Ram", "<@12>"), "guest": typo("Ram")},
                "tournament withdraw": {"who": typo("Sita", "<@!12>")},
                "scorecard": {"players": typo(_GUESTS)},
            }.items():
                outcomes.append(_outcome(options, await host.slash(command, **options), "Give "))
        return outcomes


def taps(chance, scale, folder):
    for run in range(scale):
        yield from asyncio.run(_taps(chance, folder / f"{run}.db"))


def typed(chance, scale, folder):
    for run in range(scale):
        yield from asyncio.run(_typed(chance, folder / f"{run}.db"))
