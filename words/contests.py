"""Tournaments, leagues and scorecards in words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.competition.contest import Contest, Need, State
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
AWAITED = {
    Need.TIME: N_("It starts {when}."),
    Need.START: N_("Waiting for {organiser} to start it."),
    Need.CHECK_IN: N_("Waiting for {names} to check in. It starts {when}."),
    Need.ACCEPT: N_("Waiting for {names} to accept a partner."),
    Need.PARTNER: N_("Waiting for {names} to choose another partner."),
    Need.ROOM: N_("The table is about to open."),
    Need.OPEN: N_("Waiting for {names} to play."),
    Need.SEAT: N_("Waiting for {names} to sit down."),
    Need.FINISH: N_("Waiting for {names} to finish playing."),
    Need.RULE: N_("Waiting for {organiser} to set a result."),
    Need.REPLAY: N_("Or {names} can play again."),
    Need.SCORE: N_("Waiting for {names} to play and enter the score."),
    Need.CONFIRM: N_("Waiting for {names} to confirm the scorecard."),
    Need.KEEP: N_("Waiting for {organiser} to enter the guests' scores."),
    Need.APPROVE: N_("Waiting for {organiser} to confirm the scorecard."),
    Need.SETTLE: N_("Waiting for {organiser} to settle an overdue scorecard."),
    Need.BAR: N_("This match waits for a player who is barred. The bar ends {when}."),
    Need.RESUME: N_("Waiting for {organiser} to resume it."),
    Need.NEXT_SEASON: N_("Waiting for {organiser} to open the next season."),
}
"""To anyone who looks."""
WANTED = {
    Need.START: N_("Start the event when you are ready."),
    Need.CHECK_IN: STATES[State.CHECK_IN],
    Need.ACCEPT: N_("{name} asks you to be their partner."),
    Need.PARTNER: N_("The partner you asked cannot join you. Choose another."),
    Need.OPEN: N_("Your match is ready: agree a time, and tap Play my match."),
    Need.SEAT: N_("Take your seat within {n} minutes, or you forfeit."),
    Need.RULE: N_("Set the result of this table."),
    Need.REPLAY: N_("Your match was ended. To play it again, tap Play my match."),
    Need.SCORE: N_("Play your match, and enter the score under My scorecard."),
    Need.CONFIRM: N_("Check your table's scorecard, and confirm it."),
    Need.KEEP: N_("Enter the scores for the guests."),
    Need.APPROVE: N_("Confirm this scorecard, as no player there can."),
    Need.SETTLE: N_("Settle this scorecard: it is due, and not confirmed. Nobody forfeits."),
    Need.BAR: AWAITED[Need.BAR],
    Need.RESUME: N_("Tap Resume when play can go on."),
    Need.NEXT_SEASON: N_("The season is over. Open the next one when you are ready."),
}
"""To those who are called. It comes first, since a locked phone shows only the start."""


def state_text(_: Translator, contest: Contest) -> str:
    if contest.moved_to:
        return _(
            "It has moved to {channels}, and everyone is still entered.",
            channels=f"<#{contest.moved_to}>",
        )
    return _(STATES[contest.state])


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
