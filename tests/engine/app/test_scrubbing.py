"""What has been deleted is gone from the bytes of the database's files too."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from engine.app.config import Config
from engine.app.servers.departures import KEPT_DAYS
from engine.refusals import Refused, Why
from engine.store import scrubber
from engine.store.waiting import reading
from harness.callers import ADMIN, caller
from harness.front_end import plain_app
from harness.timeline import Timeline
from tests.faults.storage import full, refusing

HOUR, DAY = 3600, 24 * 3600
LEAVER, SERVER = 812_345_678_901_234_567, 923_456_789_012_345_678


@pytest.fixture
async def timeline(tmp_path):
    async with Timeline(tmp_path / "bot.db", 1_900_000_000) as timeline:
        await timeline.match(LEAVER, 2)
        leave_stray_bytes(timeline, LEAVER)
        yield timeline


def leave_stray_bytes(timeline, number):
    """As SQLite does now and then when it moves rows, which takes hundreds of matches to meet."""
    with closing(sqlite3.connect(timeline.path)) as db:
        db.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE IF NOT EXISTS stray (name, id);"
            f" INSERT INTO stray VALUES ('Player {number}', {number}); DELETE FROM stray"
        )


def log_of(timeline):
    return Path(f"{timeline.path}-wal").read_bytes()


def is_on_disk(timeline, number=LEAVER):
    raw = timeline.path.read_bytes() + log_of(timeline)
    return number.to_bytes(8) in raw or str(number).encode() in raw


async def erase(timeline, user_id=LEAVER):
    await timeline.app.privacy.erase(await timeline.caller(user_id))


async def enlarge(timeline):
    ballast = f"CREATE TABLE ballast AS SELECT zeroblob({scrubber.SMALL_BYTES}) AS bytes"
    await timeline.app.db.change(ballast)


async def bar(timeline, user_id, seconds):
    await timeline.app.moderation.bar(await timeline.caller(9, ADMIN), user_id, seconds)


async def test_a_small_file_is_clean_at_once(timeline):
    await timeline.table(3, 4)
    await erase(timeline)
    assert not is_on_disk(timeline)


async def test_a_backup_that_is_reading_only_delays_it(timeline):
    with reading(timeline.path):
        began = time.monotonic()
        await erase(timeline)
        assert time.monotonic() - began < 1
        size = len(log_of(timeline))
        await timeline.wait(180)
        assert is_on_disk(timeline) and len(log_of(timeline)) == size
    await timeline.wait(61)
    assert not is_on_disk(timeline)


async def test_the_next_start_does_what_is_owed_whatever_the_size(timeline):
    await enlarge(timeline)
    await erase(timeline)
    assert is_on_disk(timeline)
    await timeline.restart()
    assert not is_on_disk(timeline)


@pytest.mark.parametrize("match_ends", [True, False])
async def test_a_large_file_waits_for_a_quiet_moment_but_only_for_a_day(timeline, match_ends):
    await enlarge(timeline)
    await erase(timeline)
    await timeline.wait(HOUR / 2)
    table_id = await timeline.table(3, 4)
    timeline.app.tables.clocks.hold()
    await timeline.wait(20 * HOUR)
    assert is_on_disk(timeline)
    if match_ends:
        await timeline.play(table_id)
    await timeline.wait(61 if match_ends else 4 * HOUR)
    assert not is_on_disk(timeline)


async def test_a_disk_that_fills_loses_nothing(timeline, caplog):
    await enlarge(timeline)
    await erase(timeline)
    # The log is empty, so no file may grow at all.
    with full(timeline.path):
        await timeline.wait(HOUR + 60)
    assert "could not be rebuilt" in caplog.text and is_on_disk(timeline)
    await timeline.wait(HOUR)
    assert not is_on_disk(timeline)
    assert await timeline.app.db.row("PRAGMA integrity_check") == ("ok",)


async def test_it_is_not_begun_without_room(timeline, caplog, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scrubber, "_ROOM", 2**50)
        await erase(timeline)
    assert "MB free" in caplog.text and is_on_disk(timeline)
    await timeline.wait(HOUR + 1)
    assert not is_on_disk(timeline)


async def test_a_departed_server_leaves_no_bytes(timeline):
    await timeline.match(3, 4, server=SERVER)
    leave_stray_bytes(timeline, SERVER)
    await timeline.app.departures.removed(7, SERVER)
    await timeline.wait((KEPT_DAYS + 2) * DAY)
    assert not is_on_disk(timeline, SERVER)


@pytest.mark.parametrize("how", ["running", "stopped", "after a fault"])
async def test_an_erased_persons_bar_goes_when_it_ends(timeline, how):
    await bar(timeline, LEAVER, DAY)
    await erase(timeline)
    await timeline.wait(DAY - 1)
    assert (await timeline.caller(LEAVER)).barred_until
    if how == "stopped":
        await timeline.restart(timeline.wall + 2)
    elif how == "running":
        await timeline.wait(2)
    else:
        with refusing(timeline.path, "bars", "DELETE"):
            await timeline.wait(2)
        await timeline.wait(HOUR)
    assert not is_on_disk(timeline)


async def test_other_bars_go_without_a_rebuilding(timeline):
    await bar(timeline, 5, HOUR)
    await bar(timeline, 6, DAY)
    await bar(timeline, 7, DAY)
    await bar(timeline, 7, 0)
    rebuilt = await timeline.app.db.row("PRAGMA schema_version")
    await timeline.wait(HOUR + 1)
    assert await timeline.app.db.rows("SELECT user_id FROM bars") == [(6,)]
    assert await timeline.app.db.row("PRAGMA schema_version") == rebuilt


async def test_erasing_is_heavy_work(tmp_path):
    app = plain_app(Config(tmp_path / "bot.db", heavy_work=1))
    await app.start()
    try:
        await app.privacy.erase(await caller(app, 1))
        with pytest.raises(Refused) as refusal:
            await app.privacy.erase(await caller(app, 1))
        assert refusal.value.code is Why.TOO_OFTEN
    finally:
        await app.stop()
