"""`callbreak review`: the coach's verdict on a match record."""

import argparse
import asyncio
import sys

from engine.players.coach.review import Decision, Verdict, decisions_of, judge, review, steps_in
from engine.rules import SEATS, BadRecord, Record
from terminal import Stop
from terminal.output import UNSAFE, say
from terminal.replay import load_record, shown_name
from words import ENGLISH
from words.describe import describe_hand
from words.review import accuracy_text, bidding_text, sequel_text, verdict_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a match record")
    parser.add_argument(
        "--seat", type=int, choices=SEATS, help="review only this seat (default: all four)"
    )


def run(args: argparse.Namespace) -> int:
    try:
        record = load_record(args.file)
    except BadRecord as error:
        raise Stop(f"{args.file}: {error}".translate(UNSAFE)) from None
    for seat in SEATS if args.seat is None else [args.seat]:
        asyncio.run(_review(record, seat))
    return 0


async def _review(record: Record, seat: int) -> None:
    names = [shown_name(name) for name in record.players]
    decisions = decisions_of(record.match, seat)
    done = 0

    async def judging(decision: Decision, effort: int) -> Verdict | None:
        nonlocal done
        done += 1
        if sys.stderr.isatty():
            print(f"{done} of {steps_in(decisions)}", end="\r", file=sys.stderr, flush=True)
        return judge(decision, effort)

    found = await review(decisions, judging)
    summary = accuracy_text(ENGLISH, found, bold=""), bidding_text(ENGLISH, found.bidding)
    say(f"{names[seat]} (seat {seat}): {' '.join(filter(None, summary))}", sys.stdout)
    for number, verdict in enumerate(found.costliest, 1):
        position = describe_hand(ENGLISH, verdict.decision.view, names).replace("\n", "\n     ")
        told = verdict_text(ENGLISH, verdict, names), sequel_text(ENGLISH, verdict.decision, names)
        say(f"  {number}. {' '.join(told).strip()}\n     {position}", sys.stdout)
    say("", sys.stdout)
