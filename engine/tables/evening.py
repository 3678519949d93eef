"""The tally that a run of rematches keeps."""

from engine.tables.results import results_of
from engine.tables.state import Person, Table, Tally

# A rematch of a table that opened longer ago than this begins a new evening.
EVENING_SECONDS = 8 * 3600
_MOST_PEOPLE = 8


def tally_of(table: Table) -> tuple[Tally, ...]:
    """The leader first. It includes this table's match once that has closed."""
    tallies = {it.person.id: it for it in table.tally if isinstance(it.person, Person)}
    for result in results_of(table) if table.closed else ():
        if isinstance(result.person, Person):
            _, matches, wins, points = tallies.pop(result.person.id, (None, 0, 0, 0))
            tallies[result.person.id] = Tally(
                result.person, matches + 1, wins + result.won, points + result.points
            )
    latest = list(tallies.values())[-_MOST_PEOPLE:]
    return tuple(sorted(latest, key=lambda it: (-it.wins, -it.points)))
