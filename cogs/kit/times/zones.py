"""The zone in a typed start: `+5:45`, `IST`, `Asia/Dhaka`, `New York time`."""

import re
from typing import NamedTuple

from cogs.kit.times.vocabulary import unread_words
from engine.app.servers.places import zones_in
from engine.app.servers.time_zones import ABBREVIATIONS, meanings
from engine.refusals import Refused

_ZONE = re.compile(
    # A minus needs a space before it, or 8:00-10:00 and 14-03 would have an offset.
    r"(?:(?:utc|gmt) ?[-+] ?|\+ ?|(?<= )-)\d[\d:.]*(?=\)?$)"
    r"|\b[a-z]{2,}/[a-z][a-z_/-]+"
    rf"|(?<![a-z])(?:{'|'.join(ABBREVIATIONS)})(?![a-z])"
)
_LONGEST_PLACE = 5


class Zoned(NamedTuple):
    rest: str
    zone: str = ""
    """As it was typed."""
    zones: tuple[str, ...] = ()
    """What that can mean."""


def find_zone(text: str) -> Zoned:
    """Takes what `plain` gives. Raises Refused."""
    if not (found := _ZONE.search(text)):
        return _find_place(text)
    rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".replace("( )", "").split())
    try:
        return Zoned(rest, found[0], meanings(found[0]))
    except Refused as refusal:
        answers = tuple((label, f"{rest} {zone}") for label, zone in refusal.facts["answers"])
        raise Refused(refusal.code, typed=found[0], answers=answers) from None


def _find_place(text: str) -> Zoned:
    """The longest run of words that names one, unless they all mean something in a time."""
    words = text.split() if unread_words(text) else []
    for count in range(_LONGEST_PLACE, 0, -1):
        for at in range(len(words) - count + 1):
            place = " ".join(words[at : at + count])
            if (zones := zones_in(place)) and unread_words(place):
                return Zoned(" ".join(words[:at] + words[at + count :]), place, zones)
    return Zoned(text)
