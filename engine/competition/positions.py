"""Where one person stands in a contest."""

from enum import Enum, auto

from engine.competition.contest import Contest, Slot, State, unplayed
from engine.competition.formats import format_of, winners_of
from engine.competition.standings import has_deals_to_play


class Position(Enum):
    NOT_ENTERED = auto()
    ABSENT = auto()
    UNPAIRED = auto()
    NEEDS_PARTNER = auto()
    SIGNED_UP = auto()
    TO_PLAY = auto()
    WAITING = auto()
    THROUGH = auto()
    OUT = auto()
    ALL_PLAYED = auto()
    WITHDRAWN = auto()
    WON = auto()
    FINISHED = auto()
    CANCELLED = auto()


def next_slot(contest: Contest, entrant: int) -> Slot | None:
    return next((slot for slot, leg in unplayed(contest) if entrant in leg.seats), None)


def position_of(contest: Contest, user_id: int) -> Position:
    number = contest.entrant_of(user_id)
    if contest.state is State.CANCELLED:
        return Position.CANCELLED
    if number is None:
        if user_id in contest.absent:
            return Position.ABSENT
        return Position.UNPAIRED if user_id in contest.unpaired else Position.NOT_ENTERED
    entrant = contest.entrants[number]
    if contest.half_pair_of(user_id):
        return Position.UNPAIRED if contest.over else Position.NEEDS_PARTNER
    if entrant.withdrawn:
        return Position.WITHDRAWN
    if contest.over:
        return Position.WON if number in winners_of(contest) else Position.FINISHED
    return _in_play(contest, number) if contest.started else Position.SIGNED_UP


def _in_play(contest: Contest, entrant: int) -> Position:
    format, stage = format_of(contest), contest.stages[contest.current]
    if next_slot(contest, entrant):
        return Position.TO_PLAY
    if not format.traits.eliminates:
        more = len(contest.stages) < contest.length
        return Position.WAITING if more else Position.ALL_PLAYED
    later = contest.stages[contest.current + 1 :]
    if any(entrant in fixture.legs[0].seats for it in later for fixture in it.fixtures):
        return Position.WAITING
    table = next((n for n, it in enumerate(stage.fixtures) if entrant in it.legs[0].seats), None)
    if table is None:
        return Position.OUT
    if contest.duplicate and has_deals_to_play(stage):
        return Position.WAITING
    if entrant in format.going_on(contest, stage):
        return Position.THROUGH
    extra = format.extra_legs(contest).get(table)
    return Position.WAITING if extra and entrant in extra.seats else Position.OUT
