"""What a closed table counts for."""

from enum import StrEnum
from typing import NamedTuple

from engine.rules import (
    PRESETS,
    SEATS,
    is_made,
    pooled,
)
from engine.tables.state import Kind, Occupant, Seat, Setup, Table
from engine.tables.verdict import is_decided, verdict_of


class Board(StrEnum):
    """Leaderboards that are kept apart."""

    PEOPLE = "people"
    PARTNERS = "partners"
    COMPUTERS = "computers"
    DAILY = "daily"
    CHALLENGE = "challenge"
    """Nothing is totalled on it."""


class Result(NamedTuple):
    """One person's match. `bids` is the sum of their bids, and `made` how many were made."""

    seat: int
    person: Occupant
    board: Board
    points: int
    place: int
    won: bool
    left: bool
    rounds: int
    bids: int
    made: int
    overtricks: int
    rated: bool
    removed: bool
    played: bool


class RatingChange(NamedTuple):
    seat: int
    rating: int
    """After the match."""
    change: int


def _board_of(setup: Setup, seats: tuple[Seat, ...]) -> Board:
    """Two partners against two computers have no human rival, so cannot farm their board."""
    if setup.kind is Kind.DAILY:
        return Board.DAILY
    if setup.kind is Kind.CHALLENGE:
        return Board.CHALLENGE
    partners = setup.rules.partners
    sides = {seat % 2 if partners else seat for seat in SEATS if seats[seat].owner}
    if len(sides) < 2:
        return Board.COMPUTERS
    return Board.PARTNERS if partners else Board.PEOPLE


def board_played_for(table: Table) -> Board:
    """Someone who never played, or was removed before anything counted for them, was no rival."""
    if table.kept:
        return Board(table.kept[0].board)
    seats = tuple(
        seat if finish.played and (finish.counts or not finish.removed) else Seat()
        for seat, finish in zip(table.seats, verdict_of(table), strict=True)
    )
    return _board_of(table.setup, seats)


def is_rated(table: Table) -> bool:
    """A match that was decided, under a preset's own rules and length, between people."""
    if table.voided or table.kept is not None:
        return not table.voided and any(it.rated for it in table.kept or ())
    rules, board = table.setup.rules, board_played_for(table)
    if rules.preset is None or rules.target or rules.rounds != PRESETS[rules.preset].rounds:
        return False
    between_people = board is Board.PEOPLE or (
        board is Board.PARTNERS and all(seat.owner for seat in table.seats)
    )
    return between_people and is_decided(table)


def results_of(table: Table) -> list[Result]:
    """The verdict, as a row for each person. An erased person's still rates their rivals."""
    if table.undone or table.setup.played_on_from:
        return []
    rules, sheet, results = table.setup.rules, table.match.sheet, []
    board, rated = board_played_for(table), is_rated(table)
    kept = {it.seat: it for it in table.kept or ()}
    for number, finish in enumerate(verdict_of(table)):
        owner = table.seats[number].owner
        if owner is None or not finish.counts:
            continue
        own = [sheet[at] for at in finish.own_rounds]
        rounds = [(pooled(ln.bids, number, rules), pooled(ln.won, number, rules)) for ln in own]
        over = [won - bid for bid, won in rounds if is_made(bid, won, rules)]
        result = Result(
            seat=number,
            person=owner,
            board=board,
            points=finish.points,
            place=finish.place,
            won=finish.won,
            left=finish.left,
            rounds=len(own),
            bids=sum(line.bids[number] for line in own),
            made=len(over),
            overtricks=sum(over),
            rated=rated,
            removed=finish.removed,
            played=finish.played,
        )
        if old := kept.get(number):
            result = result._replace(
                rounds=old.rounds, bids=old.bids, made=old.made, overtricks=old.overtricks
            )
        results.append(result)
    return results
