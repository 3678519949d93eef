import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.store.database import Database
from engine.store.upgrade import finish_upgrade
from renderers import shaping


def tamper(database, sql):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(sql)


async def failing(callbreak, *flags):
    code, out = await callbreak("doctor", *flags)
    faults = [line.split()[1] for line in out.splitlines() if line.startswith("FAULT")]
    assert code == bool(faults) and "secret" not in out, out
    return " ".join(faults)


async def test_a_sound_database_passes_and_is_left_as_it_was(callbreak, database):
    before = database.read_bytes()
    code, out = await callbreak("doctor")
    assert code == 0 and [line[:2] for line in out.splitlines()] == ["ok"] * 11
    assert "tables of four at once" in out
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("sql", "checks"),
    [
        ("UPDATE totals SET points = points + 1 WHERE period = 'all' AND guild_id", "totals"),
        ("UPDATE totals SET wins = wins + 1 WHERE guild_id = 0 AND board = 'people'", "totals"),
        ("DELETE FROM totals WHERE board = 'daily'", "totals"),
        ("DELETE FROM totals WHERE period LIKE '%W%'", "totals"),
        ("UPDATE totals SET period = 's3' WHERE period = 's2'", "totals"),
        ("INSERT INTO totals VALUES (1, 'people', 'all', 7, 30, 0, 1)", "totals"),
        ("UPDATE results SET place = 2 WHERE table_id = 1", "results"),
        ("DELETE FROM results WHERE table_id = 2 AND seat = 0", "results totals"),
        ("UPDATE results SET rated = 0 WHERE seat = 1", "results ratings"),
        # Erased from the log, but not from the results.
        (
            "UPDATE log SET user_id = NULL, data = json_set(data, '$.person', json('{\"name\":"
            ' "", "guild_id": null, "channel_id": 0}\')) WHERE table_id = 4 AND user_id',
            "results",
        ),
        ("UPDATE log SET data = '{' WHERE table_id = 6 AND seq = 9", "tables"),
        ("DELETE FROM log WHERE table_id = 2 AND seq = 20", "tables results"),
        ("UPDATE tables SET state = 'set_aside' WHERE id = 5", "tables"),
        ("UPDATE tables SET state = 'live' WHERE id = 1", "tables"),
        ("INSERT INTO event_winners VALUES (2, 1, 1, 'Cup', 0, 7, 'Asha')", "events"),
        ("UPDATE ratings SET matches = 9; UPDATE rating_history SET matches = 9", "ratings"),
        ("DELETE FROM tables WHERE id = 6", "database"),
        ("DROP TABLE totals", "database"),
        ("PRAGMA user_version = 999", "database"),
        ("DELETE FROM ratings WHERE guild_id = 0", "ratings"),
        ("UPDATE documents SET data = '{}' WHERE kind = 'contest'", "documents"),
        ("UPDATE documents SET data = x'ff' WHERE kind = 'scorecard'", "documents"),
        ("UPDATE preferences SET data = '[]'", "documents"),
        ("UPDATE server_settings SET data = '{\"pace\": 1}'", "documents"),
        ("UPDATE queue SET person = ''", "documents"),
    ],
)
async def test_each_fault_is_found_by_its_own_check(callbreak, database, sql, checks):
    db = Database(database)
    await db.open()
    await finish_upgrade(db, 0)
    await db.close()
    tamper(database, sql)
    assert await failing(callbreak) == checks


async def test_a_damaged_foreign_or_missing_file(callbreak, database):
    whole = database.read_bytes()
    for data in (whole[:8192] + b"\xff" * 4096 + whole[12288:], whole[:50000], b"text" * 99, b""):
        database.write_bytes(data)
        assert await failing(callbreak) == "database"
    database.unlink()
    assert await failing(callbreak) == "database"
    assert (await callbreak("doctor", "--rebuild-ratings"))[0] == 1 and not database.exists()


@pytest.mark.parametrize(
    "line",
    [
        "CALLBREAK_PAUSE=99",
        "CALLBREAK_LOG_LEVEL=loud",
        "CALLBREAK_METRICS_PORT=65536",
        "CALLBREAK_METRICS_HOST=no where",
        "a secret line",
    ],
)
async def test_a_bad_setting(callbreak, database, line):
    database.with_name(".env").write_text(line)
    assert await failing(callbreak) == "settings"


async def test_a_missing_or_short_font(callbreak, database, tmp_path, monkeypatch):
    fonts = shutil.copytree(Path(shaping.__file__).with_name("fonts"), tmp_path / "fonts")
    (fonts / "NotoSansThai-Bold.ttf").unlink()
    short = fonts / "NotoSans-Bold.ttf"
    short.write_bytes(short.read_bytes()[:-50000])
    monkeypatch.setattr(shaping, "__file__", str(tmp_path / "shaping.py"))
    monkeypatch.setattr(shaping, "font_named", shaping.font_named.__wrapped__)
    code, out = await callbreak("doctor")
    assert code == 1 and out.endswith("damaged: NotoSans-Bold, NotoSansThai-Bold.\n")


async def test_ratings_are_rebuilt(callbreak, database):
    tamper(database, "UPDATE ratings SET rating = 2000")
    assert await failing(callbreak) == "ratings"
    assert await failing(callbreak, "--rebuild-ratings") == ""
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT max(rating) FROM ratings").fetchone() == (1035,)


async def test_beside_a_running_bot_whose_season_ends_as_a_match_does(callbreak, world):
    asha = world.person("Asha", manage_guild=True)
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=1)
    await world.play(asha)
    await asha.tap("Start a new season", await asha.slash("season"))
    assert await failing(callbreak) == ""
    code, out = await callbreak("doctor", "--rebuild-ratings")
    assert code == 1 and "Another Call Break process" in out
