"""The ladder, and achievements."""

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.screens.achievements import achievements_screen
from cogs.screens.ladder import ladder_screen, members_screen
from cogs.screens.parts import Screen
from words import N_


class Ladder(TableFeature):
    @app_commands.command(
        description=N_("Climb from Wood to Master, in ranked matches against computers")
    )
    @slash
    async def ladder(self, request: Request) -> None:
        await self.show(request)

    @tap("ladder")
    async def show(self, request: Request) -> None:
        await request.send(await _own_ladder(request))

    @tap("ladder_back")
    async def show_again(self, request: Request) -> None:
        await request.update(await _own_ladder(request))

    @tap("ladder_play")
    async def play(self, request: Request) -> None:
        await self.open_hand(request, await request.app.ladder.play(request.caller))

    @tap("ladder_feats")
    async def show_achievements(self, request: Request) -> None:
        earned = await request.app.ladder.achievements(request.user_id)
        await request.update(achievements_screen(request.display, earned))

    @tap("ladder_members")
    async def show_members(self, request: Request, number: int) -> None:
        members = await request.app.ladder.members(request.caller, number)
        await request.update(members_screen(request.display, members))


async def _own_ladder(request: Request) -> Screen:
    ladder = await request.app.ladder.look(request.caller)
    return ladder_screen(request.display, ladder, has_members=request.caller.guild_id is not None)
