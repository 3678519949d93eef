"""Tournaments, leagues and scorecards in words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.competition.contest import Contest, State
from engine.competition.formats import format_of
from engine.competition.formats.knockout import TieBreak
from engine.competition.players import Player
from engine.names import name_key
from words.namesakes import Shown, told_apart
from words.translator import N_, Translator


class FormatWords(NamedTuple):
    name: str
    stage: str
    score: str | None
    """The heading of its own score, if a table of standings shows one beside the card points."""


FORMAT_WORDS = {
    "knockout": FormatWords(N_("Knockout"), N_("Round {n}"), None),
    "swiss": FormatWords(N_("Swiss"), N_("Round {n}"), None),
    "league": FormatWords(N_("League"), N_("Week {n}"), N_("League")),
}
_LAST_STAGES = {
    1: N_("Final"),
    2: N_("Semi-finals"),
    3: N_("Quarter-finals"),
    4: N_("Quarter-finals"),
}
TIE_BREAKS = {
    TieBreak.BIDS: N_("Tie: more bids made"),
    TieBreak.TRICKS: N_("Tie: more tricks"),
    TieBreak.EXTRA_ROUND: N_("Tie: extra round"),
    TieBreak.SEATS: N_("Tie: seat order"),
}
STATES = {
    State.SIGN_UP: N_("Sign-up is open."),
    State.CHECK_IN: N_("Check-in is open: tap Check in, or you will not be drawn."),
    State.RUNNING: N_("In play."),
    State.PAUSED: N_("Paused."),
    State.FINISHED: N_("Finished."),
    State.CANCELLED: N_("Cancelled."),
}


def member_name(_: Translator, member: Player | None) -> str:
    if member is None:
        return "—"
    return member.name if name_key(member.name) else _("Anonymous")


def given_name(_: Translator, members: Sequence[Player]) -> str:
    """An entrant's, whether or not another has it too."""
    return " & ".join(member_name(_, member) for member in members)


def entrant_name(_: Translator, contest: Contest, entrant: int) -> str:
    return entrant_names(_, contest)[entrant]


def entrant_names(_: Translator, contest: Contest, *places: Shown) -> Sequence[str]:
    """No two look the same, in text or in any of `places`."""
    return _entrant_names(_, tuple([tuple(it.members) for it in contest.entrants]), places)


@lru_cache(maxsize=64)
def _entrant_names(
    _: Translator, entrants: tuple[tuple[Player, ...], ...], places: tuple[Shown, ...]
) -> Sequence[str]:
    return told_apart([given_name(_, members) for members in entrants], *places)


def stage_name(_: Translator, contest: Contest, stage: int, tables: int | None = None) -> str:
    """A knockout's last rounds are known by how many tables they have."""
    if tables is None:
        tables = len(contest.stages[stage].fixtures) if stage < len(contest.stages) else 0
    if format_of(contest).traits.eliminates and tables in _LAST_STAGES:
        return _(_LAST_STAGES[tables])
    return stage_number(_, contest, stage)


def stage_number(_: Translator, contest: Contest, stage: int) -> str:
    return _(FORMAT_WORDS[contest.format].stage, n=stage + 1)


def fixture_name(_: Translator, contest: Contest, stage: int, fixture: int) -> str:
    return f"{stage_name(_, contest, stage)} · {_('Table {n}', n=fixture + 1)}"
