"""Something that a moderator has done, as the server's log has it."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.tables.state import Erased


class Deed(StrEnum):
    ENDED = auto()
    REPLACED = auto()
    BARRED = auto()
    UNBARRED = auto()
    VOIDED = auto()


class ModeratorsAct(NamedTuple):
    guild_id: int
    deed: Deed
    at: float
    moderator: int | Erased
    member: int | Erased | None = None
    table_id: int | None = None
    until: float | None = None
