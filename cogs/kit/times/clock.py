"""An hour of the day, with no date."""

from datetime import datetime, time

from cogs.kit.times.hours import read_hour
from cogs.kit.times.vocabulary import check_words, plain, spelled
from cogs.kit.times.zones import find_zone
from engine.refusals import Refused, Why


def read_clock(text: str) -> time:
    """Raises Refused."""
    text = plain(text)
    hour = read_hour(spelled(text))
    if hour is None or hour.rest or not hour.times:
        # A zone can be read, but is not wanted here.
        check_words(find_zone(text).rest, "8pm")
        raise Refused(Why.BAD_HOUR)
    clocks = [(datetime(2001, 1, 1) + it).time().replace(second=0) for it in hour.times]
    if len(clocks) > 1:
        first, second = (f"`{it:%H:%M}`" for it in clocks)
        answers = tuple((f"{it:%H:%M} ({_with_half(it)})", _with_half(it)) for it in clocks)
        raise Refused(Why.DOUBTFUL_TIME, first=first, second=second, answers=answers)
    return clocks[0]


def _with_half(clock: time) -> str:
    """`10:30` alone would be asked about again."""
    return f"{clock.hour % 12 or 12}:{clock:%M}{'am' if clock.hour < 12 else 'pm'}"
