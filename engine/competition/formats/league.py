"""A league: a season of weekly fixtures in divisions, with promotion and relegation."""

import random
from functools import partial
from statistics import fmean

from engine.competition import pairing
from engine.competition.contest import FEWEST_ENTRANTS, Contest, Leg, Outcome, Slot, Stage
from engine.competition.draws import active, add_stage, per_table
from engine.competition.formats.protocol import Traits
from engine.competition.standings import (
    Figures,
    Line,
    figures,
    first_places,
    forfeit_charges,
    ranked,
)
from engine.rules import SEATS

# League points are kept in tenths too. Beating every rival gives 3, so playing averages 1.5.
_MOST = 30
# Below that average, so that nobody gains by sitting down when the others are not there.
_WALKOVER = 10


class League:
    traits = Traits(seasonal=True, eliminates=False, late_entries=False)

    def first_draw(self, contest: Contest, now: float, chance: random.Random) -> None:
        _fill_divisions(contest)
        seasons = [
            pairing.schedule(
                [n for n, entrant in enumerate(contest.entrants) if entrant.division == division],
                per_table(contest),
                contest.length,
                chance,
            )
            for division in range(contest.divisions)
        ]
        for week in range(contest.length):
            tables = [table for season in seasons for table in season[week]]
            add_stage(contest, tables, chance).deadline = now + (week + 1) * contest.week_seconds

    def is_bye(self, contest: Contest, slot: Slot, staying: list[int]) -> bool:
        return False

    def after_forfeits(self, contest: Contest, slot: Slot, gone: set[int]) -> None:
        """They keep their other fixtures."""

    def after_correction(self, contest: Contest, stage: int) -> list[tuple[int, int]]:
        """No other fixture depends on it."""
        return []

    def fill_seats(self, contest: Contest) -> None:
        """None ever waits."""

    def extra_legs(self, contest: Contest) -> dict[int, Leg]:
        return {}

    def next_tables(self, contest: Contest) -> list[list[int]]:
        return []

    def going_on(self, contest: Contest, stage: Stage) -> list[int]:
        return []

    def standings(self, contest: Contest, division: int = 0) -> list[Line]:
        return ranked(contest, division, partial(_figures, contest), withdrawn_last=True)

    def winners(self, contest: Contest) -> list[int]:
        return first_places(self.standings(contest))

    def next_divisions(self, contest: Contest) -> dict[int, int]:
        """A quarter go up, and a quarter down."""
        tables = [
            active(contest, (line.entrant for line in self.standings(contest, division)))
            for division in range(contest.divisions)
        ]
        tables = [[it for it in table if not contest.entrants[it].erased] for table in tables]
        placed = {entrant: number for number, table in enumerate(tables) for entrant in table}
        for number in range(len(tables) - 1):
            upper, lower = tables[number], tables[number + 1]
            moving = min(max(1, len(lower) // 4), len(upper) // 2, len(lower) // 2)
            placed |= dict.fromkeys(upper[len(upper) - moving :], number + 1)
            placed |= dict.fromkeys(lower[:moving], number)
        return placed


def _fill_divisions(contest: Contest) -> None:
    """Even divisions, in the order earned last season and then of signing up."""
    order = iter(sorted(contest.entrants, key=lambda entrant: entrant.division))
    count = len(contest.entrants)
    most = -(-count // max(1, min(-(-count // contest.division_size), count // FEWEST_ENTRANTS)))
    for division, size in enumerate(pairing.table_sizes(count, most)):
        for _place in range(size):
            next(order).division = division


def _figures(contest: Contest, stage: Stage) -> Figures:
    if stage.kept_figures is not None:
        return stage.kept_figures
    return figures(contest, stage, _points) | forfeit_charges(contest, stage)


def _points(entrant: int, leg: Leg, outcome: Outcome, _card_points: int) -> int:
    if not outcome.played and not any(outcome.points):
        return _WALKOVER
    mine = outcome.points[leg.seats.index(entrant)]
    rivals = [seat for seat in SEATS if leg.seats[seat] != entrant]
    # Empty seats are rivals only to someone who has no others.
    rivals = [seat for seat in rivals if leg.seats[seat] is not None] or rivals
    beaten = [
        1
        if leg.seats[seat] in outcome.forfeits
        else (1 + (mine > outcome.points[seat]) - (mine < outcome.points[seat])) / 2
        for seat in rivals
    ]
    return round(_MOST * fmean(beaten))
