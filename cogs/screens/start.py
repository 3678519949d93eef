"""The start of an event, as it was understood."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_datetime

from cogs.screens.parts import Display, Screen, lines, screen
from cogs.screens.text import countdown, escape, small
from engine.app.servers.time_zones import offset_text


def day_text(language: str, day: date) -> str:
    return format_date(day, "EEEE d MMMM y", locale=language)


def moment_text(language: str, moment: datetime) -> str:
    """Short enough for a button, and with the part of the day in words."""
    return format_datetime(moment.replace(tzinfo=None), "EEE d MMM, h:mm B", locale=language)


def start_screen(display: Display, number: int, start: datetime) -> Screen:
    _, at = display.words, start.timestamp()
    zone = f"UTC{offset_text(start)}"
    if isinstance(start.tzinfo, ZoneInfo):
        zone = f"{escape(start.tzinfo.key)}, {zone}"
    day, clock = day_text(display.language, start.date()), f"{start:%H:%M}"
    return screen(
        lines(
            _("It starts on **{day}, {time}** ({zone}).", day=day, time=clock, zone=zone),
            _("On your own clock: {time}.", time=f"<t:{round(at)}:F>, {countdown(at)}"),
            small(_("If that is wrong, cancel event {n} and create it again.", n=number)),
        )
    )
