"""A weekly game night, and what an organiser can change in it."""

from datetime import time
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.calendar import DAY, Calendar
from engine.rules import PRESETS, Rules
from engine.tables.state import Pace

SMALL_HOURS_END = time(6)
"""People count an earlier hour with either day."""


class Start(NamedTuple):
    clock: time
    overnight: bool = False
    """After the midnight that ends the night's weekday."""


class Changes(NamedTuple):
    """Whatever is None stays as it is."""

    name: str | None = None
    weekday: int | None = None
    start: Start | None = None
    format: str | None = None
    length: int | None = None
    preset: str | None = None
    rounds: int | None = None
    target: int | None = None
    pace: Pace | None = None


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
    overnight: bool = False

    @property
    def when(self) -> tuple[int, Start]:
        return self.weekday, Start(self.clock, self.overnight)

    def first_after(self, moment: float, calendar: Calendar) -> float:
        return calendar.next_at(moment, self.clock, (self.weekday + self.overnight) % 7)

    def nearest_to(self, moment: float, calendar: Calendar) -> float:
        return self.first_after(moment - 3.5 * DAY, calendar)

    def edited(self, changes: Changes) -> "GameNight":
        rules = PRESETS[changes.preset].in_form_of(self.rules) if changes.preset else self.rules
        start = changes.start or Start(self.clock, self.overnight)
        return replace(
            self,
            name=changes.name or self.name,
            weekday=self.weekday if changes.weekday is None else changes.weekday,
            clock=start.clock,
            overnight=start.overnight,
            format=changes.format or self.format,
            length=changes.length or self.length,
            rules=rules.typed(rounds=changes.rounds, target=changes.target),
            pace=changes.pace or self.pace,
        )
