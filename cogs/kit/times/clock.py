"""An hour of the day, with no date."""

from datetime import datetime, time

from cogs.kit.times.hours import read_hour
from cogs.kit.times.vocabulary import plain, spelled
from engine.refusals import Refused, Why


def read_clock(text: str) -> time:
    """Raises Refused."""
    hour = read_hour(spelled(plain(text)))
    if hour is None or hour.rest or not hour.times:
        raise Refused(Why.BAD_HOUR)
    first, *others = ((datetime(2001, 1, 1) + it).time().replace(second=0) for it in hour.times)
    if others:
        raise Refused(Why.DOUBTFUL_TIME, first=f"`{first:%H:%M}`", second=f"`{others[0]:%H:%M}`")
    return first
