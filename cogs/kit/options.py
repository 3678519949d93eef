"""Options that several slash commands share."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from engine.rules.options import MOST_ROUNDS
from words import N_

Rounds = app_commands.Range[int, 1, MOST_ROUNDS]
Target = app_commands.Range[int, 5, 100]
TableNumber = app_commands.Range[int, 1]
PARTNERS = N_("Play two against two, with the seat opposite as your partner")
TARGET = N_("Play until someone reaches this score")
RULES_OPTIONS = {
    "partners": PARTNERS,
    "rounds": N_("How many rounds to play"),
    "preset": N_("Which rules to play by"),
}


def choices(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """From each value to its name, which is translated with the command."""
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]
