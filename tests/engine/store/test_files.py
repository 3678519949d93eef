"""Who can read the database's files, and the copy that is made before a migration."""

import os
import resource
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from engine.store.audit import audit
from engine.store.daily_backups import DailyBackups
from engine.store.database import Database
from engine.store.restore import restore
from engine.store.schema import migrations
from engine.transaction import StoreError
from harness.callers import running
from harness.timeline import Timeline
from tests.fixtures.scene import DATABASE

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(DATABASE, tmp_path / "bot.db")


def rights(folder):
    files = [it for it in folder.rglob("*") if it.is_file() and it.suffix != ".lock"]
    return {it.name: it.stat().st_mode & 0o777 for it in files}


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


async def test_a_new_database_is_private_and_is_not_copied(tmp_path):
    for _start in range(2):
        async with running(tmp_path / "bot.db"):
            assert rights(tmp_path) == dict.fromkeys(("bot.db", "bot.db-wal", "bot.db-shm"), 0o600)


async def test_old_files_become_private_through_a_link_too(old, tmp_path):
    for name in ("bot.db-replaced-1", "bot.db-replaced-1-wal", "notes"):
        (tmp_path / name).touch()
    (tmp_path / "bot.db-replaced-1").chmod(0o444)
    (tmp_path / "link").symlink_to(old)
    with closing(sqlite3.connect(old)) as killed:
        killed.executescript("PRAGMA journal_mode = WAL; INSERT INTO meta VALUES ('a', 'b')")
        assert rights(tmp_path)["bot.db-wal"] == 0o666
        async with running(tmp_path / "link"):
            unusual = {name: it for name, it in rights(tmp_path).items() if it != 0o600}
    assert unusual == {"bot.db-replaced-1": 0o400, "notes": 0o666}


@pytest.mark.parametrize("number", [0, 2])
async def test_another_programs_file_keeps_its_rights_and_is_not_copied(tmp_path, number):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript(f"CREATE TABLE t (a); PRAGMA user_version = {number}")
    with pytest.raises(StoreError, match="another program"):
        await Database(tmp_path / "other.db").open()
    assert rights(tmp_path) == {"other.db": 0o644}


def test_what_a_restore_sets_aside_and_older_backups_become_private(old, tmp_path):
    restore(DATABASE, old)
    backups = DailyBackups(old, tmp_path / "backups", 3)
    backups.make(date(2027, 1, 1)).chmod(0o644)
    backups.make(date(2027, 1, 2))
    assert list(rights(tmp_path).values()) == [0o600] * 4


async def test_the_copy_before_an_upgrade_can_be_restored(old, tmp_path):
    (killed := tmp_path / ".callbreak-bot.db-before-upgrade-killed").mkdir()
    async with running(old):
        copy = tmp_path / "bot.db-before-upgrade-3"
    assert (version(copy), version(old), killed.exists()) == (3, len(migrations()), False)
    restore(copy, old)
    assert version(old) == 3


def test_the_doctor_copies_nothing_beside_the_database(old, tmp_path, caplog):
    caplog.set_level("INFO")
    assert all(it.ok for it in audit(old))
    assert list(rights(tmp_path)) == ["bot.db"] and "Upgrading" not in caplog.text


async def test_with_no_room_for_the_copy_there_is_no_upgrade(old, tmp_path):
    whole, limit = old.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2, limit[1]))
    try:
        with pytest.raises(StoreError, match=r"was not upgraded, .* cannot be copied: .*\.$"):
            await Database(old).open()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert old.read_bytes() == whole and list(rights(tmp_path)) == ["bot.db"]


@pytest.mark.parametrize("how", ["running", "stopped", "clock set back"])
async def test_the_copy_goes_after_a_week(old, tmp_path, how):
    copy, owners = tmp_path / "bot.db-before-upgrade-3", tmp_path / "bot.db-before-upgrade-3.mine"
    owners.touch()
    async with Timeline(old, time.time() - 99 * DAY * (how == "clock set back")) as timeline:
        if how == "stopped":
            await timeline.restart(timeline.wall + 6.9 * DAY)
            assert copy.exists()
            await timeline.restart(timeline.wall + 0.2 * DAY)
        else:
            timeline.app.go_offline()
            await timeline.wait(6.9 * DAY)
            assert copy.exists()
            await timeline.wait(0.2 * DAY)
        assert owners.exists() and not copy.exists()
