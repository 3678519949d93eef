"""Posts scorecards, and keeps the copies of an event's card in step with its result."""

from contextlib import suppress

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.faults import is_final
from cogs.kit.request import Request
from cogs.screens.parts import Display
from cogs.screens.scorecard import scorecard_screen
from engine.app.contests.scorecards import Scorecards
from engine.competition.scorecard import Scorecard
from engine.transaction import StoreError


async def post_card(request: Request, card: Scorecard) -> None:
    keeping = request.app.scorecards
    shown = scorecard_screen(request.server_display, card, await keeping.ruling(card))
    posted = await request.send(shown, public=True)
    if card.contest_id and posted.message_id:
        # The card is there, and a tap brings it up to date even if this fails.
        with suppress(StoreError):
            await keeping.note_message(card.id, request.caller.channel_id, posted.message_id)


async def show_card_again(
    channels: Channels, keeping: Scorecards, display: Display, number: int
) -> None:
    if (card := await keeping.cards.get(number)) is None:
        return
    shown = scorecard_screen(display, card, await keeping.ruling(card))
    for channel_id, message_id in card.messages:
        try:
            await channels.redraw(channel_id, message_id, shown)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
