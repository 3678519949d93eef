"""Who won a week, a season or an event."""

from typing import NamedTuple

from engine.competition.contest import Contest, State
from engine.competition.formats import format_of
from engine.tables.choices import Title


class Winner(NamedTuple):
    id: int | None
    """None for a guest."""
    name: str


class Trophy(NamedTuple):
    title: Title
    key: str
    """A week such as `2027-W03`, or the number of a season or an event."""
    at: float
    """When it ended."""
    winners: tuple[Winner, ...]
    points: int | None = None
    event: str = ""
    """Empty too for an event that is out of the reader's sight."""
    channel_id: int = 0

    @property
    def holders(self) -> set[int]:
        return {winner.id for winner in self.winners if winner.id}


def event_winners(contest: Contest) -> tuple[Winner, ...]:
    """Nobody until it is finished, and nobody who has been erased."""
    won = format_of(contest).winners(contest) if contest.state is State.FINISHED else []
    members = (member for entrant in won for member in contest.entrants[entrant].members)
    return tuple(Winner(member.id, member.name) for member in members if member.name)
