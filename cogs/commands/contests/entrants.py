"""The buttons of a contest's message."""

from cogs.commands.contests.feature import ContestFeature
from cogs.kit.feature import tap
from cogs.kit.request import Request
from cogs.kit.typed import points, whole
from cogs.screens.contest import draw_screen
from cogs.screens.entry import (
    checked_in_screen,
    confirm_withdrawal_screen,
    entry_screen,
    position_screen,
    withdrawn_screen,
)


class Entrants(ContestFeature):
    @tap("event_join")
    async def join(self, request: Request, number: int) -> None:
        contest = await request.app.entries.join(request.caller, number)
        await request.send(entry_screen(request.display, contest, request.user_id))

    @tap("event_partner")
    async def ask_partner(self, request: Request, number: int) -> None:
        contest = await request.app.entries.ask_partner(request.caller, number, request.pick(whole))
        await request.update(entry_screen(request.display, contest, request.user_id))

    @tap("event_accept")
    async def accept(self, request: Request, number: int, asker: int) -> None:
        contest = await request.app.entries.accept(request.caller, number, asker)
        await request.send(entry_screen(request.display, contest, request.user_id))

    @tap("event_check_in")
    async def check_in(self, request: Request, number: int) -> None:
        await request.app.entries.check_in(request.caller, number)
        await request.send(checked_in_screen(request.display))

    @tap("event_withdraw")
    async def withdraw(self, request: Request, number: int, sure: int) -> None:
        if await request.app.entries.withdraw(request.caller, number, confirmed=bool(sure)):
            await request.send(withdrawn_screen(request.display))
        else:
            await request.send(confirm_withdrawal_screen(request.display, number))

    @tap("event_page")
    async def turn_page(self, request: Request, number: int, page: int, _button: str) -> None:
        contest = await request.app.entries.look(request.caller, number)
        shown = self.event_screen(request, contest, page)
        await (request.update(shown) if request.on_private_message else request.send(shown))

    @tap("event_draw")
    async def show_draw(self, request: Request, number: int, page: int, button: str) -> None:
        contest = await request.app.entries.draw(request.caller, number)
        shown = draw_screen(request.display, contest, page)
        await (request.send(shown) if button == "open" else request.update(shown))

    @tap("event_table")
    async def my_table(self, request: Request, number: int) -> None:
        found = await request.app.entries.whereabouts(request.caller, number)
        if found.fixture:
            await self.show_fixture(request, found.fixture)
        else:
            await request.send(position_screen(request.display, found, request.caller))

    @tap("event_add")
    async def add_from_form(self, request: Request, number: int) -> None:
        contest = await request.app.entries.look(request.caller, number)
        await self.add_guests(request, contest, request.typed.get("names", ""))

    @tap("event_card")
    async def show_card(self, request: Request, number: int, stage: int, table: int) -> None:
        found = await request.app.organising.fixture_to_score(
            request.caller, number, (stage, table)
        )
        await self.show_scorecard(request, *found)

    @tap("event_result")
    async def confirm_result(
        self, request: Request, number: int, stage: int, table: int, typed: str, agreed: int
    ) -> None:
        given = points(typed.replace("_", " "))
        await self.set_result(request, number, (stage, table), given, agreed=agreed)

    @tap("event_play")
    async def play(self, request: Request, number: int) -> None:
        await self.play_fixture(request, number)
