"""Past capacity the bot gives things up in order, and never a move."""

import asyncio
import itertools

import pytest

from cogs.delivery.load import Level, Load
from cogs.delivery.pacer import Pacer


async def test_shedding_follows_demand_and_lag_and_lifts_after_a_calm_spell():
    now = 0.0
    strain, seen = Load(True, lambda: now), []
    for moves_a_second, lag in ((20, 0), (100, 0), (200, 0), (200, 0.06), (200, 0.5)):
        for _move in range(20 * moves_a_second):
            now += 1 / moves_a_second
            strain.changed(1, 1)
            strain.lagged(lag)
        seen.append(strain.level)
    assert seen == [Level.CALM, Level.BUSY, Level.FULL, Level.FULL, Level.FULL]
    assert not strain.has_pictures(1) and not strain.can_open_tables
    now += 9
    assert strain.level is Level.FULL
    now += 30
    assert strain.has_pictures(1) and strain.level is Level.CALM


async def test_one_busy_server_gives_up_its_pictures_before_the_others_do():
    now = 0.0
    strain = Load(True, lambda: now)
    busy, others = [(n, 7) for n in range(90)], [(n, n) for n in range(90, 100)]

    def pictured(tables):
        return sum(strain.has_pictures(number) for number, _server in tables)

    def play(seconds, lag):
        nonlocal now
        for _second in range(seconds):
            for it in busy + others:
                now += 0.01
                strain.lagged(lag)
                strain.changed(*it)
                assert strain.level is Level.FULL or pictured(busy) == 90

    play(13, lag=0.06)
    assert 0 < pictured(busy) < 50 and pictured(others) == 10
    play(100, lag=0)
    assert pictured(busy) == 90


async def test_pictures_are_not_rationed_while_another_process_keeps_up_with_them():
    now = 0.0
    strain = Load(True, lambda: now)

    def play(elsewhere):
        nonlocal now
        for _move in range(3000):
            now += 0.01
            strain.lagged(0.1)
            strain.changed(1, 1)
            strain.drew(0.001, elsewhere=elsewhere)

    play(elsewhere=True)
    assert strain.has_pictures(1) and not strain.can_open_tables
    play(elsewhere=False)
    assert not strain.has_pictures(1)


async def test_only_a_full_bot_holds_taps_back_and_they_keep_their_order():
    strain, handled = Load(True, lambda: 0), []

    async def tap(number):
        await strain.bunch()
        handled.append(number)

    for lag, at_once in (0, [0, 1, 2]), (1, []):
        strain.lag = lag
        handled.clear()
        taps = asyncio.gather(*map(tap, range(3)))
        await asyncio.sleep(0)
        assert handled == at_once
        await taps
        assert handled == [0, 1, 2]


async def test_a_request_that_a_slow_loop_could_not_answer_in_time_is_not_begun(world, monkeypatch):
    (asha,) = world.people(1)
    await asha.slash("help")
    monkeypatch.setattr(Load, "is_behind", True)
    monkeypatch.setattr(Load, "probe", lambda load: setattr(load, "lag", 0.5))
    await asha.actor.slash(asha.channel, "practice")
    assert not world.bot.app.tables.count
    monkeypatch.setattr(Load, "probe", lambda load: setattr(load, "lag", 0.06))
    await asha.slash("practice")
    assert world.bot.app.tables.count == 1


@pytest.mark.parametrize(
    ("level", "behind"), [*((level, False) for level in Level), (Level.FULL, True)]
)
async def test_what_each_level_gives_up(world, monkeypatch, level, behind):
    await world.stack()
    asha, bikram, fan = world.people(3)
    lobby = await world.table(asha, bikram, rounds=1, start=False)
    await asha.pick(await asha.tap("Options", lobby), "level", "all-expert")
    await bikram.tap("Agree", lobby)
    await asha.tap("Start", lobby)
    copy = await fan.slash("watch", table=1, private=True)
    monkeypatch.setattr(Load, "level", level)
    monkeypatch.setattr(Load, "has_pictures", lambda _load, _id: not behind)
    monkeypatch.setattr(Load, "can_open_tables", not behind)
    world.env.settle_timeout = 20

    assert await world.play(asha, bikram, moves=2) == 2
    assert ("Asha: bid 3" in fan.again(copy).alt) == (level is Level.CALM)
    assert world.bot.app.computers.worker.processes
    assert bool(asha.due().files) == (not behind)
    assert bool(asha.again(lobby).files) == (level is not Level.FULL)
    assert "Your cards" in asha.due().alt + asha.due().text
    assert ("very busy" in (await fan.slash("callbreak")).text) == behind
    if behind:
        assert await world.play(asha, bikram) == 24
        assert "🏆" in fan.again(copy).text


async def test_a_tap_that_is_dropped_costs_its_player_no_time(world, monkeypatch):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    hand, decision = asha.due(), world.view(asha).decision
    made_at = world.env.backend.snowflake()
    await world.env.advance_time(38)
    with monkeypatch.context() as behind:
        behind.setattr(Load, "is_behind", True)
        tap = world.fire(asha, hand, hand.moves["3"], id=str(made_at))
        await world.env.settle()
    await world.env.advance_time(10)
    assert not tap.acknowledged and world.view(asha).decision == decision


async def test_requests_and_frames_are_spaced_inside_discords_limits(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    pacer = Pacer(True, lambda: 100.0)
    for _request in range(45):
        async with pacer.permit():
            pass
    assert waits[-1] == pytest.approx(1)
    frames = [pacer.book_frame(7, gap=1.2) for _table in range(3)]
    assert frames[2] - frames[0] == pytest.approx(2.4)
    assert pacer.book_frame(8, gap=1.2) < frames[1]


async def test_requests_that_a_stall_has_bunched_do_not_all_go_at_once():
    # By this clock every request is overdue, so spacing alone would hold none of them back.
    pacer = Pacer(True, itertools.count(100.0).__next__)
    sent = []

    async def request(number):
        async with pacer.permit():
            sent.append(number)

    waiting = [asyncio.create_task(request(number)) for number in range(60)]
    for _turn in range(5):
        await asyncio.sleep(0)
    assert len(sent) == 49
    await asyncio.gather(*waiting)
    assert sent == list(range(60))
