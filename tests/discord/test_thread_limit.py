"""Discord can refuse new threads for minutes."""

import asyncio

import pytest
from simcord.http import FakeHTTPClient

from harness.events import announced, enter, sit_down


@pytest.fixture
def limit(world, monkeypatch):
    """While this list holds anything, discord.py sits out the limit inside the request."""
    limited, request = [True], FakeHTTPClient.request

    async def waiting(client, route, **options):
        if limited and route.path.endswith("/threads"):
            await world.env.external_wait(asyncio.sleep(600), reason="the limit")
        return await request(client, route, **options)

    monkeypatch.setattr(FakeHTTPClient, "request", waiting)
    return limited


async def start(world, **options):
    organiser, people = world.person("Organiser", manage_guild=True), world.people(8)
    await enter(world, organiser, people, **options)
    await organiser.slash("tournament start")
    await world.env.advance_time(10)
    return people


async def test_an_events_tables_use_the_channel_and_it_says_so_once(world, limit):
    await start(world)
    assert [it.setup.channel_id for it in world.bot.app.tables.views()] == [world.channel.id] * 2
    assert announced(world).count("so the game is in this channel") == 1


async def test_a_duplicate_table_waits_for_its_thread_with_no_clock_running(world, limit):
    people = await start(world, format="swiss", duplicate=True)
    await world.env.advance_time(900)
    assert world.bot.app.tables.views() == []
    assert announced(world).count("nobody's time runs") == 1
    limit.clear()
    await world.env.advance_time(90)
    await sit_down(world, people)
    views = world.bot.app.tables.views()
    assert len(views) == 2 and all(len(it.people) == 4 for it in views)
    assert world.channel.id not in {it.setup.channel_id for it in views}
