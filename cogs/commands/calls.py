"""Calling people to a lobby."""

from cogs.following.feature import TableFeature
from cogs.following.invitations import notify
from cogs.kit.feature import tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.calls import (
    call_screen,
    invited_screen,
    invited_text,
    no_invitations_screen,
    whom_screen,
)
from cogs.screens.options import options_screen


class Calls(TableFeature):
    @tap("invite_whom")
    async def ask_whom(self, request: Request, table_id: int) -> None:
        view = await request.app.invitations.lobby(request.caller, table_id)
        await request.send(whom_screen(request.display, view))

    @tap("invite_now")
    async def invite(self, request: Request, table_id: int) -> None:
        sent = await request.app.invitations.invite(request.caller, table_id, request.picks(whole))
        await request.update(invited_screen(request.display, sent))
        await notify(request, self.audiences, sent)

    @tap("invite")
    async def invite_from_options(self, request: Request, table_id: int) -> None:
        await request.app.lobby_options.lobby(request.caller, table_id)
        sent = await request.app.invitations.invite(request.caller, table_id, request.picks(whole))
        told = invited_text(request.display, sent)
        await request.update(options_screen(request.display, sent.view, note=told))
        await notify(request, self.audiences, sent)

    @tap("call")
    async def call_players(self, request: Request, table_id: int) -> None:
        view, role = await request.app.invitations.call_players(request.caller, table_id)
        shown = call_screen(request.server_display, request.caller.person.name, view, role)
        await request.send(shown, public=True)

    @tap("no_invitations")
    async def refuse_invitations(self, request: Request) -> None:
        await request.app.player_preferences.change(request.caller, invitations=False)
        await request.send(no_invitations_screen(request.display))
