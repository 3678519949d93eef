"""Posts scorecards, and keeps their copies in step with what is done away from them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from cachetools import TTLCache

from cogs.delivery.channels import Channels
from cogs.delivery.faults import NETWORK, is_final
from cogs.delivery.pictures import or_in_words
from cogs.delivery.tokens import Handle
from cogs.kit.drafts import KEPT_SECONDS
from cogs.kit.request import Request
from cogs.screens.parts import Display, Screen
from cogs.screens.scorecard import scorecard_screen
from engine.app.contests.scorecards import Scorecards
from engine.competition.scorecard import Ruling, Scorecard
from engine.transaction import StoreError

_MOST_REMEMBERED = 5000
_ONLY_ON_A_CARD = ("cb:card_form:", "cb:card_undo:", "cb:card_reopen:")


class Copies:
    """The copy of a card that each person last tapped, to redraw from their private messages."""

    def __init__(self, channels: Channels, monotonic: Callable[[], float]) -> None:
        self._channels = channels
        self._tapped: TTLCache[tuple[int, int, int], Handle] = TTLCache(
            _MOST_REMEMBERED, KEPT_SECONDS, monotonic
        )

    def note(self, request: Request, number: int) -> None:
        """For a tap that opens a form, and so has no token that could edit the card."""
        if is_on_card(request):
            self._tapped[_key(request, number)] = replace(request.handle, expires=0)

    async def hold(self, request: Request, number: int) -> None:
        """A token can edit the card only if its first answer is not a new message."""
        if is_on_card(request):
            await request.acknowledge()
            self._tapped[_key(request, number)] = request.handle

    async def redraw(self, request: Request, card: Scorecard, ruling: Ruling) -> None:
        """By its token, or else by its channel. Where neither works, the card is posted anew."""
        shown, key = card_screen(request, card, ruling), _key(request, card.id)
        handle, tokens = self._tapped.get(key), request.tokens
        if handle and tokens.is_live(handle):
            with suppress(discord.HTTPException, *NETWORK):
                frame = tokens.pictures.frame_of(shown)
                await or_in_words(partial(tokens.edit, handle), frame, is_last_try=True)
                return
        if handle and handle.message_id and not request.caller.by_token:
            with suppress(discord.HTTPException, *NETWORK):
                await self._channels.redraw(request.caller.channel_id, handle.message_id, shown)
                return
        self._tapped[key] = await post_card(request, card)


def _key(request: Request, number: int) -> tuple[int, int, int]:
    return number, request.caller.channel_id, request.user_id


def is_on_card(request: Request) -> bool:
    """Discord keeps even a card private where its poster may not use external apps."""
    message = request.interaction.message
    if message is None or not request.on_private_message:
        return message is not None
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(str(it.custom_id).startswith(_ONLY_ON_A_CARD) for row in rows for it in row.children)


def card_screen(request: Request, card: Scorecard, ruling: Ruling) -> Screen:
    """In the bot's DM it has one reader, so it is shown as they like."""
    display = request.server_display if request.caller.guild_id else request.display
    return scorecard_screen(display, card, ruling)


async def post_card(request: Request, card: Scorecard) -> Handle:
    keeping = request.app.scorecards
    shown = card_screen(request, card, await keeping.ruling(card))
    posted = await request.send(shown, public=True)
    if card.contest_id and posted.message_id:
        # The card is there, and a tap brings it up to date even if this fails.
        with suppress(StoreError):
            await keeping.note_message(card.id, request.caller.channel_id, posted.message_id)
    return posted


async def show_card_again(
    channels: Channels, keeping: Scorecards, display: Display, number: int
) -> None:
    if (card := await keeping.follow_event(number)) is None:
        return
    shown = scorecard_screen(display, card, await keeping.ruling(card))
    for channel_id, message_id in card.messages:
        try:
            await channels.redraw(channel_id, message_id, shown)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
