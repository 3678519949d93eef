"""`/gamenight`: a weekly event that needs no organiser."""

import re
from collections.abc import Sequence

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import TARGET, Rounds, Target, choices
from cogs.kit.request import Request
from cogs.kit.times import read_clock
from cogs.screens.game_night import day_name, edited_screen, nights_screen, small_hours_text
from cogs.screens.parts import Field, Screen
from cogs.screens.text import tidy
from engine.app.servers.game_nights import Edit
from engine.competition.formats import FORMATS
from engine.competition.nights import SMALL_HOURS_END, Changes, GameNight, Start
from engine.refusals import Refused, Why, about
from engine.tables.state import Pace
from words import N_
from words.contests import FORMAT_WORDS
from words.options import PACES, PRESET_NAMES

_DAYS = (
    *(N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday")),
    *(N_("Friday"), N_("Saturday"), N_("Sunday")),
)
_FORMATS = {key: FORMAT_WORDS[key].name for key, it in FORMATS.items() if not it.traits.seasonal}
_PACES = {pace: name for pace, name in PACES.items() if pace is not Pace.SLOW}
_TIME = N_("When it starts, in the server's time zone: 8pm or 20:30")
_ADD = "add"
Text = app_commands.Range[str, 1, 60]


class GameNights(Feature):
    @app_commands.command(
        description=N_("See the weekly game night, set one in this channel, or change it")
    )
    @app_commands.describe(
        day=N_("Which day of the week"),
        time=_TIME,
        name=N_("The event's name"),
        format=N_("Knockout, or Swiss, where everyone plays every round"),
        matches=N_("How many matches each entrant plays in a Swiss"),
        preset=N_("Which rules to play by"),
        rounds=N_("How many rounds of cards each match has"),
        target=TARGET,
        pace=N_("How long a turn may take"),
    )
    @app_commands.choices(
        day=choices(dict(enumerate(_DAYS))),
        format=choices(_FORMATS),
        preset=choices(PRESET_NAMES),
        pace=choices(_PACES),
    )
    @app_commands.guild_only()
    @slash
    async def gamenight(
        self,
        request: Request,
        day: str | None = None,
        time: Text | None = None,
        name: Text | None = None,
        format: str | None = None,
        matches: app_commands.Range[int, 1, 12] | None = None,
        preset: str | None = None,
        rounds: Rounds | None = None,
        target: Target | None = None,
        pace: str | None = None,
    ) -> None:
        if not any((day, time, name, format, matches, preset, rounds, target, pace)):
            await request.send(_listed(request))
            return
        request.caller.check_organises()
        plans = [it.plan for it in request.app.game_nights.listed(request.caller)]
        weekday = _only_day(request, plans) if day is None else int(day)
        changes = Changes(
            name=tidy(name, 60) if name else None,
            weekday=weekday,
            start=_start(request, time, weekday) if time else None,
            format=format,
            length=matches,
            preset=preset,
            rounds=rounds,
            target=target,
            pace=Pace(pace) if pace else None,
        )
        edited = _edited_day(request, plans, weekday, changes)
        # What stands in the way is put right elsewhere, and then nothing has to be typed again.
        with about(answers=((request.display.words("Try again"), ""),)):
            if edited is None:
                edit = await _add(request, weekday, changes)
            else:
                edit = await request.app.game_nights.edit(request.caller, edited, changes)
        shown = _edited(request, edit, changes)
        await (request.update if request.on_private_message else request.send)(shown)

    @tap("night_here")
    async def move_here(self, request: Request, weekday: int) -> None:
        edit = await request.app.game_nights.edit(request.caller, weekday, Changes(), here=True)
        await request.update(_edited(request, edit, Changes()))

    @tap("night_stop")
    async def stop(self, request: Request, weekday: int) -> None:
        await request.app.game_nights.stop(request.caller, weekday)
        await request.update(_listed(request))

    @tap("night_resume")
    async def resume(self, request: Request, weekday: int) -> None:
        await request.app.game_nights.resume(request.caller, weekday)
        await request.update(_listed(request))


def _only_day(request: Request, plans: Sequence[GameNight]) -> int:
    _ = request.display.words
    if len(plans) == 1:
        return plans[0].weekday
    if not plans:
        days = [(day_name(_, n), str(n)) for n in range(7)]
        raise Refused(Why.NIGHT_NEEDS_DAY, field="day", answers=days)
    nights = [(f"{day_name(_, it.weekday)} · {it.name}", str(it.weekday)) for it in plans]
    raise Refused(Why.WHICH_NIGHT, field="day", answers=nights)


def _start(request: Request, text: str, weekday: int) -> Start:
    """An hour after midnight is asked about. Each answer is that hour with its day."""
    days = (_DAYS[weekday], _DAYS[(weekday + 1) % 7])
    dated = re.fullmatch(rf"({'|'.join(days)}) (0\d:\d\d)", text)
    with about(field="time"):
        clock = read_clock(dated[2] if dated else text)
        if dated or clock >= SMALL_HOURS_END:
            return Start(clock, dated is not None and dated[1] == days[1])
        _ = request.display.words
        answers = [
            (small_hours_text(_, weekday + later, clock), f"{days[later]} {clock:%H:%M}")
            for later in (1, 0)
        ]
        raise Refused(Why.WHICH_MIDNIGHT, answers=answers)


def _edited_day(
    request: Request, plans: Sequence[GameNight], weekday: int, changes: Changes
) -> int | None:
    """The weekday of the night to change, or None to add one."""
    _, days = request.display.words, {str(it.weekday): it.weekday for it in plans}
    if weekday in days.values():
        return weekday
    if changes.start:
        return None
    if (moved := request.typed.get("moved")) in days:
        return days[moved]
    if plans and moved != _ADD:
        answers = [
            (
                _("Move it from {day} to {other}", day=day_name(_, it), other=day_name(_, weekday)),
                key,
            )
            for key, it in days.items()
        ]
        answers.append((_("Add another game night"), _ADD))
        raise Refused(Why.MOVE_OR_ADD, field="moved", answers=answers)
    request.typed_options["time"] = Field("time", "time", _(_TIME), required=True, limit=60)
    raise Refused(Why.NIGHT_NEEDS_TIME, field="time")


async def _add(request: Request, weekday: int, asked: Changes) -> Edit:
    assert asked.start
    return await request.app.game_nights.set(
        request.caller,
        asked.name or request.server_display.words("Game night"),
        (weekday, asked.start.clock),
        asked.format or "swiss",
        asked.length or 2,
        request.caller.rules(asked.preset, rounds=asked.rounds, target=asked.target),
        asked.pace,
        asked.start.overnight,
    )


def _edited(request: Request, edit: Edit, asked: Changes) -> Screen:
    caller = request.caller
    others = len(request.app.game_nights.listed(caller)) - 1
    zone, here = caller.settings.time_zone, caller.channel_id
    return edited_screen(request.display, edit, asked, zone, here, others)


def _listed(request: Request) -> Screen:
    caller = request.caller
    nights, here = request.app.game_nights.listed(caller), caller.channel_id
    zone = caller.settings.time_zone
    return nights_screen(request.display, nights, zone, caller.organises(), here)
