"""Every message that follows one table."""

from collections.abc import Callable
from functools import partial

from cogs.publishing.hand import Hand, Listener
from cogs.publishing.private import PrivateMessage
from cogs.publishing.table_message import TableMessage
from cogs.publishing.turns import Reach, Turns
from cogs.screens.hand import moment_of
from cogs.screens.parts import Display, Screen
from cogs.screens.watch import spectator_screen
from engine.app.load import Load, Shedding
from engine.tables.clocks import Clocks
from engine.tables.state import Person
from engine.tables.views import TableView


class Audience:
    def __init__(
        self,
        monotonic: Callable[[], float],
        clocks: Clocks,
        load: Load,
        frames_are_queued: Callable[[], bool],
        new_hand: Callable[[Listener, TableView, int], Hand],
        new_watcher: Callable[[str, Callable[[Display], Screen]], PrivateMessage],
        view: TableView,
    ) -> None:
        self._load = load
        self._frames_are_queued = frames_are_queued
        self._new_hand = new_hand
        self._new_watcher = new_watcher
        self.view = view
        self.copies: dict[int, TableMessage] = {}
        self.hands: dict[int, Hand] = {}
        self.watchers: dict[int, PrivateMessage] = {}
        self.turns = Turns(monotonic, self._reach, partial(clocks.excuse, view.id))
        self.turns.follow(view)

    def follow(self, view: TableView) -> None:
        before, self.view = self.view, view
        self.turns.follow(view)
        # Whatever is shed, everyone is shown a start, a pause, a change of seats and the end.
        milestone = _outline(view) != _outline(before)
        new_round = view.game.round_number != before.game.round_number
        calm = not self._load.sheds(Shedding.FRAMES)
        for_spectators = milestone or new_round or (calm and not self._frames_are_queued())
        for copy in self.copies.values():
            copy.view = view
            if for_spectators or not copy.is_spectators:
                copy.refresh(urgent=view.closed or copy.has_someone_to_call)
        for watcher in self.watchers.values() if for_spectators else ():
            watcher.refresh()
        for user_id, hand in self.hands.items():
            hand.follow(view)
            on_turn = view.waits_for(user_id)
            if milestone or on_turn or moment_of(view, user_id) != moment_of(before, user_id):
                hand.refresh(urgent=milestone or on_turn or view.game.turn is None)
            elif calm:
                hand.refresh()

    def hand_shown(self, user_id: int, view: TableView) -> None:
        self.turns.shown(user_id, view)

    def table_moved(self) -> None:
        for hand in self.hands.values():
            if hand.is_live:
                hand.move_down()

    def hand_troubled(self) -> None:
        for copy in self.copies.values():
            if copy.has_someone_to_call:
                copy.refresh(urgent=True)

    def kept_waiting(self, since: float) -> bool:
        """Whether Discord has failed the person on turn, or if there is none, the whole table."""
        if any(copy.is_cut_off() for copy in self.copies.values()):
            return True
        if self.view.waiting_on is not None:
            return self.turns.is_excused(self._can_call)
        return any(it.troubled_since(since) for it in self.copies.values() if not it.is_spectators)

    @property
    def spectators(self) -> int:
        self.watchers = {
            user_id: it for user_id, it in self.watchers.items() if it.handle or not it.shown
        }
        return len(self.watchers) + sum(copy.is_spectators for copy in self.copies.values())

    def watcher(self, user_id: int) -> PrivateMessage:
        if user_id not in self.watchers:
            label = f"Table {self.view.id}, a spectator"
            self.watchers[user_id] = self._new_watcher(label, self._watcher_screen)
        return self.watchers[user_id]

    def hand(self, user_id: int) -> Hand:
        if user_id not in self.hands:
            self.hands[user_id] = self._new_hand(self, self.view, user_id)
        return self.hands[user_id]

    def _watcher_screen(self, display: Display) -> Screen:
        return spectator_screen(display, self.view, private=True)

    def _reach(self, user_id: int) -> Reach:
        hand = self.hands.get(user_id)
        if hand is None or not hand.is_live:
            return Reach.NONE
        return Reach.FAILING if hand.is_failing else Reach.LIVE

    def _can_call(self, person: Person) -> bool:
        self.hand_troubled()
        return any(copy.can_call(person) for copy in self.copies.values())


def _outline(view: TableView) -> object:
    return view.status, view.suspended, view.seats, view.votes
