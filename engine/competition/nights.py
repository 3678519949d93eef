"""A weekly game night, and moments that keep to a local clock when the clocks change."""

from datetime import datetime, time, timedelta, tzinfo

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


def next_at(after: float, zone: tzinfo, clock: time, weekday: int | None = None) -> float:
    """A time that the clocks repeat is taken once, and one that they skip comes that much later."""
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(ahead) for ahead in range(9))
    moments = (
        datetime.combine(day, clock, zone).timestamp()
        for day in days
        if weekday in (None, day.weekday())
    )
    return next(at for at in moments if at > after)
