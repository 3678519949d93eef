"""Posting an invitation, or a reminder of a rematch, where the table is."""

import logging
from functools import partial

import discord

from cogs.delivery.faults import NETWORK
from cogs.following.audiences import Audiences
from cogs.kit.request import Request
from cogs.kit.typed import mentions
from cogs.screens.calls import invitation_screen, reminder_screen
from cogs.screens.parts import Screen
from engine.app.app import App
from engine.app.tables.invitations import Invitation
from engine.refusals import about
from engine.tables.views import TableView
from engine.transaction import StoreError

log = logging.getLogger(__name__)

# Those who are still looking at the result will have tapped Rematch by then.
REMINDER_SECONDS = 30


def invitees(request: Request, text: str, otherwise: str) -> list[int]:
    """Nobody can be picked in a form, so a refusal has a button that goes on without `invite`."""
    with about(answers=[(request.display.words(otherwise), "")]):
        return mentions(text)


async def notify(request: Request, audiences: Audiences, invitation: Invitation) -> None:
    if not invitation.sent.notified:
        return
    shown = invitation_screen(request.server_display, request.caller.person.name, invitation)
    if invitation.view.setup.channel_id == request.caller.channel_id:
        await request.send(shown, public=True)
    else:
        await _post(audiences, invitation.view, shown)


def remind_later(app: App, audiences: Audiences, view: TableView, sender: int) -> None:
    app.background.later(REMINDER_SECONDS, partial(_remind, app, audiences, view, sender))


async def _remind(app: App, audiences: Audiences, view: TableView, sender: int) -> None:
    try:
        message = audiences.message_of(view)
        if message and (absent := await app.invitations.to_remind(view.id, sender)):
            await _post(audiences, view, reminder_screen(message.display, view, absent))
    except (discord.HTTPException, StoreError, *NETWORK) as error:
        log.warning("Table %d: its reminder was lost (%s)", view.id, type(error).__name__)


async def _post(audiences: Audiences, view: TableView, shown: Screen) -> None:
    if (message := audiences.message_of(view)) and not message.message.updater.is_stopped:
        await message.poster.post(message.post.channel_id, shown)
