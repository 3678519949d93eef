"""A server's weekly game nights."""

from collections.abc import Sequence
from datetime import time

from babel.dates import get_day_names

from cogs.screens.parts import Block, Button, Display, Screen, lines, rows, screen, to
from cogs.screens.server_setup import STOPS
from cogs.screens.settings import next_text
from cogs.screens.text import escape, small
from engine.app.servers.game_nights import Edit, Night, ThisWeek
from engine.app.servers.outlet import NightPaused
from engine.competition.formats import FORMATS
from engine.competition.jobs import Stop
from engine.competition.nights import SMALL_HOURS_END, Changes, GameNight
from words import N_, Translator
from words.contests import FORMAT_WORDS
from words.options import PACES, length_text, option_text, rules_name

_TIMETABLE = N_("Sign-up opens a day ahead, with a reminder an hour before the start.")
_THIS_WEEK = {
    ThisWeek.STARTED: N_("This week's has already started, so this holds from the next one."),
    ThisWeek.OFF: N_("This week's stays off."),
}


def nights_screen(
    display: Display, nights: Sequence[Night], zone: str | None, organises: bool, here: int = 0
) -> Screen:
    _ = display.words
    how = _("Organisers set one with /gamenight, giving a day and a time.")
    if not nights:
        return screen(lines(_("This server has no game night yet."), how))
    return screen(
        f"### {_('Game night')}",
        *(block for night in nights for block in _night(_, night, zone, organises, here)),
        small(_(_TIMETABLE)),
    )


def edited_screen(
    display: Display, edit: Edit, asked: Changes, zone: str | None, here: int, others: int
) -> Screen:
    """`others` is how many more nights the server has."""
    _, (before, after, this_week) = display.words, edit
    if before is None:
        told = [f"### {_('Game night is set')}"]
    else:
        pairs = zip(_parts(_, before, zone), _parts(_, after, zone), strict=True)
        told = [f"- {old} → {new}" for old, new in pairs if old != new]
        if told and this_week:
            told.append(_(_THIS_WEEK[this_week]))
        told.insert(0, f"### {_('Game night is changed') if told else _('Nothing has changed')}")
    if asked.length and not _counts_matches(after.plan):
        told.append(_("The number of matches counts only in a Swiss."))
    more = _.plural(
        "There is {n} more game night: see /gamenight.",
        "There are {n} more game nights: see /gamenight.",
        others,
    )
    return screen(
        lines(*told),
        *_night(_, after, zone, True, here),
        small(more if others else _(_TIMETABLE)),
    )


def day_name(_: Translator, weekday: int) -> str:
    return str(get_day_names("wide", locale=_.language)[weekday % 7])


def small_hours_text(_: Translator, weekday: int, clock: time) -> str:
    """`weekday` is the one by the calendar."""
    return _(
        "{eve} night ({time} on {day})",
        eve=day_name(_, weekday - 1),
        time=f"{clock:%H:%M}",
        day=day_name(_, weekday),
    )


def calling_role(display: Display, announcement: Screen, role: int) -> Screen:
    """What is wanted comes first, since a locked phone shows only the start."""
    wanted = f"<@&{role}> {display.words('Game night is coming. Tap Join to play.')}"
    return announcement._replace(blocks=(wanted, *announcement.blocks), role=role)


def paused_screen(display: Display, paused: NightPaused) -> Screen:
    _ = display.words
    told = _(
        "Nobody has played for {n} weeks, so game night is taking a break. An organiser can resume"
        " it with /gamenight.",
        n=paused.weeks,
    )
    return screen(lines(f"**{escape(paused.name)}**", told))


def _night(
    _: Translator, night: Night, zone: str | None, organises: bool, here: int
) -> list[Block]:
    plan, at = night.plan, night.starts_at
    name, channel, when, *terms, _direction = _parts(_, night, zone)
    text = lines(
        f"**{name}** · {channel}",
        when,
        " · ".join(terms),
        f"⚠️ {_(STOPS[night.stopped])}" if night.stopped else None,
        next_text(_, at) if at else None,
        _("Its sign-up is open, and this once it keeps that time.") if night.off_schedule else None,
    )
    resumes = night.stopped not in (None, Stop.GONE)
    buttons = rows(
        Button(_("Resume"), to("night_resume", plan.weekday), "success") if resumes else None,
        Button(_("Move to this channel"), to("night_here", plan.weekday))
        if here != night.channel_id
        else None,
        Button(_("Stop this game night"), to("night_stop", plan.weekday), "danger"),
    )
    return [text, *(buttons if organises else ())]


def _parts(_: Translator, night: Night, zone: str | None) -> list[str]:
    """Each thing that an edit can change."""
    plan, zone = night.plan, escape(zone or "UTC")
    if plan.clock < SMALL_HOURS_END:
        hour = small_hours_text(_, plan.weekday + plan.overnight, plan.clock)
        when = _("Every {night}, {zone}.", night=hour, zone=zone)
    else:
        day, hour = day_name(_, plan.weekday), f"{plan.clock:%H:%M}"
        when = _("Every {day} at {time} ({zone}).", day=day, time=hour, zone=zone)
    format = _(FORMAT_WORDS[plan.format].name)
    if _counts_matches(plan):
        format += f", {_.plural('{n} match', '{n} matches', plan.length)}"
    return [
        *(escape(plan.name), f"<#{night.channel_id}>", when, format),
        *(rules_name(_, plan.rules), length_text(_, plan.rules), _(PACES[plan.pace])),
        option_text(_, "direction", plan.rules.direction),
    ]


def _counts_matches(plan: GameNight) -> bool:
    return not FORMATS[plan.format].traits.eliminates
