"""A weekly game night."""

from datetime import time

from msgspec import Struct

from engine.rules import Rules
from engine.tables.state import Pace


class GameNight(Struct, frozen=True):
    name: str
    weekday: int
    """0 for Monday."""
    clock: time
    format: str
    length: int
    rules: Rules
    pace: Pace
    contest_id: int | None = None
    """The last one that was announced."""
    empty_weeks: int = 0
