"""Who won a week, a season or an event."""

from typing import NamedTuple

from engine.competition.contest import Contest, State
from engine.competition.formats import winners_of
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
    def period(self) -> str:
        """Of a week or a season: the key of its totals."""
        return f"s{self.key}" if self.title is Title.SEASON else self.key

    @property
    def holders(self) -> set[int]:
        return {winner.id for winner in self.winners if winner.id}


class Handover(NamedTuple):
    """Who has a trophy, and who would have it after a change."""

    trophy: Trophy
    before: tuple[Winner, ...]
    after: tuple[Winner, ...]


def event_winners(contest: Contest) -> tuple[Winner, ...]:
    """Nobody until it is finished, and nobody who has been erased."""
    won = winners_of(contest) if contest.state is State.FINISHED else []
    members = (member for entrant in won for member in contest.entrants[entrant].members)
    return tuple(Winner(member.id, member.name) for member in members if member.name)


def event_handover(before: Contest, after: Contest) -> list[Handover]:
    """Empty if a change leaves the event's winners as they are."""
    old, new = event_winners(before), event_winners(after)
    at = before.finished_at or after.finished_at or before.created_at
    trophy = Trophy(Title.EVENT, str(before.id), at, old, None, before.name, before.channel_id)
    return [Handover(trophy, old, new)] if old != new else []
