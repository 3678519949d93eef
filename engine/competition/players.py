"""Who can be named in a contest or on a scorecard. Only a member has an id."""

from typing import ClassVar

from msgspec import Struct

from engine.tables.state import ERASED, Erased


class Member(Struct, frozen=True, tag=True):
    id: int
    name: str


class Guest(Struct, frozen=True, tag=True):
    """Someone at a real table who has no Discord account."""

    name: str
    id: ClassVar[None] = None


class Vacancy(Struct, frozen=True, tag=True):
    """A seat on a scorecard that whoever is to hand plays, and that counts for nobody."""

    name: ClassVar[str] = "—"
    id: ClassVar[None] = None


Player = Member | Guest | Vacancy | Erased


def without(players: list[Player], user_id: int) -> list[Player]:
    return [ERASED if player.id == user_id else player for player in players]
