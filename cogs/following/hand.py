"""One player's hand: what it shows just now."""

import random
from collections.abc import Awaitable, Callable

from cogs.delivery.delivery import Delivery
from cogs.delivery.live_message import Hooks, LiveMessage
from cogs.delivery.tokens import Handle
from cogs.following.hand_token import HandToken
from cogs.kit.request import Request
from cogs.screens.hand import HandState, Panel, hand_screen, moment_of
from cogs.screens.parts import Display, Screen
from cogs.screens.tricks import tricks_played
from engine.app.messages import SavedHand, SavedHands, SavedToken
from engine.players.coach.hint import Hint
from engine.tables.choices import Speed
from engine.tables.service import Tables
from engine.tables.views import TableView

# In computers' pauses.
_AFTER_RESTART = (6, 30)

Guide = Callable[[TableView, int], Awaitable[Hint | None]]


class Hand:
    def __init__(
        self,
        *,
        delivery: Delivery,
        tables: Tables,
        store: SavedHands,
        guide: Guide,
        speed_of: Callable[[int], Speed],
        troubled: Callable[[], None],
        view: TableView,
        user_id: int,
    ) -> None:
        """`troubled` is told when it may have stopped reaching its player."""
        self._delivery, self._tables, self._store = delivery, tables, store
        self._guide, self._speed_of, self._troubled = guide, speed_of, troubled
        self.view, self._user_id = view, user_id
        self.display = Display()
        self.is_expected = False
        """A token for it is on its way."""
        self._offers_other_tables = False
        self._tricks_sent = tricks_played(view)
        self._state = HandState(tricks_seen=self._tricks_sent)
        self._token = HandToken(delivery=delivery, save=self._save, lapsed=self._lapsed)
        self.message = LiveMessage(
            label=f"Table {view.id}, a hand",
            render=self._screen,
            transport=self._token.transport,
            pictures=delivery.pictures,
            background=delivery.background,
            hooks=Hooks(self._is_ready, receipt=self._receipt, troubled=lambda _is: troubled()),
            group=view.id,
        )
        self._ask_guide()

    @property
    def is_live(self) -> bool:
        """Whether it can be redrawn with no tap, as far as is known."""
        is_awake = self._token.transport.handle is not None and not self._token.is_asleep
        return is_awake or self.is_expected or self.message.openings > 0

    @property
    def reaches_player(self) -> bool:
        return self.is_live and not self.message.updater.failures

    def follow(self, view: TableView) -> bool:
        """Whether the change is one that its player must see."""
        before, self.view = self.view, view
        if view.decision != before.decision:
            # Fewer, after an undo.
            self._tricks_sent = min(self._tricks_sent, tricks_played(view))
            self._state = self._state._replace(tricks_seen=self._tricks_sent)
        if has_moved_on := moment_of(view, self._user_id) != moment_of(before, self._user_id):
            self._state = HandState(tricks_seen=self._state.tricks_seen)
            self._ask_guide()
        return has_moved_on or view.waits_for(self._user_id)

    async def open(self, request: Request, *, with_other_tables: bool = False) -> None:
        """Show it afresh at the bottom of the channel, and take the old one away."""
        self.display, self._offers_other_tables = request.display, with_other_tables
        self._state = self._state._replace(note="", panel=None)
        await self.message.open(request)

    async def answer(self, request: Request, *, note: str = "", panel: Panel | None = None) -> None:
        """Turn the tapped message into the hand. The `note` lasts until the next tap or turn."""
        self.display = request.display
        panel = None if panel == self._state.panel else panel
        self._state = self._state._replace(note=note, panel=panel)
        await self.message.answer(request)

    def offer(self, token: Handle | None, display: Display) -> None:
        """Lend it a token that has no hand yet, with which it opens when there are cards."""
        self.is_expected = False
        if token and self._token.transport.handle is None:
            self.display = display
            self._token.transport.hold(Handle(token.token, token.expires))
        self.message.refresh(urgent=True)
        self._troubled()

    def move_down(self) -> None:
        """Beneath whatever has just been posted."""
        if self.is_live:
            self.message.moves_down = True
            self.message.refresh(urgent=True)

    def restore(self, saved: SavedToken, display: Display) -> None:
        async def redraw() -> None:
            self.message.redraw()

        self.display = display
        # What was sent before the restart is not known, so the round so far is told again.
        self._tricks_sent = tricks_played(self.view, since_move_of=self._user_id)
        self._state = HandState(tricks_seen=self._tricks_sent)
        self._token.restore(saved)
        # Thousands at once would hold up the few that are asking for a move.
        is_due = self.view.waits_for(self._user_id) or self.view.closed
        wait = 0 if is_due else random.uniform(*_AFTER_RESTART) * self._delivery.pause
        self._delivery.background.later(wait, redraw)

    def _screen(self, pictured: bool) -> Screen:
        offers = self._offers_other_tables and len(self._tables.seated.tables_of(self._user_id)) > 1
        others = self._tables.views_of(self._user_id) if offers else ()
        state = self._state._replace(
            chosen=self._tables.chosen(self.view.id, self._user_id),
            speed=self._speed_of(self._user_id),
            is_sparing=not self._delivery.load.is_calm,
            asleep=self._token.is_asleep,
            pictured=pictured and not self.display.text_only,
            other_tables=tuple(other for other in others if other.id != self.view.id),
        )
        cards = self._tables.hand(self.view.id, self._user_id)
        return hand_screen(self.display, self.view, cards, self._user_id, state)

    def _is_ready(self) -> bool:
        """A token that was only offered waits for the deal."""
        is_dealt_in = self.view.decision > 0 and self.view.seat_of(self._user_id) is not None
        return self._token.transport.message_id is not None or (
            is_dealt_in and not self.view.closed
        )

    def _receipt(self) -> Callable[[bool], None]:
        view = self.view

        def delivered(whole: bool) -> None:
            self._tricks_sent = max(self._tricks_sent, tricks_played(view))
            if whole:
                if view.waiting_on is not None:
                    self._tables.turns.shown(view.id, view.decision, self._user_id)
                self._token.set_needed(view.seat_of(self._user_id) is not None and not view.closed)

        return delivered

    def _ask_guide(self) -> None:
        async def ask() -> None:
            advice = await self._guide(view, self._user_id)
            if advice and self.view.decision == view.decision:
                self._state = self._state._replace(advice=advice)
                self.message.refresh(urgent=True)

        if (view := self.view).is_guided and view.waits_for(self._user_id):
            self._delivery.background.start(ask)

    def _lapsed(self) -> None:
        self.message.refresh(urgent=True)
        self._troubled()

    async def _save(self, token: SavedToken | None) -> None:
        if token is None:
            await self._store.drop(self.view.id, self._user_id)
        else:
            language = self.display.language
            await self._store.save(SavedHand(self.view.id, self._user_id, language, token))
