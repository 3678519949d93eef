"""Standings and results as CSV files that a spreadsheet opens as they are."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import regex  # type: ignore[import-untyped]
from babel.dates import get_day_names, get_month_names
from msgspec.structs import replace

from cogs.screens.contest import contest_title
from cogs.screens.parts import Download, Screen, screen
from engine.competition.contest import Contest, Stage
from engine.competition.formats import format_of
from engine.competition.standings import Line, has_deals_to_play
from engine.names import name_key
from words import ENGLISH, LANGUAGES
from words.contests import given_name

Cell = str | int | float
_BESIDE_FIGURES = {
    "am",
    "pm",
    "a",
    "p",
    "st",
    "nd",
    "rd",
    "rs",
    "inr",
    "npr",
    "tk",
    "usd",
    "रु",
    "रू",
}


def as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    seen = name_key(text)
    risky = seen[:1].isdigit() or seen.startswith(tuple("=+-@.,('#%")) or text[:1].isspace()
    return f"'{text}" if risky or seen in ("true", "false") or _is_figure(seen) else text


def _is_figure(text: str) -> bool:
    """Digits with no other word than a date or a sum of money has: `May 5`, `Rs 20`, `$5`."""
    words = regex.findall(r"[\p{L}\p{M}]+", text)
    known = (
        word in _BESIDE_FIGURES or (len(word) > 1 and any(it.startswith(word) for it in _dates()))
        for word in words
    )
    return any(map(str.isdigit, text)) and all(known)


@cache
def _dates() -> set[str]:
    lists = (get(locale=it) for get in (get_month_names, get_day_names) for it in LANGUAGES)
    return {name_key(name) for names in lists for name in names.values()}


def _file(name: str, headings: str, rows: Iterable[Sequence[Cell]]) -> Download:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings.split())
    writer.writerows([as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    return Download(name, sheet.getvalue().encode("utf-8-sig"))


def export_screen(contest: Contest) -> Screen:
    return screen(
        contest_title(contest),
        _file(
            "standings.csv",
            "division place name score points bids_made tricks played withdrawn entrant",
            _standings(contest),
        ),
        _file(
            "results.csv",
            "round table extra_round seat name points counted bids_made tricks forfeit"
            " entrant score counted_bids_made counted_tricks played void",
            _results(contest),
        ),
    )


def _lines(contest: Contest) -> Iterator[Line]:
    for division in range(contest.divisions):
        yield from format_of(contest).standings(contest, division)


def _score(contest: Contest, line: Line) -> float:
    return line.score if format_of(contest).traits.eliminates else line.score / 10


def _standings(contest: Contest) -> Iterator[list[Cell]]:
    for line in _lines(contest):
        entrant = contest.entrants[line.entrant]
        yield [
            *(entrant.division + 1, line.place, given_name(ENGLISH, entrant.members)),
            *(_score(contest, line), line.points / 10, line.made, line.tricks, line.played),
            *(int(entrant.withdrawn), line.entrant + 1),
        ]


def _results(contest: Contest) -> Iterator[list[Cell]]:
    for number, stage in enumerate(contest.stages, 1):
        if not (contest.duplicate and has_deals_to_play(stage)):
            yield from ([number, *row] for row in _stage_rows(contest, stage))


def _stage_rows(contest: Contest, stage: Stage) -> Iterator[list[Cell]]:
    # What a stage adds to the standings is the standings of that stage alone.
    shares = {line.entrant: line for line in _lines(replace(contest, stages=[stage]))}

    def row(line: Line, points: int, made: int, tricks: int, forfeit: bool) -> list[Cell]:
        return [
            *(
                given_name(ENGLISH, contest.entrants[line.entrant].members),
                points / 10,
                line.points / 10,
            ),
            *(made, tricks, int(forfeit), line.entrant + 1),
            *(_score(contest, line), line.made, line.tricks, line.played),
        ]

    for table, fixture in enumerate(stage.fixtures, 1):
        for extra, leg in enumerate(fixture.legs):
            if (outcome := leg.outcome) is None:
                continue
            for entrant in leg.entrants:
                seat = leg.seats.index(entrant)
                share = Line(entrant, 0, 0, 0, 0, 0, 0) if extra else shares.pop(entrant)
                taken = outcome.points[seat], outcome.made[seat], outcome.tricks[seat]
                cells = row(share, *taken, entrant in outcome.forfeits)
                yield [table, extra, seat + 1, *cells, int(outcome.voided)]
    for share in shares.values():
        if share.score or share.points:
            # A round of a Swiss that they were not drawn in.
            yield ["", 0, "", *row(share, 0, 0, 0, True), 0]
