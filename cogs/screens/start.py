"""The start of an event, as it was understood."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date

from cogs.screens.parts import Display, Screen, lines, screen
from cogs.screens.text import countdown, escape, small


def day_text(language: str, day: date) -> str:
    return format_date(day, "EEEE d MMMM y", locale=language)


def option_text(language: str, moment: datetime) -> str:
    """One thing that a start could mean, and a way to type it that means nothing else."""
    day = day_text(language, moment.date())
    return f"**{day}, {moment:%H:%M}** (`{moment:%Y-%m-%d %H:%M} {_offset(moment)}`)"


def start_screen(display: Display, number: int, start: datetime) -> Screen:
    _, at = display.words, start.timestamp()
    zone = f"UTC{_offset(start)}"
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


def _offset(moment: datetime) -> str:
    digits = f"{moment:%z}"
    return f"{digits[:3]}:{digits[3:5]}"
