"""A Swiss: everyone plays every round, against those who have scored about as much."""

import random
from functools import partial

from engine.competition import pairing
from engine.competition.contest import Contest, Leg, Slot, Stage
from engine.competition.draws import add_random_stage, available, history, per_table
from engine.competition.formats.protocol import Traits
from engine.competition.standings import (
    Figures,
    Line,
    figures,
    first_places,
    is_scored,
    ranked,
    stage_points,
)


class Swiss:
    traits = Traits(seasonal=False, eliminates=False, late_entries=True)

    def first_draw(self, contest: Contest, now: float, chance: random.Random) -> None:
        add_random_stage(contest, chance)

    def is_bye(self, contest: Contest, slot: Slot, staying: list[int]) -> bool:
        return False

    def after_forfeits(self, contest: Contest, slot: Slot, gone: set[int]) -> None:
        """Someone who has missed two rounds running has gone home, and should hold up no more."""
        for fixture in contest.stages[slot.stage - 1].fixtures if slot.stage else ():
            outcome = fixture.legs[0].outcome
            for entrant in gone.intersection(outcome.forfeits if outcome else ()):
                contest.entrants[entrant].withdrawn = True

    def after_correction(self, contest: Contest, stage: int) -> list[tuple[int, int]]:
        """Later rounds stand as they were drawn."""
        return []

    def fill_seats(self, contest: Contest) -> None:
        """None ever waits."""

    def extra_legs(self, contest: Contest) -> dict[int, Leg]:
        return {}

    def next_tables(self, contest: Contest) -> list[list[int]]:
        order = available(contest, (line.entrant for line in self.standings(contest)))
        if len(contest.stages) >= contest.length or len(order) < 2:
            return []
        return pairing.by_standing(order, per_table(contest), *history(contest))

    def going_on(self, contest: Contest, stage: Stage) -> list[int]:
        return []

    def standings(self, contest: Contest, division: int = 0) -> list[Line]:
        return ranked(contest, division, partial(_figures, contest), withdrawn_last=True)

    def winners(self, contest: Contest) -> list[int]:
        return first_places(self.standings(contest))

    def next_divisions(self, contest: Contest) -> dict[int, int]:
        return {}


def _figures(contest: Contest, stage: Stage) -> Figures:
    found = figures(contest, stage, lambda _entrant, _leg, _outcome, points: points)
    if is_scored(stage):
        # Missing a round, or entering after it, is never better than having played it.
        worst = min([0, *stage_points(contest, stage).values()])
        for entrant in range(len(contest.entrants)):
            found.setdefault(entrant, [worst, worst, 0, 0, 0])
    return found
