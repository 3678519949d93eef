"""Standings and results as CSV files that a spreadsheet opens as they are."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from cogs.screens.contest import contest_title
from cogs.screens.parts import Download, Screen, screen
from engine.competition.contest import Contest
from engine.competition.formats import format_of
from engine.competition.standings import is_scored, stage_points
from words import ENGLISH
from words.contests import entrant_name

Cell = str | int | float


def as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    risky = text[:1].isdigit() or text.startswith(tuple("=+-@.(\t\r＝＋－＠"))
    return f"'{text}" if risky or text.upper() in ("TRUE", "FALSE") else text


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
            "division place name score points bids_made tricks played withdrawn",
            _standings(contest),
        ),
        _file(
            "results.csv",
            "round table extra_round seat name points counted bids_made tricks forfeit",
            _results(contest),
        ),
    )


def _standings(contest: Contest) -> Iterator[list[Cell]]:
    format = format_of(contest)
    for division in range(contest.divisions):
        for line in format.standings(contest, division):
            score = line.score if format.traits.eliminates else line.score / 10
            name, gone = (
                entrant_name(ENGLISH, contest, line.entrant),
                contest.entrants[line.entrant].withdrawn,
            )
            yield [
                division + 1,
                line.place,
                name,
                score,
                line.points / 10,
                line.made,
                line.tricks,
                line.played,
                int(gone),
            ]


def _results(contest: Contest) -> Iterator[list[Cell]]:
    for number, stage in enumerate(contest.stages, 1):
        if contest.duplicate and not is_scored(stage):
            continue
        counted = stage_points(contest, stage)
        for table, fixture in enumerate(stage.fixtures, 1):
            for extra, leg in enumerate(fixture.legs):
                for entrant in leg.entrants:
                    if (outcome := leg.outcome) is None:
                        continue
                    seat = leg.seats.index(entrant)
                    points = outcome.points[seat]
                    yield [
                        *(number, table, extra, seat + 1, entrant_name(ENGLISH, contest, entrant)),
                        *(points / 10, (points if extra else counted[entrant]) / 10),
                        *(
                            outcome.made[seat],
                            outcome.tricks[seat],
                            int(entrant in outcome.forfeits),
                        ),
                    ]
