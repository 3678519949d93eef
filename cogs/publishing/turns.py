"""Nobody loses a turn that they were never shown.

A turn is shown when the hand that asks for it arrives. Someone with no live hand is called in
the channel at once. The clock starts again when the first of these happens late, and cannot run
out while either is still on its way.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.tables.state import Person, Status
from engine.tables.views import TableView

# An edit and its picture take up to about this long on a fair link.
_PROMPT_SECONDS = 2


class Reach(Enum):
    LIVE = auto()
    FAILING = auto()
    """Discord is not taking edits of the hand, and they are being tried again."""
    NONE = auto()


@dataclass(slots=True)
class _Turn:
    decision: int
    person: Person
    began: float
    shown: bool = False
    called: bool = False
    had_no_hand: bool = False
    spared: bool = False


class Turns:
    def __init__(
        self,
        monotonic: Callable[[], float],
        reach: Callable[[int], Reach],
        give_fresh_turn: Callable[[], None],
    ) -> None:
        self._monotonic = monotonic
        self._reach = reach
        self._give_fresh_turn = give_fresh_turn
        self._turn: _Turn | None = None
        self._overdue = False
        self._came_late: set[int] = set()
        """Those who have had their one fresh turn for opening a hand when called."""

    def follow(self, view: TableView) -> None:
        person = None if view.waiting_on is None else view.seats[view.waiting_on].person
        if view.status is Status.PAUSED or view.suspended:
            # A pause outlasts tokens, through nobody's fault.
            self._came_late.clear()
        if person is None or view.alone:
            self._turn = None
        elif self._turn is None or self._turn.decision != view.decision:
            self._turn = _Turn(view.decision, person, self._monotonic())
        self._overdue = view.overdue

    @property
    def to_call(self) -> Person | None:
        turn = self._turn
        if turn is None or turn.called:
            return None
        unreached = not turn.shown and self._reach(turn.person.id) is not Reach.LIVE
        return turn.person if unreached or self._overdue else None

    def needs_hand(self, user_id: int) -> bool:
        return self._reach(user_id) is not Reach.LIVE

    def called(self, decision: int) -> None:
        turn = self._turn
        if turn and turn.decision == decision and not turn.called:
            turn.called, turn.had_no_hand = True, self._reach(turn.person.id) is Reach.NONE
            if not turn.shown:
                self._make_up_for_delay(turn)

    def shown(self, user_id: int, view: TableView) -> None:
        turn = self._turn
        if turn is None or turn.shown or view.waiting_on is None:
            return
        if (turn.decision, turn.person.id) != (view.decision, user_id):
            return
        turn.shown = True
        # Only once, or closing the hand on every turn would double the clock.
        may_restart = not (turn.had_no_hand and user_id in self._came_late)
        if may_restart and self._make_up_for_delay(turn) and turn.had_no_hand:
            self._came_late.add(user_id)

    def is_excused(self, can_be_called: Callable[[Person], bool]) -> bool:
        """Asked as the clock runs out."""
        turn = self._turn
        if turn is None or turn.shown:
            return False
        if self._reach(turn.person.id) is not Reach.NONE:
            return True
        if turn.called:
            return False
        if can_be_called(turn.person):
            return True
        # There is no way to reach them, and the others cannot wait for ever.
        spared, turn.spared = turn.spared, True
        return not spared

    def _make_up_for_delay(self, turn: _Turn) -> bool:
        late = self._monotonic() - turn.began > _PROMPT_SECONDS
        if late:
            self._give_fresh_turn()
        return late
