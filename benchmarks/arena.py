"""Duplicate matches between computer players, with 95% intervals over independent sets.

python benchmarks/arena.py expert baseline --sets 100 --jobs 2
"""

import argparse
import itertools
import math
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.contestants import MEMORIES, NAMES, NoContest, is_url, player, remembering
from benchmarks.duplicate import Tally, play_match, play_set
from engine.players import normal
from engine.rules import CHOICES, PRESETS, Rules

Sets = dict[int, dict[str, tuple[Tally, Tally]]]
"""By the set's number, and then by what the players remembered."""


def interval(values: Sequence[float]) -> float:
    """Half the width of Student's 95% interval for the mean of two or more values."""
    freedom = len(values) - 1
    # Past four degrees of freedom, the series is within 0.005 of the table.
    series = 1.96 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
    t = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, series)
    return t * stdev(values) / math.sqrt(len(values))


def figure(values: Sequence[float], digits: int = 2, scale: int = 1) -> str:
    spread = f"{scale * interval(values):.{digits}f}" if len(values) > 1 else "?"
    return f"{scale * fmean(values):.{digits}f} ± {spread}"


def column(tallies: Sequence[Tally]) -> dict[str, str]:
    times = sorted(each for tally in tallies for each in tally.milliseconds)
    lost = [each for tally in tallies for each in tally.passed_over]
    return {
        "points per round": figure([fmean(tally.points) for tally in tallies]),
        "mean bid": figure([fmean(tally.bids) for tally in tallies]),
        "bids made, %": figure([fmean(tally.made) for tally in tallies], 1, 100),
        "match wins, %": figure([fmean(tally.wins) for tally in tallies], 1, 100),
        "lower card kept, %": f"{100 * sum(lost) / max(len(lost), 1):.1f} of {len(lost)}",
        "CPU ms a move, mean": figure([fmean(tally.milliseconds) for tally in tallies]),
        "CPU ms a move, p99": f"{times[math.ceil(0.99 * len(times)) - 1]:.2f}",
        "illegal answers": str(sum(tally.illegal for tally in tallies)),
    }


def report(sets: Sequence[tuple[Tally, Tally]]) -> str:
    ours, theirs = (column(camp) for camp in zip(*sets, strict=True))
    lead = figure([fmean(us.points) - fmean(them.points) for us, them in sets])
    rows = [("", "player", "each opponent"), *((name, ours[name], theirs[name]) for name in ours)]
    lines = [f"{name:<20}{left:>18}{right:>18}" for name, left, right in rows]
    return "\n".join([*lines, f"{'lead per round':<20}{lead:>18}"])


def play_share(args: argparse.Namespace, rules: Rules, job: int) -> Sets:
    """Every `jobs`-th set, until they or the time run out."""
    ours, theirs = [*map(player, args.player)], [*map(player, args.opponents)]
    camps = {
        memory: [[remembering(memory, each) for each in camp] for camp in (ours, theirs)]
        for memory in args.memory
    }
    for name in {*args.player, *args.opponents}:
        if not is_url(name):  # compile before the clock starts
            table = [player(name), *[lambda view, seed: normal.choose(view)] * 3]
            play_match([(p, Tally()) for p in table], rules.changed({"rounds": 1}), "", math.inf)
    until, done = time.monotonic() + (args.seconds or math.inf), {}
    for number in itertools.count(job, args.jobs):
        if number >= (args.sets or math.inf):
            break
        try:
            done[number] = {
                memory: play_set(us, them, rules, f"{args.seed}/{number}", until)
                for memory, (us, them) in camps.items()
            }
        except TimeoutError:
            break
        except NoContest as error:
            if not done:
                raise
            print(f"Stopped early. {error}", file=sys.stderr)
            break
    return done


def arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"A player is {NAMES}.")
    add = parser.add_argument
    add("player", type=lambda text: text.split(","), help="one, or A,B for two seats a side")
    add("opponents", nargs="+", help="one for all the other seats, or one for each")
    add("--preset", choices=PRESETS, default="standard")
    add("--partners", action="store_true")
    add("--rounds", type=int, choices=CHOICES["rounds"], metavar="1..30", help="default: 5")
    add("--target", type=int, choices=CHOICES["target"], default=0, metavar="5..100")
    add("--miss", choices=CHOICES["miss"], default="bid")
    add(
        "--memory",
        choices=MEMORIES,
        nargs="+",
        default=["all", "none"],
        help="what players see of earlier rounds; each set is played each way (default: all none)",
    )
    add("--sets", type=int, help="default: 50, or as many as fit into --seconds")
    add("--seconds", type=float, help="stop after this long and report the finished sets")
    add("--jobs", type=int, default=1, help="processes, at most 64")
    add("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    for name in ("sets", "seconds", "jobs"):
        if (value := getattr(args, name)) is not None and not 0 < value < 1e9:
            parser.error(f"--{name} must be above 0 and below a billion")
    if args.jobs > 64:
        parser.error("--jobs must be at most 64")
    args.is_even = args.partners or len(args.player) > 1
    ours, theirs = (2, 2) if args.is_even else (1, 3)
    if len(args.player) not in (1, ours) or len(args.opponents) not in (1, theirs):
        parser.error(f"the player has {ours} of the seats and the opponents {theirs}")
    if args.jobs > 1 and any(map(is_url, args.player + args.opponents)):
        parser.error("a bot at a URL may remember its round, so --jobs must be 1")
    if args.sets is None and args.seconds is None:
        args.sets = 50
    return args


def main(argv: Sequence[str] | None = None) -> int:
    args = arguments(argv)
    given = {name: it for name, it in vars(args).items() if name in CHOICES and it is not None}
    rules = PRESETS[args.preset].chosen(given)
    share = partial(play_share, args, rules)
    try:
        if args.jobs == 1:
            shares = [share(0)]
        else:
            with ProcessPoolExecutor(args.jobs) as pool:
                shares = list(pool.map(share, range(args.jobs)))
    except NoContest as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    sets = [each for done in shares for each in done.values()]
    if not sets:
        print("No set finished in time: allow more --seconds or fewer --rounds.", file=sys.stderr)
        return 1
    print(",".join(args.player), "against", " ".join(args.opponents))
    print(
        f"{args.preset} rules{', partners' if args.partners else ''}; seed {args.seed}; "
        f"sets: {len(sets)}, each {2 if args.is_even else 4} {rules.rounds}-round matches"
        + "".join(
            f"; {name} {given[name]}"
            for name in ("target", "miss")
            if given[name] not in (0, "bid")
        )
    )
    for memory in sets[0]:
        print(f"\n{MEMORIES[memory]}\n{report([each[memory] for each in sets])}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
