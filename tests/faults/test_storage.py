"""A full disk, a locked database and a damaged one, as players meet them."""

import asyncio
import logging
from contextlib import contextmanager

import pytest

from engine.competition.fixture_tables import NO_SHOW_SECONDS
from engine.competition.matchmaking import CHOOSY_SECONDS
from engine.tables.steps import WAITS
from engine.transaction import StoreError
from harness.audit import audit
from harness.events import enter, play_tables, sit_down
from harness.world import build_bot
from tests.faults.storage import damaged, full, locked, refusing, unreadable

REFUSED = "storage failed, so nothing has changed"
TURN = WAITS["normal"].turn


@pytest.fixture
def during(world, caplog):
    """Runs a block under a fault, which must be reported to the host."""
    world.env.settle_timeout = 4

    @contextmanager
    def under(fault, *args):
        with fault(world.bot.config.database, *args):
            yield
        assert any(it.levelno >= logging.ERROR for it in caplog.records)
        caplog.clear()

    return under


any_fault = pytest.mark.parametrize("fault", [full, locked, damaged])


async def assert_memory_is_the_disk(world):
    bot = world.bot
    stored = audit(bot.config.database)
    assert bot.app.tables._live == {number: it for number, it in stored.items() if not it.closed}
    assert {it.person.id for it in bot.app.queue.waiting(False)} == {
        user_id for (user_id,) in await bot.app.db.rows("SELECT user_id FROM queue")
    }
    assert list(bot.app.contests.live.values()) == await bot.app.entries._stored.live()


async def in_words(world, people):
    for person in people:
        await world.bot.app.preferences.change(person.id, text_only=True)
    return people


@any_fault
async def test_taps_in_line_are_all_refused_in_time_and_play_goes_on(world, during, fault):
    await world.stack()
    asha, bikram = await in_words(world, world.people(2))
    await world.table(asha, bikram, rounds=1)
    hand, before = asha.due(), world.view(asha).seq
    with during(fault):
        taps = [world.fire(asha, hand, hand.moves["3"]) for _tap in range(8)]
        async with asyncio.timeout(3):
            while not all(it.acknowledged for it in taps):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await world.env.settle()
        assert all(REFUSED in asha.answer(it, hand).text for it in taps)
        await world.env.advance_time(3 * TURN)
    assert world.view(asha).seq == before
    await assert_memory_is_the_disk(world)
    await world.play(asha, bikram)
    (table,) = audit(world.bot.config.database).values()
    assert table.match.winners and not table.stand_ins


async def test_someone_refused_as_their_time_runs_out_keeps_their_turn(world, during):
    await world.stack()
    asha, bikram = await in_words(world, world.people(2))
    await world.table(asha, bikram, rounds=1)
    before = world.view(asha).seq
    await world.env.advance_time(TURN - 1)
    with during(full):
        assert REFUSED in (await asha.tap("3")).text
    # The clock waits until the storage has been seen to work.
    await world.env.advance_time(10 + TURN - 1)
    assert world.view(asha).seq == before
    await world.env.advance_time(2)
    assert world.view(asha).seats[0].misses == 1


async def test_a_last_card_that_cannot_be_counted_is_not_played_until_it_can(world, during):
    asha, bikram = await in_words(world, world.people(2))
    await world.table(asha, bikram, rounds=1)
    with during(refusing, "totals"):
        await world.play(asha, bikram)
        assert not world.view(asha).closed
        await assert_memory_is_the_disk(world)
    await world.env.advance_time(10)
    assert audit(world.bot.config.database)[1].match.winners


@any_fault
async def test_the_queue_and_an_event_refuse_plainly_and_then_go_on(world, during, fault):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    notice = await enter(world, organiser, people[:3])
    queuers = await in_words(world, world.strangers(4))
    for person in queuers[:3]:
        await person.slash("quickplay")
    with during(fault):
        assert REFUSED in (await queuers[3].slash("quickplay")).text
        assert REFUSED in (await people[3].tap("Join", notice)).text
        assert REFUSED in (await organiser.slash("practice")).text
    await assert_memory_is_the_disk(world)
    await queuers[3].slash("quickplay")
    await people[3].tap("Join", notice)
    await organiser.slash("tournament start")
    assert len(world.bot.app.tables.views()) == 2
    await assert_memory_is_the_disk(world)


async def test_four_whose_table_cannot_be_stored_keep_their_places(world, during):
    people = await in_words(world, world.strangers(4))
    with during(refusing, "tables"):
        waits = [await person.slash("quickplay") for person in people]
        assert "4 of 4" in waits[3].text
        await world.env.advance_time(4 * CHOOSY_SECONDS)
    await assert_memory_is_the_disk(world)
    await world.env.advance_time(10)
    assert await world.play(*people, moves=4) == 4


async def test_a_fixture_that_cannot_be_stored_gets_one_thread_and_is_played(world, during):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    await enter(world, organiser, people)
    with during(refusing, "tables"):
        await organiser.slash("tournament start")
        await world.env.advance_time(60)
    await world.env.advance_time(15)
    assert len(world.channel.threads) == 1
    with during(full):
        await world.env.advance_time(NO_SHOW_SECONDS + 1)
    await sit_down(world, people)
    with during(refusing, "documents"):
        await play_tables(world, people)
    await world.env.advance_time(60)
    contest = await world.bot.app.contests.get(1)
    assert contest.over and contest.stages[0].fixtures[0].legs[0].outcome.forfeits == []


async def test_a_damaged_database_stops_the_start_and_loses_nothing_more(world):
    asha = world.person("Asha")
    await asha.slash("practice")
    path, before = world.bot.config.database, world.bot.app.tables._live
    await world.bot.shut_down()
    with damaged(path):
        bot = build_bot(path)
        with pytest.raises(StoreError, match="malformed"):
            await world.env.restart_bot(bot)
        await bot.shut_down()
    assert audit(path) == before


@pytest.mark.parametrize("table", ["server_settings", "preferences"])
async def test_nothing_goes_on_with_defaults_when_a_choice_cannot_be_read(world, during, table):
    admin, asha = world.person("Admin", manage_guild=True), world.person("Asha")
    await admin.tap("Leave public tables", await admin.slash("settings"))
    await world.restart()
    with during(unreadable, table):
        assert REFUSED in (await asha.slash("quickplay")).text
    assert world.bot.app.queue.ticket(asha.id) is None
