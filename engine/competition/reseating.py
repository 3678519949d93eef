"""Making a knockout's round follow the one before it, when who went on from that has changed."""

from engine.competition.contest import Contest, Fixture, Leg
from engine.competition.draws import active, per_table, withdraw_erased
from engine.competition.standings import comparable_totals


def reopen(fixture: Fixture) -> None:
    """It is to be played again, from its first card."""
    fixture.first_totals = comparable_totals(fixture)
    fixture.reopened += 1
    fixture.legs = [Leg(fixture.legs[0].seats, awaited=fixture.legs[0].awaited)]
    # Those who are no longer at it are still in its thread.
    fixture.channel_id = None


def reseat(
    contest: Contest, stage: int, going_on: list[list[int]], undecided: list[int]
) -> list[tuple[int, int]]:
    """For each table of the round before: who goes on, and how many places have yet to be won.

    Gives the tables that are reopened.
    """
    fixtures, before = contest.stages[stage].fixtures, contest.stages[stage - 1].fixtures
    came_from = {it: n for n, fixture in enumerate(before) for it in fixture.legs[0].entrants}
    through = [entrant for table in going_on for entrant in table]
    seated = {entrant for fixture in fixtures for entrant in fixture.legs[0].entrants}
    withdraw_erased(contest, set(through) - seated)
    coming = [entrant for entrant in active(contest, through) if entrant not in seated]
    touched = set()

    for number, fixture in enumerate(fixtures):
        leg = fixture.legs[0]
        for old in (it for it in leg.entrants if it not in through):
            seat, table = leg.seats.index(old), came_from.get(old)
            new = next((it for it in coming if came_from[it] == table), None)
            _seat(contest, leg, seat, new)
            touched.add(number)
            if new is not None:
                coming.remove(new)
            elif table is None or undecided[table]:
                leg.awaited = [*leg.awaited, seat]

    if not any(undecided):
        for leg in (fixture.legs[0] for fixture in fixtures):
            for seat in leg.awaited:
                _seat(contest, leg, seat, coming.pop(0) if coming else None)
            leg.awaited = []

    awaited = sum(len(fixture.legs[0].awaited) for fixture in fixtures)
    unknown: list[int | None] = [None] * (sum(undecided) - awaited)
    for entrant in [*coming, *unknown]:
        free = [(n, seat) for n, it in enumerate(fixtures) for seat in _free_seats(contest, it)]
        if not free:
            return _undraw(contest, stage)
        number, seat = min(free, key=lambda it: (it[0] not in touched, _size(fixtures[it[0]])))
        leg = fixtures[number].legs[0]
        _seat(contest, leg, seat, entrant)
        if entrant is None:
            leg.awaited = [*leg.awaited, seat]
        touched.add(number)

    for number in touched:
        # The round is counted afresh, as it has a new match.
        contest.stages[stage].kept_points = None
        reopen(fixtures[number])
    return [(stage, number) for number in sorted(touched)]


def _seat(contest: Contest, leg: Leg, seat: int, entrant: int | None) -> None:
    """A pair takes the seat opposite too."""
    sides = per_table(contest)
    leg.seats = [entrant if n % sides == seat else it for n, it in enumerate(leg.seats)]


def _free_seats(contest: Contest, fixture: Fixture) -> list[int]:
    leg = fixture.legs[0]
    return [n for n in range(per_table(contest)) if leg.seats[n] is None and n not in leg.awaited]


def _size(fixture: Fixture) -> int:
    return len(fixture.legs[0].entrants) + len(fixture.legs[0].awaited)


def _undraw(contest: Contest, first: int) -> list[tuple[int, int]]:
    """More go on than the round has seats for."""
    gone = [
        (stage, table)
        for stage in range(first, len(contest.stages))
        for table in range(len(contest.stages[stage].fixtures))
    ]
    del contest.stages[first:]
    return gone
