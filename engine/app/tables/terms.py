"""Changing one of the terms of play: a table's, or a server's defaults."""

from typing import Any

from engine.refusals import Refused, Why
from engine.rules import CHOICES, PRESETS, Rules
from engine.tables.state import Pace


def edited(rules: Rules, field: str, value: str) -> dict[str, Any]:
    """What setting `pace`, `look_back`, `preset` or an option changes. Raises Refused."""
    if field == "pace" and value in list(Pace):
        return {"pace": Pace(value)}
    if field == "look_back" and value in ("True", "False"):
        return {"look_back": value == "True"}
    if field == "preset" and value in PRESETS:
        return {"rules": PRESETS[value].in_form_of(rules)}
    # A rule with many values has a menu for each part of them: `target.2`.
    field = field.partition(".")[0]
    for choice in CHOICES.get(field, ()):
        if str(choice) == value:
            return {"rules": rules.chosen({field: choice})}
    raise Refused(Why.NOT_A_CHOICE)
