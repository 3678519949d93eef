"""The tally that a run of rematches keeps."""

from collections.abc import Iterable

from engine.tables.results import results_of
from engine.tables.state import Person, Table, Tally

# A rematch of a table that opened longer ago than this begins a new evening.
EVENING_SECONDS = 8 * 3600
_MOST_PEOPLE = 8


def added_up(tallies: Iterable[Tally]) -> tuple[Tally, ...]:
    """One for each person, under their latest name. Whoever played last comes last."""
    sums: dict[int, Tally] = {}
    for new in tallies:
        if isinstance(new.person, Person):
            _, matches, wins, points = sums.pop(new.person.id, (None, 0, 0, 0))
            sums[new.person.id] = Tally(
                new.person, matches + new.matches, wins + new.wins, points + new.points
            )
    return tuple(sums.values())


def tally_of(table: Table) -> tuple[Tally, ...]:
    """The leader first. It includes this table's match once that has closed."""
    results = results_of(table) if table.closed else []
    own = (Tally(it.person, 1, it.won, it.points) for it in results)
    latest = added_up((*table.tally, *own))[-_MOST_PEOPLE:]
    return tuple(sorted(latest, key=lambda it: (-it.wins, -it.points)))
