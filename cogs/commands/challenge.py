"""Challenging friends to the same cards."""

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.following.invitations import invitees
from cogs.kit.feature import slash, tap
from cogs.kit.options import RULES_OPTIONS, choices
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.challenge import issued_screen, offer_screen, post_screen
from cogs.screens.challenge_result import result_screen
from cogs.screens.parts import Screen
from engine.app.solo.challenges import MOST_ROUNDS, ROUNDS, Deals, Issued
from engine.competition.challenge import Comparison
from engine.players.levels import Level
from words import N_
from words.coach import LEVELS


class Challenges(TableFeature):
    @app_commands.command(description=N_("Challenge friends to the same cards, in their own time"))
    @app_commands.describe(
        invite=N_("People to notify: type @ and pick each one"),
        rounds=RULES_OPTIONS["rounds"],
        level=N_("How well the computers play"),
        code=N_("Take the challenge that has this code"),
    )
    @app_commands.choices(level=choices(LEVELS))
    @slash
    async def challenge(
        self,
        request: Request,
        invite: app_commands.Range[str, 1, 500] | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = ROUNDS,
        level: str = Level.NORMAL.value,
        code: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        deals = Deals(0, rounds, Level(level))
        if code:
            # A phone may paste the whole command into the option.
            await self.play(request, code.rpartition(":")[2])
        elif invite:
            friends = invitees(request, invite, N_("Choose friends"))
            await _announce(
                request, await request.app.challenges.issue(request.caller, deals, friends)
            )
        else:
            await _show_overview(request, deals)

    @tap("challenges")
    async def overview(self, request: Request) -> None:
        await _show_overview(request, Deals())

    @tap("challenge_after")
    async def after_match(self, request: Request, table_id: int) -> None:
        offer = await request.app.challenges.offer(request.caller, Deals(table_id))
        await request.send(offer_screen(request.display, offer, has_company=_has_company(request)))

    @tap("challenge_friends")
    async def name_friends(self, request: Request, source: int, rounds: int, level: Level) -> None:
        deals, friends = Deals(source, rounds, level), [it for it in request.picks(whole) if it]
        issued = await request.app.challenges.issue(request.caller, deals, friends)
        await _announce(request, issued, in_place=True)

    @tap("challenge_anyone")
    async def ask_anyone(self, request: Request, source: int, rounds: int, level: Level) -> None:
        deals = Deals(source, rounds, level)
        issued = await request.app.challenges.issue(request.caller, deals, None)
        await _announce(request, issued, in_place=True)

    @tap("challenge_again")
    async def again(self, request: Request, code: str) -> None:
        await _announce(request, await request.app.challenges.again(request.caller, code))

    @tap("challenge_play")
    async def play(self, request: Request, code: str) -> None:
        found = await request.app.challenges.play(request.caller, code)
        if isinstance(found, Comparison):
            await request.send(result_screen(request.display, found))
        else:
            await self.open_hand(request, found)

    @tap("challenge_pick")
    async def pick(self, request: Request) -> None:
        """One that can still be played is not begun unasked: its refusal offers that."""
        await self.result(request, request.pick(str))

    @tap("challenge_result")
    async def result(self, request: Request, code: str) -> None:
        result = await request.app.challenges.result(request.caller, code)
        await request.send(result_screen(request.display, result))

    @tap("challenge_pass")
    async def give_up(self, request: Request, code: str) -> None:
        result = await request.app.challenges.give_up(request.caller, code)
        await _show_privately(request, result_screen(request.display, result))

    @tap("challenge_rival")
    async def compare(self, request: Request, code: str) -> None:
        result = await request.app.challenges.result(request.caller, code, request.pick(whole))
        await _show_privately(request, result_screen(request.display, result))

    @tap("challenge_round")
    async def turn_to_round(self, request: Request, code: str, rival_table: int) -> None:
        result = await request.app.challenges.result(request.caller, code, rival_table)
        await _show_privately(request, result_screen(request.display, result, request.pick(whole)))


async def _show_overview(request: Request, deals: Deals) -> None:
    challenges, caller = request.app.challenges, request.caller
    offer, listed = await challenges.offer(caller, deals), await challenges.listed_for(caller)
    await request.send(
        offer_screen(request.display, offer, listed, has_company=_has_company(request))
    )


async def _announce(request: Request, issued: Issued, *, in_place: bool = False) -> None:
    """The challenger's own note takes the place of the panel that they chose from."""
    note = issued_screen(request.display, issued, has_company=_has_company(request))
    await (_show_privately(request, note) if in_place else request.send(note))
    if issued.sent.notified or (issued.newly_for_anyone and _has_company(request)):
        await request.send(post_screen(request.server_display, issued), public=True)


async def _show_privately(request: Request, shown: Screen) -> None:
    """A button's id is only a claim, so a result never replaces a message that others read."""
    await (request.update(shown) if request.on_private_message else request.send(shown))


def _has_company(request: Request) -> bool:
    return request.caller.guild_id is not None
