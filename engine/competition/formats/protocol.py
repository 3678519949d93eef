"""What a format has to say. Nothing has a default, so none gets another's rules by accident."""

import random
from typing import NamedTuple, Protocol

from engine.competition.contest import Contest, Leg, Slot, Stage
from engine.competition.standings import Line


class Traits(NamedTuple):
    seasonal: bool
    """It runs over weeks, under `/league`: no check-in, and players open their own tables."""
    eliminates: bool
    """It is shown as a bracket, and its score counts the stages survived."""
    late_entries: bool


class Format(Protocol):
    @property
    def traits(self) -> Traits: ...

    def first_draw(self, contest: Contest, now: float, chance: random.Random) -> None:
        """Add the first stage, or all of them."""

    def is_bye(self, contest: Contest, slot: Slot, staying: list[int]) -> bool:
        """Whether the entrants who are left at a table need not play it."""

    def after_forfeits(self, contest: Contest, slot: Slot, gone: set[int]) -> None:
        """These entrants did not come to a table, or left it."""

    def after_correction(self, contest: Contest, stage: int) -> list[tuple[int, int]]:
        """A result has changed. Gives the stage and fixture of each table that this reopens."""

    def fill_seats(self, contest: Contest) -> None:
        """When every table has played: seat those who go on in the next stage's awaited seats."""

    def extra_legs(self, contest: Contest) -> dict[int, Leg]:
        """When every table has played: a further leg for each current fixture that needs one."""

    def next_tables(self, contest: Contest) -> list[list[int]]:
        """The entrants at each table of the next stage. Empty when the contest is over."""

    def going_on(self, contest: Contest, stage: Stage) -> list[int]:
        """Who has earned a place in the next stage. Empty if nobody has to earn one."""

    def standings(self, contest: Contest, division: int = 0) -> list[Line]: ...

    def winners(self, contest: Contest) -> list[int]: ...

    def next_divisions(self, contest: Contest) -> dict[int, int]:
        """Each staying entrant's division next season. Empty unless it is seasonal."""
