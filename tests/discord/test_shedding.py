"""Past capacity the bot gives things up in order, and never a move."""

import asyncio

import pytest

from cogs.publishing.pacer import Pacer
from engine.app.load import DRAW_THREADS, Load, Shedding


async def test_shedding_follows_demand_and_lag_and_lifts_after_a_calm_spell():
    now = 0.0
    strain, seen = Load(True, lambda: now), []
    for moves_a_second in (
        5 * DRAW_THREADS,
        20 * DRAW_THREADS,
        34 * DRAW_THREADS,
        50 * DRAW_THREADS,
    ):
        for _move in range(20 * moves_a_second):
            now += 1 / moves_a_second
            strain.table_changed()
        seen.append(strain.level)
    for _sample in range(50):
        strain.lagged(0.5)
    assert [*seen, strain.level] == list(Shedding)
    now += 9
    assert strain.level is Shedding.NEW_TABLES
    now += 30
    assert strain.level is Shedding.NOTHING


@pytest.mark.parametrize("level", list(Shedding))
async def test_what_each_step_gives_up(world, monkeypatch, level):
    await world.stack()
    asha, bikram, fan = world.people(3)
    lobby = await world.table(asha, bikram, rounds=1, start=False)
    await asha.pick(await asha.tap("Options", lobby), "level", "all-expert")
    await bikram.tap("Agree", lobby)
    await asha.tap("Start", lobby)
    copy = await fan.slash("watch", table=1, private=True)
    monkeypatch.setattr(Load, "level", level)
    world.env.settle_timeout = 20

    assert await world.play(asha, bikram, moves=2) == 2
    assert ("Asha: bid 3" in fan.again(copy).alt) == (level < Shedding.FRAMES)
    assert bool(world.bot.app.computers.worker.processes) == (level < Shedding.THINKING)
    assert bool(asha.due().files) == (level < Shedding.PICTURES)
    assert "Your cards" in asha.due().alt + asha.due().text
    assert ("very busy" in (await fan.slash("callbreak")).text) == (level is Shedding.NEW_TABLES)
    if level is Shedding.NEW_TABLES:
        assert await world.play(asha, bikram) == 24
        assert "🏆" in fan.again(copy).text


async def test_requests_and_frames_are_spaced_inside_discords_limits(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    pacer = Pacer(True, lambda: 100.0)
    for _request in range(500):
        await pacer.permit()
    assert min(later - first for first, later in zip(waits, waits[50:], strict=False)) > 1
    frames = [pacer.book_frame(7, gap=1.2) for _table in range(3)]
    assert frames[2] - frames[0] == pytest.approx(2.4)
    assert pacer.book_frame(8, gap=1.2) < frames[1]
