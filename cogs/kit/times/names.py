"""What dateparser knows: the names of months and days in our languages, and a month's length.

It is asked one word at a time, because given a whole phrase it guesses at whatever is missing
and drops what it cannot place. It is slow to load, so call these off the event loop.
"""

import threading
from datetime import datetime, timedelta
from functools import lru_cache

from words import LANGUAGES

# Its caches are shared between threads.
_LOCK = threading.Lock()
_ANY_DAY = datetime(2001, 1, 15)


@lru_cache(maxsize=256)
def month_named(word: str) -> int | None:
    found = _parse(f"15 {word} 2001", "absolute-time", STRICT_PARSING=True)
    # It takes "two" for 2, and so for February.
    is_number = found and _parse(f"{word} march 2001", "absolute-time", STRICT_PARSING=True)
    return found.month if found and not is_number else None


@lru_cache(maxsize=256)
def weekday_named(word: str) -> int | None:
    """0 for Monday."""
    found = None if month_named(word) else _parse(word, "absolute-time")
    if found is None:
        return None
    # A word that only means "now" gives another weekday when asked on another day.
    again = _parse(word, "absolute-time", _ANY_DAY + timedelta(days=1))
    return found.weekday() if again and again.weekday() == found.weekday() else None


@lru_cache(maxsize=256)
def days_ahead(word: str) -> int | None:
    """0 for today, and 1 for tomorrow."""
    found = _parse(word, "relative-time")
    return (found - _ANY_DAY).days if found and found.time() == _ANY_DAY.time() else None


def months_after(moment: datetime, months: int) -> datetime | None:
    found = _parse(f"in {months} months", "relative-time", moment.replace(tzinfo=None))
    return found and found.replace(tzinfo=moment.tzinfo)


def _parse(text: str, parser: str, base: datetime = _ANY_DAY, **more: bool) -> datetime | None:
    with _LOCK:
        import dateparser  # type: ignore[import-untyped]

        settings = {"PARSERS": [parser], "RELATIVE_BASE": base, "TIMEZONE": "UTC", **more}
        found: datetime | None = dateparser.parse(text, languages=[*LANGUAGES], settings=settings)
    return found and found.replace(tzinfo=None)
