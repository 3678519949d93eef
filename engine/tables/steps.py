"""What a table does next if nobody touches it, and after how long."""

from enum import Enum, auto
from typing import NamedTuple

from engine.calendar import DAY
from engine.rules import HAND_SIZE, Phase, legal_moves
from engine.tables.choices import Speed
from engine.tables.state import Pace, Seat, Status, Table
from engine.tables.time_bank import allowance


class Waits(NamedTuple):
    """Seconds that a table waits for people."""

    turn: int
    lobby: int = 600
    deserted: int = 180
    paused: int = 1800


WAITS = {
    Pace.FAST: Waits(10),
    Pace.NORMAL: Waits(40),
    Pace.RELAXED: Waits(120, deserted=600),
    Pace.SLOW: Waits(DAY, lobby=DAY, deserted=2 * DAY, paused=7 * DAY),
}
# Someone seated from a queue may have gone, and three strangers are waiting to find out.
FIRST_TURN_SECONDS = 20
# A week, and the rest of the day on which it is picked up.
PUT_DOWN_SECONDS = 8 * DAY
# Someone who is still playing a daily at midnight may finish it.
PLAYING_ON_SECONDS = 600

# A mention moves the hand up the screen, so it is for those who seem to have looked away.
_MENTION_SHARE, _KEEPING_UP_SECONDS, _LATEST_MENTION, _FIRST_TURN_MENTION = 0.55, 15, 90, 8

# In computers' pauses: time to see who took a trick, and to read a score sheet.
_AFTER_TRICK = 1.8
_BETWEEN_ROUNDS, _AFTER_GUIDED_ROUND = 10, 120
PAUSES = {Speed.SLOW: 1.6, Speed.NORMAL: 1, Speed.FAST: 0}


class Act(Enum):
    CLOSE_LOBBY = auto()
    CLOSE_DESERTED = auto()
    CLOSE_PUT_DOWN = auto()
    DEAL = auto()
    COMPUTER_MOVE = auto()
    CHOSEN_CARD = auto()
    FORCED_CARD = auto()
    TIME_OUT = auto()
    RESUME = auto()
    CARRY_VOTE = auto()


class Step(NamedTuple):
    """While a table's step stays equal, its clock keeps running."""

    act: Act
    mark: int
    seconds: float
    mention_after: float | None = None
    ends_at: float | None = None
    """A moment that the wait lasts until, if that is later."""

    @property
    def waits_for_people(self) -> bool:
        return self.waits_for_move or self.act in (Act.CLOSE_LOBBY, Act.CLOSE_DESERTED, Act.RESUME)

    @property
    def is_instant(self) -> bool:
        return self.seconds == 0 and not self.waits_for_people

    @property
    def waits_for_move(self) -> bool:
        return self.act in (Act.TIME_OUT, Act.CLOSE_PUT_DOWN)


class Wishes(NamedTuple):
    """Of the people at a table, as far as they affect its next step."""

    speed: Speed = Speed.NORMAL
    plays_forced: bool = False
    has_chosen: bool = False
    """The person on turn chose a card ahead, and it is legal."""


def next_step(table: Table, pause: float, wishes: Wishes = Wishes()) -> Step | None:  # noqa: B008
    if table.closed or table.suspended:
        return None
    waits = WAITS[table.setup.pace]
    if table.status is Status.LOBBY and table.setup.grace:
        return Step(Act.CLOSE_LOBBY, 0, table.setup.grace)
    if table.status is Status.LOBBY:
        return Step(Act.CLOSE_LOBBY, table.seq, waits.lobby)
    if len(table.votes) >= table.votes_needed:
        # Someone has gone since the votes were cast, and those who remain are a majority.
        return Step(Act.CARRY_VOTE, table.seq, 0)
    if table.status is Status.PAUSED:
        return Step(Act.RESUME, table.decision, waits.paused)
    if not any(seat.present or seat.waiting for seat in table.seats):
        return Step(Act.CLOSE_DESERTED, table.decision, waits.deserted)
    match = table.match
    if match.turn is None:
        reads = any(seat.present and n not in table.ready for n, seat in enumerate(table.seats))
        is_lesson = table.setup.guided and len(match.sheet) == 1
        reading = (
            (_AFTER_GUIDED_ROUND if is_lesson else _BETWEEN_ROUNDS) if match.sheet and reads else 0
        )
        return Step(
            Act.DEAL, table.decision, pause * (_AFTER_TRICK if match.thrown_in else reading)
        )
    now = match.rounds[-1]
    wait = (
        pause * PAUSES[wishes.speed] * (_AFTER_TRICK if now.tricks and not now.trick.cards else 1)
    )
    if match.phase is Phase.PLAYING and len(now.tricks) == HAND_SIZE - 1:
        return Step(Act.FORCED_CARD, table.decision, 0)
    if not table.seats[match.turn].present:
        return Step(Act.COMPUTER_MOVE, table.decision, wait)
    if wishes.has_chosen:
        return Step(Act.CHOSEN_CARD, table.decision, 0)
    if wishes.plays_forced and match.phase is Phase.PLAYING and len(legal_moves(match)) == 1:
        return Step(Act.FORCED_CARD, table.decision, wait)
    return (
        _put_down(table)
        if table.alone
        else _turn(table, table.seats[match.turn], allowance(table, match.turn, waits.turn))
    )


def _put_down(table: Table) -> Step:
    if table.setup.closes_at is None:
        return Step(Act.CLOSE_PUT_DOWN, table.decision, PUT_DOWN_SECONDS)
    return Step(Act.CLOSE_PUT_DOWN, table.decision, PLAYING_ON_SECONDS, None, table.setup.closes_at)


def _turn(table: Table, seat: Seat, seconds: int) -> Step:
    if seat.unproven:
        return Step(Act.TIME_OUT, table.decision, FIRST_TURN_SECONDS, _FIRST_TURN_MENTION)
    after = min(seconds * _MENTION_SHARE, _LATEST_MENTION)
    mentioned = seat.misses or after >= _KEEPING_UP_SECONDS
    return Step(Act.TIME_OUT, table.decision, seconds, after if mentioned else None)
