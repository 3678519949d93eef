import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from engine.store.database import Database
from engine.store.log import MoveLog
from engine.store.points import Points
from engine.tables.events import By, Moved, after, replay
from engine.tables.results import Board
from engine.transaction import StoreError
from harness.tables import GUILD, person, played


async def test_a_table_and_its_19_digit_ids_come_back_whole(db):
    people = [person(2**63 - 1), person(9_007_199_254_740_993_001)]
    table, events = played(1, people)
    await MoveLog(db).append(table, events, 0)
    assert await MoveLog(db).table(1) == table
    page = await Points(db).page(GUILD, Board.PEOPLE, "all", 1, 0)
    assert {line.user_id for line in page.standings} == {it.id for it in people}


async def test_a_match_cannot_count_twice(db):
    table, events = played(1, [person(1), person(2)])
    await MoveLog(db).append(table, events, 0)
    with pytest.raises(StoreError):
        await MoveLog(db).append(table._replace(seq=table.seq + 1), events[-1:], 0)
    assert await db.rows("SELECT DISTINCT matches FROM totals") == [(1,)]


async def test_pages_share_places_and_show_the_askers_own(db):
    for user in range(1, 26):
        points = 33 if user in (10, 11) else 100 - 6 * user
        await db.change("INSERT INTO totals VALUES (1, 'people', 'all', ?, ?, 0, 1)", user, points)
    page = await Points(db).page(1, Board.PEOPLE, "all", 2, asker=25)
    assert [line.place for line in page.standings][:3] == [10, 12, 13]
    assert (page.last, page.mine.place) == (3, 25)
    assert (await Points(db).page(1, Board.PEOPLE, "all", 99, 0)).number == 3


async def test_a_damaged_log_is_set_aside_and_the_others_go_on(db, caplog):
    log = MoveLog(db)
    for table_id in (1, 2):
        events = played(table_id, [person(table_id)])[1][:20]
        await log.append(replay(table_id, events), events, 0)
    await db.change("UPDATE log SET data = '{' WHERE table_id = 1 AND seq = 9")
    assert [table.id for table in await log.live_tables()] == [2]
    assert "Table 1 cannot be replayed" in caplog.text
    assert log.next_id() == 3


@pytest.mark.parametrize(
    ("script", "cause"),
    [("PRAGMA user_version = 999", "newer Call Break"), ("CREATE TABLE t (a)", "another program")],
)
async def test_a_database_that_is_not_ours_to_change_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_a_bad_write_is_undone_alone_when_it_shares_a_commit(db):
    def put(*keys):
        return db.write(("INSERT INTO meta VALUES (?, '')", (key,)) for key in keys)

    outcomes = await asyncio.gather(put("a"), put("b", "a"), put("c"), return_exceptions=True)
    assert [type(it) for it in outcomes] == [type(None), StoreError, type(None)]
    assert await db.rows("SELECT key FROM meta") == [("a",), ("c",)]


def test_a_log_replays_the_same_in_one_go_as_event_by_event():
    _table, events = played(1, [person(1), person(2)], rounds=2)
    for at in range(20, len(events), 9):
        if isinstance(events[at], Moved):
            events[at] = replace(events[at], by=By.CLOCK)
    stepwise = replay(1, events[:1])
    for count, event in enumerate(events[1:], 2):
        stepwise = after(stepwise, [event])
        assert replay(1, events[:count]) == stepwise
