"""One player's hand: what it shows just now, and the token that keeps it going."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from typing import Protocol

from cogs.kit.tokens import Tokens
from cogs.publishing.private import PrivateMessage
from cogs.screens.hand import HandState, Panel, hand_screen, moment_of
from cogs.screens.parts import Display, Picture, Screen
from cogs.screens.tricks import tricks_played
from engine.app.load import Shedding
from engine.app.messages import Messages
from engine.background import Background
from engine.players.coach.hint import Hint
from engine.rules import SeatView
from engine.tables.posts import Handle, OpenHand
from engine.tables.service import Tables
from engine.tables.views import TableView
from engine.transaction import StoreError

log = logging.getLogger(__name__)

# In computers' pauses. Frames between turns leave room in the token's rate limit for the turn's.
_GAP = 0.6
_AFTER_RESTART = (6, 30)
# An older token edits the same message, so not every tap's has to be stored.
_STORE_EVERY_SECONDS = 120
_LAST_FRAME_SECONDS = 20
_STORE_RETRY_SECONDS = 30

Guide = Callable[[TableView, int], Awaitable[Hint | None]]


class Listener(Protocol):
    def hand_shown(self, user_id: int, view: TableView) -> None: ...

    def hand_troubled(self) -> None: ...


class Hand(PrivateMessage):
    def __init__(
        self,
        background: Background,
        tokens: Tokens,
        tables: Tables,
        messages: Messages,
        guide: Guide,
        pause: float,
        listener: Listener,
        view: TableView,
        user_id: int,
    ) -> None:
        super().__init__(background, tokens, f"Table {view.id}, a hand", self._pictured)
        self._tables = tables
        self._store = messages.hands
        self._guide = guide
        self._pause = pause
        self._listener = listener
        self.view = view
        self._user_id = user_id
        self.expected = False
        """A token for it is on its way."""
        self.offers_other_tables = False
        self.note = ""
        """A hint or a refusal, until the next tap or the next picture."""
        self.panel: Panel | None = None
        self._moment = moment_of(view, user_id)
        self._picture: tuple[object, Picture] | None = None
        self._tricks_seen = self._tricks_sent = tricks_played(view)
        self._sent_at = 0.0
        self._asleep = self._ended = False
        self._stored: Handle | None = None
        self._storing = asyncio.Lock()
        self._timer: asyncio.Handle | None = None
        self._advice: Hint | None = None
        self._ask_guide()

    @property
    def is_live(self) -> bool:
        """Whether it can be redrawn with no tap, as far as is known."""
        return self.expected or bool(self._opening) or not (self.handle is None or self._asleep)

    @property
    def is_failing(self) -> bool:
        return self._failures > 0

    def follow(self, view: TableView) -> None:
        if view.decision != self.view.decision:
            self._tricks_seen = self._tricks_sent
        self.view, moment = view, moment_of(view, self._user_id)
        if moment != self._moment:
            self._moment, self.note, self.panel = moment, "", None
            self._advice = None
            self._ask_guide()

    def _ask_guide(self) -> None:
        async def ask() -> None:
            advice = await self._guide(view, self._user_id)
            if advice and self.view.decision == view.decision:
                self._advice = advice
                self.refresh(urgent=True)

        if (view := self.view).is_guided and view.waits_for(self._user_id):
            self._background.start(ask)

    def restore(self, stored: OpenHand, display: Display) -> None:
        self.display, self._stored = display, self._tokens.from_store(stored.handle)
        # What was sent before the restart is not known, so the round so far is told again.
        self._tricks_seen = self._tricks_sent = tricks_played(
            self.view, since_move_of=self._user_id
        )
        self.hold(self._stored)
        # Thousands at once would hold up the few that are asking for a move.
        is_due = self._moment.turn is not None or self.view.closed
        wait = 0 if is_due else random.uniform(*_AFTER_RESTART) * self._pause
        self._background.later(wait, self._redraw)

    def offer(self, token: Handle | None, display: Display) -> None:
        """Lend it a token that has no hand yet, with which it opens when there are cards."""
        self.expected = False
        if token and self.handle is None:
            self.display = display
            self.hold(Handle(token.token, token.expires))
        self.refresh(urgent=True)
        self._listener.hand_troubled()

    def hold(self, handle: Handle | None) -> None:
        super().hold(handle)
        self._asleep, self._sent_at = False, self.monotonic()
        if self._should_store():
            self._background.start(self._tend)
        if handle is None:
            self._listener.hand_troubled()

    def frame_time(self) -> float:
        return self._sent_at + _GAP * self._pause

    def retrying(self) -> None:
        self._listener.hand_troubled()

    async def draw(self) -> None:
        unopened = self.handle is not None and self.handle.message_id is None
        if not (unopened and (self.view.closed or not self._is_dealt_in)):
            self._sent_at = self.monotonic()
            await super().draw()

    def screen(self, pictured: bool) -> Screen:
        return self._pictured(self.display) if pictured else self._screen(self.display, False)

    def may_have_pictures(self) -> bool:
        return self._tokens.load.has_pictures(self.view.id)

    def screen_before_picture(self) -> Screen:
        return self.screen(pictured=False)

    def old_picture_will_do(self, old: list[Picture] | None) -> bool:
        """Not under the buttons of a bid, unless it has the cards to bid on."""
        cards = self._tables.hand(self.view.id, self._user_id)
        if cards is None or self.view.game.bids[cards.seat] is not None or self.panel:
            return True
        drawn = old[0].args[0] if old else None
        return isinstance(drawn, SeatView) and drawn.hand == cards.hand

    def receipt(self) -> Callable[[bool], None]:
        view = self.view

        def delivered(whole: bool) -> None:
            self._tricks_sent = max(self._tricks_sent, tricks_played(view))
            if whole:
                self._listener.hand_shown(self._user_id, view)
                self._ended = view.seat_of(self._user_id) is None or view.closed
                if self._should_store():
                    self._background.start(self._tend)

        return delivered

    @property
    def _is_dealt_in(self) -> bool:
        return self.view.decision > 0 and self.view.seat_of(self._user_id) is not None

    def _pictured(self, display: Display) -> Screen:
        """The picture stays as it was drawn until another is worth its download and its blink."""
        shown = self._screen(display, not display.text_only)
        if not shown.pictures:
            return shown
        (fresh,) = shown.pictures
        tokens = self._tokens
        sparing = self.view.brisk or tokens.uploads_are_slow or tokens.load.sheds(Shedding.FRAMES)
        resting = sparing and self._moment.is_between_turns and self.panel is None
        reason = (self._moment, fresh.draw, display)
        old_reason, old = self._picture or (None, fresh)
        same_kind = isinstance(old_reason, tuple) and old_reason[1:] == reason[1:]
        if not (self._urls and (reason == old_reason or (resting and same_kind))):
            self._picture = reason, fresh
            return shown
        return shown.with_picture(fresh._replace(args=old.args))

    def _screen(self, display: Display, pictured: bool) -> Screen:
        others = self._tables.views_of(self._user_id) if self.offers_other_tables else ()
        state = HandState(
            self.note,
            self.panel,
            self._tricks_seen,
            self._asleep,
            pictured,
            tuple(other for other in others if other.id != self.view.id),
            self._advice,
        )
        cards = self._tables.hand(self.view.id, self._user_id)
        return hand_screen(display, self.view, cards, self._user_id, state)

    def _to_store(self) -> Handle | None:
        return None if self._ended else self.handle

    def _should_store(self) -> bool:
        wanted, stored = self._to_store(), self._stored
        if wanted is None or stored is None:
            return wanted != stored
        aged = (
            wanted.expires - stored.expires > _STORE_EVERY_SECONDS
            or self.monotonic() >= stored.expires
        )
        return aged or wanted.message_id != stored.message_id

    async def _tend(self) -> None:
        """Keep the stored token fresh and never expired, and say when the hand is about to stop."""
        async with self._storing:
            moments = []
            try:
                await self._store_token()
            except StoreError as error:
                log.warning("%s: its token is not stored: %s", self.label, error)
                moments.append(self.monotonic() + _STORE_RETRY_SECONDS)
            if (handle := self._to_store()) and not self._asleep:
                if self.monotonic() < handle.expires - _LAST_FRAME_SECONDS:
                    moments.append(handle.expires - _LAST_FRAME_SECONDS)
                else:
                    self._asleep = True
                    self.refresh(urgent=True)
                    self._listener.hand_troubled()
            if self._stored and self._stored.expires > self.monotonic():
                moments.append(self._stored.expires)
            if self._timer:
                self._timer.cancel()
            if moments:
                self._timer = self._background.later(
                    max(1, min(moments) - self.monotonic()), self._tend
                )

    async def _store_token(self) -> None:
        if not self._should_store():
            return
        if wanted := self._to_store():
            handle = self._tokens.for_store(wanted)
            await self._store.save(
                OpenHand(self.view.id, self._user_id, self.display.language, handle)
            )
        else:
            await self._store.drop(self.view.id, self._user_id)
        self._stored = wanted
