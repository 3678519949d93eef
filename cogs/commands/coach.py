"""Hints during a match against computers, and a review after any match."""

from discord import app_commands

from cogs.kit.feature import slash, tap
from cogs.kit.options import TableNumber
from cogs.kit.request import Request
from cogs.publishing.feature import TableFeature
from cogs.publishing.private import PrivateMessage
from cogs.screens.parts import Display, Screen
from cogs.screens.refusal import warning_line
from cogs.screens.review import progress_screen, review_screen
from engine.app.coaching import Reviewable
from engine.players.coach.review import steps_in
from engine.refusals import Refused
from words import N_
from words.coach import hint_text


class Coach(TableFeature):
    @app_commands.command(description=N_("See your three costliest decisions in a match"))
    @app_commands.describe(table=N_("The table's number; leave it out for your last match"))
    @slash
    async def review(self, request: Request, table: TableNumber | None = None) -> None:
        await self.review_table(request, table or 0)

    @tap("review")
    async def review_table(self, request: Request, table_id: int) -> None:
        match = await request.app.coaching.to_review(request.caller, table_id)
        if match.found:
            await request.send(review_screen(request.display, match.view, match.found))
        else:
            await _work_through(request, match)

    @tap("review_page")
    async def turn_page(self, request: Request, table_id: int, page: int, _button: str) -> None:
        match = await request.app.coaching.to_review(request.caller, table_id)
        if match.found:
            await request.update(review_screen(request.display, match.view, match.found, page))
        else:
            await _work_through(request, match, page)

    @tap("hint")
    async def hint(self, request: Request, table_id: int, decision: int) -> None:
        view = await request.app.viewing.look(request.caller, table_id)
        await request.acknowledge()
        try:
            advice = await request.app.coaching.hint(request.caller, table_id, decision)
            note = f"💡 {hint_text(request.display.words, *advice)}" if advice else ""
        except Refused as refusal:
            note = warning_line(request.display, refusal)
        view = await request.app.viewing.look(request.caller, view.id)
        await self.publisher.hand_tapped(request, view, note=note)


async def _work_through(request: Request, match: Reviewable, page: int = 0) -> None:
    app, done, found = request.app, 0, None

    def compose(display: Display) -> Screen:
        if found:
            return review_screen(display, match.view, found, page)
        return progress_screen(display, done, steps_in(match.decisions))

    def step() -> None:
        nonlocal done
        done += 1
        message.refresh()

    label = f"Table {match.view.id}, a review"
    message = PrivateMessage(app.background, request.tokens, label, compose, app.config.pause)
    await message.open(request)
    found = await app.coaching.review(match, step)
    message.refresh()
