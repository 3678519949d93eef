"""The tournament formats. Each is whole in its own module, and is registered here."""

from engine.competition.contest import Contest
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
