"""The buttons for what an event is waiting for, where a command does the same."""

from cogs.commands.contests.feature import ContestFeature
from cogs.kit.feature import tap
from cogs.kit.request import Request
from cogs.kit.typed import points, whole
from cogs.screens.entry import cards_screen, done_screen, entry_screen, result_form
from engine.refusals import about


class NextSteps(ContestFeature):
    @tap("event_start")
    async def start(self, request: Request, number: int) -> None:
        await request.think()
        contest = await request.app.organising.start(request.caller, number)
        await request.send(done_screen(request.display, contest))

    @tap("event_resume")
    async def resume(self, request: Request, number: int) -> None:
        await request.think()
        contest = await request.app.organising.resume(request.caller, number)
        await request.send(done_screen(request.display, contest))

    @tap("event_season")
    async def next_season(self, request: Request, number: int) -> None:
        new = await request.app.organising.next_season(request.caller, number)
        await self.messages.of(new).open(request)

    @tap("event_invitation")
    async def accept(self, request: Request, number: int) -> None:
        contest = await request.app.entries.accept_only_invitation(request.caller, number)
        await request.send(entry_screen(request.display, contest, request.user_id))

    @tap("event_choose")
    async def choose_partner(self, request: Request, number: int) -> None:
        contest = await request.app.entries.look(request.caller, number)
        await request.send(entry_screen(request.display, contest, request.user_id))

    @tap("event_cards")
    async def list_cards(self, request: Request, number: int) -> None:
        contest, slots = await request.app.organising.cards_due(request.caller, number)
        if len(slots) == 1:
            await self.show_scorecard(request, contest, slots[0])
        else:
            await request.send(cards_screen(request.display, contest, slots))

    @tap("event_card_pick")
    async def pick_card(self, request: Request, number: int, _menu: int) -> None:
        found = await request.app.organising.fixture_to_score(
            request.caller, number, request.pick(_fixture)
        )
        await self.show_scorecard(request, *found)

    @tap("event_rule")
    async def ask_result(self, request: Request, number: int, stage: int, table: int) -> None:
        found = await request.app.organising.stalled(request.caller, number, (stage, table))
        await request.show_form(result_form(request.display, *found))

    @tap("event_ruling")
    async def take_result(self, request: Request, number: int, stage: int, table: int) -> None:
        found = await request.app.organising.stalled(request.caller, number, (stage, table))
        typed = request.read(result_form(request.display, *found))["points"]
        await request.think()
        with about(typed=typed):
            await self.set_result(request, number, (stage, table), points(typed))


def _fixture(value: str) -> tuple[int, int]:
    stage, table = map(whole, value.split("_"))
    return stage, table
