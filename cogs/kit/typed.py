"""Reads what people type or pick: numbers and names."""

import re
from decimal import Decimal
from itertools import product

from cogs.screens.text import NAME_LIMIT, tidy
from engine.app.tables.invitations import MOST_AT_ONCE
from engine.competition.players import Guest
from engine.names import name_key
from engine.refusals import Refused, Why
from engine.rules import SEATS
from words import LANGUAGES

_MOST_POINTS = 2000
_MINUS = str.maketrans("−–—", "---")
_POINTS = re.compile(r"[-+]?\d{1,4}([.,]\d|\.\d0)?")
_MENTION = re.compile(r"<@!?(\d{1,19})>")


def points(text: str) -> list[int | None]:
    """`12.1 -3 x` or `12,1;-3;x` as tenths, with None for a forfeit. Empty if unreadable.

    Raises Refused if its commas could be read in two ways.
    """
    words = [it.strip(",") for it in re.split(r"[\s;]+", text.translate(_MINUS)) if it.strip(",")]
    # Where nothing else parts the numbers, commas do. Otherwise they are decimal commas.
    if len(words) == 1:
        words = words[0].split(",")
        if len(words) > len(SEATS):
            raise _doubtful(text)
    found: list[int | None] = []
    for word in words:
        if word.lower() in ("x", "×"):
            found.append(None)
        elif (
            _POINTS.fullmatch(word) and abs(value := Decimal(word.replace(",", "."))) < _MOST_POINTS
        ):
            found.append(int(value * 10))
        elif "," in word:
            raise _doubtful(text)
        else:
            return []
    return found


def _doubtful(text: str) -> Refused:
    """With each way to read its commas that gives a table's points."""
    first, *others = text.translate(_MINUS).replace(";", " ").split(",")
    answers = []
    for marks in product(". ", repeat=len(others)) if len(others) < 2 * len(SEATS) else ():
        words = (first + "".join(map(str.__add__, marks, others))).split()
        if len(words) <= len(SEATS) and all(it in "xX×" or _POINTS.fullmatch(it) for it in words):
            answers.append((" · ".join(words), " ".join(words)))
    answers.sort(key=lambda it: -it[1].count(" "))
    return Refused(Why.DOUBTFUL_POINTS, answers=tuple(dict.fromkeys(answers)))


def who(text: str) -> int | str:
    """A mention's id, or else a name."""
    found = _MENTION.fullmatch(text.strip())
    return int(found[1]) if found else tidy(text, len(text))


def mentions(text: str) -> list[int]:
    """The people mentioned, once each. Words may stand between them, but no failed mention."""
    ids = list(dict.fromkeys(map(int, _MENTION.findall(text))))
    if not ids or "@" in _MENTION.sub("", text) or not all(0 < it < 2**63 for it in ids):
        raise Refused(Why.NOT_MENTIONS)
    if len(ids) > MOST_AT_ONCE:
        raise Refused(Why.TOO_MANY_MENTIONS, n=MOST_AT_ONCE)
    return ids


def guest(text: str) -> Guest:
    return Guest(name(text))


def name(text: str, limit: int = NAME_LIMIT) -> str:
    """Never cut short, and never one that nobody could see."""
    if not name_key(text):
        raise Refused(Why.INVISIBLE_NAME)
    if len(tidied := tidy(text, len(text))) > limit:
        raise Refused(Why.NAME_TOO_LONG, n=limit)
    return tidied


def whole(text: str) -> int:
    """A number or an id from a button or a menu. Raises ValueError."""
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError("too big for the database")
    return number


def language(text: str) -> str | None:
    """A language from a menu, or None for the automatic one."""
    return text if text in LANGUAGES else None
