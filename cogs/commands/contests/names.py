"""Reads the names that an organiser types, pastes or picks."""

import re

from cogs.kit import typed
from cogs.screens.roster import GUEST_MARK
from engine.competition.entries import Who
from engine.competition.players import Guest
from engine.refusals import Refused, Why

_COMMAS = re.compile("[,;，]")
_MENTION = re.compile(r"<@!?\d+>")


def entrant(text: str) -> Who:
    """A mention, a name, or a pick from `entrant_choices`."""
    if text.startswith(GUEST_MARK):
        return Guest(text.removeprefix(GUEST_MARK))
    return typed.who(text)


def guests_in_option(text: str) -> list[list[Guest]]:
    """Discord makes one line of a pasted column, which then looks like one long name."""
    return _guests(re.split("[,;，\n]", text), Why.NAMES_RUN_TOGETHER)


def guests_in_form(text: str) -> list[list[Guest]]:
    """An entrant on each line, where `Thapa, Ram` is one. A single line is parted by commas."""
    found = text.strip().splitlines()
    return _guests(_COMMAS.split(text) if len(found) == 1 else found, Why.NAME_TOO_LONG)


def _guests(entrants: list[str], too_long: Why) -> list[list[Guest]]:
    if any(map(_MENTION.search, entrants)):
        raise Refused(Why.GUESTS_BY_NAME)
    # A spreadsheet puts a tab between two columns.
    groups = [re.split(r"\s*[&\t]\s*", it.strip()) for it in entrants if it.strip()]
    return [[_guest(name, too_long) for name in group] for group in groups]


def _guest(name: str, too_long: Why) -> Guest:
    if not name:
        raise Refused(Why.GUESTS_IN_PAIRS)
    return typed.guest(name, too_long)
