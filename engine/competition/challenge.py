"""A challenge: the same deals against the same computers, played apart and set side by side."""

from enum import StrEnum
from typing import NamedTuple

from engine.calendar import DAY
from engine.rules import SEATS, Move, Round, Sheet
from engine.tables.dealer import derived
from engine.tables.state import Kind, Setup, Status, Table
from engine.tables.verdict import verdict_of
from engine.tables.views import TableView

OPEN_DAYS = 3
SOURCE_DAYS = 7
"""From its start, for how long a match can be made into a challenge."""
MOST_PLAYERS = 12
MOST_OPEN = 10
"""Of one challenger."""
SEAT = 0
"""Where someone who plays alone sits."""


class Role(StrEnum):
    CHALLENGER = "challenger"
    NAMED = "named"
    CAME = "came"
    """By its button or its code."""


class Player(NamedTuple):
    user_id: int
    role: Role
    name: str
    """Empty for someone who has only been named."""
    table_id: int | None
    turn: int | None
    """Numbers the tries as they end."""
    seen: int
    """The last turn that they have been shown."""


class Challenge(NamedTuple):
    id: int
    code: str
    setup: Setup
    """Of its tables. It holds the key of the deals, so screens get `terms`."""
    for_anyone: bool
    source_id: int | None
    players: tuple[Player, ...]

    @property
    def key(self) -> str:
        return self.setup.deal_key or ""

    @property
    def closes_at(self) -> float:
        return self.setup.closes_at or 0

    @property
    def challenger(self) -> Player | None:
        """None once they have been erased."""
        return next((it for it in self.players if it.role is Role.CHALLENGER), None)

    @property
    def entrants(self) -> list[Player]:
        """Without those who came only to look."""
        return [it for it in self.players if it.table_id or it.role is not Role.CAME]

    def player(self, user_id: int) -> Player | None:
        return next((it for it in self.players if it.user_id == user_id), None)

    def news_for(self, user_id: int) -> Player | None:
        """The last to end a try since this person, who has played, saw the result."""
        if (own := self.player(user_id)) is None or not own.turn:
            return None
        unseen = (it for it in self.players if it != own and (it.turn or 0) > own.seen)
        return max(unseen, key=lambda it: it.turn or 0, default=None)

    @property
    def terms(self) -> "Terms":
        challenger = self.challenger
        return Terms(
            self.code,
            self.setup._replace(deal_key=None),
            self.for_anyone,
            challenger.user_id if challenger else None,
            challenger.name if challenger else "",
        )


class Terms(NamedTuple):
    """What anyone may know of a challenge."""

    code: str
    setup: Setup
    for_anyone: bool
    challenger_id: int | None
    challenger: str


def can_be_source(view: TableView) -> bool:
    """Someone's own play from the first card to the last, with nobody else at the table."""
    is_solo = view.setup.kind in (Kind.PRACTICE, Kind.LADDER)
    is_own = not (view.undone or view.voided or view.stand_ins)
    return is_solo and is_own and view.status is Status.FINISHED


def key_of(source: Table | TableView) -> str:
    """Of a challenge to a match's cards. It is known before there is one, to note who looks."""
    return derived(str(source.opened_at), f"table {source.id}")


def last_dealt_by(source: Table | TableView) -> float:
    """No challenge to its cards closes later."""
    return source.opened_at + (SOURCE_DAYS + OPEN_DAYS) * DAY


def had_hints(table: Table) -> bool:
    return table.hinted or table.setup.guided


class Attempt(NamedTuple):
    """One person's try, once it has ended."""

    table_id: int
    user_id: int
    name: str
    points: int
    finished: bool
    voided: bool
    hinted: bool
    sheet: Sheet
    rounds: tuple[Round, ...]

    @property
    def merit(self) -> tuple[bool, int]:
        """Those who did not finish are level, and last."""
        return self.finished, self.points * self.finished


def attempt_at(table: Table, player: Player) -> Attempt:
    return Attempt(
        *(table.id, player.user_id, player.name, verdict_of(table)[SEAT].points),
        *(table.status is Status.FINISHED, table.voided, had_hints(table)),
        *(table.match.sheet, table.match.rounds),
    )


class Parting(NamedTuple):
    round_index: int
    trick: int
    """From 1, with 0 for the bids."""
    seat: int
    moves: tuple[Move, Move]


def partings(one: Attempt, other: Attempt) -> list[Parting]:
    """The first move that differs, for each round that has one."""
    found = []
    for index, (ours, theirs) in enumerate(zip(one.rounds, other.rounds, strict=False)):
        pairs = enumerate(zip(ours.moves, theirs.moves, strict=False))
        if differing := next(((at, it) for at, it in pairs if it[0] != it[1]), None):
            trick, step = divmod(differing[0], len(SEATS))
            leader = (*ours.tricks, ours.trick)[trick - 1].leader if trick else ours.dealer + 1
            found.append(Parting(index, trick, (leader + step) % len(SEATS), differing[1]))
    return found


class HeadToHead(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Comparison(NamedTuple):
    """A challenge's result so far, for one reader who can no longer play it."""

    terms: Terms
    reader: int
    ranked: tuple[Attempt, ...]
    """The best first."""
    voided: tuple[Attempt, ...]
    pair: tuple[Attempt, ...]
    """The two that are compared, or as many as there are. The reader's comes first."""
    record: HeadToHead
    """The reader's, against the second of the pair."""
    awaited: tuple[int, ...]
    """Those who may still finish."""
    is_open: bool

    @property
    def own(self) -> Attempt | None:
        return next((it for it in (*self.ranked, *self.voided) if it.user_id == self.reader), None)

    def place_of(self, attempt: Attempt) -> int:
        return 1 + sum(it.merit > attempt.merit for it in self.ranked)
