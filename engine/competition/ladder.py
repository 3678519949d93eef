"""The ladder's rules. A *height* is how many steps someone is above the ladder's foot."""

from itertools import accumulate
from typing import NamedTuple

from engine.competition.achievements import Feat
from engine.players.characters import Character
from engine.players.levels import Level
from engine.rules import STANDARD
from engine.tables.results import results_of
from engine.tables.state import Ending, Kind, Person, Table

RULES = STANDARD.changed({"rounds": 3})
_EASY, _NORMAL, _EXPERT = Level


class League(NamedTuple):
    steps: int
    opponents: tuple[Level, Level, Level]
    gains: tuple[int, int, int, int]
    """Steps, by place."""


# Calibrated by benchmarks/ladder.py. Stored heights follow these, so a change needs a migration.
LEAGUES = (
    League(3, (_EASY, _EASY, _EASY), (3, 2, 1, 0)),
    League(7, (_EASY, _NORMAL, _EASY), (3, 2, 0, -1)),
    League(8, (_NORMAL, _NORMAL, _NORMAL), (2, 1, -1, -2)),
    League(10, (_NORMAL, _EXPERT, _NORMAL), (2, 1, -1, -2)),
    League(12, (_EXPERT, _NORMAL, _EXPERT), (2, 0, -1, -2)),
    League(12, (_EXPERT, _EXPERT, _EXPERT), (2, 1, -1, -2)),
)
*FEET, _ABOVE_THE_TOP = accumulate((it.steps for it in LEAGUES), initial=0)
"""The height of each league's first step."""
TOP = _ABOVE_THE_TOP - 1
_HEIGHTS = {Feat.GOLD_LEAGUE: FEET[3], Feat.TOP_LEAGUE: FEET[-1]}


def league_at(height: int) -> int:
    return sum(foot <= height for foot in FEET) - 1


def climbed(height: int, league: int, place: int) -> int:
    """After a match against that league's opponents.

    A fall stops at a league's first step, so only a match begun there can lose the league. Nobody
    goes back to the lowest.
    """
    now = league_at(height)
    floor = 0 if height == FEET[now] and now > 1 else FEET[now]
    return min(max(height + LEAGUES[league].gains[place - 1], floor), TOP)


def feats_of_height(height: int) -> set[Feat]:
    return {feat for feat, least in _HEIGHTS.items() if height >= least}


class Standing(NamedTuple):
    height: int = 0
    matches: int = 0

    @property
    def league(self) -> int:
        return league_at(self.height)

    @property
    def step(self) -> int:
        """In the league, from 1."""
        return self.height - FEET[self.league] + 1

    @property
    def to_next_league(self) -> int | None:
        return FEET[self.league + 1] - self.height if self.league + 1 < len(LEAGUES) else None

    @property
    def at_stake(self) -> tuple[int, ...]:
        """The steps that each place in the next match would bring."""
        return tuple(climbed(self.height, self.league, it) - self.height for it in (1, 2, 3, 4))

    @property
    def opponents(self) -> tuple[tuple[Level, Character], ...]:
        """Of the next match. The characters take turns."""
        characters = list(Character)
        return tuple(
            (level, characters[(self.matches + seat) % len(characters)])
            for seat, level in enumerate(LEAGUES[self.league].opponents)
        )


class Outcome(NamedTuple):
    """What one match came to."""

    before: Standing
    after: Standing
    feats: tuple[Feat, ...]
    """Those that were done for the first time."""


class Climb(NamedTuple):
    """A match that counts on the ladder."""

    user_id: int
    table_id: int
    league: int
    place: int

    @property
    def is_setback(self) -> bool:
        return LEAGUES[self.league].gains[self.place - 1] < 0


def climb_at(table: Table) -> Climb | None:
    """None for a void match, and for one that was stopped by anyone but its player."""
    is_own_doing = table.ending in (None, Ending.DESERTED, Ending.PUT_DOWN)
    if table.setup.kind is Kind.LADDER and table.setup.league is not None and is_own_doing:
        for result in results_of(table):
            if isinstance(result.person, Person):
                return Climb(result.person.id, table.id, table.setup.league, result.place)
    return None
