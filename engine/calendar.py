"""Which day, week and month it is in one place: a server, a group DM or someone's own DM."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY = 24 * 3600
# The widest change of zone holds a day for less. More shows that the clock was once ahead.
_LONGEST_HOLD = 3 * DAY


class Calendar(NamedTuple):
    zone: tzinfo = UTC
    held_day: date | None = None
    """The day on which the zone was changed, if that would have taken it back or cut it off."""
    held_until: float = 0

    def day(self, at: float) -> date:
        if self.held_day and 0 < self.held_until - at < _LONGEST_HOLD:
            return self.held_day
        return datetime.fromtimestamp(at, self.zone).date()

    def day_ends(self, at: float) -> float:
        day = self.day(at)
        is_held = day == self.held_day and at < self.held_until
        return self.held_until if is_held else self.start_of(day + timedelta(1))

    def start_of(self, day: date) -> float:
        return datetime.combine(day, time(), self.zone).timestamp()

    def next_at(self, after: float, clock: time, weekday: int | None = None) -> float:
        """A time that the clocks repeat is taken once, and one that they skip comes later."""
        today = datetime.fromtimestamp(after, self.zone).date()
        days = (today + timedelta(ahead) for ahead in range(9))
        moments = (
            datetime.combine(day, clock, self.zone).timestamp()
            for day in days
            if weekday in (None, day.weekday())
        )
        return next(at for at in moments if at > after)

    def moved_to(self, zone: tzinfo, now: float, *, today_is_in_use: bool) -> "Calendar":
        """No day comes twice, and one whose daily has been tried is not ended on the spot."""
        today, moved = self.day(now), Calendar(zone)
        if moved.day(now) < today:
            return Calendar(zone, today, moved.start_of(today + timedelta(1)))
        if moved.day(now) > today and today_is_in_use:
            return Calendar(zone, today, self.day_ends(now))
        return moved


def week_of(day: date) -> str:
    """Such as `2027-W03`. A week begins on Monday."""
    return f"{day:%G-W%V}"


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def days_of(period: str) -> tuple[date, date]:
    """The first day of a week or a month, and the first day after it."""
    if "W" in period:
        monday = date.fromisoformat(f"{period}-1")
        return monday, monday + timedelta(7)
    first = date.fromisoformat(f"{period}-01")
    return first, (first + timedelta(31)).replace(day=1)


def zone_of(name: str | None) -> tzinfo:
    """From an IANA name, or an offset such as +05:45."""
    if name is None or name == "UTC":
        return UTC
    return timezone(offset_of(name)) if name[0] in "+-" else ZoneInfo(name)


def offset_of(name: str) -> timedelta:
    return timedelta(hours=int(name[:3]), minutes=int(name[0] + name[4:]))
