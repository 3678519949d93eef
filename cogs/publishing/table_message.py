"""One channel's copy of a table, and the mention that calls a player to their turn."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from cogs.kit.faults import GONE, NO_ACCESS, NOT_ALLOWED, is_final
from cogs.kit.request import Request
from cogs.publishing.channel_message import EDIT_GAP, ChannelMessage
from cogs.publishing.channels import Channels
from cogs.publishing.turns import Turns
from cogs.screens.parts import Display, Screen
from cogs.screens.table import mention_screen, practice_screen, table_screen
from cogs.screens.watch import spectator_screen
from engine.app.messages import Messages
from engine.background import Background
from engine.tables.posts import Handle, TablePost
from engine.tables.state import Kind, Person
from engine.tables.views import TableView

BURIED_UNDER = 6
REPOST_SECONDS = 45
# In computers' pauses. Spectators get fewer frames, leaving the rate limit to players.
SPECTATOR_GAP = 3
_NO_MENTIONS_SECONDS = 120


class TableMessage(ChannelMessage):
    def __init__(
        self,
        background: Background,
        channels: Channels,
        messages: Messages,
        pause: float,
        copy: TablePost,
        view: TableView,
        turns: Turns,
    ) -> None:
        self.is_spectators = copy.watcher is not None
        gap = SPECTATOR_GAP if self.is_spectators else EDIT_GAP
        label = f"Table {copy.table_id}"
        super().__init__(
            background,
            channels,
            label,
            view.opened_at,
            copy.channel_id,
            copy.message_id,
            gap * pause,
        )
        self._messages = messages
        self._turns = turns
        self.copy = copy
        self.view = view
        self.display = Display(copy.language, bool(copy.four_colour), bool(copy.text_only))
        self.first_token: Handle | None = None
        """Of the command that this message answers."""
        self.last_token: Handle | None = None
        self.shut_out: Callable[[], Awaitable[None]] | None = None
        """Told when Discord refuses the bot the whole channel."""
        self._no_mentions_until = 0.0
        """0 unless the last one was refused."""
        self._mention_channel_id = copy.channel_id
        self._dismissed = False
        self._chat = 0
        self._reposted_at: int | None = None
        self._mention_id, self._mentioned_at = copy.mention_id, copy.mention_decision
        if copy.mention_id and self._mentioned_at in (None, view.decision):
            # The last run has called them to this turn already.
            self._mentioned_at = view.decision
            turns.called(view.decision)
        self._is_quiet = view.setup.kind is Kind.PRACTICE and not self.is_spectators
        if self._is_quiet:
            # It is seldom edited, and posting it again would push the hand away.
            self.editable_seconds = math.inf

    def refresh(self, *, urgent: bool = False) -> None:
        if not (self._is_quiet and self.message_id and self._screen(self.view) == self.shown):
            super().refresh(urgent=urgent)

    async def answer(self, request: Request) -> None:
        """Be the answer to a command. The picture follows, so that nothing waits for it."""
        async with self.lock:
            try:
                shown = self._screen(self.view).without_uploads()
                handle = await request.send(self.as_next_post(shown), public=True)
                self.message_id, self.shown = handle.message_id, shown
                await self._answered(handle)
            finally:
                super().refresh(urgent=True)

    async def _answered(self, handle: Handle) -> None:
        self.first_token = handle

    def lend(self, request: Request) -> None:
        """Told of each answered request in its channel."""
        self.last_token = request.handle

    def retire(self) -> None:
        """Another takes over its message."""
        self._dismissed = True

    async def dismiss(self) -> None:
        async with self.lock:
            await self._messages.copies.drop(self.copy)
            self._dismissed = True
            await self.channels.remove(self.channel_id, self.message_id)
            await self.channels.remove(self._mention_channel_id, self._mention_id)

    def chatted(self) -> None:
        self._chat += 1
        if self._buried:
            self.refresh()

    def calls(self, person: Person) -> bool:
        """Whether this is where they are called: in their own channel, or else in the table's."""
        if self.view.setup.kind is Kind.PUBLIC:
            return person.channel_id == self.channel_id
        return not self.is_spectators

    def is_cut_off(self) -> bool:
        """Whether nobody at the table can be told anything, for a while."""
        return False

    def can_call(self, person: Person) -> bool:
        return self.calls(person) and not self.refused and not self._no_mentions_until

    @property
    def has_someone_to_call(self) -> bool:
        person = self._turns.to_call
        return person is not None and self.calls(person)

    async def draw(self) -> None:
        if self._dismissed:
            return
        if self.view.closed:
            # The result is worth one more post, and nothing would come back for it.
            self._no_post_until = 0
        if self.message_id and self.age < self.editable_seconds and not self._buried:
            # First, because the picture may be slow.
            await self._mention()
        view, before = self.view, self.message_id
        await self.show(self._screen(view), at_bottom=self._buried)
        if self.message_id != before:
            self._chat, self._reposted_at = 0, view.seq if before else None
        await self._mention()
        now = replace(
            self.copy,
            message_id=self.message_id,
            mention_id=self._mention_id,
            mention_decision=self._mentioned_at if self._mention_id else None,
        )
        if view.closed:
            await self._messages.copies.drop(now)
        elif now != self.copy:
            await self._messages.copies.save(now)
        self.copy = now

    async def give_up(self, code: int) -> None:
        if code in GONE or self.view.closed:
            await self._messages.copies.drop(self.copy)
        elif code in (NO_ACCESS, NOT_ALLOWED) and self.shut_out:
            await self.shut_out()

    def _screen(self, view: TableView) -> Screen:
        if self.is_spectators:
            return spectator_screen(self.display, view, private=False)
        return (practice_screen if self._is_quiet else table_screen)(self.display, view)

    @property
    def _buried(self) -> bool:
        """A table comes back at most once for each change, so an idle one never floods."""
        if self._chat < BURIED_UNDER or self._reposted_at == self.view.seq:
            return False
        return self.view.closed or (self.age >= REPOST_SECONDS and not self._is_quiet)

    async def _mention(self) -> None:
        """A filter, or a rule against mentions, may refuse one where the table is still welcome."""
        try:
            await self._try_mentioning()
        except discord.HTTPException as error:
            if not is_final(error) or error.code in (*GONE, NO_ACCESS):
                raise
            self._no_mentions_until = self.monotonic() + _NO_MENTIONS_SECONDS

    async def _try_mentioning(self) -> None:
        over = self.view.decision != self._mentioned_at or self.view.waiting_on is None
        if self._mention_id and (over or self.has_someone_to_call):
            await self.channels.remove(self._mention_channel_id, self._mention_id)
            self._mention_id = None
        view, person = self.view, self._turns.to_call
        if person is None or not self.calls(person) or self.monotonic() < self._no_mentions_until:
            return
        wishes = await self._messages.preferences_of(person.id)
        # Someone who wants no mentions still needs a way to their hand, but it does not ring.
        if wishes.mentions or self._turns.needs_hand(person.id):
            display = Display(wishes.language or self.display.language)
            # Someone who could not be added to a private thread has sat down outside it.
            self._mention_channel_id = person.channel_id if view.shares_deals else self.channel_id
            self._mention_id = await self.channels.post_if(
                lambda: self._turns.to_call == person and self.view.decision == view.decision,
                self._mention_channel_id,
                mention_screen(display, view, person.id, rings=wishes.mentions),
            )
            if self._mention_id is None:
                return
        self._mentioned_at, self._no_mentions_until = view.decision, 0
        self._turns.called(view.decision)
