"""An old SQLite, a locked file, Ctrl+C, a closed pipe, and the daily backups."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from threading import Event

import pytest

from engine.store import daily_backups, waiting
from engine.store.daily_backups import DailyBackups
from engine.transaction import StoreError
from terminal.settings import Settings
from tests.fixtures.scene import DATABASE

BOT = str(Path(__file__).parents[2] / "bot.py")
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has other signals and pipes")


@pytest.fixture
def locked(database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.mark.parametrize("command", ["backup copy", "doctor", "doctor --rebuild-ratings"])
async def test_an_old_sqlite_is_refused(callbreak, database, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    code, out = await callbreak(*command.split())
    assert code == 1 and "needs 3.30 or later" in out


async def test_a_locked_database_is_given_up_on(callbreak, database, locked, monkeypatch):
    monkeypatch.setattr(waiting, "LOCKED_SECONDS", 0)
    sentence = "bot.db is locked by another program; close that and try again.\n"
    assert await callbreak("backup", "copy") == (1, sentence)
    code, out = await callbreak("doctor")
    assert code == 1 and f"FAULT database   {sentence}" in out
    assert os.listdir() == ["bot.db"]
    assert "is locked by another program" in (await callbreak("restore", str(DATABASE)))[1]


@posix
def test_ctrl_c_ends_the_wait_for_a_lock(callbreak, locked, tmp_path):
    # A shell's background job ignores Ctrl+C, and its children would inherit that.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, BOT, "backup", "copy"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as run:
        while run.poll() is None and not list(tmp_path.glob(".callbreak-*/copy")):
            Event().wait(0.01)
        run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", 130)
    assert os.listdir() == ["bot.db"]


def test_a_long_query_can_be_interrupted(tmp_path):
    long = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1e6) SELECT max(i) FROM n"
    (stop := Event()).set()
    with pytest.raises(KeyboardInterrupt), waiting.interruptible(tmp_path / "db", stop) as db:
        db.execute(long)


@posix
@pytest.mark.parametrize("command", ["doctor", "backup copy", "--version"])
def test_a_closed_pipe_gives_no_traceback(callbreak, database, command):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, BOT, *command.split()]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_one_backup_is_made_a_day_and_a_few_are_kept(database, tmp_path):
    backups = DailyBackups(database, tmp_path / "backups", 3)
    # The first is from a clock that was wrong.
    for day in (date(2099, 1, 1), *(date(2027, 1, n) for n in range(1, 5))):
        assert backups.make(day) and not backups.make(day)
    (backups.folder / "bot-before-upgrade.db").touch()
    (backups.folder / ".callbreak-bot-daily-killed").mkdir()
    backups.make(date(2027, 1, 5))
    kept = ["bot-before-upgrade.db", *(f"bot-daily-2027-01-0{n}.db" for n in (3, 4, 5))]
    assert sorted(os.listdir(backups.folder)) == kept


def test_a_backup_that_fails_or_is_stopped_costs_no_older_one(database, tmp_path, monkeypatch):
    backups = DailyBackups(database, tmp_path / "backups", 1)
    first = backups.make(date(2027, 1, 1))
    (stop := Event()).set()
    with pytest.raises(KeyboardInterrupt):
        backups.make(date(2027, 1, 2), stop)
    database.write_bytes(b"damaged" * 999)
    with pytest.raises(StoreError, match="not a database"):
        backups.make(date(2027, 1, 2))
    monkeypatch.setattr(daily_backups, "_SPARE_BYTES", 2**60)
    with pytest.raises(StoreError, match="MB free"):
        backups.make(date(2027, 1, 2))
    assert list(backups.folder.iterdir()) == [first]


async def test_backups_are_on_unless_switched_off(callbreak, database, monkeypatch):
    assert Settings().backups == DailyBackups(Path("bot.db"), Path("backups"), 3)
    assert "ok    backups" in (await callbreak("doctor"))[1]
    monkeypatch.setenv("CALLBREAK_BACKUPS", "0")
    # As in the container, where the folder is always set.
    monkeypatch.setenv("CALLBREAK_BACKUP_DIR", "backups")
    assert Settings().backups is None and Settings().faults() == []


def test_compose_keeps_every_path_in_the_volume():
    compose = Path(BOT).with_name("compose.yaml").read_text()
    assert "CALLBREAK_DB: /data/" in compose and "CALLBREAK_BACKUP_DIR: /data/backups" in compose


async def test_doctor_finds_backups_that_have_stopped(callbreak, database, tmp_path, monkeypatch):
    monkeypatch.setenv("CALLBREAK_BACKUPS", "2")
    os.utime(DailyBackups(database, tmp_path / "backups", 2).make(date(2020, 1, 1)), (0, 0))
    assert "FAULT backups    The newest is" in (await callbreak("doctor"))[1]
    monkeypatch.setenv("CALLBREAK_BACKUP_DIR", "bot.db/backups")
    assert "backups cannot be written" in (await callbreak("doctor"))[1]
