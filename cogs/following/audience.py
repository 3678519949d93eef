"""Every message that follows one table."""

import asyncio
from collections.abc import Callable

from cogs.delivery.delivery import Delivery, PrivateView
from cogs.delivery.live_message import LiveMessage
from cogs.delivery.load import Level
from cogs.following.hand import Hand
from cogs.following.mention import Call
from cogs.following.table_message import SPECTATOR_GAP, Players, TableMessage
from cogs.screens.watch import spectator_screen
from engine.tables.posts import TablePost
from engine.tables.turns import Turns
from engine.tables.views import TableView

# A computer that thinks for longer than this is shown thinking.
_HELD_BACK_SECONDS = 1


class Audience:
    def __init__(
        self,
        *,
        delivery: Delivery,
        turns: Turns,
        new_hand: Callable[..., Hand],
        new_message: Callable[..., TableMessage],
        view: TableView,
    ) -> None:
        self._delivery, self._turns = delivery, turns
        self._new_hand, self._new_message = new_hand, new_message
        self.view = view
        self.messages: dict[int, TableMessage] = {}
        """By channel."""
        self.hands: dict[int, Hand] = {}
        self.watchers: dict[int, PrivateView] = {}
        self._due: dict[LiveMessage | TableMessage, bool] = {}
        """The messages that have a change to show, and whether it is urgent."""
        self._held_back: asyncio.Handle | None = None

    def follow(self, view: TableView) -> None:
        before, self.view = self.view, view
        # Whatever is shed, everyone is shown a start, a pause, a change of seats and the end.
        milestone = _outline(view) != _outline(before)
        new_round = view.game.round_number != before.game.round_number
        calm = self._delivery.load.level is Level.CALM
        has_room = calm and not self._delivery.channels.pacer.frames_are_queued
        for_spectators = milestone or new_round or has_room
        for message in self.messages.values():
            message.view = view
            if for_spectators or not message.is_spectators:
                self._note(message, view.closed or message.due_call() is not None)
        for watcher in self.watchers.values() if for_spectators else ():
            self._note(watcher.message, False)
        for user_id, hand in self.hands.items():
            if hand.follow(view) or milestone:
                self._note(
                    hand.message, milestone or view.waits_for(user_id) or view.game.turn is None
                )
            elif calm:
                self._note(hand.message, False)
        self._tell_whether_can_call()
        if not view.is_moving_on:
            self._refresh()
        elif self._held_back is None:
            self._held_back = self._delivery.background.later(_HELD_BACK_SECONDS, self._show_anyway)

    @property
    def spectators(self) -> int:
        self.watchers = {user_id: own for user_id, own in self.watchers.items() if own.is_open}
        return len(self.watchers) + sum(each.is_spectators for each in self.messages.values())

    def hand(self, user_id: int) -> Hand:
        if user_id not in self.hands:
            self.hands[user_id] = self._new_hand(
                troubled=self._call_if_due, view=self.view, user_id=user_id
            )
        return self.hands[user_id]

    def watcher(self, user_id: int) -> PrivateView:
        if user_id not in self.watchers:
            self.watchers[user_id] = PrivateView(
                delivery=self._delivery,
                label=f"Table {self.view.id}, a spectator",
                compose=lambda display: spectator_screen(display, self.view, private=True),
                gap=SPECTATOR_GAP,
            )
        return self.watchers[user_id]

    def add(self, post: TablePost) -> TableMessage:
        players = Players(self._to_call, self._tell_whether_can_call, self._move_hands_down)
        self.messages[post.channel_id] = self._new_message(
            players=players, post=post, view=self.view
        )
        self._tell_whether_can_call()
        return self.messages[post.channel_id]

    def _note(self, message: LiveMessage | TableMessage, urgent: bool) -> None:
        self._due[message] = urgent or self._due.get(message, False)

    def _refresh(self) -> None:
        if self._held_back:
            self._held_back.cancel()
        due, self._due, self._held_back = self._due, {}, None
        for message, urgent in due.items():
            message.refresh(urgent=urgent)

    async def _show_anyway(self) -> None:
        self._refresh()

    def _to_call(self) -> Call | None:
        """Someone whose hand cannot ask for their move is called at once, and others when late."""
        turn = self._turns.of(self.view.id)
        if turn is None or turn.called_at is not None:
            return None
        hand = self.hands.get(turn.person.id)
        works = hand is not None and hand.reaches_player
        if self.view.overdue or not (turn.shown or works):
            return Call(turn.decision, turn.person, hand is not None and hand.is_live, works)
        return None

    def _call_if_due(self) -> None:
        for message in self.messages.values():
            if message.due_call():
                message.refresh(urgent=True)

    def _tell_whether_can_call(self) -> None:
        if turn := self._turns.of(self.view.id):
            can = any(message.can_call(turn.person) for message in self.messages.values())
            self._turns.can_call(self.view.id, can)

    def _move_hands_down(self) -> None:
        for hand in self.hands.values():
            hand.move_down()


def _outline(view: TableView) -> object:
    return (
        view.status,
        view.suspended,
        view.seats,
        view.votes,
        view.changes,
        view.verdict,
        view.ratings,
        view.afterword,
        view.voided,
    )
