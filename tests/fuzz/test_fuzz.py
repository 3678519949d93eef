"""Bad input is refused in words. FUZZ_SCALE=20 runs 20 times the cases; FUZZ_SEED picks others."""

import json
import os
import subprocess
import sys

import pytest

from engine.players import expert

SCALE, SEED = os.environ.get("FUZZ_SCALE", "1"), os.environ.get("FUZZ_SEED", "0")
TARGETS = "files.records files.requests files.settings interactions.taps interactions.typed"


@pytest.mark.skipif(sys.platform == "win32", reason="the memory cap needs setrlimit")
@pytest.mark.parametrize("target", TARGETS.split())
def test_mutated_input_is_taken_or_refused(target, tmp_path, pytestconfig):
    expert.warm_up()  # so that the child need not compile it
    child = subprocess.run(
        [sys.executable, "-m", "tests.fuzz.child", target, SEED, SCALE, tmp_path],
        cwd=pytestconfig.rootpath,
        env={k: v for k, v in os.environ.items() if not k.startswith(("CALLBREAK_", "DISCORD_"))},
        capture_output=True,
        text=True,
        timeout=90 * int(SCALE),
    )
    assert child.returncode == 0 and "Traceback" not in child.stderr, child.stderr[-4000:]
    outcomes = json.loads(child.stdout)
    print(target, outcomes)
    # Both, or the mutations are too wild or too tame to test anything.
    assert outcomes.keys() == {"accepted", "refused"}
