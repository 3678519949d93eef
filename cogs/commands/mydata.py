"""A person's own data: a copy of it, or its deletion."""

import asyncio

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.screens.mydata import confirm_erasing_screen, erased_screen, own_data_screen
from cogs.screens.replay import record_file
from words import N_


class MyData(Feature):
    @app_commands.command(description=N_("Download or delete what is stored about you"))
    @slash
    async def mydata(self, request: Request) -> None:
        await self.show(request)

    @tap("mydata")
    async def show(self, request: Request) -> None:
        await request.think()
        data = await request.app.privacy.export(request.caller)
        records = [record_file(request.display, *match) async for match in data.matches]
        application = request.interaction.client.application
        in_portal = application.privacy_policy_url if application else None
        policy = request.app.config.privacy_url or in_portal
        shown = await asyncio.to_thread(own_data_screen, request.display, data, records, policy)
        await request.send(shown)

    @tap("forget_ask")
    async def confirm(self, request: Request) -> None:
        await request.send(confirm_erasing_screen(request.display))

    @tap("forget_not")
    async def keep(self, request: Request) -> None:
        await request.update(erased_screen(request.display, False))

    @tap("forget")
    async def forget(self, request: Request) -> None:
        await request.acknowledge()
        await request.app.privacy.erase(request.caller)
        await request.update(erased_screen(request.display, True))
