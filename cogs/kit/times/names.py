"""The names of months and days in our languages, from Babel."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Literal

from babel.dates import get_day_names, get_month_names

from words import LANGUAGES

_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_CONTEXTS: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")
_FORMS = tuple(product(_WIDTHS, _CONTEXTS, LANGUAGES))
# Babel has one spelling of each name, and no public word for today or tomorrow.
_MORE_MONTHS = {
    1: "জানুয়ারী",
    2: "ফেব্রুয়ারী",
    9: "sept सितम्बर",
    10: "अक्तूबर अक्तू॰",
    11: "नवम्बर",
    12: "दिसम्बर",
}
_MORE_WEEKDAYS = {1: "tu", 2: "we", 3: "th বৃহষ্পতিবার", 4: "fr", 5: "sa", 6: "su"}
_DAYS_AHEAD = {0: "today आज আজ", 1: "tomorrow भोलि আগামীকাল"}


def month_named(word: str) -> int | None:
    return _months().get(_bare(word))


def weekday_named(word: str) -> int | None:
    """0 for Monday."""
    return _weekdays().get(_bare(word))


def days_ahead(word: str) -> int | None:
    """0 for today, and 1 for tomorrow."""
    return _by_name(_DAYS_AHEAD).get(_bare(word))


@cache
def _months() -> dict[str, int]:
    return _by_name(_MORE_MONTHS, *(get_month_names(*form) for form in _FORMS))


@cache
def _weekdays() -> dict[str, int]:
    return _by_name(_MORE_WEEKDAYS, *(get_day_names(*form) for form in _FORMS))


def _by_name(*lists: Mapping[int, str]) -> dict[str, int]:
    return {
        _bare(name): number
        for names in lists
        for number, spellings in names.items()
        for name in spellings.split()
    }


def _bare(word: str) -> str:
    """Without punctuation, or the small signs that people leave out or type in several ways."""
    letters = unicodedata.normalize("NFKD", word.lower()).removesuffix("'s")
    # Without its abbreviation sign, Hindi's January would be its June.
    return "".join(
        it for it in letters if it == "॰" or unicodedata.category(it).startswith(("L", "Mc"))
    )
