"""The host's clock is set back or forward, and every wait is as long as it was."""

import pytest

from cogs.client import CallBreakBot
from engine.tables.state import Pace
from engine.tables.steps import DAY, WAITS
from harness.elsewhere import Elsewhere

TURN = WAITS[Pace.NORMAL].turn
pytestmark = pytest.mark.parametrize("seconds", [-600, 30 * DAY], ids=["back", "forward"])


@pytest.fixture
async def step(world, monkeypatch):
    """Sets the host's clock that far from Discord's."""
    right, wrong_by = CallBreakBot.now, [0]
    monkeypatch.setattr(CallBreakBot, "now", lambda bot: right(bot) + wrong_by[-1])
    await world.stack()
    return wrong_by.append


async def test_a_paced_match_goes_on(world, step, seconds):
    await world.restart(paced=True)
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram, moves=2)
    await world.env.advance_time(3)
    step(seconds)
    for _move in range(3):
        before = asha.again(table)
        assert await world.play(asha, bikram, moves=1) == 1
        await world.env.advance_time(3)
        now = asha.again(table)
        assert (now.text, now.alt) != (before.text, before.alt)
    assert [it.id for it in world.public()] == [table.id]


async def test_a_turn_keeps_its_time_through_an_outage(world, step, seconds):
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace="slow")
    decision = world.view(asha).decision
    await world.env.advance_time(DAY / 2)
    step(seconds)
    for event in ("shard_disconnect", "shard_resumed"):
        with world.env._bot_scope():
            world.bot.dispatch(event, 0)
        await world.env.settle()
    await world.env.advance_time(DAY / 2 - 5)
    assert world.view(asha).decision == decision
    await world.env.advance_time(10)
    assert world.view(asha).decision > decision
    assert world.view(asha).deadline == pytest.approx(world.now + seconds + DAY, abs=10)


async def test_the_time_bank_is_charged_what_a_turn_took(world, step, seconds):
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    await world.env.advance_time(TURN - 9.5)
    step(seconds)
    await asha.move()
    rows = await world.bot.app.db.rows("SELECT data FROM log WHERE kind = 'overran'")
    assert len(rows) == 1 and '"seconds":18' in str(rows[0][0])


async def test_a_restored_turn_is_never_longer_than_a_whole_one(world, step, seconds):
    step(abs(seconds))
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace="slow")
    step(0)
    await world.restart()
    assert world.view(asha).deadline == pytest.approx(world.now + DAY, abs=2)


async def test_a_limit_lasts_as_long_and_names_its_end_by_the_clock(world, step, seconds):
    await world.restart(tables_opened=1)
    asha = world.person("Asha")
    await asha.slash("callbreak")
    await world.leave(asha)
    step(seconds)
    assert f"<t:{round(world.now + seconds + 300)}:R>" in (await asha.slash("callbreak")).text
    await world.env.advance_time(301)
    assert "Take a seat" in (await asha.slash("callbreak")).text


async def test_a_table_on_tokens_neither_drops_nor_overstays_them(
    world, monkeypatch, step, seconds
):
    group = await Elsewhere.open(world, monkeypatch)
    asha, bikram, *_others = group.people
    table = await world.table(asha, bikram, rounds=1)
    step(seconds)
    await world.play(asha, bikram, moves=2)
    assert "bid" in asha.again(table).alt and "💤" not in asha.again(table).text
    await world.restart()
    await world.env.advance_time(3600)
    assert group.refused == []
