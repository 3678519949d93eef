"""Reads what people type or pick: numbers, names and times."""

import re
from datetime import UTC, datetime
from decimal import Decimal

from cogs.screens.text import tidy
from engine.competition.players import Guest
from engine.refusals import Refused, Why
from words import LANGUAGES

MOST_DAYS_AHEAD = 90
_MOST_POINTS = 2000
_UNITS = {"m": 60, "h": 3600, "d": 86400}
_MENTION = re.compile(r"<@!?(\d{1,19})>")


def whole_numbers(text: str) -> list[int]:
    """`2 3 4 4`, `2,3,4,4`, `2344` in the digits of any script. Empty if unreadable."""
    words = re.findall(r"[^\s,;/]+", text)
    if len(words) == 1 and len(words[0]) == 4:
        words = list(words[0])
    return (
        [int(word) for word in words] if all(re.fullmatch(r"\d{1,2}", it) for it in words) else []
    )


def points(text: str) -> list[int | None]:
    """`12.1 -3 x` as tenths, with None for a forfeit. Empty if unreadable."""
    found: list[int | None] = []
    text = text.replace("−", "-").strip()
    # With no spaces a comma parts the numbers; with them it may be a decimal comma.
    for word in re.split(r"[,;]?\s+|;" if " " in text else "[,;]", text):
        if word.lower() == "x":
            found.append(None)
        elif (
            re.fullmatch(r"[-+]?\d{1,4}([.,]\d)?", word)
            and abs(value := Decimal(word.replace(",", "."))) < _MOST_POINTS
        ):
            found.append(int(value * 10))
        else:
            return []
    return found


def moment(text: str | None, now: float) -> float | None:
    """`30m`, `2h`, `1d`, a Discord timestamp, or a date and time with its offset from UTC."""
    if text is None:
        return None
    text, at = text.strip(), 0.0
    if found := re.fullmatch(r"(\d{1,5})\s*([mhd])[a-z]*", text.lower()):
        at = now + int(found[1]) * _UNITS[found[2]]
    elif found := re.fullmatch(r"<t:(\d{1,11})(:\w)?>", text):
        at = int(found[1])
    else:
        try:
            when = datetime.fromisoformat(
                re.sub(r"\s+(?=[-+Z])", "", text.upper().replace("UTC", "Z"))
            )
            # A time with no offset would be a guess at where the organiser lives.
            at = when.astimezone(UTC).timestamp() if when.tzinfo else 0
        except (ValueError, OverflowError):
            pass
    if not now < at <= now + MOST_DAYS_AHEAD * _UNITS["d"]:
        raise Refused(Why.BAD_START, days=MOST_DAYS_AHEAD)
    return at


def who(text: str) -> int | str:
    """A mention's id, or else a name."""
    found = _MENTION.fullmatch(text.strip())
    return int(found[1]) if found else tidy(text)


def guests(text: str) -> list[list[Guest]]:
    """`Ram, Sita` is two entrants, and `Ram & Sita` a pair."""
    if _MENTION.search(text):
        raise Refused(Why.GUESTS_BY_NAME)
    groups = (group for group in re.split(r"[,;，]", text) if group.strip())
    return [[Guest(tidy(name)) for name in group.split("&")] for group in groups]


def whole(text: str) -> int:
    """A number or an id from a button or a menu. Raises ValueError."""
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError("too big for the database")
    return number


def language(text: str) -> str | None:
    """A language from a menu, or None for the automatic one."""
    return text if text in LANGUAGES else None
