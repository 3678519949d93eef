import subprocess
import sys
from pathlib import Path


def test_nothing_is_lost_or_counted_twice_when_the_process_is_killed():
    """In a process of its own, because forking one that has threads is unsafe."""
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.crashes", "--kills", "8", "--seed", "1"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert run.returncode == 0, run.stderr
    counts = dict(line.split(": ") for line in run.stdout.splitlines()[:-1])
    assert counts["kills"] == "8"
    assert int(counts["rated tables"]) and int(counts["tournaments"])
