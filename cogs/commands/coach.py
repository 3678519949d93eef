"""Hints during a match against computers, and a review after any match."""

from collections.abc import Awaitable, Callable

from discord import app_commands

from cogs.delivery.delivery import Delivery, PrivateView
from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.options import TableNumber
from cogs.kit.request import Request
from cogs.screens.hand import hint_note, thinking_note
from cogs.screens.parts import Screen
from cogs.screens.refusal import refusal_screen, warning_line
from cogs.screens.review import progress_screen, review_screen
from engine.app.coach.reviews import Progress
from engine.refusals import Refused
from engine.tables.state import Spot
from words import N_


class Coach(TableFeature):
    @app_commands.command(description=N_("See your costliest decisions in a match"))
    @app_commands.describe(table=N_("The table's number; leave it out for your last match"))
    @slash
    async def review(self, request: Request, table: TableNumber | None = None) -> None:
        await self.review_table(request, table or 0)

    @tap("review")
    async def review_table(self, request: Request, table_id: int) -> None:
        await _show_review(self.audiences.delivery, request, table_id, 0, request.send)

    @tap("review_page")
    async def turn_page(self, request: Request, table_id: int, page: int, _button: str) -> None:
        await _show_review(self.audiences.delivery, request, table_id, page, request.update)

    @tap("review_after")
    async def go_back(self, request: Request, table_id: int, round_index: int, moves: int) -> None:
        spot = Spot(table_id, round_index, moves)
        await _show_review(self.audiences.delivery, request, table_id, spot, request.send)

    @tap("review_try")
    async def try_again(self, request: Request, table_id: int, page: int, move: str) -> None:
        await _show_review(self.audiences.delivery, request, table_id, page, request.update, move)

    @tap("play_on")
    async def play_on(self, request: Request, table_id: int, round_index: int, moves: int) -> None:
        spot = Spot(table_id, round_index, moves)
        await self.open_hand(request, await request.app.playing_on.play_on(request.caller, spot))

    @tap("hint")
    async def hint(self, request: Request, table_id: int, decision: int) -> None:
        caller, display = request.caller, request.display
        view = await request.app.viewing.look(caller, table_id)

        async def thinking() -> None:
            await self.update_hand(request, view, note=thinking_note(display))

        try:
            advice = await request.app.hints.hint(caller, table_id, decision, thinking)
            note = hint_note(display, view, *advice) if advice else ""
        except Refused as refusal:
            note = warning_line(display, refusal)
        now = await request.app.viewing.look(caller, table_id)
        await self.update_hand(request, now, note=note)


async def _show_review(
    delivery: Delivery,
    request: Request,
    table_id: int,
    page: int | Spot,
    show: Callable[[Screen], Awaitable[object]],
    tried: str = "",
) -> None:
    """A review that has to be worked out gets a message of its own, which shows the progress."""
    app, display, shown = request.app, request.display, progress_screen(request.display, 0)
    own = PrivateView(delivery=delivery, label="A review", compose=lambda _display: shown, gap=1)

    def redraw(new: Screen) -> None:
        nonlocal shown
        shown = new
        own.message.refresh()

    async def waiting() -> Progress:
        await own.open(request, display)
        return lambda done: redraw(progress_screen(display, done))

    try:
        found = review_screen(
            display, await app.reviews.review(request.caller, table_id, waiting), page, tried
        )
    except Refused as refusal:
        if not own.is_open:
            raise
        found = refusal_screen(display, refusal)
    if own.is_open:
        redraw(found)
    else:
        await show(found)
