"""A server's weekly game nights."""

from collections.abc import Sequence

from babel.dates import get_day_names

from cogs.screens.parts import Block, Button, Display, Screen, lines, rows, screen, to
from cogs.screens.server_setup import STOPS
from cogs.screens.text import countdown, escape, small
from engine.app.servers.game_nights import Night
from engine.app.servers.outlet import NightPaused
from engine.competition.jobs import Stop
from words import Translator
from words.contests import FORMAT_WORDS
from words.options import rules_name


def nights_screen(
    display: Display, nights: Sequence[Night], zone: str | None, organises: bool
) -> Screen:
    _ = display.words
    how = _("Organisers set one with /gamenight, giving a day and a time.")
    if not nights:
        return screen(lines(_("This server has no game night yet."), how))
    return screen(
        f"### {_('Game night')}",
        *(block for night in nights for block in _night(_, night, zone or "UTC", organises)),
        small(_("Sign-up opens a day ahead, with a reminder an hour before the start.")),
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


def _night(_: Translator, night: Night, zone: str, organises: bool) -> list[Block]:
    plan, at = night.plan, night.starts_at
    day = get_day_names("wide", locale=_.language)[plan.weekday]
    text = lines(
        f"**{escape(plan.name)}** · <#{night.channel_id}>",
        _(
            "Every {day} at {time} ({zone}).",
            day=day,
            time=f"{plan.clock:%H:%M}",
            zone=escape(zone),
        ),
        f"{_(FORMAT_WORDS[plan.format].name)} · {rules_name(_, plan.rules)}",
        f"⚠️ {_(STOPS[night.stopped])}" if night.stopped else None,
        _("Next: {time}.", time=f"<t:{round(at)}:F>, {countdown(at)}") if at else None,
    )
    resumes = night.stopped not in (None, Stop.GONE)
    buttons = rows(
        Button(_("Resume"), to("night_resume", plan.weekday), "success") if resumes else None,
        Button(_("Stop this game night"), to("night_stop", plan.weekday), "danger"),
    )
    return [text, *(buttons if organises else ())]
