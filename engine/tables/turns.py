"""Nobody loses a turn that they were never shown. A front end says what it has shown.

A turn is shown when the hand that asks for it arrives, and called when a mention does. The clock
starts again if the first of these comes late, and does not run out before one of them has.
A hand that has been closed still looks shown, so a first miss waits for a call too.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.tables.state import Person, Status, Table
from engine.tables.steps import Act, Step

# An edit and its picture take up to about this long on a fair link.
_PROMPT_SECONDS = 2
# From a call, to pick up the phone and open the hand again.
COME_BACK_SECONDS = 15
# If the call is still not through by then, the others have waited enough.
_MOST_COME_BACK_WAITS = 4


@dataclass(slots=True)
class Turn:
    decision: int
    person: Person
    began: float
    may_come_back: bool
    shown: bool = False
    called_at: float | None = None
    had_no_hand: bool = False
    waits: int = 0
    """How often its time has run out and been made longer."""


class _OutOfReach(NamedTuple):
    since: float
    until: float
    stops_turns: bool


@dataclass(slots=True)
class _Watch:
    turn: Turn | None = None
    deal: int = 0
    can_call: bool = True
    came_late: set[int] = field(default_factory=set)
    """Those who have had their one fresh turn for opening a hand when called."""
    came_back: set[int] = field(default_factory=set)
    """Those who have been waited for in this round, past the end of a turn."""
    out_of_reach: dict[Hashable, _OutOfReach] = field(default_factory=dict)


class Turns:
    def __init__(self, *, monotonic: Callable[[], float], give_back: Callable[[int], None]) -> None:
        self._monotonic = monotonic
        self._give_back = give_back
        self._tables: dict[int, _Watch] = {}

    def follow(self, table: Table, step: Step | None) -> None:
        if table.closed:
            self.forget(table.id)
            return
        watch = self._tables.setdefault(table.id, _Watch())
        if table.status is Status.PAUSED or table.suspended:
            # A pause outlasts the means of showing a hand, through nobody's fault.
            watch.came_late.clear()
        if watch.deal != table.deals:
            watch.deal, watch.came_back = table.deals, set()
        seat = table.seats[table.match.turn or 0]
        if step is None or step.act is not Act.TIME_OUT or seat.person is None:
            watch.turn = None
        elif watch.turn is None or watch.turn.decision != table.decision:
            is_first = not seat.misses and seat.person.id not in watch.came_back
            watch.turn = Turn(table.decision, seat.person, self._monotonic(), is_first)

    def forget(self, table_id: int) -> None:
        self._tables.pop(table_id, None)

    def of(self, table_id: int) -> Turn | None:
        """The turn that a table's clock is timing."""
        watch = self._tables.get(table_id)
        return watch.turn if watch else None

    def shown(self, table_id: int, decision: int, user_id: int) -> None:
        turn = self.of(table_id)
        if turn is None or turn.shown or (turn.decision, turn.person.id) != (decision, user_id):
            return
        turn.shown, came_late = True, self._tables[table_id].came_late
        # Only once, or closing the hand on every turn would double the clock.
        may_restart = not (turn.had_no_hand and user_id in came_late)
        if may_restart and self._make_up_for_delay(table_id, turn) and turn.had_no_hand:
            came_late.add(user_id)

    def called(self, table_id: int, decision: int, *, has_hand: bool) -> None:
        turn = self.of(table_id)
        if turn and turn.decision == decision and turn.called_at is None:
            turn.called_at, turn.had_no_hand = self._monotonic(), not has_hand
            if not turn.shown:
                self._make_up_for_delay(table_id, turn)

    def can_call(self, table_id: int, can: bool) -> None:
        """Whether there is any way to call the person on turn."""
        if watch := self._tables.get(table_id):
            watch.can_call = can

    def out_of_reach(
        self,
        table_id: int,
        cause: Hashable,
        *,
        since: float = -math.inf,
        until: float = math.inf,
        stops_turns: bool = True,
    ) -> None:
        """No wait runs out between these monotonic moments, as its people cannot be told."""
        if watch := self._tables.get(table_id):
            watch.out_of_reach[cause] = _OutOfReach(since, until, stops_turns)

    def in_reach(self, table_id: int, cause: Hashable) -> None:
        """People get a little time to catch up."""
        watch = self._tables.get(table_id)
        if watch and (was := watch.out_of_reach.pop(cause, None)) and self._holds(was, watch):
            self._give_back(table_id)

    def extra_time(self, table_id: int, whole: float) -> float:
        """Asked as a wait for people runs out. `whole` is a fresh one's length."""
        watch = self._tables[table_id]
        if any(self._holds(cause, watch) for cause in watch.out_of_reach.values()):
            return whole
        if (turn := watch.turn) is None:
            return 0
        waits, turn.waits = turn.waits, turn.waits + 1
        if not turn.shown and turn.called_at is None:
            # With no way to reach them, the others cannot wait for ever.
            return whole if watch.can_call or not waits else 0
        if not turn.may_come_back:
            return 0
        if turn.called_at is None:
            extra: float = COME_BACK_SECONDS * (watch.can_call and waits < _MOST_COME_BACK_WAITS)
        else:
            extra = turn.called_at + COME_BACK_SECONDS - self._monotonic()
        if extra < 1:
            return 0
        watch.came_back.add(turn.person.id)
        return extra

    def _holds(self, cause: _OutOfReach, watch: _Watch) -> bool:
        applies = cause.stops_turns or watch.turn is None
        return applies and cause.since <= self._monotonic() < cause.until

    def _make_up_for_delay(self, table_id: int, turn: Turn) -> bool:
        if late := self._monotonic() - turn.began > _PROMPT_SECONDS:
            self._give_back(table_id)
        return late
