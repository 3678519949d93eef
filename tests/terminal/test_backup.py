import asyncio
import os
import shutil
from pathlib import Path

import pytest

from engine.store.audit import audit
from engine.store.backup import back_up


async def test_a_backup_made_mid_match_is_restored_over_a_crash_and_plays_on(callbreak, world):
    asha, bikram = world.people(2)
    for person in (asha, bikram):
        await world.prefer(person, "Text only")
    await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram, moves=7)
    assert await callbreak("backup", "copy") == (0, "Backed up bot.db to copy.\n")
    saved = world.bot.app.tables.hand(1, asha.id)
    assert os.name == "nt" or os.stat("copy").st_mode & 0o777 == 0o600
    await world.play(asha, bikram, moves=6)
    assert "Stop the bot first" in (await callbreak("restore", "copy"))[1]

    # As a kill leaves it: the later moves are in the write-ahead log alone.
    for suffix in ("", "-wal"):
        shutil.copy(f"bot.db{suffix}", f"killed{suffix}")
    await world.bot.shut_down()
    for suffix in ("", "-wal"):
        shutil.move(f"killed{suffix}", f"bot.db{suffix}")
    code, out = await callbreak("restore", "copy")
    assert code == 0 and "bot.db-replaced-1" in out and os.stat("bot.db-replaced-1-wal").st_size

    await world.restart()
    assert world.bot.app.tables.hand(1, asha.id) == saved
    for person in (asha, bikram):
        await person.slash("hand")
    await world.play(asha, bikram, moves=30)
    assert (await world.bot.app.tables.look_up(1)).status == "finished"
    assert (await asha.slash("leaderboard")).text.count("Matches 1") == 2
    assert (await callbreak("doctor"))[0] == 0


async def test_backups_taken_as_moves_are_written_are_whole(world, tmp_path):
    asha = world.person("Asha")
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=1)
    playing, copy = asyncio.create_task(world.play(asha)), tmp_path / "copy"
    while not playing.done():
        await asyncio.to_thread(back_up, world.bot.config.database, copy, True)
        assert all(it.ok for it in await asyncio.to_thread(list, audit(copy)))
    assert await playing > 5


@pytest.mark.parametrize("name", ["bot.db", "x/../bot.db", "bot.db-wal", "bot.db.lock", "link"])
async def test_the_live_files_are_never_written(callbreak, database, name):
    os.mkdir("x")
    os.link(database, "link")
    before = database.read_bytes()
    for command in (("backup", "--replace"), ("restore",)):
        code, out = await callbreak(*command, name)
        assert code == 1 and "live database's own files" in out
    assert database.read_bytes() == before


async def test_a_refusal_loses_nothing_and_leaves_nothing(callbreak, database):
    whole, other = database.read_bytes(), Path("other")
    damaged = whole[:8192] + b"\xff" * 4096 + whole[12288:]
    for data in (b"", b"notes" * 99, damaged):
        other.write_bytes(data)  # noqa: ASYNC240
        assert (await callbreak("restore", "other"))[0] == 1 and database.read_bytes() == whole
    assert "already exists" in (await callbreak("backup", "other"))[1]
    assert "No such file" in (await callbreak("backup", "no/folder"))[1]
    assert (await callbreak("backup", "other", "--replace"))[0] == 0

    database.write_bytes(damaged)
    assert (await callbreak("backup", "other", "--replace"))[0] == 1
    assert set(os.listdir()) - {"bot.db.lock"} == {"bot.db", "other"}
    assert (await callbreak("restore", "other"))[0] == (await callbreak("doctor"))[0] == 0
