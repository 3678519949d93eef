"""Cards that are chosen before their turn. They are in no log and no public view.

A choice is for one trick, and a restart forgets it, which leaves an ordinary turn.
"""

from typing import NamedTuple

from engine.rules import HAND_SIZE, Card, Match, Phase, Refusal, apply
from engine.tables.state import Table, seat_of


class Chosen(NamedTuple):
    card: Card
    dropped: Refusal | None
    """Why it could not be played, now that its turn has come."""


class _Mark(NamedTuple):
    user_id: int
    trick: int
    card: Card


def trick_number(rounds_scored: int, tricks: int) -> int:
    """Counted from the start of the match."""
    return HAND_SIZE * rounds_scored + tricks


def open_trick(match: Match, seat: int) -> int | None:
    """The trick that is being played, if the seat has yet to play to it."""
    if match.phase is not Phase.PLAYING:
        return None
    now = match.rounds[-1]
    return (
        None if seat in dict(now.trick.plays) else trick_number(len(match.sheet), len(now.tricks))
    )


class CardsAhead:
    def __init__(self) -> None:
        self._marks: dict[int, dict[int, _Mark]] = {}

    def toggle(self, table: Table, user_id: int, trick: int, card: Card) -> None:
        """A tap on a card that has gone, or that is for another trick, marks nothing."""
        seat = seat_of(table.seats, user_id)
        if seat is None or trick != open_trick(table.match, seat):
            return
        marks, mark = self._marks.setdefault(table.id, {}), _Mark(user_id, trick, card)
        if marks.get(seat) == mark:
            del marks[seat]
        elif card in table.match.rounds[-1].hands[seat]:
            marks[seat] = mark

    def of(self, table: Table, seat: int) -> Chosen | None:
        mark, person = self._marks.get(table.id, {}).get(seat), table.seats[seat].person
        if not (mark and person and table.seats[seat].present):
            return None
        if (mark.user_id, mark.trick) != (person.id, open_trick(table.match, seat)):
            return None
        try:
            if table.match.turn == seat:
                apply(table.match, seat, mark.card)
        except Refusal as refusal:
            return Chosen(mark.card, refusal)
        return Chosen(mark.card, None)

    def forget(self, table_id: int) -> None:
        self._marks.pop(table_id, None)
