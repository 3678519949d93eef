"""The hour of a start: `8pm`, `18.30`, `at 8`, `evening 8 oclock`."""

import re
from datetime import timedelta
from typing import NamedTuple

_PARTS_OF_DAY = {
    "morning": range(12),
    "afternoon": range(11, 18),
    "evening": range(15, 24),
    "night": (*range(18, 24), *range(6)),
}
PART_OF_DAY = re.compile(rf"\b({'|'.join(_PARTS_OF_DAY)})\b")
_QUARTERS = {None: 0, "half": 30, "quarter": 15, "less": -15}
_CLOCK = (
    r"(?<!\S)(?:(?P<quarter>half|quarter|less) )?(?P<hour>\d\d?)"
    r"(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?(?!\S)"
)
_MARKED = (
    rf"(?:\bat )?{_CLOCK}(?: oclock)? (?P<half>am|pm)\b",
    rf"(?:\bat )?{_CLOCK} oclock\b",
    rf"(?:\bat )?(?=\d+:|\d\d\.\d\d hours){_CLOCK}(?: hours\b)?",
    r"(?:\bat )?(?<!\S)(?P<hour>[0-2]\d)(?P<minute>[0-5]\d) hours\b",
    rf"\bat {_CLOCK}",
)
_BARE = (rf"{_CLOCK}$", rf"^{_CLOCK}(?=\D*$)")


class Hour(NamedTuple):
    times: tuple[timedelta, ...]
    """Since midnight: two if it could be morning or evening, and none if there is no such hour."""
    rest: str
    """The text around it, which should be the day."""
    bare: bool
    """Nothing says that it is an hour, so it may belong to the date."""
    overnight: bool
    """In the small hours, which people count with either day."""
    said: str
    """The text without the rest."""


def read_hour(text: str) -> Hour | None:
    parts = PART_OF_DAY.findall(text)
    text = " ".join(PART_OF_DAY.sub("", text).split())
    for shape in (*_MARKED, *_BARE):
        if found := re.search(shape, text):
            rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
            times = _times(found.groupdict(), rest, parts)
            small = len(times) == 1 and times[0] < timedelta(hours=6)
            overnight = small and ("night" in parts or found["hour"] == "12")
            return Hour(times, rest, shape in _BARE, overnight, " ".join([*parts, found[0]]))
    return None


def _times(clock: dict[str, str], rest: str, parts: list[str]) -> tuple[timedelta, ...]:
    hour, half = int(clock["hour"]), clock.get("half")
    # After a date such as 2027-01-31, two digits are on the 24-hour clock.
    formal = re.fullmatch(r"\d{4}-\d\d-\d\d", rest) and len(clock["hour"]) == 2
    if half:
        hours = [hour % 12 + (12 if half == "pm" else 0)]
        hours = hours if 1 <= hour <= 12 or hours == [hour] else []
    elif 1 <= hour <= 12 and (parts or not (formal or clock["hour"][0] == "0")):
        hours = [hour % 12, hour % 12 + 12]
    else:
        hours = [hour] if hour < 24 else []
    minutes = int(clock["minute"] or 0) + _QUARTERS[clock.get("quarter")]
    return tuple(
        timedelta(hours=it, minutes=minutes, seconds=int(clock.get("second") or 0))
        for it in hours
        if all(it in _PARTS_OF_DAY[part] for part in parts)
    )
