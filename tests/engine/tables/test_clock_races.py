"""A clock's act is decided at the table as it is once the lock is held."""

import asyncio
import random

import pytest

from engine.store.database import Database
from engine.store.log import MoveLog
from engine.tables import commands
from engine.tables.choices import Preferences, Speed
from engine.tables.dealer import Dealer
from engine.tables.events import Held, Started
from engine.tables.service import Tables
from engine.tables.state import Ending, FixtureAddress, Kind, Setup, Status
from harness.stopwatch import Stopwatch
from harness.tables import GUILD, person

FIXTURE = Setup(GUILD, 7, kind=Kind.FIXTURE, fixture=FixtureAddress(1, 0, 0, 0, "abc"), grace=300)


async def think(_level, view, _seed, _character):
    await asyncio.sleep(0.01)
    return view.legal[0]


@pytest.fixture
def watch():
    return Stopwatch()


@pytest.fixture
async def tables(tmp_path, watch):
    db = Database(tmp_path / "bot.db")
    await db.open()
    tables = Tables(
        MoveLog(db),
        watch,
        Dealer(think, random.Random(1)),
        1,
        lambda _user_id: Preferences(speed=Speed.NORMAL, plays_forced_alone=False),
    )
    tables.clocks.release()
    yield tables
    await db.close()


async def test_the_first_to_sit_as_the_grace_ends_plays(tables, watch):
    await tables.open(FIXTURE, [], Held(0, person(1)), Held(1, person(2)))
    await asyncio.gather(tables.submit(1, commands.sit, person(1), 0), watch.ring())
    view = await tables.look_up(1)
    assert (view.status, view.seats[0].owner) == (Status.PLAYING, person(1))


async def test_a_table_does_not_start_empty_when_the_last_stands_up_as_the_grace_ends(
    tables, watch
):
    await tables.open(FIXTURE, [person(1)], Held(0, person(1)), Held(1, person(2)))
    await asyncio.gather(tables.submit(1, commands.stand, 1), watch.ring())
    assert (await tables.look_up(1)).ending is Ending.NEVER_STARTED


async def test_a_move_made_while_the_clock_thinks_is_the_only_one(tables, watch):
    await tables.open(Setup(GUILD, 7), [person(n) for n in range(1, 5)], Started())
    await watch.ring()
    await watch.ring()
    view = tables.view(1)
    late = tables.submit(1, commands.move, view.waiting_on + 1, view.decision, 7)
    await asyncio.gather(watch.ring(), late)
    assert watch.time == 40
    assert [bid for bid in tables.view(1).game.bids if bid] == [7]
