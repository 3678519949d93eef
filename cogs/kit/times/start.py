"""Lists every moment that a typed start could mean. One is taken, and two are asked about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from cogs.kit.times.days import Day, read_day
from cogs.kit.times.hours import PART_OF_DAY, Hour, read_hour
from cogs.kit.times.spans import after_span
from cogs.kit.times.vocabulary import check_words, plain, spelled
from cogs.kit.times.zones import Zoned, find_zone
from cogs.screens.start import day_text, moment_text
from engine.app.servers.places import COMMON_ZONES
from engine.app.servers.time_zones import is_offset, offset_text, zone_label
from engine.calendar import DAY, zone_of
from engine.refusals import Refused, Why

MOST_DAYS_AHEAD = 90
_LIKELY_ZONES = (*COMMON_ZONES[:3], "UTC")


def read_start(text: str, now: float, zone: str | None, language: str = "en") -> datetime:
    """The moment meant, in the zone that was typed, or else in the server's `zone`.

    Raises Refused, with any dates in it written in `language`.
    """
    text = plain(text)
    home = zone_of(zone) if zone else UTC
    if found := re.fullmatch(r"<t:(\d{1,11})(:\w)?>", text):
        return _within_reach(int(found[1]), now, home)
    if exact := _iso(text):
        return _within_reach(exact.timestamp(), now, exact.tzinfo)
    typed = find_zone(text)
    check_words(typed.rest, "Friday 8pm")
    return _Reader(typed, now, language).read(typed.zones or ([zone] if zone else []))


def _iso(text: str) -> datetime | None:
    """ISO 8601 with an offset. Python would take the .30 of 18.30 for part of a second."""
    text = re.sub(r"\s+(?=[-+Z])", "", text.upper().replace("UTC", "Z"))
    if not re.search(r"(?<!:\d\d:\d\d)(?<!\d{6})[.,]", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            if (offset := moment.utcoffset()) is not None and is_offset(offset):
                return moment
    return None


def _within_reach(at: float, now: float, zone: tzinfo | None) -> datetime:
    if not now < at <= now + MOST_DAYS_AHEAD * DAY:
        raise Refused(Why.BAD_START, days=MOST_DAYS_AHEAD)
    return datetime.fromtimestamp(at, zone)


def _either(answers: Sequence[tuple[str, str]]) -> Refused:
    first, second = (f"**{label}**" for label, _text in answers[:2])
    return Refused(Why.DOUBTFUL_TIME, first=first, second=second, answers=tuple(answers))


class _Reader:
    """It asks one thing at a time: the date, the zone, and then the hour."""

    def __init__(self, typed: Zoned, now: float, language: str) -> None:
        self._typed = typed
        self._now = now
        self._language = language
        self._unreadable = Refused(Why.BAD_START, days=MOST_DAYS_AHEAD)

    def read(self, zones: Sequence[str]) -> datetime:
        text = spelled(self._typed.rest)
        here = datetime.fromtimestamp(self._now, zone_of(zones[0] if zones else None))
        wait, hour = after_span(text, here), read_hour(text)
        if wait is not None and (hour is None or hour.bare or hour.rest or not hour.times):
            return _within_reach(wait, self._now, here.tzinfo)
        if hour is None or hour.bare:
            self._check_has_hour(PART_OF_DAY.sub("", text), here.date())
        # The 20 of `1d 20` may be a number of hours.
        if hour is None or not hour.times or re.fullmatch(r"\d+ (days|weeks) \d+", text):
            raise self._unreadable
        self._one_date(read_day(hour.rest, here.date()), here.date(), hour.said)
        if not zones:
            raise self._which_zone(Why.NEEDS_TIME_ZONE, dict.fromkeys(_LIKELY_ZONES, self._now))
        moments = [it for it in self._in_one_zone(hour, zones) if it.timestamp() > self._now]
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

    def _one_date(self, day: Day, today: date, hour: str = "") -> date:
        if not any(_is_near(it, today) for it in day.dates):
            raise self._unreadable
        # Even if one is too far off: whoever meant that one must not be given the other.
        if len(day.dates) > 1:
            days = (day_text(self._language, it) for it in day.dates)
            rest = f" {hour} {self._typed.zone}".rstrip()
            raise _either([(it, it + rest) for it in days])
        return day.dates[0]

    def _in_one_zone(self, hour: Hour, zones: Sequence[str]) -> list[datetime]:
        """Zones that agree on that day are as good as one."""
        readings: dict[tuple[float, ...], str] = {}
        for name in zones:
            instants = tuple(it.timestamp() for it in self._moments(hour, zone_of(name)))
            readings.setdefault(instants, name)
        if len(readings) > 1:
            times = {name: min(it, default=self._now) for it, name in readings.items()}
            raise self._which_zone(Why.WHICH_TIME_ZONE, times)
        return list(self._moments(hour, zone_of(zones[0])))

    def _which_zone(self, why: Why, times: Mapping[str, float]) -> Refused:
        answers = ((zone_label(it, at), f"{self._typed.rest} {it}") for it, at in times.items())
        return Refused(why, answers=tuple(answers))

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
            clocks_change = len({it.utcoffset() for _at, it in distinct}) > 1
            raise _either([self._answer(it, clocks_change) for _at, it in distinct])
        at, moment = distinct[0]
        return _within_reach(at, self._now, moment.tzinfo)

    def _answer(self, moment: datetime, shows_offset: bool) -> tuple[str, str]:
        """Its label, and a way to type it that means nothing else."""
        label, offset = moment_text(self._language, moment), offset_text(moment)
        return label + f" (UTC{offset})" * shows_offset, f"{moment:%Y-%m-%d %H:%M} {offset}"


def _is_near(day: date, today: date) -> bool:
    return 0 <= (day - today).days <= MOST_DAYS_AHEAD


def _instants(clock: datetime) -> set[float]:
    """Two, if a change of the clocks repeats this time or skips it."""
    return {clock.replace(fold=fold).timestamp() for fold in (0, 1)}
