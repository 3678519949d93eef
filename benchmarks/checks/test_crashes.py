import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from harness.audit import Broken
from harness.promises import (
    Promises,
    audit_by_doctor,
    audit_promises,
    audit_ratings,
    audit_the_end,
    deeds_in,
)


def losing_tables(where):
    """Whole, so that what is left agrees with itself."""
    return (
        f"DELETE FROM tables WHERE id IN (SELECT table_id FROM log WHERE {where});"
        "DELETE FROM results WHERE table_id NOT IN (SELECT id FROM tables);"
        "DELETE FROM totals WHERE user_id NOT IN (SELECT user_id FROM results)"
    )


def card_with(path, value):
    edited = f"json_set(CAST(data AS TEXT), '$.{path}', json('{value}'))"
    return f"UPDATE documents SET data = CAST({edited} AS BLOB) WHERE kind = 'scorecard'"


# A short run has no expert, and may earn no achievement.
PLANTED = """
INSERT INTO feats VALUES (NULL, 1, 'exact', 1);
UPDATE daily_experts SET rounds = '[[3, 3, 30]]';
"""
NOT_THEIR_CARD = "UPDATE log SET data = json_set(data, '$.by', 'forced') WHERE"
LOSSES = {
    "move": f"{NOT_THEIR_CARD} kind = 'moved' AND seq > 60 AND data LIKE '%player%'",
    "card chosen ahead": f"{NOT_THEIR_CARD} kind = 'moved' AND seq > 60 AND data LIKE '%player%'",
    "Deal now": "DELETE FROM log WHERE kind = 'readied'",
    "undo": losing_tables("kind = 'undone'"),
    "house rule": losing_tables("data LIKE '%shortfall%'"),
    "ladder step": "UPDATE climbs SET height = height + 1",
    "achievement": "DELETE FROM feats",
    "daily": losing_tables("data LIKE '%\"daily\"%'"),
    "streak": losing_tables("data LIKE '%\"daily\"%'"),
    "expert's figure": "UPDATE daily_experts SET rounds = '[[3, 2, -30]]'",
    "challenge": "DELETE FROM challenge_players WHERE role = 'named'",
    "challenge try": losing_tables("data LIKE '%\"challenge\"%'"),
    "scorecard": "DELETE FROM documents WHERE kind = 'scorecard'",
    "scorecard entry": card_with("version", 2),
    "scorecard correction": card_with("version", 3),
    "scorecard undo": card_with("version", 4),
    "void": losing_tables("kind = 'voided'"),
    "erasure": losing_tables("kind = 'sat' AND user_id IS NULL"),
}
FAULTS = {
    "Nothing is done twice": (
        "INSERT INTO log SELECT table_id, seq + 1, at, kind, user_id, data FROM log"
        " WHERE kind = 'voided'"
    ),
    "Each daily uses up a try": "DELETE FROM tries",
    "Streaks are read from": "UPDATE results SET day = '2025-12-31' WHERE board = 'daily'",
    "A challenge knows its tries": "UPDATE challenge_players SET turn = NULL",
    "A match earns an achievement once": "INSERT INTO feats VALUES (NULL, 1, 'exact', 1)",
    "Each void is in the moderators' log": "DELETE FROM acts",
    "The shelf has only live tables": "INSERT INTO shelf VALUES (1, 1, NULL, 0)",
    "The bot remembers everyone's table": (
        "INSERT INTO tables SELECT n, format, 'live', NULL"
        " FROM tables, (SELECT 900 AS n UNION SELECT 901) WHERE id = 1;"
        "INSERT INTO log SELECT id, seq, at, kind, user_id, data FROM tables, log WHERE id >= 900"
        " AND seq < 4 AND table_id = (SELECT min(table_id) FROM climbs)"
    ),
    "An erasure leaves no name": "INSERT INTO names VALUES (1, 1, 'Asha')",
    "A scorecard shows each edit once": card_with("rounds[1][1]", [13, 0, 0, 0]),
}
LEFT_UNDONE = {
    "Every recount ends": "INSERT INTO to_rate_again VALUES (1, 'people', 0)",
    "Erased data is cleared": "INSERT INTO meta VALUES ('scrub owed', 'x')",
    "The expert plays every day's deals": "UPDATE daily_experts SET rounds = NULL",
}


def test_nothing_is_lost_or_counted_twice_when_the_process_is_killed(tmp_path):
    """In a process of its own, because forking one that has threads is unsafe."""
    kept = tmp_path / "kept"
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.crashes", "--kills", "8", "--small", "--keep", kept],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert run.returncode == 0, run.stderr
    counts = dict(line.split(": ") for line in run.stdout.splitlines()[:-1])
    assert counts["kills"] == "8"
    assert int(counts["tables, rated and not void"]) and int(counts["tournaments"])
    assert int(counts["tables fetched from the shelf"])
    # In this test, so that no other worker has to make the run again.
    assert_each_check_can_fail(kept)


def assert_each_check_can_fail(kept):
    asked = pickle.loads((kept / "promises.pickle").read_bytes()).asked

    def spoilt(script):
        copy = shutil.copyfile(kept / "copy.db", kept / "spoilt.db")
        with closing(sqlite3.connect(copy)) as db:
            db.executescript(f"PRAGMA synchronous = OFF; {script}")
        return copy

    sound = spoilt(PLANTED)
    tables = audit_promises(sound, Promises(asked))
    audit_the_end(sound, tables, expert_plays=True)
    with closing(sqlite3.connect(sound)) as db:
        # All that is stored, since a kill may have come before the answer to the only one.
        done = set(deeds_in(db, tables))
    assert {it[0] for it in done} == LOSSES.keys()

    for kind, loss in LOSSES.items():
        told = {it for it in done if it[0] == kind}
        with pytest.raises(Broken, match=f"No acknowledged {kind} is lost"):
            audit_promises(spoilt(PLANTED + loss), Promises(asked, told))
    for check, fault in FAULTS.items():
        with pytest.raises(Broken, match=check):
            audit_promises(spoilt(PLANTED + fault), Promises(asked))
    for check, fault in LEFT_UNDONE.items():
        with pytest.raises(Broken, match=check):
            audit_the_end(spoilt(PLANTED + fault), tables, expert_plays=True)
    with pytest.raises(Broken, match=r"Results differ.*Totals differ.*daily"):
        audit_by_doctor(
            spoilt("DELETE FROM climbs; UPDATE totals SET matches = 2 WHERE board = 'daily'")
        )
    with pytest.raises(Broken, match="a count from nothing"):
        audit_ratings(spoilt("UPDATE ratings SET mu = mu + 0.001"))
