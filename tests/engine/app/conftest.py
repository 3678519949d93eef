import pytest

from harness.callers import running


@pytest.fixture
async def app(tmp_path):
    async with running(tmp_path / "bot.db") as app:
        yield app
