"""Ending a table from outside it."""

from discord import app_commands

from cogs.kit.feature import slash
from cogs.kit.options import TableNumber
from cogs.kit.request import Request
from cogs.publishing.feature import TableFeature
from cogs.screens.table import ended_screen
from words import N_


class Moderation(TableFeature):
    @app_commands.command(description=N_("Moderators: end a table in this server"))
    @app_commands.describe(
        table=N_("The table's number, if it is not the only one in this channel")
    )
    @app_commands.guild_only()
    @slash
    async def end(self, request: Request, table: TableNumber | None = None) -> None:
        view = await request.app.seating.end(request.caller, table)
        await request.send(ended_screen(request.display, view))
        await self.publisher.dismiss(view.id, lambda copy: copy.guild_id == request.caller.guild_id)
