"""What can happen at a table. A table is nothing but its events, applied in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import Any, assert_never, cast

from engine.rules import Hand, Match, Move, Phase, apply, deal, rewind
from engine.tables.state import (
    MISSES_BEFORE_AWAY,
    Ending,
    KeptResult,
    Kind,
    Occupant,
    Person,
    ScriptedRound,
    Seat,
    Setup,
    Status,
    Table,
)
from engine.tables.time_bank import refilled


class By(StrEnum):
    PLAYER = "player"
    CLOCK = "clock"
    COMPUTER = "computer"
    FORCED = "forced"


@dataclass(frozen=True, slots=True)
class Opened:
    setup: Setup
    at: float


@dataclass(frozen=True, slots=True)
class Configured:
    setup: Setup


@dataclass(frozen=True, slots=True)
class Invited:
    person: Occupant


@dataclass(frozen=True, slots=True)
class Held:
    """Keeps a seat for someone, or stops keeping it."""

    seat: int
    person: Person | None


@dataclass(frozen=True, slots=True)
class Sat:
    seat: int
    person: Occupant


@dataclass(frozen=True, slots=True)
class Stood:
    seat: int


@dataclass(frozen=True, slots=True)
class Hosted:
    seat: int


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(frozen=True, slots=True, repr=False)
class Scripted:
    script: tuple[ScriptedRound, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Dealt:
    dealer: int
    hands: tuple[Hand, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Moved:
    seat: int
    move: Move
    by: By


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes the round back to when it had this many moves."""

    moves: int


@dataclass(frozen=True, slots=True)
class Hinted:
    """The first hint of a match."""


@dataclass(frozen=True, slots=True)
class Readied:
    seat: int


@dataclass(frozen=True, slots=True)
class Returned:
    seat: int


@dataclass(frozen=True, slots=True)
class Voted:
    """Casts the seat's vote, or takes it back."""

    seat: int


@dataclass(frozen=True, slots=True)
class Agreed:
    seat: int


@dataclass(frozen=True, slots=True)
class Asked:
    """Follows the `Sat` of someone who has moved seat, and has still to agree."""

    seat: int


@dataclass(frozen=True, slots=True)
class VotedOut:
    """A seat's one vote to remove another, or with no target, that vote taken back."""

    seat: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Removed:
    """Comes just before the seat's `Stood`, which it marks as not their own choice."""

    seat: int
    by_vote: bool = False


@dataclass(frozen=True, slots=True)
class Overran:
    seat: int
    seconds: int


@dataclass(frozen=True, slots=True)
class Paused:
    pass


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class Suspended:
    on: bool


@dataclass(frozen=True, slots=True)
class Retimed:
    """A daily's day ends at another moment, as its place has changed its zone."""

    closes_at: float


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending


@dataclass(frozen=True, slots=True)
class Kept:
    """Follows a match that an earlier release counted, so that a newer rule does not alter it."""

    results: tuple[KeptResult, ...]


@dataclass(frozen=True, slots=True)
class Voided:
    pass


@dataclass(frozen=True, slots=True)
class Corrected:
    points: tuple[int | None, ...]


Event = (
    Opened
    | Configured
    | Invited
    | Held
    | Sat
    | Stood
    | Hosted
    | Started
    | Scripted
    | Dealt
    | Moved
    | Undone
    | Hinted
    | Readied
    | Returned
    | Voted
    | Agreed
    | Asked
    | VotedOut
    | Removed
    | Overran
    | Paused
    | Resumed
    | Suspended
    | Retimed
    | Ended
    | Kept
    | Voided
    | Corrected
)


def replay(table_id: int, events: Iterable[Event]) -> Table:
    """Raises ValueError or Refusal if the events could not have happened."""
    first, *rest = events
    if not isinstance(first, Opened):
        raise ValueError("a log starts with the table's opening")
    return after(Table(table_id, first.setup, Match(first.setup.rules), first.at, seq=1), rest)


def after(table: Table, events: Iterable[Event]) -> Table:
    for plain, run in groupby(events, _is_players_move):
        pending = list(run)
        # Start-up replays every live table, and nearly all of a log is runs of such moves.
        if plain and all(_is_settled(seat) for seat in table.seats):
            table = _after_moves(table, cast("list[Moved]", pending[:-1]))
            pending = pending[-1:]
        for event in pending:
            table = table._replace(seq=table.seq + 1, **_changes(table, event))
    return table


def _is_players_move(event: Event) -> bool:
    return type(event) is Moved and event.by in (By.PLAYER, By.FORCED)


def _is_settled(seat: Seat) -> bool:
    """Whether a player's move here changes nothing but the match, and who has played."""
    return seat.sitter == seat.owner and not (seat.misses or seat.unproven or seat.waiting)


def _after_moves(table: Table, moves: list[Moved]) -> Table:
    match = table.match
    for moved in moves:
        match = apply(match, moved.seat, moved.move)
    return table._replace(
        match=match,
        seq=table.seq + len(moves),
        decision=table.decision + len(moves),
        played=table.played | {it.seat for it in moves if it.by is By.PLAYER},
    )


def _changes(table: Table, event: Event) -> dict[str, Any]:
    match event:
        case Moved():
            return _moved(table, event)
        case Dealt(dealer, hands):
            return {
                "match": deal(table.match, dealer, hands),
                "decision": table.decision + 1,
                "seats": tuple(seat._replace(waiting=False) for seat in table.seats),
                "deals": table.deals + 1,
                "overtime": refilled(table),
                "ready": frozenset(),
            }
        case Undone(kept):
            match = rewind(table.match, len(table.match.rounds) - 1, kept)
            return {"match": match, "decision": table.decision + 1, "undone": True}
        case Scripted(script):
            return {"script": script}
        case Hinted():
            return {"hinted": True}
        case Readied(seat):
            return {"ready": table.ready | {seat}}
        case Sat(seat, person):
            # Rematch seats its player from the old table, where a change of rules is not shown.
            agreed = not (table.changes and table.seats[seat].held_for)
            waiting = table.status is not Status.LOBBY
            return _seat(table, seat, sitter=person, waiting=waiting, agreed=agreed or waiting)
        case Stood(seat):
            empty = _seat(
                table, seat, sitter=None, misses=0, waiting=False, unproven=False, agreed=True
            )
            removal_votes = frozenset(vote for vote in table.removal_votes if seat not in vote)
            moves = frozenset(move for move in table.newcomers_moves if move[1] != seat)
            gone = {"removal_votes": removal_votes, "newcomers_moves": moves}
            return {**empty, **gone, "votes": table.votes - {seat}}
        case Returned(seat):
            return _seat(table, seat, misses=0, unproven=False)
        case Configured(setup):
            return {"setup": setup, "match": Match(setup.rules), **_to_agree(table, setup)}
        case Agreed(seat):
            return _seat(table, seat, agreed=True)
        case Asked(seat):
            return _seat(table, seat, agreed=False)
        case VotedOut(seat, target):
            others = frozenset(vote for vote in table.removal_votes if vote[0] != seat)
            return {"removal_votes": others if target is None else others | {(seat, target)}}
        case Removed(seat, by_vote):
            return _removed(table, seat, by_vote)
        case Overran(seat, seconds):
            return {
                "overtime": tuple(it + seconds * (n == seat) for n, it in enumerate(table.overtime))
            }
        case Invited(person):
            removed = tuple(it for it in table.removed if it.id is None or it.id != person.id)
            return {"invited": (*table.invited, person), "removed": removed}
        case Held(seat, person):
            return _seat(table, seat, held_for=person)
        case Voted(seat):
            asks_first = table.status is Status.PLAYING and table.asker not in table.votes
            return {"votes": table.votes ^ {seat}, "asker": seat if asks_first else table.asker}
        case Paused():
            return {"status": Status.PAUSED, "votes": frozenset()}
        case Resumed():
            return {"status": Status.PLAYING, "votes": frozenset()}
        case Suspended(on):
            return {"suspended": on}
        case Retimed(closes_at):
            return {"setup": table.setup._replace(closes_at=closes_at)}
        case Hosted(seat):
            return {"host": seat}
        case Started():
            queued = table.setup.kind is Kind.PUBLIC
            seats = tuple(
                seat._replace(owner=seat.sitter, held_for=None, agreed=True, unproven=queued)
                for seat in table.seats
            )
            return {"status": Status.PLAYING, "seats": seats}
        case Ended(ending):
            return {"status": Status.ABANDONED, "ending": ending}
        case Kept(results):
            return {"kept": results}
        case Voided():
            return {"voided": True}
        case Corrected(points):
            return {"corrected": points}
        case Opened():
            raise ValueError("a table opens once")
        case _:
            assert_never(event)


def _moved(table: Table, event: Moved) -> dict[str, Any]:
    match = apply(table.match, event.seat, event.move)
    changes: dict[str, Any] = {"match": match, "decision": table.decision + 1}
    seat = table.seats[event.seat]
    if event.by is By.CLOCK:
        misses = MISSES_BEFORE_AWAY if seat.unproven else seat.misses + 1
        changes |= _seat(table, event.seat, misses=misses)
    elif event.by is By.PLAYER and (seat.misses or seat.unproven):
        changes |= _seat(table, event.seat, misses=0, unproven=False)
    if seat.owner and (event.by in (By.CLOCK, By.COMPUTER) or seat.sitter != seat.owner):
        changes["stand_ins"] = table.stand_ins | {(len(table.match.sheet), event.seat, event.move)}
    if seat.owner and (seat.sitter != seat.owner or seat.waiting):
        changes["absences"] = table.absences | {(len(table.match.sheet), event.seat)}
    if event.by is By.PLAYER and seat.sitter != seat.owner:
        made = len(table.match.sheet), event.seat, event.move
        changes["newcomers_moves"] = table.newcomers_moves | {made}
    elif event.by is By.PLAYER and event.seat not in table.played:
        changes["played"] = table.played | {event.seat}
    if match.phase is Phase.OVER:
        changes["status"] = Status.FINISHED
    return changes


def _to_agree(table: Table, setup: Setup) -> dict[str, Any]:
    before = table.setup.terms
    changed = frozenset(name for name, value in setup.terms.items() if value != before[name])
    if not changed:
        return {}
    if any(not seat.agreed or (seat.held_for and not seat.sitter) for seat in table.seats):
        changed |= table.changed
    seats = tuple(
        seat._replace(agreed=number == table.host or not seat.sitter)
        for number, seat in enumerate(table.seats)
    )
    return {"seats": seats, "changes": table.changes + 1, "changed": changed}


def _removed(table: Table, number: int, by_vote: bool) -> dict[str, Any]:
    seat = table.seats[number]
    changes: dict[str, Any] = {"removed": (*table.removed, *filter(None, [seat.sitter]))}
    # Someone who had left already, and only waits to come back, is a leaver still.
    if seat.owner and seat.sitter == seat.owner and not seat.waiting:
        changes["removed_after"] = (*table.removed_after, (number, len(table.match.sheet)))
        if by_vote:
            changes["voted_out"] = table.voted_out | {number}
    return changes | _seat(table, number, held_for=None)


def _seat(table: Table, number: int, **changes: Any) -> dict[str, tuple[Seat, ...]]:
    seats = list(table.seats)
    seats[number] = seats[number]._replace(**changes)
    return {"seats": tuple(seats)}
