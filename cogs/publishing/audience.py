"""Every message that follows one table."""

from functools import partial

from cogs.publishing.pacer import Pacer
from cogs.publishing.private import PrivateMessage
from cogs.publishing.table_message import SPECTATOR_GAP, TableMessage
from cogs.screens.hand import hand_screen
from cogs.screens.parts import Display, Screen
from cogs.screens.watch import spectator_screen
from engine.app.load import Load, Shedding
from engine.background import Background
from engine.tables.service import Tables
from engine.tables.views import TableView


class Audience:
    def __init__(
        self,
        tables: Tables,
        background: Background,
        load: Load,
        pacer: Pacer,
        pause: float,
        view: TableView,
    ) -> None:
        self._tables = tables
        self._background = background
        self._load = load
        self._pacer = pacer
        self._pause = pause
        self.view = view
        self.copies: dict[int, TableMessage] = {}
        self._hands: dict[int, PrivateMessage] = {}
        self.watchers: dict[int, PrivateMessage] = {}
        self._notes: dict[int, str] = {}

    def follow(self, view: TableView) -> None:
        if view.seq != self.view.seq:
            self._notes.clear()
        before, self.view = self.view, view
        # Whatever is shed, everyone is shown a start, a pause, a change of seats and the end.
        milestone = (view.status, view.suspended, view.seats) != (
            before.status,
            before.suspended,
            before.seats,
        )
        new_round = view.game.round_number != before.game.round_number
        calm = not self._load.sheds(Shedding.FRAMES)
        for_spectators = milestone or new_round or (calm and not self._pacer.frames_are_queued)
        for copy in self.copies.values():
            copy.view = view
            if for_spectators or not copy.is_spectators:
                copy.refresh(urgent=view.closed or (view.overdue and not copy.is_spectators))
        for watcher in self.watchers.values() if for_spectators else ():
            watcher.refresh()
        for user_id, hand in self._hands.items():
            on_turn = view.seat_of(user_id) in (view.waiting_on, before.waiting_on)
            if calm or milestone or on_turn:
                hand.refresh()

    def kept_waiting(self, since: float) -> bool:
        """Whether Discord has failed the person on turn, or if there is none, the whole table."""
        seat = self.view.waiting_on
        person = self.view.seats[seat].person if seat is not None else None
        hand = self._hands.get(person.id) if person else None
        if hand and hand.request:
            return hand.troubled_since(since)
        theirs = (it for it in self.copies.values() if not it.is_spectators)
        return any(
            it.troubled_since(since)
            for it in theirs
            if not person or person.channel_id == it.channel_id
        )

    @property
    def spectators(self) -> int:
        self.watchers = {
            user_id: it for user_id, it in self.watchers.items() if it.request or not it.shown
        }
        return len(self.watchers) + sum(copy.is_spectators for copy in self.copies.values())

    def watcher(self, user_id: int) -> PrivateMessage:
        if user_id not in self.watchers:
            label, gap = (
                f"Table {self.view.id}, a spectator",
                SPECTATOR_GAP * self._pause,
            )
            self.watchers[user_id] = PrivateMessage(
                self._background, label, self._watcher_screen, gap
            )
        return self.watchers[user_id]

    def _watcher_screen(self, display: Display) -> Screen:
        return spectator_screen(display, self.view, private=True)

    def hand(self, user_id: int) -> PrivateMessage:
        if user_id not in self._hands:
            compose = partial(self._hand_screen, user_id)
            self._hands[user_id] = PrivateMessage(
                self._background, f"Table {self.view.id}, a hand", compose
            )
        return self._hands[user_id]

    def note(self, user_id: int, text: str) -> None:
        """Show a hint or a refusal on a hand, until the table moves on."""
        self._notes[user_id] = text

    def _hand_screen(self, user_id: int, display: Display) -> Screen:
        cards = self._tables.hand(self.view.id, user_id)
        return hand_screen(
            display,
            self.view,
            cards,
            user_id,
            self._notes.get(user_id, ""),
        )
