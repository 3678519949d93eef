"""What every format's standings are made of. Worked out afresh, so they follow corrections."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from engine.competition.contest import Contest, Fixture, Leg, Outcome, Stage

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


def has_deals_to_play(stage: Stage) -> bool:
    """Under duplicate, whether some table has yet to finish with the shared deals."""
    return not all(fixture.legs[0].outcome or fixture.reopened for fixture in stage.fixtures)


def comparable_totals(fixture: Fixture) -> list[int | None] | None:
    """By seat, if the shared deals were played to their end at this table."""
    if fixture.reopened:
        return fixture.first_totals
    outcome = fixture.legs[0].outcome
    return outcome.totals_by_seat() if outcome and outcome.played else None


def stage_points(contest: Contest, stage: Stage) -> dict[int, int]:
    """Each entrant's points for a stage. Duplicate ones exist only when every table has played."""
    if stage.kept_points is not None:
        return stage.kept_points
    if contest.duplicate and has_deals_to_play(stage):
        return {}
    tables = [comparable_totals(it) for it in stage.fixtures if contest.duplicate]
    points = {}
    for number, fixture in enumerate(stage.fixtures):
        leg = fixture.legs[0]
        if leg.outcome is None:
            continue
        is_compared = not (fixture.reopened or leg.outcome.voided)
        others = [it for n, it in enumerate(tables) if it and n != number and is_compared]
        for entrant in leg.entrants:
            seat = leg.seats.index(entrant)
            own = leg.outcome.points[seat]
            same_cards = [total for totals in others if (total := totals[seat]) is not None]
            # With no figure for these cards alone, their holder is neither ahead nor behind.
            points[entrant] = own - round(fmean(same_cards or [own])) if others else own
    return points


def figures(contest: Contest, stage: Stage, scorer: Scorer) -> Figures:
    """Of those who have a result in this stage, and did not forfeit."""
    found, points = {}, stage_points(contest, stage)
    for leg in (fixture.legs[0] for fixture in stage.fixtures):
        for entrant in leg.entrants:
            if (outcome := leg.outcome) and entrant in points and entrant not in outcome.forfeits:
                seat, own = leg.seats.index(entrant), points[entrant]
                score = 0 if outcome.voided else scorer(entrant, leg, outcome, own)
                found[entrant] = [
                    score,
                    own,
                    outcome.made[seat],
                    outcome.tricks[seat],
                    int(outcome.played),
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
        own = [it for it in stage.fixtures if sums.keys() >= set(it.legs[0].entrants)]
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
