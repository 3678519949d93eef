"""The message that calls a player to their turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.faults import GONE, NO_ACCESS, is_final
from cogs.delivery.lent_tokens import LentTokens
from cogs.screens.parts import Display
from cogs.screens.table import mention_screen
from engine.app.messages import Messages
from engine.tables.posts import TablePost
from engine.tables.state import Person
from engine.tables.turns import Turns
from engine.tables.views import TableView

_REFUSED_SECONDS = 120

Poster = Channels | LentTokens


class Call(NamedTuple):
    decision: int
    person: Person
    has_hand: bool
    hand_works: bool


class Mention:
    def __init__(
        self,
        *,
        messages: Messages,
        turns: Turns,
        monotonic: Callable[[], float],
        due: Callable[[], Call | None],
        post: TablePost,
        view: TableView,
    ) -> None:
        self._messages, self._turns, self._monotonic, self._due = messages, turns, monotonic, due
        self._language, self._channel_id = post.language, post.channel_id
        self._posted_in = post.channel_id
        self._message_id, self._decision = post.mention_id, post.mention_decision
        self._stranded: tuple[int, int] | None = None
        """The channel and id of an old one that could not be deleted."""
        self._refused_at: float | None = None
        if self._message_id and self._decision in (None, view.decision):
            # The last run has called them to this turn already.
            self._decision = view.decision
            if view.game.turn is not None and (person := view.seats[view.game.turn].person):
                self._posted_in = self._channel_for(person, view)
            turns.called(view.id, view.decision, has_hand=False)

    @property
    def was_refused(self) -> bool:
        return self._refused_at is not None

    def noted_in(self, post: TablePost) -> TablePost:
        if self._stranded and not self._message_id:
            # No turn has that number, so the next run deletes it.
            return replace(post, mention_id=self._stranded[1], mention_decision=0)
        decision = self._message_id and self._decision
        return replace(post, mention_id=self._message_id, mention_decision=decision)

    def forgive(self) -> None:
        """There is another way to post."""
        self._refused_at = None

    async def update(self, poster: Poster, view: TableView) -> None:
        if view.decision != self._decision or view.waiting_on is None or self._due():
            await self.remove(poster)
        call = self._due()
        is_held = self._refused_at and self._monotonic() < self._refused_at + _REFUSED_SECONDS
        if call is None or call.decision != view.decision or is_held:
            return
        try:
            await self._call(poster, view, call)
        except discord.HTTPException as error:
            if not is_final(error) or error.code in (*GONE, NO_ACCESS):
                raise
            # A filter, or a rule against mentions, may refuse one where the table is welcome.
            self._refused_at = self._monotonic()

    async def remove(self, poster: Poster) -> None:
        if self._message_id and not await poster.remove(self._posted_in, self._message_id):
            self._stranded = self._stranded or (self._posted_in, self._message_id)
        self._message_id = None

    async def sweep(self, channels: Channels) -> None:
        """The channel works, so a mention that was left behind gets one more try."""
        stranded, self._stranded = self._stranded, None
        if stranded:
            await channels.remove(*stranded)

    def _channel_for(self, person: Person, view: TableView) -> int:
        """Someone who could not be added to a private thread has sat down outside it."""
        return person.channel_id if view.shares_deals else self._channel_id

    async def _call(self, poster: Poster, view: TableView, call: Call) -> None:
        def is_still_due() -> bool:
            now = self._due()
            return now is not None and now.decision == call.decision

        person = call.person
        wishes = await self._messages.preferences_of(person.id)
        # Someone who wants no mentions still needs a way to their hand, but it does not ring.
        if is_posted := wishes.mentions or not call.hand_works:
            display = Display(wishes.language or self._language)
            shown = mention_screen(display, view, person.id, rings=wishes.mentions)
            self._posted_in = self._channel_for(person, view)
            self._message_id = await poster.post(self._posted_in, shown, is_still_due)
        if self._message_id or not is_posted:
            self._decision, self._refused_at = call.decision, None
            self._turns.called(view.id, call.decision, has_hand=call.has_hand)
