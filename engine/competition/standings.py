"""What every format's standings are made of. Worked out afresh, so they follow corrections."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from engine.competition.contest import Contest, Leg, Outcome, Stage

Figures = dict[int, list[int]]
"""For each entrant, one stage's part of a `Line`, from `score` on."""
Scorer = Callable[[int, Leg, Outcome, int], int]
"""A format's score for an entrant, from their leg, its outcome and their card points."""


class Line(NamedTuple):
    entrant: int
    place: int
    score: int
    """What the format ranks by first."""
    points: int
    made: int
    tricks: int
    played: int


def is_scored(stage: Stage) -> bool:
    return all(fixture.legs[0].outcome for fixture in stage.fixtures)


def stage_points(contest: Contest, stage: Stage) -> dict[int, int]:
    """Each entrant's points for a stage. Duplicate ones exist only when every table has played."""
    done = [(it.legs[0], outcome) for it in stage.fixtures if (outcome := it.legs[0].outcome)]
    if contest.duplicate and not is_scored(stage):
        return {}
    compared = [(leg, it) for leg, it in done if it.played and contest.duplicate]
    points = {}
    for leg, outcome in done:
        for entrant in leg.entrants:
            seat = leg.seats.index(entrant)
            others = [
                it.points[seat]
                for there, it in compared
                if it is not outcome and there.seats[seat] not in it.forfeits
            ]
            same_cards = round(fmean(others)) if others else 0
            points[entrant] = outcome.points[seat] - same_cards
    return points


def figures(contest: Contest, stage: Stage, scorer: Scorer) -> Figures:
    """Of those who have a result in this stage, and did not forfeit."""
    found, points = {}, stage_points(contest, stage)
    for leg in (fixture.legs[0] for fixture in stage.fixtures):
        for entrant in leg.entrants:
            if (outcome := leg.outcome) and entrant in points and entrant not in outcome.forfeits:
                seat, own = leg.seats.index(entrant), points[entrant]
                score = scorer(entrant, leg, outcome, own)
                found[entrant] = [
                    score,
                    own,
                    outcome.made[seat],
                    outcome.tricks[seat],
                    outcome.played,
                ]
    return found


def forfeit_charges(contest: Contest, stage: Stage) -> Figures:
    """The lowest points at their table, so that going is never better than coming last."""
    found, points = {}, stage_points(contest, stage)
    for leg in (fixture.legs[0] for fixture in stage.fixtures):
        worst = min([0, *(points.get(entrant, 0) for entrant in leg.entrants)])
        for entrant in leg.outcome.forfeits if leg.outcome else ():
            found[entrant] = [0, worst, 0, 0, 0]
    return found


def ranked(
    contest: Contest,
    division: int,
    figures_of: Callable[[Stage], Figures],
    withdrawn_last: bool,
    merits: dict[int, tuple[int, ...]] | None = None,
) -> list[Line]:
    """By `merits`, or else the sums of each stage's figures. Level entrants share a place."""
    sums = {n: [0] * 5 for n, it in enumerate(contest.entrants) if it.division == division}
    for stage in contest.stages:
        own = [fixture for fixture in stage.fixtures if fixture.legs[0].entrants[0] in sums]
        for entrant, more in figures_of(replace(stage, fixtures=own)).items():
            if entrant in sums:
                sums[entrant] = [a + b for a, b in zip(sums[entrant], more, strict=True)]

    def rank(entrant: int) -> tuple[int, ...]:
        merit = merits.get(entrant, ()) if merits else sums[entrant][:4]
        return (not (withdrawn_last and contest.entrants[entrant].withdrawn), *merit)

    lines: list[Line] = []
    for place, entrant in enumerate(sorted(sums, key=rank, reverse=True), 1):
        level = lines and rank(lines[-1].entrant) == rank(entrant)
        lines.append(Line(entrant, lines[-1].place if level else place, *sums[entrant]))
    return lines


def first_places(lines: list[Line]) -> list[int]:
    return [line.entrant for line in lines if line.place == 1 and (line.played or line.score > 0)]
