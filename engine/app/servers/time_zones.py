"""Time zones, by name, place, abbreviation or offset."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from engine.app.servers.places import zone_names, zones_in, zones_like
from engine.calendar import offset_of, zone_of
from engine.names import name_key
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
    "bst": ("Asia/Dhaka", "Europe/London", "+01:00"),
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

    Raises Refused if there is none, with any that may have been meant as its answers.
    """
    key = re.sub(r"\s*([-+/])\s*", r"\1", name_key(text)).replace(" ", "_")
    if found := _OFFSET.fullmatch(key):
        name = f"{found[1]}{int(found[2]):02}:{int(found[3] or 0):02}"
        if is_offset(offset_of(name)):
            return (name,)
    if key in ABBREVIATIONS:
        return ABBREVIATIONS[key]
    if key in zone_names():
        return (zone_names()[key],)
    if zones := zones_in(text):
        return zones
    # Such as `Kathmandu, Nepal`, or `Asia/Delhi`.
    parts = re.split(r"[,/()]", text)
    like = next(filter(None, map(zones_in, parts)), ()) or zones_like(parts[-1])
    if len(like) == 1 and all(like[0] in zones_in(it) for it in parts if it.strip()):
        return like
    raise Refused(Why.UNKNOWN_TIME_ZONE, answers=tuple((it, it) for it in like))


def which_zone(names: Iterable[str], at: float) -> Refused:
    answers = tuple((zone_label(name, at), name) for name in names)
    return Refused(Why.WHICH_TIME_ZONE, answers=answers)


def zone_label(name: str, at: float) -> str:
    """Such as `Asia/Dhaka (UTC+06:00)`."""
    offset = f"UTC{offset_text(datetime.fromtimestamp(at, zone_of(name)))}"
    return f"{name} ({offset})" if "/" in name else offset


def offset_text(moment: datetime) -> str:
    digits = f"{moment:%z}"
    return f"{digits[:3]}:{digits[3:5]}"
