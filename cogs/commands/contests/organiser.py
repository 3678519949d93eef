"""The subcommands that tournaments and leagues share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord
from discord import app_commands
from discord.ext import commands as ext

from cogs.commands.contests.feature import ContestFeature
from cogs.commands.contests.nicknames import Nicknames
from cogs.following.contests import ContestMessages
from cogs.kit import typed
from cogs.kit.answering import Answering
from cogs.kit.feature import slash
from cogs.kit.request import Request
from cogs.screens.entry import done_screen
from cogs.screens.export import export_screen
from cogs.screens.parts import Choice
from cogs.screens.roster import GUEST_MARK, entrant_choices, guests_form
from cogs.screens.text import tidy
from engine.competition.contest import Contest
from engine.competition.entries import Who
from engine.competition.players import Guest, Member
from engine.refusals import Refused, Why, about
from words import N_

Number = app_commands.Range[int, 1, 10**9]
Name = app_commands.Range[str, 1, 60]
Names = app_commands.Range[str, 1, 4000]
WHICH = {"event": N_("The event's number, if it is not the newest one here")}
_WHO = N_("A mention, or the entrant's name")
_ROUND = N_("The round's or week's number")
_TABLE = N_("The table's number in that round")


class Organiser(ContestFeature, ext.GroupCog):
    seasonal = False

    def __init__(self, answering: Answering, messages: ContestMessages) -> None:
        super().__init__(answering, messages)
        self._nicknames = Nicknames()

    async def find(self, request: Request, number: int | None) -> Contest:
        return await request.app.entries.find(request.caller, number, self.seasonal)

    async def with_new_names(self, request: Request, number: int | None) -> Contest:
        contest = await self.find(request, number)
        urgent = request.caller.organises(contest.organiser)
        return await self._nicknames.refresh(request, contest, urgent=urgent)

    async def apply(
        self,
        request: Request,
        number: int | None,
        use_case: Callable[..., Awaitable[Contest]],
        *args: object,
    ) -> None:
        contest = await self.find(request, number)
        await request.think()
        await request.send(
            done_screen(request.display, await use_case(request.caller, contest.id, *args))
        )

    @app_commands.command(description=N_("Show the sign-up, the standings or the bracket"))
    @app_commands.describe(**WHICH)
    @slash
    async def show(self, request: Request, event: Number | None = None) -> None:
        contest = await self.with_new_names(request, event)
        await request.send(self.event_screen(request, contest))

    @app_commands.command(description=N_("Download the standings and results for a spreadsheet"))
    @app_commands.describe(**WHICH)
    @slash
    async def export(self, request: Request, event: Number | None = None) -> None:
        number = (await self.with_new_names(request, event)).id
        contest = await request.app.organising.to_export(request.caller, number)
        await request.think()
        await request.send(await asyncio.to_thread(export_screen, contest))

    @app_commands.command(description=N_("Organiser: start now"))
    @app_commands.describe(**WHICH)
    @slash
    async def start(self, request: Request, event: Number | None = None) -> None:
        await self.apply(request, event, request.app.organising.start)

    @app_commands.command(description=N_("Organiser: stop every table and clock for now"))
    @app_commands.describe(**WHICH)
    @slash
    async def pause(self, request: Request, event: Number | None = None) -> None:
        await self.apply(request, event, request.app.organising.pause)

    @app_commands.command(description=N_("Organiser: go on after a pause"))
    @app_commands.describe(**WHICH)
    @slash
    async def resume(self, request: Request, event: Number | None = None) -> None:
        await self.apply(request, event, request.app.organising.resume)

    @app_commands.command(description=N_("Organiser: call the event off for good"))
    @app_commands.describe(event=N_("The event's number"))
    @slash
    async def cancel(self, request: Request, event: Number) -> None:
        await self.apply(request, event, request.app.organising.cancel)

    @app_commands.command(description=N_("Organiser: enter guests who have no Discord account"))
    @app_commands.describe(
        names=N_(
            "Names with commas between them, a pair as Ram & Sita; leave it out to paste a list"
        ),
        **WHICH,
    )
    @slash
    async def add(
        self, request: Request, names: Names | None = None, event: Number | None = None
    ) -> None:
        number = (await self.find(request, event)).id
        contest = await request.app.organising.open_to_guests(request.caller, number)
        if names is None:
            await request.show_form(guests_form(request.display, contest))
        else:
            await self.add_guests(request, contest, names)

    @app_commands.command(description=N_("Organiser: withdraw an entrant"))
    @app_commands.describe(who=_WHO, **WHICH)
    @slash
    async def withdraw(self, request: Request, who: Name, event: Number | None = None) -> None:
        contest = await self.with_new_names(request, event)
        with _naming(request, contest, who) as old:
            await self.apply(request, contest.id, request.app.organising.withdraw, old)

    @app_commands.command(description=N_("Organiser: put someone in an entrant's place"))
    @app_commands.describe(
        who=_WHO,
        member=N_("The substitute"),
        guest=N_("Or a guest's name, with real cards"),
        **WHICH,
    )
    @slash
    async def substitute(
        self,
        request: Request,
        who: Name,
        member: discord.Member | None = None,
        guest: Name | None = None,
        event: Number | None = None,
    ) -> None:
        contest = await self.with_new_names(request, event)
        new: Member | Guest | None = None
        if member and member.bot:
            raise Refused(Why.BOT_AS_SUBSTITUTE)
        if member and not guest:
            new = Member(member.id, tidy(member.display_name))
        elif guest and not member:
            with about(field="guest"):
                new = typed.guest(guest)
        with _naming(request, contest, who) as old:
            await self.apply(request, contest.id, request.app.organising.substitute, old, new)

    @withdraw.autocomplete("who")
    @substitute.autocomplete("who")
    async def offer_entrants(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        async def entrants(request: Request) -> list[Choice]:
            # Discord does not check the other options until the command is sent.
            event = str(interaction.namespace.event)
            contest = await self.find(request, int(event[:10]) if event.isdecimal() else None)
            contest = await self._nicknames.refresh(request, contest, urgent=False)
            return entrant_choices(request.display, contest, text)

        return await self.answering.suggest(interaction, entrants)

    @app_commands.command(description=N_("Organiser: correct a result, or settle a stalled table"))
    @app_commands.describe(
        round=_ROUND,
        table=_TABLE,
        points=N_(
            "Each entrant's points in the order under Tables, with x for a forfeit: 12.1 -3 x 8"
        ),
        redraw=N_("Say yes to the list of tables to reopen that you have just been shown"),
        **WHICH,
    )
    @slash
    async def result(
        self,
        request: Request,
        round: Number,
        table: Number,
        points: Name,
        redraw: bool = False,
        event: Number | None = None,
    ) -> None:
        contest, given = await self.find(request, event), typed.points(points)
        await request.think()
        with _at_a_table(contest, round):
            await self.set_result(request, contest.id, (round - 1, table - 1), given, redraw=redraw)

    @app_commands.command(description=N_("Organiser: open a table's scorecard, with real cards"))
    @app_commands.describe(round=_ROUND, table=_TABLE, **WHICH)
    @slash
    async def score(
        self, request: Request, round: Number, table: Number, event: Number | None = None
    ) -> None:
        contest, fixture = await self.find(request, event), (round - 1, table - 1)
        with _at_a_table(contest, round):
            contest, slot = await request.app.organising.fixture_to_score(
                request.caller, contest.id, fixture
            )
        await self.show_scorecard(request, contest, slot)


@contextmanager
def _naming(request: Request, contest: Contest, text: str) -> Iterator[Who]:
    """A mention, a name, or a pick. If it fits nobody or several, the likely ones are offered."""
    name = text.removeprefix(GUEST_MARK)
    who = typed.who(text) if name == text else Guest(name)
    try:
        yield who
    except Refused as refusal:
        if refusal.code in (Why.NOT_ENTERED, Why.DOUBTFUL_NAME):
            likely = entrant_choices(request.display, contest, name)
            answers = [(it.label, it.value) for it in likely]
            refusal.facts |= {"field": "who", "typed": name, "answers": answers}
        raise


@contextmanager
def _at_a_table(contest: Contest, round: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code is Why.NO_FIXTURE:
            refusal.facts["field"] = "round" if round > len(contest.stages) else "table"
        raise
