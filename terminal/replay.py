"""`callbreak replay`: referee match records, and print their score sheets."""

import argparse
import json
import sys
import unicodedata
from collections.abc import Sequence

from engine.rules import (
    MAX_RECORD_BYTES,
    BadRecord,
    Card,
    Match,
    Phase,
    Record,
    Sheet,
    UnreadableRecord,
    legal_moves,
    points_text,
    read_record,
    totals_of,
)
from terminal.output import UNSAFE, say

_NAME_LENGTH = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a match record, up to 1 MB")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(args: argparse.Namespace) -> int:
    """Report on every file. The exit status is 1 if any was refused."""
    accepted = [_report(path, args.json, len(args.files) > 1) for path in args.files]
    return 0 if all(accepted) else 1


def score_sheet(players: Sequence[str], sheet: Sheet) -> str:
    """The finished rounds and the totals as a plain-text table, with a column for each seat."""
    rows = [["Round", *map(shown_name, players)]]
    for number, line in enumerate(sheet, 1):
        cells = (
            f"{won:>2}/{bid:<2} {points_text(points):>5}"
            for bid, won, points in zip(*line, strict=True)
        )
        rows.append([str(number), *cells])
    rows.append(["Total", *map(points_text, totals_of(sheet))])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "   ".join(
            " " * (width - _width(cell)) + cell for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]
    return "\n".join([*lines, "(tricks won/bid, then points)"] if sheet else lines)


def _report(path: str, as_json: bool, with_heading: bool) -> bool:
    try:
        record = load_record(path)
    except BadRecord as error:
        if as_json:
            say(json.dumps({"error": str(error)}), sys.stdout)
        else:
            say(f"{path}: {error}".translate(UNSAFE), sys.stderr)
        return False
    if as_json:
        say(json.dumps(_verdict(record.match)), sys.stdout)
    else:
        text = f"{score_sheet(record.players, record.match.sheet)}\n{_standing(record)}"
        say(f"{path.translate(UNSAFE)}\n{text}\n" if with_heading else text, sys.stdout)
    return True


def load_record(path: str) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise UnreadableRecord(f"the file cannot be read: {error.strerror}") from None
    return read_record(data)


def _verdict(match: Match) -> dict[str, object]:
    return {
        "scores": [[_points(tenths) for tenths in line.points] for line in match.sheet],
        "totals": [_points(tenths) for tenths in match.totals],
        "winners": match.winners,
        "turn": match.turn,
        "legal": [str(move) if isinstance(move, Card) else move for move in legal_moves(match)],
    }


def _points(tenths: int) -> float:
    return tenths / 10 if tenths % 10 else tenths // 10


def _standing(record: Record) -> str:
    names, match = [shown_name(name) for name in record.players], record.match
    if match.phase is Phase.OVER:
        winners = [names[seat] for seat in match.winners]
        return f"{'Winners' if len(winners) > 1 else 'Winner'}: {', '.join(winners)}"
    where = f"Round {len(match.sheet) + 1} of {match.rules.rounds}"
    if match.rules.target:
        where = f"Round {len(match.sheet) + 1} (playing to {match.rules.target})"
    if match.turn is None:
        return f"{where} is still to be dealt."
    name, legal = names[match.turn], " ".join(map(str, legal_moves(match)))
    if match.phase is Phase.BIDDING:
        return f"{where}: {name} to bid. Legal: {legal}"
    return f"{where}, trick {len(match.rounds[-1].tricks) + 1}: {name} to play. Legal: {legal}"


def shown_name(name: str) -> str:
    short = name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 3] + "..."
    return short.translate(UNSAFE)


def _width(text: str) -> int:
    """Terminal columns: none for a combining mark or joiner, two for a wide character."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
