"""Changing a result that a contest has, and everything in the contest that rests on it."""

import random
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from engine.competition.contest import Contest, Leg, News, Outcome, Slot, State, all_legs, copy_of
from engine.competition.formats import format_of, winners_of
from engine.competition.players import Member
from engine.competition.progress import advance
from engine.competition.reseating import reopen
from engine.competition.standings import Line
from engine.refusals import Refused, Why

# After that, those who played in a tournament have gone, and would forfeit a table that opened.
_STILL_HERE_SECONDS = 3600


class Recount(NamedTuple):
    """What moves when figures that an earlier release gave are worked out again. Old, then new."""

    lines: tuple[tuple[Line, Line], ...]
    winners: tuple[list[int], list[int]]


class Reopening(NamedTuple):
    """What a change does to the rest of its contest, above all the tables that lose results."""

    tables: tuple[tuple[int, int], ...] = ()
    """Each one's stage and fixture."""
    extra_only: tuple[tuple[int, int], ...] = ()
    """Those of them that lose only an extra round."""
    recount: Recount | None = None

    @property
    def mark(self) -> int:
        """A button carries it, so that a yes is a yes to this very list."""
        return zlib.crc32(repr(self).encode()) if self.tables or self.recount else 0


class Unconfirmed(Exception):
    """Nothing has changed, because it would do more than the asker has been shown."""

    def __init__(self, contest: Contest, reopening: Reopening) -> None:
        self.contest = contest
        self.reopening = reopening


def check_agreed(contest: Contest, reopening: Reopening, agreed: int) -> None:
    if reopening.mark not in (0, agreed):
        raise Unconfirmed(contest, reopening)


def slot_to_set(contest: Contest, stage: int, table: int, figures: int) -> Slot:
    """A stalled extra round, if so many figures fit it; otherwise the match itself."""
    if not (0 <= stage < len(contest.stages) and 0 <= table < len(contest.stages[stage].fixtures)):
        raise Refused(Why.NO_FIXTURE)
    legs = contest.stages[stage].fixtures[table].legs
    stalled = legs[-1].outcome is None and figures == len(legs[-1].entrants)
    slot = Slot(stage, table, len(legs) - 1 if stalled else 0)
    if slot.of(contest).awaited:
        raise Refused(Why.NO_FIXTURE)
    if figures != len(slot.of(contest).entrants):
        raise Refused(Why.FOUR_NUMBERS, n=len(slot.of(contest).entrants))
    return slot


def typed_outcome(contest: Contest, slot: Slot, points: Sequence[int | None]) -> Outcome:
    """From points for each entrant in seat order, with None for a forfeit."""
    leg = slot.of(contest)
    given = dict(zip(leg.entrants, points, strict=True))
    old = leg.outcome or Outcome([0] * 4, played=False)
    totals = old.totals_by_seat() if old.played else [None] * 4
    typed = [None if entrant is None else given[entrant] for entrant in leg.seats]
    return Outcome(
        [old.points[seat] if it is None else given[it] or 0 for seat, it in enumerate(leg.seats)],
        old.made,
        old.tricks,
        forfeits=[entrant for entrant, scored in given.items() if scored is None],
        totals=[total if it is None else it for it, total in zip(typed, totals, strict=True)],
        took_part=[it for it in given if given[it] is not None or it in old.took_part],
    )


def stands(leg: Leg, outcome: Outcome) -> bool:
    """Whether it is the result that the leg has already."""
    old = leg.outcome
    if old is None or old.voided or set(old.forfeits) != set(outcome.forfeits):
        return False
    seats = (seat for seat, it in enumerate(leg.seats) if it not in old.forfeits)
    is_level = all(old.points[seat] == outcome.points[seat] for seat in seats)
    return is_level and (old.made, old.tricks) == (outcome.made, outcome.tricks)


def correct(contest: Contest, slot: Slot, outcome: Outcome, by: Member, now: float) -> Reopening:
    if contest.state is State.CANCELLED:
        raise Refused(Why.CONTEST_OVER)
    leg = slot.of(contest)
    if stands(leg, outcome):
        return Reopening()
    kept = _as_kept(contest)
    contest.announce(
        News.CORRECTED,
        slot.stage,
        slot.fixture,
        people=[by],
        entrants=leg.entrants,
        before=_by_entrant(leg, leg.outcome) if leg.outcome and not leg.outcome.voided else [],
        after=_by_entrant(leg, outcome),
        cards=[leg.scorecard_id] if leg.scorecard_id else [],
    )
    leg.outcome = outcome
    leg.corrections += 1
    return _follow(contest, slot, now)._replace(recount=_recount(kept, contest, now))


def _by_entrant(leg: Leg, outcome: Outcome) -> list[int | None]:
    return [
        None if it in outcome.forfeits else outcome.points[leg.seats.index(it)]
        for it in leg.entrants
    ]


def void(contest: Contest, table_id: int, now: float) -> Reopening:
    """The match counts for nobody. One that a knockout is waiting on is played again."""
    slot = next((slot for slot, leg in all_legs(contest) if leg.table_id == table_id), None)
    if slot is None:
        return Reopening()
    kept = _as_kept(contest)
    return _void(contest, slot, now)._replace(recount=_recount(kept, contest, now))


def _void(contest: Contest, slot: Slot, now: float) -> Reopening:
    fixture = contest.stages[slot.stage].fixtures[slot.fixture]
    slot.of(contest).outcome = Outcome([0] * 4, played=False, voided=True)
    if contest.state is State.CANCELLED:
        contest.stages[slot.stage].kept_points = contest.stages[slot.stage].kept_figures = None
        return Reopening()
    contest.announce(News.VOIDED, slot.stage, slot.fixture)
    is_waited_on = not contest.over and slot.stage == len(contest.stages) - 1
    if slot.leg:
        del fixture.legs[slot.leg :]
    elif is_waited_on and format_of(contest).traits.eliminates:
        reopen(fixture)
    else:
        return _follow(contest, slot, now)
    return _follow(contest, slot, now, is_played_again=True)


def _follow(contest: Contest, slot: Slot, now: float, is_played_again: bool = False) -> Reopening:
    stage, cards = contest.stages[slot.stage], _cards_of(contest)
    stage.kept_points = stage.kept_figures = contest.kept_places = contest.kept_winners = None
    legs = stage.fixtures[slot.fixture].legs
    if slot.leg and legs[slot.leg + 1 :]:
        del legs[slot.leg + 1 :]
        is_played_again = True
    own = [(slot.stage, slot.fixture)] * is_played_again
    tables = sorted({*own, *format_of(contest).after_correction(contest, slot.stage)})
    if legs[0].outcome and legs[0].outcome.voided and not is_played_again:
        # Its extra rounds go with it, and nothing is played in their place.
        tables = [it for it in tables if it != slot[:2]]
    extra_only = [
        (number, table)
        for number, table in tables
        if number == slot.stage and stage.fixtures[table].legs[0].outcome
    ]
    if tables:
        gone = sorted(cards - _cards_of(contest))
        contest.announce(News.REDRAWN, tables=tables, cards=gone, extra_only=extra_only)
    if contest.state is State.FINISHED:
        contest.state = State.RUNNING
        contest.finished_at = contest.finished_at or contest.created_at
        contest.reopened_late = now > contest.finished_at + _STILL_HERE_SECONDS
    return Reopening(tuple(tables), tuple(extra_only))


def _kept_parts(contest: Contest) -> int:
    parts: list[object] = [contest.kept_places, contest.kept_winners]
    parts += [it for stage in contest.stages for it in (stage.kept_points, stage.kept_figures)]
    return sum(it is not None for it in parts)


def _as_kept(contest: Contest) -> Contest | None:
    """A copy, if it has figures from an earlier release."""
    return copy_of(contest) if _kept_parts(contest) else None


def _recount(before: Contest | None, contest: Contest, now: float) -> Recount | None:
    if before is None or _kept_parts(before) == _kept_parts(contest):
        return None
    after = copy_of(contest)
    # Any draw will do, as long as the question and its answer get the same one.
    advance(after, now, random.Random(0))
    new = {line.entrant: line for line in _lines(after)}
    lines = tuple((it, new[it.entrant]) for it in _lines(before) if it[:4] != new[it.entrant][:4])
    won, wins = (winners_of(it) if it.state is State.FINISHED else [] for it in (before, after))
    return Recount(lines, (won, wins)) if lines or won != wins else None


def _lines(contest: Contest) -> list[Line]:
    standings = format_of(contest).standings
    return [line for division in range(contest.divisions) for line in standings(contest, division)]


def _cards_of(contest: Contest) -> set[int]:
    return {leg.scorecard_id for _slot, leg in all_legs(contest) if leg.scorecard_id}
