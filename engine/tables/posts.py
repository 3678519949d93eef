"""Where a table is shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.tables.state import Erased


@dataclass(slots=True)
class TablePost:
    """One channel's message for one table."""

    table_id: int
    channel_id: int
    guild_id: int | None
    message_id: int | None = None
    mention_id: int | None = None
    language: str = "en"
    four_colour: bool = False
    text_only: bool = False
    watcher: int | Erased | None = None
    """Who asked for it, if it is a spectator's copy."""
    mention_decision: int | None = None


@dataclass(frozen=True, slots=True)
class Handle:
    """What it takes to edit a private message, or with no message yet, to send one."""

    token: str = field(repr=False)
    expires: float
    """By the monotonic clock, except on its way to or from the store."""
    message_id: int | None = None
    is_original: bool = False
    """The message is the token's first answer, or the one that was tapped."""


class OpenHand(NamedTuple):
    table_id: int
    user_id: int
    language: str
    handle: Handle
