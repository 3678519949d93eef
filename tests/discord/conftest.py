import logging

import pytest
import simcord

from harness.world import World, build_bot


@pytest.fixture
async def world(tmp_path, caplog):
    """Fails the test if the bot raises, or logs an error that the test has not cleared."""
    env = simcord.Env(build_bot(tmp_path / "bot.db"), shard_count=1)
    await env.start()
    try:
        world = World(env)
        await env.settle()
        yield world
    finally:
        await env.bot.shut_down()
        await env.shutdown()
    env.raise_errors()
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
