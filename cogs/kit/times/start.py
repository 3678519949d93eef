"""Lists every moment that a typed start could mean. One is taken, and two are asked about."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from cogs.kit.times.days import Day, read_day
from cogs.kit.times.hours import PART_OF_DAY, Hour, read_hour
from cogs.kit.times.spans import after_span
from cogs.kit.times.vocabulary import plain, spelled
from cogs.screens.start import day_text, option_text
from engine.app.servers.time_zones import ABBREVIATIONS, is_offset, meanings
from engine.calendar import DAY, zone_of
from engine.refusals import Refused, Why

MOST_DAYS_AHEAD = 90
_ZONE = re.compile(
    # A minus needs a space before it, or 8:00-10:00 and 14-03 would have an offset.
    r"(?:(?:utc|gmt) ?[-+] ?|\+ ?|(?<= )-)\d[\d:.]*(?=\)?$)"
    r"|\b[a-z]{2,}/[a-z][a-z_/-]+"
    rf"|(?<![a-z])(?:{'|'.join(ABBREVIATIONS)})(?![a-z])"
)


def read_start(text: str, now: float, zone: str | None, language: str = "en") -> datetime:
    """The moment meant, in the zone that was typed, or else in the server's `zone`.

    Raises Refused, with any dates in it written in `language`.
    """
    text = plain(text)
    home = zone_of(zone) if zone else UTC
    reader = _Reader(now, language)
    if found := re.fullmatch(r"<t:(\d{1,11})(:\w)?>", text):
        return reader.within_reach(int(found[1]), home)
    if exact := _iso(text):
        return reader.within_reach(exact.timestamp(), exact.tzinfo)
    zones = [home] if zone else []
    if found := _ZONE.search(text):
        zones = [zone_of(name) for name in meanings(found[0])]
        text = f"{text[: found.start()]} {text[found.end() :]}"
    return reader.read(spelled(text), zones)


def _iso(text: str) -> datetime | None:
    """ISO 8601 with an offset. Python would take the .30 of 18.30 for part of a second."""
    text = re.sub(r"\s+(?=[-+Z])", "", text.upper().replace("UTC", "Z"))
    if not re.search(r"(?<!:\d\d:\d\d)(?<!\d{6})[.,]", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            if (offset := moment.utcoffset()) is not None and is_offset(offset):
                return moment
    return None


class _Reader:
    def __init__(self, now: float, language: str) -> None:
        self._now = now
        self._language = language
        self._unreadable = Refused(Why.BAD_START, days=MOST_DAYS_AHEAD)

    def within_reach(self, at: float, zone: tzinfo | None) -> datetime:
        if not self._now < at <= self._now + MOST_DAYS_AHEAD * DAY:
            raise self._unreadable
        return datetime.fromtimestamp(at, zone)

    def read(self, text: str, zones: Sequence[tzinfo]) -> datetime:
        here = datetime.fromtimestamp(self._now, zones[0] if zones else UTC)
        wait, hour = after_span(text, here), read_hour(text)
        if wait is not None and (hour is None or hour.bare or hour.rest or not hour.times):
            return self.within_reach(wait, here.tzinfo)
        if hour is None or hour.bare:
            self._check_has_hour(PART_OF_DAY.sub("", text), here.date())
        # The 20 of `1d 20` may be a number of hours.
        if hour is None or not hour.times or re.fullmatch(r"\d+ (days|weeks) \d+", text):
            raise self._unreadable
        self._one_date(read_day(hour.rest, here.date()), here.date())
        if not zones:
            raise Refused(Why.NEEDS_TIME_ZONE)
        moments = [moment for zone in zones for moment in self._moments(hour, zone)]
        if len(zones) == 1:
            moments = [it for it in moments if it.timestamp() > self._now]
        if text.isdecimal() and len(moments) == 1:
            wait = self._now + 60 * int(text)
        # `1800 hrs` and a bare `20` are each an hour of the day, or a wait.
        if wait is not None and wait > self._now:
            moments.append(datetime.fromtimestamp(wait, here.tzinfo))
        return self._one_moment(moments)

    def _check_has_hour(self, text: str, today: date) -> None:
        day = read_day(" ".join(text.split()), today)
        if any(_is_near(it, today) for it in day.dates) and text:
            raise Refused(Why.NEEDS_HOUR, day=day_text(self._language, self._one_date(day, today)))

    def _one_date(self, day: Day, today: date) -> date:
        if not any(_is_near(it, today) for it in day.dates):
            raise self._unreadable
        # Even if one is too far off: whoever meant that one must not be given the other.
        if len(day.dates) > 1:
            first, second = (f"**{day_text(self._language, it)}**" for it in day.dates)
            raise Refused(Why.DOUBTFUL_TIME, first=first, second=second)
        return day.dates[0]

    def _moments(self, hour: Hour, zone: tzinfo) -> Iterator[datetime]:
        day = read_day(hour.rest, datetime.fromtimestamp(self._now, zone).date())
        nights = (0, 1) if hour.overnight and hour.rest else (0,)
        for start in (it + timedelta(night) for it in day.dates for night in nights):
            for since_midnight in hour.times:
                clock = datetime.combine(start, time(), zone) + since_midnight
                if max(_instants(clock)) <= self._now:
                    clock += timedelta(day.repeat)
                yield from (datetime.fromtimestamp(at, zone) for at in _instants(clock))

    def _one_moment(self, moments: list[datetime]) -> datetime:
        distinct = sorted({it.timestamp(): it for it in reversed(moments)}.items())
        if not distinct:
            raise self._unreadable
        if len(distinct) > 1:
            first, second = (option_text(self._language, it) for _at, it in distinct[:2])
            raise Refused(Why.DOUBTFUL_TIME, first=first, second=second)
        at, moment = distinct[0]
        return self.within_reach(at, moment.tzinfo)


def _is_near(day: date, today: date) -> bool:
    return 0 <= (day - today).days <= MOST_DAYS_AHEAD


def _instants(clock: datetime) -> set[float]:
    """Two, if a change of the clocks repeats this time or skips it."""
    return {clock.replace(fold=fold).timestamp() for fold in (0, 1)}
