"""`/tournament` and `/league`."""

import asyncio
from datetime import datetime

from discord import app_commands

from cogs.commands.contests.organiser import WHICH, Name, Number, Organiser
from cogs.kit import typed
from cogs.kit.feature import slash
from cogs.kit.options import TARGET, Rounds, Target, choices
from cogs.kit.request import Request
from cogs.kit.times import read_start
from cogs.screens.start import start_screen
from engine.calendar import DAY
from engine.competition.contest import Contest
from engine.competition.formats import FORMATS
from engine.refusals import Refused, Why, about
from engine.tables.state import Pace
from words import N_
from words.contests import FORMAT_WORDS
from words.options import PACES, PRESET_NAMES

_NAME_LIMIT = 60
_OPTIONS = {
    "name": N_("The event's name"),
    "start": N_("When it starts: 2h, Friday 8pm, or 14 March 18:30 IST"),
    "pairs": N_("Enter as fixed pairs"),
    "real_cards": N_("Play at real tables, and keep scorecards here"),
    "preset": N_("Which rules to play by"),
    "rounds": N_("How many rounds of cards each match has"),
    "pace": N_("How long a turn may take"),
    "target": TARGET,
}
_CHOICES = {"preset": choices(PRESET_NAMES), "pace": choices(PACES)}
_TOURNAMENTS = {
    key: FORMAT_WORDS[key].name for key, format in FORMATS.items() if not format.traits.seasonal
}


@app_commands.guild_only()
class Tournament(Organiser, name="tournament", description=N_("Knockouts and Swiss events")):
    @app_commands.command(description=N_("Create a tournament and open its sign-up"))
    @app_commands.describe(
        **_OPTIONS,
        format=N_("Knockout, or Swiss, where everyone plays every round"),
        duplicate=N_("Give every table the same cards, and compare those who held them"),
        matches=N_("How many matches each entrant plays in a Swiss"),
    )
    @app_commands.choices(**_CHOICES, format=choices(_TOURNAMENTS))
    @slash
    async def create(
        self,
        request: Request,
        name: Name,
        format: str = "knockout",
        start: Name | None = None,
        pairs: bool = False,
        duplicate: bool = False,
        real_cards: bool = False,
        matches: app_commands.Range[int, 1, 12] = 4,
        preset: str | None = None,
        rounds: Rounds | None = None,
        pace: str | None = None,
        target: Target | None = None,
    ) -> None:
        if duplicate and target:
            request.caller.check_organises()
            without = request.display.words("Create it without a target"), ""
            raise Refused(Why.DUPLICATE_HAS_NO_TARGET, field="target", answers=[without])
        starts = await _read_start(request, start)
        contest = await request.app.organising.create(
            request.caller,
            _read_name(name),
            format,
            request.caller.rules(preset, partners=pairs, rounds=rounds, target=target),
            Pace(pace) if pace else None,
            starts_at=starts.timestamp() if starts else None,
            duplicate=duplicate,
            real_cards=real_cards,
            length=matches,
        )
        await self.messages.of(contest).open(request)
        await _show_start(request, contest, starts)


@app_commands.guild_only()
class League(Organiser, name="league", description=N_("A season of fixtures over weeks")):
    seasonal = True

    @app_commands.command(description=N_("Create a league and open its sign-up"))
    @app_commands.describe(
        **_OPTIONS,
        weeks=N_("How many fixtures each entrant plays"),
        days=N_("How many days each fixture has"),
        division_size=N_("How many entrants a division should hold"),
    )
    @app_commands.choices(**_CHOICES)
    @slash
    async def create(
        self,
        request: Request,
        name: Name,
        weeks: app_commands.Range[int, 1, 20] = 7,
        days: app_commands.Range[int, 1, 28] = 7,
        division_size: app_commands.Range[int, 4, 32] = 8,
        start: Name | None = None,
        pairs: bool = False,
        real_cards: bool = False,
        preset: str | None = None,
        rounds: Rounds | None = None,
        pace: str | None = None,
        target: Target | None = None,
    ) -> None:
        starts = await _read_start(request, start)
        contest = await request.app.organising.create(
            request.caller,
            _read_name(name),
            "league",
            request.caller.rules(preset, partners=pairs, rounds=rounds, target=target),
            Pace(pace) if pace else None,
            starts_at=starts.timestamp() if starts else None,
            real_cards=real_cards,
            length=weeks,
            week_seconds=days * DAY,
            division_size=division_size,
        )
        await self.messages.of(contest).open(request)
        await _show_start(request, contest, starts)

    @app_commands.command(description=N_("Open the table for your next fixture"))
    @app_commands.describe(**WHICH)
    @slash
    async def play(self, request: Request, event: Number | None = None) -> None:
        await self.play_fixture(request, (await self.find(request, event)).id)

    @app_commands.command(
        description=N_("Organiser: open the next season, with promotion and relegation")
    )
    @app_commands.describe(**WHICH)
    @slash
    async def next_season(self, request: Request, event: Number | None = None) -> None:
        old = await self.find(request, event)
        new = await request.app.organising.next_season(request.caller, old.id)
        await self.messages.of(new).open(request)


def _read_name(text: str) -> str:
    with about(field="name"):
        return typed.name(text, _NAME_LIMIT)


async def _read_start(request: Request, text: str | None) -> datetime | None:
    if text is None:
        return None
    request.caller.check_organises()
    zone, language = request.caller.settings.time_zone, request.display.language
    with about(field="start"):
        # The first place that is named has the names of all places read from the disk.
        return await asyncio.to_thread(read_start, text, request.at, zone, language)


async def _show_start(request: Request, contest: Contest, start: datetime | None) -> None:
    if start:
        await request.send(start_screen(request.display, contest.id, start))
