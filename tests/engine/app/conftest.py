import pytest

from harness.callers import running
from harness.timeline import Timeline, moment


@pytest.fixture
async def app(tmp_path):
    async with running(tmp_path / "bot.db") as app:
        yield app


@pytest.fixture
async def line(tmp_path):
    """It begins on a Monday, at noon in Greenwich."""
    async with Timeline(tmp_path / "bot.db", moment("2027-03-01 12:00")) as line:
        yield line
