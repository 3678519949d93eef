"""Hints during a match against computers, and a review after any match."""

from discord import app_commands

from cogs.kit.feature import slash, tap
from cogs.kit.options import TableNumber
from cogs.kit.request import Request
from cogs.publishing.feature import TableFeature
from cogs.publishing.private import PrivateMessage
from cogs.screens.parts import Display, Screen
from cogs.screens.review import progress_screen, review_screen
from engine.players.coach.review import steps_in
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
        app = request.app
        match = await app.coaching.to_review(request.caller, table_id)
        done, found = 0, None

        def compose(display: Display) -> Screen:
            if found:
                return review_screen(display, match.view, found)
            return progress_screen(display, done, steps_in(match.decisions))

        def step() -> None:
            nonlocal done
            done += 1
            message.refresh()

        label = f"Table {match.view.id}, a review"
        message = PrivateMessage(app.background, label, compose, app.config.pause)
        await message.open(request)
        found = await app.coaching.review(match, step)
        message.refresh()

    @tap("hint")
    async def hint(self, request: Request, table_id: int, decision: int) -> None:
        await request.acknowledge()
        advice = await request.app.coaching.hint(request.caller, table_id, decision)
        view = await request.app.viewing.look(request.caller, table_id)
        if advice:
            text = hint_text(request.display.words, *advice)
            self.publisher.audience(view).note(request.user_id, f"💡 {text}")
        await self.publisher.hand_tapped(request, view)
