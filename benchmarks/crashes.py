"""Kill the bot with SIGKILL at random moments under load, and audit what each death leaves.

python -m benchmarks.crashes --kills 200
"""

import argparse
import pickle
import tempfile
import time
from pathlib import Path

from harness.audit import Broken
from harness.crashes import Trial


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small", action="store_true", help="fewer people, and no expert")
    parser.add_argument("--keep", type=Path, help="a new folder for the database and the promises")
    args = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        if args.keep:
            args.keep.mkdir()
        trial = Trial(args.keep or Path(folder), args.seed, args.small)
        try:
            trial.run(args.kills)
        except Broken as broken:
            raise SystemExit(f"After {trial.counts['kills']} kills. {broken}") from None
        finally:
            if args.keep:
                (args.keep / "promises.pickle").write_bytes(pickle.dumps(trial.promises))
    for name, count in sorted(trial.counts.items()):
        print(f"{name}: {count}")
    print(f"Every check held, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
