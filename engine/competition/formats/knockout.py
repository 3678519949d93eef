"""A knockout: the best of each table go on, and a tie for the last place is played off."""

import random
from enum import Enum, IntEnum, auto
from functools import partial
from typing import NamedTuple

from engine.competition import pairing
from engine.competition.contest import Contest, Fixture, Leg, Slot, Stage
from engine.competition.draws import active, add_random_stage, history, new_leg, per_table
from engine.competition.formats.protocol import Traits
from engine.competition.reseating import reseat
from engine.competition.standings import Figures, Line, figures, is_scored, ranked, stage_points


class Knockout:
    traits = Traits(seasonal=False, eliminates=True, late_entries=False)

    def first_draw(self, contest: Contest, now: float, chance: random.Random) -> None:
        add_random_stage(contest, chance)

    def is_bye(self, contest: Contest, slot: Slot, staying: list[int]) -> bool:
        return len(staying) <= (1 if slot.leg else _places(contest, contest.stages[slot.stage]))

    def after_forfeits(self, contest: Contest, slot: Slot, gone: set[int]) -> None:
        """They are out already."""

    def after_correction(self, contest: Contest, stage: int) -> list[tuple[int, int]]:
        touched = [(stage, it) for it in _drop_needless_extra_rounds(contest, stage)]
        for later in range(stage + 1, len(contest.stages)):
            touched += _reseat(contest, later)
        # A round in which every table waits is drawn afresh when its turn comes.
        while all(fixture.legs[0].awaited for fixture in contest.stages[-1].fixtures):
            contest.stages.pop()
        return touched

    def fill_seats(self, contest: Contest) -> None:
        _reseat(contest, contest.current + 1)

    def extra_legs(self, contest: Contest) -> dict[int, Leg]:
        cuts = enumerate(_cuts(contest, contest.stages[contest.current]))
        return {fixture: new_leg(contest, cut.tied) for fixture, cut in cuts if cut.tied}

    def next_tables(self, contest: Contest) -> list[list[int]]:
        if len(through := self.winners(contest)) > 1:
            # Someone who is barred or erased misses the draw, and there is no way back in.
            for number in through:
                contest.entrants[number].withdrawn = contest.entrants[number].sits_out
        left = self.winners(contest)
        if len(left) < 2:
            return []
        tables = pairing.spread(left, per_table(contest))
        pairing.share_byes(tables, *history(contest))
        return tables

    def going_on(self, contest: Contest, stage: Stage) -> list[int]:
        return [entrant for cut in _cuts(contest, stage) for entrant in cut.going_on]

    def standings(self, contest: Contest, division: int = 0) -> list[Line]:
        merits = _last_tables(contest)
        if contest.kept_places is not None:
            merits = {entrant: (-place,) for entrant, place in contest.kept_places.items()}
        figures_of = partial(self._figures, contest)
        return ranked(contest, division, figures_of, withdrawn_last=False, merits=merits)

    def winners(self, contest: Contest) -> list[int]:
        return active(contest, self.going_on(contest, contest.stages[-1]))

    def next_divisions(self, contest: Contest) -> dict[int, int]:
        return {}

    def _figures(self, contest: Contest, stage: Stage) -> Figures:
        through = set(self.going_on(contest, stage) if is_scored(stage) else ())
        return figures(contest, stage, lambda entrant, _leg, _outcome, _points: entrant in through)


class TieBreak(Enum):
    BIDS = auto()
    TRICKS = auto()
    EXTRA_ROUND = auto()
    SEATS = auto()


def tie_breaks(contest: Contest, stage: Stage) -> list[TieBreak | None]:
    """For each table, what parts the last who goes on from the next, if points do not."""
    points, room = stage_points(contest, stage), _places(contest, stage)

    def at(fixture: Fixture) -> TieBreak | None:
        merits = sorted(_merits(fixture, points).values(), reverse=True)
        if len(merits) <= room:
            return None
        through, out = merits[room - 1 : room + 1]
        # After whether they stayed: points, bids made and tricks.
        level = [one == other for one, other in zip(through[0], out[0], strict=True)][1:]
        if not all(level):
            return (None, TieBreak.BIDS, TieBreak.TRICKS)[level.index(False)]
        return TieBreak.SEATS if through == out and out[-1] == (0,) else TieBreak.EXTRA_ROUND

    return list(map(at, stage.fixtures))


class _Cut(NamedTuple):
    """Those of a table who go on, and those tied for the places that are left."""

    going_on: list[int]
    tied: list[int]


class _Fate(IntEnum):
    FORFEITED = auto()
    OUT = auto()
    UNDECIDED = auto()
    THROUGH = auto()


def _drop_needless_extra_rounds(contest: Contest, stage: int) -> list[int]:
    """Extra rounds stand only if the same entrants are still tied."""
    dropped = []
    for number, fixture in enumerate(contest.stages[stage].fixtures):
        if extra := fixture.legs[1:]:
            del fixture.legs[1:]
            if set(_cuts(contest, contest.stages[stage])[number].tied) == set(extra[0].entrants):
                fixture.legs += extra
            else:
                dropped.append(number)
    return dropped


def _reseat(contest: Contest, stage: int) -> list[tuple[int, int]]:
    if stage >= len(contest.stages):
        return []
    before = contest.stages[stage - 1]
    cuts, room = _cuts(contest, before), _places(contest, before)

    def undecided_at(leg: Leg, cut: _Cut) -> int:
        if leg.outcome is None:
            return min(room, len(leg.entrants) + len(leg.awaited))
        return room - len(cut.going_on) if cut.tied else 0

    undecided = [
        undecided_at(it.legs[0], cut) for it, cut in zip(before.fixtures, cuts, strict=True)
    ]
    return reseat(contest, stage, [cut.going_on for cut in cuts], undecided)


def _last_tables(contest: Contest) -> dict[int, tuple[int, ...]]:
    """Higher is better: the round reached, the place at that table, and then its figures."""
    found: dict[int, tuple[int, ...]] = {}
    for number, stage in enumerate(contest.stages):
        points = stage_points(contest, stage)
        for fixture, cut in zip(stage.fixtures, _cuts(contest, stage), strict=True):
            first = fixture.legs[0]
            forfeits = first.outcome.forfeits if first.outcome else []
            merits = {it: _merit(fixture, it, points) for it in first.entrants}
            for entrant, merit in merits.items():
                if entrant not in points or entrant in cut.tied:
                    found[entrant] = (number, _Fate.UNDECIDED)
                elif entrant in forfeits:
                    found[entrant] = (number, _Fate.FORFEITED)
                else:
                    fate = _Fate.THROUGH if entrant in cut.going_on else _Fate.OUT
                    above = sum(other > merit for other in merits.values())
                    found[entrant] = (number, fate, -above, *merit[0])
    return found


def _places(contest: Contest, stage: Stage) -> int:
    return 1 if contest.pairs or len(stage.fixtures) == 1 else 2


def _cuts(contest: Contest, stage: Stage) -> list[_Cut]:
    points, room = stage_points(contest, stage), _places(contest, stage)
    return [_cut(fixture, points, room) for fixture in stage.fixtures]


def _merits(fixture: Fixture, points: dict[int, int]) -> dict[int, list[tuple[int, ...]]]:
    """Of those who can go on."""
    first = fixture.legs[0]
    out = first.outcome.forfeits if first.outcome and not first.outcome.voided else first.entrants
    return {it: _merit(fixture, it, points) for it in first.entrants if it not in out}


def _cut(fixture: Fixture, points: dict[int, int], room: int) -> _Cut:
    merits = _merits(fixture, points)
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    if len(order) <= room or merits[order[room - 1]] != merits[order[room]]:
        return _Cut(order[:room], [])
    level = merits[order[room]]
    if level[-1] == (0,):
        # None of them came to the extra round, so their seats decide.
        return _Cut(order[:room], [])
    return _Cut(
        [it for it in order if merits[it] > level], [it for it in order if merits[it] == level]
    )


def _merit(fixture: Fixture, entrant: int, points: dict[int, int]) -> list[tuple[int, ...]]:
    """Higher is better: points, then bids made, then tricks, then each extra round."""
    key: list[tuple[int, ...]] = []
    for leg in fixture.legs:
        if leg.outcome and entrant in leg.seats:
            seat, outcome = leg.seats.index(entrant), leg.outcome
            scored = outcome.points[seat] if key else points.get(entrant, 0)
            stayed = entrant not in outcome.forfeits
            key.append((1, scored, outcome.made[seat], outcome.tricks[seat]) if stayed else (0,))
    return key
