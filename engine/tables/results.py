"""What a closed table counts for."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engine.rules import (
    HAND_SIZE,
    PRESETS,
    SEATS,
    Move,
    PublicView,
    is_made,
    places,
    pooled,
    public_view,
)
from engine.tables.state import Kind, Person, Seat, Setup, Table


class Board(StrEnum):
    """Leaderboards that are kept apart."""

    PEOPLE = "people"
    PARTNERS = "partners"
    COMPUTERS = "computers"
    DAILY = "daily"


class Result(NamedTuple):
    """One person's match. `bids` is the sum of their bids, and `made` how many were made."""

    seat: int
    person: Person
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


def board_of(setup: Setup, seats: tuple[Seat, ...]) -> Board:
    """Two partners against two computers have no human rival, so cannot farm their board."""
    if setup.kind is Kind.DAILY:
        return Board.DAILY
    partners = setup.rules.partners
    sides = {seat % 2 if partners else seat for seat in SEATS if seats[seat].owner}
    if len(sides) < 2:
        return Board.COMPUTERS
    return Board.PARTNERS if partners else Board.PEOPLE


def walked_out(
    seat: Seat, number: int, stand_ins: Iterable[tuple[int, int, Move]], game: PublicView
) -> bool:
    """Never came, left, or went away for good. A few missed last tricks are forgiven."""
    if seat.owner is None or seat.sitter != seat.owner:
        return True
    missed = sum(whose == number for _round, whose, _move in stand_ins)
    return seat.away and (not game.winners or missed > HAND_SIZE // 2)


def is_rated(table: Table) -> bool:
    """A whole match, under a preset's own rules and length, between people."""
    rules, board = table.setup.rules, board_of(table.setup, table.seats)
    if (
        rules.preset is None
        or rules.rounds != PRESETS[rules.preset].rounds
        or not table.match.winners
    ):
        return False
    return board is Board.PEOPLE or (
        board is Board.PARTNERS and all(it.owner for it in table.seats)
    )


def results_of(table: Table) -> list[Result]:
    """A match cut short counts with its finished rounds, and has no winner."""
    rules, sheet, totals = table.setup.rules, table.match.sheet, table.match.totals
    results = []
    for number, seat in enumerate(table.seats):
        if not isinstance(seat.owner, Person):
            continue
        rounds = [(pooled(ln.bids, number, rules), pooled(ln.won, number, rules)) for ln in sheet]
        over = [won - bid for bid, won in rounds if is_made(bid, won, rules)]
        results.append(
            Result(
                seat=number,
                person=seat.owner,
                board=board_of(table.setup, table.seats),
                points=totals[number],
                place=places(totals, rules)[number],
                won=number in table.match.winners,
                left=walked_out(seat, number, table.stand_ins, public_view(table.match)),
                rounds=len(sheet),
                bids=sum(line.bids[number] for line in sheet),
                made=len(over),
                overtricks=sum(over),
                rated=is_rated(table),
            )
        )
    return results
