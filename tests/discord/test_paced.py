"""The bot as it really runs: with its pauses, its pacing and its own measure of load."""

import pytest

from cogs.delivery.load import Level


@pytest.fixture
async def four(world):
    await world.restart(simulated=True, paced=True, pause=1)
    people = world.people(4)
    return people, await world.table(*people, rounds=1)


def edits(world, where, since):
    sent = world.env.http_requests[since:]
    return [it for it in sent if it.method == "PATCH" and it.path.startswith(where)]


async def play_for(world, people, moves, seconds_each, lag=0):
    while moves:
        world.bot.delivery.load.probe()
        world.bot.delivery.load.lag = lag
        moves -= await world.play(*people, moves=1)
        await world.env.advance_time(seconds_each)


async def test_quick_moves_share_frames_and_the_last_one_is_shown(world, four):
    people, table = four
    await world.env.advance_time(5)
    mark, began = len(world.env.http_requests), world.now
    await play_for(world, people, 11, 0.1)
    assert 1 <= len(edits(world, "/channels/", mark)) <= (world.now - began) / 1.2 + 1 < 11
    await world.env.advance_time(3)
    assert people[0].again(table).alt.count("bid ") >= 4
    view = world.view(people[0])
    assert f"**{view.seats[view.waiting_on].sitter.name}** to play" in people[0].again(table).text


async def test_a_lagging_bot_sheds_frames_but_no_turn_and_then_recovers(world, four):
    people, table = four
    load, counts = world.bot.delivery.load, {}
    await play_for(world, people, 4, 2)
    for level, lag in ((Level.CALM, 0), (Level.BUSY, 0.03), (Level.FULL, 0.045)):
        await play_for(world, people, 2, 2, lag)
        mark = len(world.env.http_requests)
        await play_for(world, people, 8, 2, lag)
        assert load.level is level
        assert bool(people[0].again(table).files) == (level is not Level.FULL)
        counts[level] = len(edits(world, "/webhooks/", mark))
    assert counts[Level.CALM] > 2 * counts[Level.BUSY] >= 8
    assert not any(seat.misses for seat in world.view(people[0]).seats)
    await play_for(world, people, 8, 3)
    assert load.level is Level.CALM and people[0].again(table).files
