import sqlite3
from contextlib import closing

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from prometheus_client.parser import text_string_to_metric_families

from terminal.monitor import monitored
from terminal.settings import Settings


@pytest.fixture
async def get(world):
    port = unused_port()

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as reply:
            return reply.status, await reply.text()

    async with monitored(world.bot, ("127.0.0.1", port)):
        yield get


def test_it_is_off_and_then_on_loopback_by_default(callbreak, monkeypatch):
    assert Settings().metrics is None
    monkeypatch.setenv("CALLBREAK_METRICS_PORT", "9108")
    assert Settings().metrics == ("127.0.0.1", 9108)


async def test_metrics_follow_play_and_name_nobody(world, get):
    asha, bikram = world.people(2)
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=2)
    await world.play(asha, moves=16)
    await bikram.slash("quickplay")
    _, text = await get("/metrics")
    samples = [it for each in text_string_to_metric_families(text) for it in each.samples]
    values = {it.name.removeprefix("callbreak_"): it.value for it in samples}
    (moves,) = await world.bot.app.db.row("SELECT count(*) FROM log WHERE kind = 'moved'")
    assert values["moves_total"] == moves > 56
    assert values["live_tables"] == values["queue_length"] == values["gateway_up"] == 1
    assert values["shedding_level"] == values["loop_lag_seconds"] == values["worker_backlog"] == 0
    assert {label for it in samples for label in it.labels.values()} == {"computers", "study"}


async def test_health_follows_the_gateway_and_the_database(world, get, monkeypatch):
    monkeypatch.setattr("terminal.monitor._PROBE_SECONDS", 0)
    well = (200, '{"gateway": true, "database": true}')
    assert await get("/healthz") == well
    world.bot.dispatch("shard_disconnect", 0)
    await world.env.settle()
    assert await get("/healthz") == (503, '{"gateway": false, "database": true}')
    world.bot.dispatch("shard_resumed", 0)
    await world.env.settle()
    with closing(sqlite3.connect(world.bot.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await get("/healthz") == (503, '{"gateway": true, "database": false}')
    assert await get("/healthz") == well
