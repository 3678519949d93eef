"""The tournament formats. Each is whole in its own module, and is registered here."""

from engine.competition.contest import Contest, all_legs
from engine.competition.formats.knockout import Knockout
from engine.competition.formats.league import League
from engine.competition.formats.protocol import Format
from engine.competition.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    "knockout": Knockout(),
    "swiss": Swiss(),
    "league": League(),
}
"""By the name under which a contest stores its format."""


def format_of(contest: Contest) -> Format:
    return FORMATS[contest.format]


def is_contested(contest: Contest) -> bool:
    """Whether at least two entrants have played in matches that count."""
    outcomes = (leg.outcome for _slot, leg in all_legs(contest) if leg.outcome)
    return len({entrant for outcome in outcomes for entrant in outcome.took_part}) >= 2


def winners_of(contest: Contest) -> list[int]:
    """Of a contest that is over."""
    if contest.kept_winners is not None:
        return contest.kept_winners
    return format_of(contest).winners(contest) if is_contested(contest) else []
