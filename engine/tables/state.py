"""A table: who sits where, who is away, and the match between them."""

from datetime import date
from enum import StrEnum
from typing import ClassVar, NamedTuple

from msgspec import Struct

from engine.players.characters import Character
from engine.players.levels import Level
from engine.rules import STANDARD, Hand, Match, Move, Rules

MISSES_BEFORE_AWAY = 2


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Kind(StrEnum):
    FRIENDLY = "friendly"
    PRACTICE = "practice"
    PLAYED_ON = "played_on"
    """From a position in a review."""
    PUBLIC = "public"
    FIXTURE = "fixture"
    DAILY = "daily"
    LADDER = "ladder"
    CHALLENGE = "challenge"

    @property
    def is_private(self) -> bool:
        """One person plays on terms that they cannot change, and no channel is shown it."""
        return self in (Kind.PLAYED_ON, Kind.DAILY, Kind.LADDER, Kind.CHALLENGE)


class Pace(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    RELAXED = "relaxed"
    SLOW = "slow"


class Ending(StrEnum):
    """Why a table closed before its last round."""

    NEVER_STARTED = "never_started"
    DESERTED = "deserted"
    MODERATOR = "moderator"
    ORGANISER = "organiser"
    PUT_DOWN = "put_down"


class Person(NamedTuple):
    """Someone at a table, and the place that they play from."""

    id: int
    name: str
    guild_id: int | None
    channel_id: int
    anonymous: bool = False

    @property
    def place_id(self) -> int:
        """Of their server or group DM. In their own DM, theirs."""
        return self.id if self.guild_id is None else self.guild_id


class Erased(Struct, frozen=True, tag=True):
    """Stands in for someone who has had their data deleted."""

    id: ClassVar[None] = None
    name: ClassVar[str] = ""


ERASED = Erased()
Occupant = Person | Erased


class FixtureAddress(NamedTuple):
    """Which leg of which contest a table plays."""

    contest: int
    stage: int
    fixture: int
    leg: int
    draw: str
    """Tells a stage from the one that a redraw has replaced."""


class Spot(NamedTuple):
    """A position in a table's match."""

    table_id: int
    round_index: int
    moves: int
    """Made in that round so far, bids included."""


class Setup(NamedTuple):
    """A public table has no server or channel of its own."""

    guild_id: int | None
    channel_id: int
    rules: Rules = STANDARD
    kind: Kind = Kind.FRIENDLY
    pace: Pace = Pace.NORMAL
    levels: tuple[Level, ...] = (Level.NORMAL,) * 4
    invite_only: bool = False
    guided: bool = False
    rematch_of: int | None = None
    fixture: FixtureAddress | None = None
    day: date | None = None
    """Of a daily contest."""
    closes_at: float | None = None
    """When a try that has been put down stops waiting: the end of that day."""
    deal_key: str | None = None
    """A secret. Tables with the same key get the same cards, and the same replies."""
    grace: int | None = None
    """Seconds after which a fixture starts without those who have not come."""
    look_back: bool = True
    """Whether players may see all of the round's tricks, and not only the last."""
    by_token: bool = False
    """The bot is no member where it is played, so only taps' tokens can show it."""
    played_on_from: Spot | None = None
    characters: tuple[Character | None, ...] = (None,) * 4
    """Of the computers, by seat."""
    league: int | None = None
    """The ladder's league whose opponents these are, from 0."""

    @property
    def terms(self) -> dict[str, object]:
        """What those who are seated have to agree to, by name."""
        others = {"pace": self.pace, "look_back": self.look_back, "levels": self.levels}
        return {**self.rules.options(), **others}


class Seat(NamedTuple):
    sitter: Occupant | None = None
    """Who holds the seat now; a computer plays it when nobody does."""
    owner: Occupant | None = None
    """Who was dealt in here. The result is theirs, even after they leave."""
    misses: int = 0
    unproven: bool = False
    """Seated from a queue, and yet to show by a move that they are still there."""
    waiting: bool = False
    """A newcomer, who takes over from the computer at the next deal."""
    held_for: Person | None = None
    """In the lobby of a rematch or a fixture, whose seat this is."""
    agreed: bool = True
    """In a lobby, false from a change of rules until the sitter accepts it."""

    @property
    def person(self) -> Person | None:
        """The sitter, unless the table has closed and they have since been erased."""
        return self.sitter if isinstance(self.sitter, Person) else None

    def is_held_for(self, user_id: int) -> bool:
        return self.held_for is not None and self.held_for.id == user_id

    @property
    def away(self) -> bool:
        return self.misses >= MISSES_BEFORE_AWAY

    @property
    def present(self) -> bool:
        return self.sitter is not None and not self.away and not self.waiting


def seat_of(seats: tuple[Seat, ...], user_id: int) -> int | None:
    for number, seat in enumerate(seats):
        if seat.sitter and seat.sitter.id == user_id:
            return number
    return None


class Tally(NamedTuple):
    """One person's evening so far."""

    person: Occupant
    matches: int
    wins: int
    points: int


class KeptResult(NamedTuple):
    """One person's figures, as the release that closed the table counted them."""

    seat: int
    board: str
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


class ScriptedRound(NamedTuple):
    """A round as it went at another table."""

    dealer: int
    hands: tuple[Hand, ...]
    moves: tuple[Move, ...]


class Table(NamedTuple):
    id: int
    setup: Setup
    match: Match
    opened_at: float
    status: Status = Status.LOBBY
    seats: tuple[Seat, ...] = (Seat(),) * 4
    host: int | None = None
    ending: Ending | None = None
    invited: tuple[Occupant, ...] = ()
    votes: frozenset[int] = frozenset()
    """The seats that want to pause, or to resume."""
    asker: int | None = None
    """The seat that first asked for the pause."""
    stand_ins: frozenset[tuple[int, int, Move]] = frozenset()
    """(round index, seat, move) for each move that was made in its owner's stead."""
    newcomers_moves: frozenset[tuple[int, int, Move]] = frozenset()
    """The same, for each move that was chosen by someone who has taken over the seat."""
    absences: frozenset[tuple[int, int]] = frozenset()
    """(round index, seat) for each round in which a seat's owner was out of it."""
    removal_votes: frozenset[tuple[int, int]] = frozenset()
    """(voter's seat, the seat that they want handed to a computer)."""
    removed: tuple[Occupant, ...] = ()
    """They may not sit here again, unless they are invited."""
    removed_after: tuple[tuple[int, int], ...] = ()
    """(seat, finished rounds) for each owner who was removed from the match."""
    voted_out: frozenset[int] = frozenset()
    """The seats whose owners the other players removed, and not a moderator."""
    played: frozenset[int] = frozenset()
    """The seats whose owners have chosen a bid or a card themselves."""
    overtime: tuple[int, ...] = (0,) * 4
    """Seconds that each seat has drawn from its time bank."""
    changes: int = 0
    """How often the terms have changed. Agreeing names the one that was read."""
    changed: frozenset[str] = frozenset()
    """The names of the terms that have changed since everyone last agreed."""
    tally: tuple[Tally, ...] = ()
    """Of the evening's earlier matches. It is read from their results, and is not in the log."""
    kept: tuple[KeptResult, ...] | None = None
    voided: bool = False
    corrected: tuple[int | None, ...] | None = None
    """The points that an organiser has set, by seat. None among them is a forfeit."""
    suspended: bool = False
    """Its contest is paused."""
    ready: frozenset[int] = frozenset()
    """The seats that have read the score sheet, and want the next deal."""
    undone: bool = False
    """A move has been taken back, so the match counts on no board."""
    hinted: bool = False
    script: tuple[ScriptedRound, ...] = ()
    """A secret: the cards to deal, and the computers' moves for as long as the play is the same."""
    deals: int = 0
    seq: int = 0
    """How many events have happened here."""
    decision: int = 0
    """Counts deals and moves. Buttons and clocks carry it, so each acts on one turn only."""

    @property
    def closed(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    @property
    def only_person(self) -> Occupant | None:
        """The one person at a table that is otherwise computers."""
        sitters = [seat.sitter for seat in self.seats if seat.sitter]
        return sitters[0] if len(sitters) == 1 and self.status is not Status.LOBBY else None

    @property
    def alone(self) -> bool:
        """No other person is waiting. At a fixture, its contest is."""
        return self.only_person is not None and self.setup.kind is not Kind.FIXTURE

    @property
    def unhurried(self) -> bool:
        return self.setup.pace is Pace.SLOW or self.alone

    @property
    def votes_needed(self) -> int:
        return sum(seat.present for seat in self.seats) // 2 + 1

    def level_at(self, seat: int) -> Level:
        """A stand-in for a person plays at normal, so that walking away gains nothing."""
        here = self.seats[seat]
        stands_in = here.owner or (here.sitter and not here.waiting)
        return Level.NORMAL if stands_in else self.setup.levels[seat]

    def without(self, user_id: int) -> "Table":
        """The table as its log replays once this person's data is deleted."""

        def kept(person: Occupant | None) -> Occupant | None:
            return ERASED if person and person.id == user_id else person

        seats = tuple(
            seat._replace(
                sitter=kept(seat.sitter),
                owner=kept(seat.owner),
                held_for=None if seat.is_held_for(user_id) else seat.held_for,
            )
            for seat in self.seats
        )
        return self._replace(
            seats=seats,
            invited=tuple(kept(it) or it for it in self.invited),
            removed=tuple(kept(it) or it for it in self.removed),
            tally=tuple(it._replace(person=kept(it.person) or it.person) for it in self.tally),
        )

    @property
    def user_ids(self) -> frozenset[int]:
        """The people who sit here, until it closes."""
        return frozenset(seat.person.id for seat in self.seats if seat.person and not self.closed)
