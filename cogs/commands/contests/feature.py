"""The answers that a contest's buttons and its commands share."""

from cogs.commands.contests.guests import read_guests
from cogs.following.contests import ContestMessages
from cogs.following.scorecards import post_card
from cogs.kit.answering import Answering
from cogs.kit.feature import Feature
from cogs.kit.request import Request
from cogs.screens.contest import contest_screen
from cogs.screens.corrections import reopening_screen
from cogs.screens.entry import done_screen, my_table_screen, outside_screen, position_screen
from cogs.screens.parts import Screen
from cogs.screens.roster import added_screen, guests_form
from engine.app.contests.entries import NextFixture
from engine.competition.contest import Contest, Slot, State
from engine.competition.corrections import Unconfirmed
from engine.refusals import about
from engine.rules import points_text


class ContestFeature(Feature):
    def __init__(self, answering: Answering, messages: ContestMessages) -> None:
        super().__init__(answering)
        self.messages = messages

    def event_screen(self, request: Request, contest: Contest, page: int | None = None) -> Screen:
        waits = request.app.entries.waits(contest)
        return contest_screen(request.display, contest, page, request.user_id, waits)

    async def play_fixture(self, request: Request, number: int) -> None:
        found = await request.app.entries.whereabouts(request.caller, number)
        if (fixture := found.fixture) is None:
            await request.send(position_screen(request.display, found, request.caller))
            return
        contest, slot, _table = fixture
        if (
            contest.state is State.PAUSED
            or contest.stages[slot.stage].fixtures[slot.fixture].overdue
        ):
            await self.show_fixture(request, fixture)
            return
        if contest.real_cards:
            await self.show_scorecard(request, contest, slot)
            return
        await request.think()
        await self.show_fixture(
            request, await request.app.entries.open_table(request.caller, fixture)
        )

    async def show_fixture(self, request: Request, fixture: NextFixture) -> None:
        rooms = self.messages.rooms
        message_id = await rooms.prepare(fixture.table) if fixture.table else None
        await request.send(my_table_screen(request.display, fixture, request.caller, message_id))
        if fixture.table and not await rooms.let_in(fixture.table, request.user_id):
            await request.send(outside_screen(request.display, fixture.table, [request.user_id]))

    async def add_guests(self, request: Request, contest: Contest, text: str) -> None:
        """A list that is refused comes back in the form, where it has room for its lines."""
        request.form, organising = (
            guests_form(request.display, contest, text),
            request.app.organising,
        )
        await request.think()
        with about(field="names", typed=""):
            contest = await organising.open_to_guests(request.caller, contest.id)
            guests = read_guests(request.display.words, text, contest)
            contest = await organising.add_guests(request.caller, contest.id, guests)
        await request.send(added_screen(request.display, contest, len(guests)))

    async def show_scorecard(self, request: Request, contest: Contest, slot: Slot) -> None:
        card = await request.app.scorecards.for_fixture(request.caller, contest, slot)
        await post_card(request, card)

    async def set_result(
        self,
        request: Request,
        number: int,
        fixture: tuple[int, int],
        points: list[int | None],
        *,
        redraw: bool = False,
        agreed: int = 0,
    ) -> None:
        try:
            contest = await request.app.organising.set_result(
                request.caller, number, fixture, points, redraw, agreed
            )
        except Unconfirmed as question:
            typed = "_".join("x" if it is None else points_text(it) for it in points)
            action = ("event_result", number, *fixture, typed)
            await request.send(reopening_screen(request.display, question, *action))
        else:
            await request.send(done_screen(request.display, contest))
