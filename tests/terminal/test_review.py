import json
import re

from bot import main
from harness.positions import example_record


def test_a_record_is_reviewed(tmp_path, capsys):
    file = tmp_path / "match.json"
    file.write_text(json.dumps(example_record(bids=[12, 3, 3, 4])))
    assert main(["review", str(file), "--seat", "0"]) == 0
    told = capsys.readouterr().out
    assert re.search(r"Asha \(seat 0\): Accuracy: \d\d?%\. 2 decisions", told)
    assert "1. Round 1: you bid 12" in told


def test_a_bad_record_gets_one_sentence(tmp_path, capsys):
    assert main(["review", str(tmp_path / "none.json")]) == 1
    assert "cannot be read" in capsys.readouterr().err
