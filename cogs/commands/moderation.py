"""What moderators can do. Each act is announced in the channel, and kept in a log."""

import discord
from discord import app_commands
from discord.ext import commands as ext

from cogs.following.feature import TableFeature
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import TableNumber, choices
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.corrections import void_screen
from cogs.screens.moderation import act_screen, log_screen
from engine.competition.corrections import Unconfirmed
from words import N_

_LENGTHS = {
    1: N_("An hour"),
    24: N_("A day"),
    168: N_("A week"),
    720: N_("30 days"),
    0: N_("Lift the bar"),
}


class Moderation(TableFeature):
    @app_commands.command(description=N_("Moderators: end a table in this server"))
    @app_commands.describe(
        table=N_("The table's number, if it is not the only one in this channel")
    )
    @app_commands.guild_only()
    @slash
    async def end(self, request: Request, table: TableNumber | None = None) -> None:
        view, act = await request.app.moderation.end(request.caller, table)
        await request.send(act_screen(request.server_display, act), public=True)
        await self.audiences.dismiss(view.id, lambda copy: copy.guild_id == request.caller.guild_id)


@app_commands.guild_only()
class Moderate(
    Feature, ext.GroupCog, name="moderate", description=N_("Keep order in this server's games")
):
    @app_commands.command(description=N_("Moderators: hand a player's seat to a computer"))
    @app_commands.describe(
        member=N_("Which member"), table=N_("The table's number, if they are at several")
    )
    @slash
    async def replace(
        self, request: Request, member: discord.User, table: TableNumber | None = None
    ) -> None:
        act = await request.app.moderation.replace(request.caller, member.id, table)
        await request.send(act_screen(request.server_display, act), public=True)

    @app_commands.command(
        description=N_("Moderators: bar a member from this server's games for a time")
    )
    @app_commands.describe(member=N_("Which member"), length=N_("For how long"))
    @app_commands.choices(length=choices(_LENGTHS))
    @slash
    async def bar(self, request: Request, member: discord.User, length: str) -> None:
        act = await request.app.moderation.bar(request.caller, member.id, int(length) * 3600)
        await request.send(act_screen(request.server_display, act), public=True)

    @app_commands.command(description=N_("Moderators: make a finished match count for nobody"))
    @app_commands.describe(table=N_("The table's number"))
    @slash
    async def void(self, request: Request, table: TableNumber) -> None:
        await _ask_to_void(request, table)

    @tap("void_pick")
    async def pick_try(self, request: Request) -> None:
        await _ask_to_void(request, request.pick(whole))

    @tap("void")
    async def void_it(self, request: Request, table_id: int, agreed: int) -> None:
        try:
            act = await request.app.moderation.void(request.caller, table_id, agreed)
        except Unconfirmed:
            # Its event has gone on since the question was put.
            await _ask_to_void(request, table_id)
        else:
            await request.send(act_screen(request.server_display, act), public=True)

    @app_commands.command(description=N_("See what moderators have done"))
    @slash
    async def log(self, request: Request) -> None:
        acts = await request.app.moderation.log(request.caller)
        await request.send(log_screen(request.display, acts, 0))

    @tap("acts")
    async def turn_page(self, request: Request, page: int) -> None:
        acts = await request.app.moderation.log(request.caller, page)
        await request.update(log_screen(request.display, acts, page))


async def _ask_to_void(request: Request, table_id: int) -> None:
    view, effects = await request.app.moderation.voidable(request.caller, table_id)
    await request.send(void_screen(request.display, view, effects))
