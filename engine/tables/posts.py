"""Where a table is shown."""

from dataclasses import dataclass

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
