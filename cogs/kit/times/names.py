"""The names of months and days in our languages, from Babel."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from babel.dates import get_day_names, get_month_names

from engine.names import word_key
from words import LANGUAGES

_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_CONTEXTS: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")
_FORMS = tuple(product(_WIDTHS, _CONTEXTS, LANGUAGES))
# Babel has one spelling of each name, and no public word for today or tomorrow.
_MORE_MONTHS = {
    1: "जनावरी",
    2: "फेब्रुवरी फेब्रुवारी फेब्रुअरि फेब",
    4: "एप्रिल",
    9: "sept",
    10: "अक्तूबर अक्तू॰",
    11: "नोबेम्बर",
}
_MORE_WEEKDAYS = {
    0: "somvar somwar sombar",
    1: "tu tues mangalvar mangalwar mangalbar mongolbar",
    2: "we weds budhvar budhwar budhbar budhabar",
    3: "th thur thurs बृहस्पतिवार वीरवार বিষ্যুদবার guruvar guruwar bihibar brihospotibar",
    4: "fr shukravar shukrawar shukrabar sukrabar shukrobar",
    5: "sa शनिश्चरबार shanivar shaniwar shanibar sanibar shonibar",
    6: "su इतवार आइतवार রোববার ravivar raviwar itwar aitabar aaitabar robibar",
}
_DAYS_AHEAD = {0: "today आज আজ", 1: "tomorrow भोलि আগামীকাল"}
# Nepali and Bengali write `on` and `of` as part of the word.
_ENDINGS = ("", "'s", "को", "मा", "ে", "ের", "র")


def month_named(word: str) -> int | None:
    return _find(word, _months())


def weekday_named(word: str) -> int | None:
    """0 for Monday."""
    return _find(word, _weekdays())


def days_ahead(word: str) -> int | None:
    """0 for today, and 1 for tomorrow."""
    return _find(word, _near_days())


def is_name(word: str) -> bool:
    return any(read(word) is not None for read in (month_named, weekday_named, days_ahead))


def all_names() -> list[str]:
    return [
        it.spelling for names in (_months(), _weekdays(), _near_days()) for it in names.values()
    ]


class _Name(NamedTuple):
    number: int
    spelling: str


def _find(word: str, names: Mapping[str, _Name]) -> int | None:
    keys = (_bare(word.removesuffix(ending)) for ending in _ENDINGS)
    return next((names[key].number for key in keys if key in names), None)


@cache
def _months() -> dict[str, _Name]:
    return _by_name(_MORE_MONTHS, *(get_month_names(*form) for form in _FORMS))


@cache
def _weekdays() -> dict[str, _Name]:
    return _by_name(_MORE_WEEKDAYS, *(get_day_names(*form) for form in _FORMS))


@cache
def _near_days() -> dict[str, _Name]:
    return _by_name(_DAYS_AHEAD)


def _by_name(*lists: Mapping[int, str]) -> dict[str, _Name]:
    return {
        _bare(name): _Name(number, name.lower())
        for names in lists
        for number, spellings in names.items()
        for name in spellings.split()
    }


def _bare(word: str) -> str:
    """Without the small signs that people leave out or type in several ways."""
    return "".join(it for it in word_key(word) if unicodedata.category(it) != "Mn")
