"""Spectating: finding a live table and mirroring it."""

from discord import app_commands

from cogs.delivery.delivery import PrivateView
from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.options import TableNumber
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.watch import spectator_screen, stopped_watching_screen, watchable_screen
from engine.refusals import Why
from words import N_


class Watch(TableFeature):
    @app_commands.command(description=N_("Follow a live table"))
    @app_commands.describe(
        table=N_("The table's number; leave it out to see a list"),
        private=N_("Show it only to you"),
    )
    @app_commands.guild_only()
    @slash
    async def watch(
        self, request: Request, table: TableNumber | None = None, private: bool = False
    ) -> None:
        if table is None:
            views = request.app.viewing.watchable(request.caller)
            await request.send(watchable_screen(request.display, views))
            return
        table = request.app.viewing.numbered(request.caller, table)
        if private:
            await (await self._own_copy(request, table)).open(request, request.display)
        else:
            await self._show_here(request, table)

    @tap("watch_privately")
    async def pick_privately(self, request: Request) -> None:
        await (await self._own_copy(request, request.pick(whole))).open(request, request.display)

    @tap("watch_here")
    async def pick_here(self, request: Request) -> None:
        await self._show_here(request, request.pick(whole))

    @tap("rewatch")
    async def rewatch(self, request: Request, table_id: int) -> None:
        view = await request.app.viewing.look_at_play(request.caller, table_id, Why.CANNOT_WATCH)
        if view.closed:
            await request.update(spectator_screen(request.display, view, private=True))
            return
        await (await self._own_copy(request, table_id)).answer(request, request.display)

    @tap("unwatch")
    async def unwatch(self, request: Request, table_id: int) -> None:
        if request.on_private_message:
            await self.audiences.stop_watching(request.user_id, table_id)
            await request.update(stopped_watching_screen(request.display))
            return
        here = request.caller.channel_id
        for copy in self.audiences.posts_in(here):
            if copy.table_id == table_id:
                request.app.viewing.check_can_stop_showing(request.caller, copy)
        await request.acknowledge()
        await self.audiences.dismiss(table_id, lambda copy: copy.channel_id == here)

    async def _own_copy(self, request: Request, table_id: int) -> PrivateView:
        others = self.audiences.spectators(table_id, besides=request.user_id)
        view = await request.app.viewing.watch(request.caller, table_id, others)
        return self.audiences.watcher(request.user_id, view)

    async def _show_here(self, request: Request, table_id: int) -> None:
        others = self.audiences.spectators(table_id, besides=request.user_id)
        here = self.audiences.posts_in(request.caller.channel_id)
        view = await request.app.viewing.watch_here(request.caller, table_id, others, here)
        await self.audiences.answer_with_table(request, view, spectating=True)
