"""One channel's message for one table. If the bot loses the channel, it goes on by tokens."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import GONE, NO_ACCESS, NOT_ALLOWED
from cogs.delivery.lent_tokens import LentTokens
from cogs.delivery.live_message import Hooks, LiveMessage
from cogs.delivery.tokens import Handle
from cogs.delivery.transports import (
    EDIT_GAP,
    EDITABLE_SECONDS,
    ChannelTransport,
    LentTokenTransport,
)
from cogs.following.mention import Call, Mention, Poster
from cogs.following.token_table import (
    LAST_FRAME_SECONDS,
    LONGEST_SLEEP_SECONDS,
    moves_to_newer_token,
)
from cogs.kit.request import Request
from cogs.screens.parts import Display, Screen
from cogs.screens.table import asleep_screen, practice_screen, table_screen
from cogs.screens.watch import spectator_screen
from engine.app.messages import Messages
from engine.tables.posts import TablePost
from engine.tables.state import Kind, Person, Status
from engine.tables.turns import Turns
from engine.tables.views import TableView

BURIED_UNDER = 6
REPOST_SECONDS = 45
# In computers' pauses. Spectators get fewer frames, leaving the rate limit to players.
SPECTATOR_GAP = 3
_SHUT_OUT_SECONDS = 600


class Players(NamedTuple):
    """What a table's message needs to know of its players, and to tell them."""

    to_call: Callable[[], Call | None]
    reach_changed: Callable[[], None]
    table_moved: Callable[[], None]


class TableMessage:
    def __init__(
        self,
        *,
        delivery: Delivery,
        lent: LentTokens,
        messages: Messages,
        turns: Turns,
        players: Players,
        post: TablePost,
        view: TableView,
    ) -> None:
        self._delivery, self._lent, self._store = delivery, lent, messages.posts
        self._turns, self._players = turns, players
        self.post, self.view = post, view
        self.display = Display(post.language, bool(post.four_colour), bool(post.text_only))
        self.is_spectators = post.watcher is not None
        self._mention = Mention(
            messages=messages,
            turns=turns,
            monotonic=delivery.background.monotonic,
            due=self.due_call,
            post=post,
            view=view,
        )
        self._first_token: Handle | None = None
        self._last_token: Handle | None = None
        self._drawn: tuple[TableView, Screen] | None = None
        self._chat = 0
        self._reposted_at: int | None = None
        self._is_dismissed = False
        self._timer: asyncio.Handle | None = None
        self._transport = self._new_transport(post.message_id, by_token=view.setup.by_token)
        self.message = LiveMessage(
            label=f"Table {view.id}",
            render=self._screen,
            transport=self._transport,
            pictures=delivery.pictures,
            background=delivery.background,
            hooks=Hooks(
                is_ready=self._is_ready,
                before=self._before,
                after=self._after,
                troubled=self._troubled,
                refused=self._refused,
            ),
            gap=(SPECTATOR_GAP if self.is_spectators else EDIT_GAP) * delivery.pause,
            first_retry=6,
        )
        self._note_tokens()

    @property
    def message_id(self) -> int | None:
        return self._transport.message_id

    @property
    def poster(self) -> Poster:
        """For other messages in its channel."""
        return self._lent if self._by_token else self._delivery.channels

    def refresh(self, *, urgent: bool = False) -> None:
        if not (self._is_quiet and self.message_id and self._screen() == self.message.shown.screen):
            self.message.refresh(urgent=urgent)

    def resume(self) -> None:
        """The last run may have posted it without saving that."""
        if isinstance(self._transport, ChannelTransport):
            self._transport.in_doubt = True
        self.refresh()

    async def open(self, request: Request) -> None:
        self._first_token = await self.message.open(request, public=True)

    async def dismiss(self) -> None:
        async with self.message.updater.lock:
            await self._store.drop(self.post)
            self._is_dismissed = True
            self._troubled(False)
            await self.poster.remove(self.post.channel_id, self.message_id)
            await self._mention.remove(self.poster)

    def chatted(self) -> None:
        self._chat += 1
        if self._moves_down:
            self.refresh()

    def deleted(self) -> None:
        if isinstance(self._transport, ChannelTransport):
            self._transport.lose()
        self.message.redraw()

    def due_call(self) -> Call | None:
        call = self._players.to_call()
        return call if call and self._calls(call.person) else None

    def can_call(self, person: Person) -> bool:
        is_shut = self.message.updater.is_stopped or self._mention.was_refused
        has_way = not self._by_token or self._transport.can_post
        return self._calls(person) and has_way and not is_shut

    async def renew(self, request: Request) -> None:
        """Only a tap that is answered as an update of this message gives a token for it."""
        if self._by_token and self.message_id == request.handle.message_id:
            await request.acknowledge()
            await self._lent.keep(request.handle)
            self.refresh()

    def lend(self, request: Request) -> None:
        """Told of each answered request in its channel."""
        self._last_token = request.handle
        if transport := self._by_token:
            self._lent.lend(self.post.channel_id, request.handle)
            self._note_tokens()
            if request.interaction.message is None or self.view.status is Status.LOBBY:
                # They may be looking for it. If it has been deleted, only an edit will tell.
                self.message.redraw()
            if transport.seconds_left <= LAST_FRAME_SECONDS or self.due_call():
                self.refresh(urgent=True)

    async def try_channel(self) -> None:
        if self._by_token and not (self.view.setup.by_token or self.view.closed):
            self._swap(by_token=False)

    @property
    def _by_token(self) -> LentTokenTransport | None:
        return self._transport if isinstance(self._transport, LentTokenTransport) else None

    @property
    def _is_quiet(self) -> bool:
        """A practice is seldom edited, and posting it again would push the hand away."""
        return self.view.setup.kind is Kind.PRACTICE and not self.is_spectators

    @property
    def _moves_down(self) -> bool:
        """A table comes back at most once for each change, so an idle one never floods."""
        if isinstance(self._transport, LentTokenTransport):
            return moves_to_newer_token(self.view, self._transport)
        if self._chat < BURIED_UNDER or self._reposted_at == self.view.seq:
            return False
        return self.view.closed or (self._transport.age >= REPOST_SECONDS and not self._is_quiet)

    def _calls(self, person: Person) -> bool:
        """Whether this is where they are called: in their own channel, or else in the table's."""
        if self.view.setup.kind is Kind.PUBLIC:
            return person.channel_id == self.post.channel_id
        return not self.is_spectators

    def _screen(self, _pictured: bool = True) -> Screen:
        if self.is_spectators:
            return spectator_screen(self.display, self.view, private=False)
        # One frame asks more than once.
        if self._drawn is None or self._drawn[0] is not self.view:
            compose = practice_screen if self._is_quiet else table_screen
            self._drawn = self.view, compose(self.display, self.view)
        shown = self._drawn[1]
        is_last = self._by_token and 0 < self._by_token.seconds_left <= LAST_FRAME_SECONDS
        if is_last and not (self.view.closed or self._moves_down):
            return asleep_screen(self.display, shown)
        return shown

    def _is_ready(self) -> bool:
        has_way = not self._by_token or self._transport.can_edit or self.message.moves_down
        return has_way and not self._is_dismissed

    async def _before(self) -> None:
        transport = self._transport
        self.message.moves_down = self._moves_down
        if self.view.closed and isinstance(transport, ChannelTransport):
            # The result is worth one more post, and nothing would come back for it.
            transport.no_post_until = 0
        stays = transport.can_edit and not (transport.is_worn_out or self.message.moves_down)
        if stays and not self._is_dismissed:
            # First, because the picture may be slow.
            await self._mention.update(self.poster, self.view)

    async def _after(self) -> None:
        if self._is_dismissed or self.message.openings:
            return
        view, old_id = self.view, self.post.message_id
        if self.message_id not in (None, old_id):
            self._chat, self._reposted_at = 0, view.seq if old_id else None
            if self._by_token and old_id and not view.closed:
                self._players.table_moved()
        await self._mention.update(self.poster, view)
        self._players.reach_changed()
        if not self._by_token:
            await self._mention.sweep(self._delivery.channels)
        post = self._mention.noted_in(replace(self.post, message_id=self.message_id))
        # A change that came during the edit has yet to be shown.
        if view.closed and not self.message.updater.is_stale:
            await self._store.drop(post)
        elif post != self.post:
            await self._store.save(post)
        self.post = post
        self._book_last_frame()

    def _book_last_frame(self) -> None:
        async def look_again() -> None:
            self.refresh(urgent=True)

        if self._timer:
            self._timer.cancel()
        left = self._by_token.seconds_left if self._by_token and not self.view.closed else 0
        if left > LAST_FRAME_SECONDS:
            self._timer = self._delivery.background.later(left - LAST_FRAME_SECONDS + 1, look_again)

    def _troubled(self, is_troubled: bool) -> None:
        cause = ("failing", self.post.channel_id)
        if is_troubled and not self.is_spectators:
            self._turns.out_of_reach(self.view.id, cause, stops_turns=False)
        else:
            self._turns.in_reach(self.view.id, cause)

    async def _refused(self, code: int) -> None:
        if code in GONE or self.view.closed:
            await self._store.drop(self.post)
        elif code in (NO_ACCESS, NOT_ALLOWED) and not (self.is_spectators or self._by_token):
            # Those who tap there lend it their tokens. Not a hand's, which may be from elsewhere.
            if self._first_token:
                await self._lent.keep(self._first_token)
            for token in filter(None, (self._first_token, self._last_token)):
                self._lent.lend(self.post.channel_id, token)
            self._swap(by_token=True)
            # Discord does not tell of every change that would let the bot back in.
            self._delivery.background.later(_SHUT_OUT_SECONDS, self.try_channel)
        self._players.reach_changed()

    def _swap(self, *, by_token: bool) -> None:
        self._transport = self._new_transport(self.message_id, by_token=by_token)
        self._mention.forgive()
        self.message.swap(self._transport)
        self._note_tokens()

    def _note_tokens(self) -> None:
        """When the last token has died, nobody at the table can be told anything."""
        cause = ("no tokens", self.post.channel_id)
        self._turns.in_reach(self.view.id, cause)
        if self._by_token:
            since = self._lent.last_until(self.post.channel_id)
            until = self._delivery.background.monotonic() + LONGEST_SLEEP_SECONDS
            self._turns.out_of_reach(self.view.id, cause, since=since, until=until)

    def _new_transport(
        self, message_id: int | None, *, by_token: bool
    ) -> ChannelTransport | LentTokenTransport:
        channel_id = self.post.channel_id
        if by_token:
            if handle := self._lent.handle_of(message_id):
                self._lent.lend(channel_id, handle)
            return LentTokenTransport(lent=self._lent, channel_id=channel_id, message_id=message_id)
        return ChannelTransport(
            channels=self._delivery.channels,
            background=self._delivery.background,
            # With its time, because a new database counts from 1 again.
            name=f"Table {self.view.id} {self.view.opened_at}",
            channel_id=channel_id,
            message_id=message_id,
            can_post_again=self.refresh,
            editable_seconds=math.inf if self._is_quiet else EDITABLE_SECONDS,
        )
