"""Time zones, by name, abbreviation or offset."""

import re
from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

from engine.calendar import offset_of
from engine.refusals import Refused, Why

_OFFSET = re.compile(r"(?:utc|gmt)?([-+])(\d{1,2}?)(?:[:.]?([0-5]\d))?")
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)
# What each can mean. People write EST in summer too, when New York is an hour ahead of it.
ABBREVIATIONS = {
    **dict.fromkeys(("utc", "gmt", "z"), ("UTC",)),
    "ist": ("Asia/Kolkata",),
    "npt": ("Asia/Kathmandu",),
    "bdt": ("Asia/Dhaka",),
    "btt": ("Asia/Thimphu",),
    "pkt": ("Asia/Karachi",),
    "slst": ("Asia/Colombo",),
    "gst": ("Asia/Dubai",),
    "sgt": ("Asia/Singapore",),
    "myt": ("Asia/Kuala_Lumpur",),
    "jst": ("Asia/Tokyo",),
    "kst": ("Asia/Seoul",),
    "bst": ("Asia/Dhaka", "+01:00"),
    "cet": ("Europe/Berlin", "+01:00"),
    "cest": ("Europe/Berlin", "+02:00"),
    "aest": ("Australia/Sydney", "+10:00"),
    "aedt": ("Australia/Sydney", "+11:00"),
    "est": ("America/New_York", "-05:00"),
    "edt": ("America/New_York", "-04:00"),
    "cst": ("America/Chicago", "Asia/Shanghai"),
    "pst": ("America/Los_Angeles", "Asia/Karachi"),
    "pdt": ("America/Los_Angeles", "-07:00"),
}


def is_offset(offset: timedelta) -> bool:
    return _WESTMOST <= offset <= _EASTMOST


def meanings(text: str) -> tuple[str, ...]:
    """The zones that this can name, as they are stored. Its first use reads the disk.

    Raises Refused if there is none.
    """
    key = re.sub(r"\s*([-+/])\s*", r"\1", text.strip().lower().replace("−", "-")).replace(" ", "_")
    if found := _OFFSET.fullmatch(key):
        name = f"{found[1]}{int(found[2]):02}:{int(found[3] or 0):02}"
        if is_offset(offset_of(name)):
            return (name,)
    if key in ABBREVIATIONS:
        return ABBREVIATIONS[key]
    if key in _places():
        return (_places()[key],)
    raise Refused(Why.UNKNOWN_TIME_ZONE)


@cache
def _places() -> dict[str, str]:
    """Not `Etc/GMT+5`, which is five hours behind Greenwich, nor the host's own `localtime`."""
    names = (it for it in available_timezones() if "/" in it and not it.startswith("Etc/"))
    return {name.lower(): name for name in names}
