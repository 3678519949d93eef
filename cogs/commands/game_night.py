"""`/gamenight`: a weekly event that needs no organiser."""

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import Rounds, choices
from cogs.kit.request import Request
from cogs.kit.times import read_clock
from cogs.screens.game_night import nights_screen
from cogs.screens.parts import Screen
from cogs.screens.text import tidy
from engine.competition.formats import FORMATS
from engine.refusals import Refused, Why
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
Text = app_commands.Range[str, 1, 60]


class GameNights(Feature):
    @app_commands.command(description=N_("See the weekly game night, or set one in this channel"))
    @app_commands.describe(
        day=N_("Which day of the week"),
        time=N_("When it starts, in the server's time zone: 8pm or 20:30"),
        name=N_("The event's name"),
        format=N_("Knockout, or Swiss, where everyone plays every round"),
        matches=N_("How many matches each entrant plays in a Swiss"),
        preset=N_("Which rules to play by"),
        rounds=N_("How many rounds of cards each match has"),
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
        pace: str | None = None,
    ) -> None:
        if any((day, time, name, format, matches, preset, rounds, pace)):
            request.caller.check_organises()
            if day is None or time is None:
                raise Refused(Why.NIGHT_NEEDS_TIME)
            await request.app.game_nights.set(
                request.caller,
                tidy(name, 60) if name else request.server_display.words("Game night"),
                (int(day), read_clock(time)),
                format or "swiss",
                matches or 2,
                request.caller.rules(preset, rounds=rounds),
                Pace(pace) if pace else None,
            )
        await request.send(_listed(request))

    @tap("night_stop")
    async def stop(self, request: Request, weekday: int) -> None:
        await request.app.game_nights.stop(request.caller, weekday)
        await request.update(_listed(request))

    @tap("night_resume")
    async def resume(self, request: Request, weekday: int) -> None:
        await request.app.game_nights.resume(request.caller, weekday)
        await request.update(_listed(request))


def _listed(request: Request) -> Screen:
    caller = request.caller
    nights = request.app.game_nights.listed(caller)
    return nights_screen(request.display, nights, caller.settings.time_zone, caller.organises())
