import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.rules import STANDARD, Record, Rules, score_round, write_record
from harness.positions import NAMES, example_record, finished, states
from terminal import replay

ALONE = """
import sys
sys.modules.update(discord=None, PIL=None, aiosqlite=None)
import bot
sys.exit(bot.main(["replay", *sys.argv[1:]]))
"""


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        text = write_record(record) if isinstance(record, Record) else json.dumps(record)
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def run(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        replay.add_arguments(parser)
        return replay.run(parser.parse_args(map(str, words))), *capsys.readouterr()

    return run


def run_alone(*words, stdout=subprocess.PIPE, **environment):
    """In a process of its own, where Discord, Pillow and SQLite cannot be imported."""
    return subprocess.run(
        [sys.executable, "-c", ALONE, *words],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )


def test_json_for_a_match_in_progress(run, saved):
    line = '{"scores": [], "totals": [0, 0, 0, 0], "winners": [], "turn": 1, "legal": ["AH", "9H"]}'
    assert run("--json", saved(example_record())) == (0, line + "\n", "")


def test_legal_bids_are_numbers(run, saved):
    path = saved(example_record({"max_bid": 3}, bids=[None] * 4, plays=""))
    assert json.loads(run("--json", path)[1])["legal"] == [1, 2, 3]
    assert "Round 1 of 5: Asha to bid. Legal: 1 2 3" in run(path)[1]


def test_a_finished_match_has_scores_in_points_and_winners(run, saved):
    match = finished(Rules(rounds=2, partners=True, max_bid=3))
    path = saved(Record(NAMES, match))
    assert json.loads(run("--json", path)[1]) == {
        "scores": [[tenths / 10 for tenths in line.points] for line in match.sheet],
        "totals": [tenths / 10 for tenths in match.totals],
        "winners": list(match.winners),
        "turn": None,
        "legal": [],
    }
    assert run(path)[1].endswith(f"Winners: {', '.join(NAMES[s] for s in match.winners)}\n")


def test_between_rounds_no_decision_is_due(run, saved):
    path = saved(Record(NAMES, next(match for match in states(STANDARD, 0) if match.sheet)))
    verdict = json.loads(run("--json", path)[1])
    assert (verdict["turn"], verdict["legal"], verdict["winners"]) == (None, [], [])
    assert run(path)[1].endswith("Round 2 of 5 is still to be dealt.\n")


def test_a_bad_file_gets_its_own_line_and_the_others_are_still_read(run, saved, tmp_path):
    illegal, good = saved(example_record(plays="8H 5H")), saved(example_record())
    big = tmp_path / "big.json"
    big.write_bytes(good.read_bytes().ljust(2_000_000))
    status, out, _ = run("--json", illegal, tmp_path / "missing", tmp_path, big, good)
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert lines[0] == {"error": "round 1, trick 1: Bikram played 5H but must beat 8H"}
    assert all(line["error"].startswith("the file cannot be read: ") for line in lines[1:3])
    assert lines[3] == {"error": "the file is over 1 MB"}
    assert lines[4]["turn"] == 1


def test_without_json_an_error_goes_to_stderr_with_its_file(run, saved):
    illegal, good = saved(example_record(plays="8H 5H")), saved(example_record())
    status, out, err = run(illegal, good)
    assert (status, err) == (1, f"{illegal}: round 1, trick 1: Bikram played 5H but must beat 8H\n")
    assert out.startswith(f"{good}\n")
    assert "Round 1 of 5, trick 1: Bikram to play. Legal: AH 9H" in out


def test_the_score_sheet_lines_up_under_wide_names():
    sheet = (score_round([2, 3, 4, 4], [2, 4, 5, 2], STANDARD),)
    assert replay.score_sheet(("Asha", "Bikram", "明明", "Dipa"), sheet).splitlines() == [
        "Round          Asha        Bikram          明明          Dipa",
        "    1    2/2      2    4/3    3.1    5/4    4.1    2/4     -4",
        "Total             2           3.1           4.1            -4",
        "(tricks won/bid, then points)",
    ]


@pytest.mark.parametrize("plays", ["8H", "8H 5H"])
def test_a_name_cannot_control_the_terminal(run, saved, plays):
    record = example_record(plays=plays) | {"players": ["A", "\x1b[2J\n\u202e\ud800", "C", "D"]}
    _, out, err = run(saved(record))
    assert "?[2J??\ufffd" in out + err
    assert "\x1b" not in out + err


def test_a_console_that_is_not_utf_8_gets_question_marks(saved):
    path = saved(example_record() | {"players": ["A", "आशा", "C", "D"]})
    done = run_alone(path, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"??? to play" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_the_run_quietly(saved):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_alone(saved(example_record()), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
