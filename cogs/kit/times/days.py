"""The day of a start: `Friday`, `14 March`, `03/04`, `tomorrow`."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from cogs.kit.times.names import days_ahead, month_named, weekday_named

_WORD = r"[^\d\s:./+-]+"
_DAY, _YEAR = r"(?P<day>\d{1,2})(?: th)?", r"(?: (?P<year>\d{4}|\d\d))?"
_NAMED = (
    rf"{_DAY} (?P<month>{_WORD}){_YEAR}",
    rf"(?P<month>{_WORD}) {_DAY}{_YEAR}",
    rf"(?P<year>\d{{4}}) (?P<month>{_WORD}) {_DAY}",
)


class Day(NamedTuple):
    dates: tuple[date, ...]
    """More than one if it could be either, and none if the text is not a day."""
    repeat: int = 0
    """How many days later it comes again, if the hour has gone by."""


def read_day(text: str, today: date) -> Day:
    words = text.split()
    if not words:
        return Day((today,), 1)
    if dates := _dates(text, today):
        return Day(dates)
    for word in words:
        if re.fullmatch(_WORD, word) and (weekday := weekday_named(word)) is not None:
            return _on_weekday(weekday, " ".join(it for it in words if it != word), today)
    return Day(())


def _on_weekday(weekday: int, rest: str, today: date) -> Day:
    coming = today + timedelta((weekday - today.weekday()) % 7)
    if not rest:
        return Day((coming,), 7)
    if rest == "next":
        after = coming + timedelta(7)
        if coming == today:
            return Day((after,))
        # On a Monday, "next Friday" is this week's to some people and next week's to others.
        return Day((coming, after) if weekday > today.weekday() else (coming,))
    dates = _dates(f"{rest} th" if rest.isdecimal() else rest, today)
    agreeing = tuple(it for it in dates if it.weekday() == weekday)
    if agreeing or not dates or rest.isdecimal():
        return Day(agreeing)
    nearest = dates[0] + timedelta((weekday - dates[0].weekday() + 3) % 7 - 3)
    return Day((dates[0], nearest))


def _dates(text: str, today: date) -> tuple[date, ...]:
    if found := re.fullmatch(r"([12]\d{3})[-/.](\d\d?)[-/.](\d\d?)", text):
        return _date(today, int(found[3]), int(found[2]), found[1])
    if found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/. ]([12]\d{3})|[-/.](\d\d))?", text):
        one, other, year = int(found[1]), int(found[2]), found[3] or found[4]
        return tuple(dict.fromkeys(_date(today, one, other, year) + _date(today, other, one, year)))
    if found := re.fullmatch(r"(?:in )?(\d{1,3}) (days|weeks)(?: in)?", text):
        return (today + timedelta(int(found[1]) * (7 if found[2] == "weeks" else 1)),)
    if found := re.fullmatch(r"(\d\d?) th", text):
        ahead = (today + timedelta(days) for days in range(62))
        return tuple(it for it in ahead if it.day == int(found[1]))[:1]
    if re.fullmatch(_WORD, text) and (days := days_ahead(text)) is not None:
        return (today + timedelta(days),)
    for shape in _NAMED:
        if (found := re.fullmatch(shape, text)) and (month := month_named(found["month"])):
            return _date(today, int(found["day"]), month, found["year"])
    return ()


def _date(today: date, day: int, month: int, year: str | None) -> tuple[date, ...]:
    """Empty if there is no such day. Without a year, it is the next one to come."""
    if year is None:
        number = today.year + ((month, day) < (today.month, today.day))
    else:
        number = int(year) + (2000 if len(year) == 2 else 0)
    with suppress(ValueError):
        return (date(number, month, day),) if 2000 <= number < 3000 else ()
    return ()
