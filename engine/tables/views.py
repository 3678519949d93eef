"""A table as it may be seen: no hidden card is in here, and no anonymous player's name."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from engine.players.levels import Level
from engine.rules import SEATS, Move, PublicView, Trick, public_view
from engine.tables.commands import seats_to_take
from engine.tables.evening import tally_of
from engine.tables.reactions import Said
from engine.tables.results import Board, RatingChange, board_played_for
from engine.tables.state import (
    Ending,
    Kind,
    Occupant,
    Person,
    Seat,
    Setup,
    Status,
    Table,
    Tally,
    seat_of,
)
from engine.tables.steps import WAITS
from engine.tables.time_bank import allowance, has_stalled
from engine.tables.verdict import Finish, is_under_way, verdict_of


class TableView(NamedTuple):
    id: int
    setup: Setup
    shares_deals: bool
    """Other tables get these cards too, so they must not be shown elsewhere."""
    suspended: bool
    status: Status
    closed: bool
    seats: tuple[Seat, ...]
    host: int | None
    ending: Ending | None
    invited: tuple[Occupant, ...]
    votes: frozenset[int]
    votes_needed: int
    asker: int | None
    has_seat_to_take: bool
    stand_ins: frozenset[tuple[int, int, Move]]
    newcomers_moves: frozenset[tuple[int, int, Move]]
    opened_at: float
    seq: int
    decision: int
    game: PublicView
    waiting_on: int | None
    """The seat of the person whose choice is due."""
    deadline: float | None
    """When the table stops waiting for people; None while it is not, or the clocks are held."""
    overdue: bool
    """The person on turn has been slow enough to be mentioned."""
    alone: bool
    """No other person is waiting, so turns have no clock."""
    unhurried: bool
    is_moving_on: bool
    """Its next move or deal comes at once, so this state is not worth showing."""
    ready: frozenset[int]
    undone: bool
    hinted: bool
    earlier_tricks: tuple[Trick, ...]
    """Those of the round before the one in `game`."""
    verdict: tuple[Finish, ...] | None
    """Once it has closed. `game.winners` follows it."""
    voided: bool
    corrected: bool
    """An organiser has set its points, so they may differ from the score sheet's."""
    board: Board | None
    """Where its result went."""
    removed: frozenset[int]
    """The ids of those who were put out, and have not been invited back."""
    is_under_way: bool
    changes: int
    changed: frozenset[str]
    removal_votes: frozenset[tuple[int, int]]
    stalled: frozenset[int]
    """The seats whose players the others may replace."""
    short_of_time: bool
    """The person on turn has all but emptied their time bank."""
    tally: tuple[Tally, ...]
    """In a lobby and once it has closed: the evening so far, with this match."""
    said: Said
    ratings: tuple[RatingChange, ...] = ()
    """Once it has closed and been rated."""
    afterword: Hashable = None
    """Once it has closed: what it came to on the ladder or among other tries, or else its feats."""

    @property
    def free_seats(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if not (seat.sitter or seat.held_for)]

    @property
    def number(self) -> int:
        """What people call it. A fixture goes by its number in the draw."""
        return self.setup.fixture.fixture + 1 if self.setup.fixture else self.id

    @property
    def allows_hints(self) -> bool:
        """Only where no person is on the other side."""
        sides = 2 if self.setup.rules.partners else 4
        people = {number % sides for number, it in enumerate(self.seats) if it.sitter or it.owner}
        is_unranked = self.setup.kind in (Kind.FRIENDLY, Kind.PRACTICE, Kind.PLAYED_ON)
        return len(people) == 1 and is_unranked

    def seat_dealt_to(self, user_id: int) -> int | None:
        """The seat whose result is this person's, whether or not they are still in it."""
        owners = [seat.owner.id if seat.owner else None for seat in self.seats]
        return owners.index(user_id) if user_id in owners else None

    @property
    def computers(self) -> list[Level | None]:
        """The level at each seat that was dealt to no person."""
        return [None if it.owner else self.setup.levels[at] for at, it in enumerate(self.seats)]

    def seat_played_by(self, user_id: int) -> int | None:
        """Their own, or one that they have taken over."""
        own = self.seat_dealt_to(user_id)
        return self.seat_of(user_id) if own is None else own

    @property
    def is_guided(self) -> bool:
        return self.setup.guided and self.game.round_number == 1

    def seat_of(self, user_id: int) -> int | None:
        return seat_of(self.seats, user_id)

    def waits_for(self, user_id: int) -> bool:
        return self.waiting_on is not None and self.waiting_on == self.seat_of(user_id)

    def seat_held_for(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.is_held_for(user_id)), None)

    @property
    def people(self) -> list[Person]:
        """Those who sit here now."""
        return [seat.person for seat in self.seats if seat.person]


def masked(person: Person) -> Person:
    return person._replace(name="") if person.anonymous else person


@lru_cache(maxsize=4096)
def _masked(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    def shown(person: Occupant | None) -> Occupant | None:
        return masked(person) if isinstance(person, Person) else person

    return tuple(it._replace(sitter=shown(it.sitter), owner=shown(it.owner)) for it in seats)


def table_view(
    table: Table,
    waiting_on: int | None = None,
    deadline: float | None = None,
    overdue: bool = False,
    is_moving_on: bool = False,
    said: Said = (),
) -> TableView:
    game = public_view(table.match)
    before = table.match.rounds[game.round_number - 2] if game.round_number > 1 else None
    verdict = verdict_of(table) if table.closed else None
    if verdict:
        game = game._replace(winners=tuple(seat for seat, it in enumerate(verdict) if it.won))
    whole_turn = WAITS[table.setup.pace].turn
    timed = waiting_on is not None and not table.alone
    stalled = frozenset(seat for seat in SEATS if has_stalled(table, seat))
    keeps_tally = table.setup.kind in (Kind.FRIENDLY, Kind.PRACTICE) and (
        table.closed or table.status is Status.LOBBY
    )
    return TableView(
        id=table.id,
        setup=table.setup._replace(deal_key=None),
        shares_deals=table.setup.deal_key is not None,
        suspended=table.suspended,
        status=table.status,
        closed=table.closed,
        seats=_masked(table.seats),
        host=table.host,
        ending=table.ending,
        invited=table.invited,
        votes=table.votes,
        asker=table.asker,
        votes_needed=table.votes_needed,
        has_seat_to_take=bool(seats_to_take(table)),
        stand_ins=table.stand_ins,
        newcomers_moves=table.newcomers_moves,
        opened_at=table.opened_at,
        seq=table.seq,
        decision=table.decision,
        game=game,
        waiting_on=waiting_on,
        deadline=deadline,
        overdue=overdue,
        alone=table.alone,
        unhurried=table.unhurried,
        is_moving_on=is_moving_on,
        ready=table.ready,
        undone=table.undone,
        hinted=table.hinted or table.setup.guided,
        verdict=verdict,
        voided=table.voided,
        corrected=table.corrected is not None,
        board=board_played_for(table) if verdict else None,
        removed=frozenset(it.id for it in table.removed if it.id is not None),
        is_under_way=is_under_way(table),
        changes=table.changes,
        changed=table.changed,
        removal_votes=frozenset(it for it in table.removal_votes if it[1] in stalled),
        stalled=stalled,
        short_of_time=timed and allowance(table, waiting_on or 0, whole_turn) < whole_turn,
        tally=tally_of(table) if keeps_tally else (),
        said=said,
        earlier_tricks=before.tricks if before else (),
    )
