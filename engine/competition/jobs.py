"""One thing that the bot does in a server unasked. It is stored whole: new fields need defaults."""

from enum import StrEnum

from msgspec import Struct

from engine.competition.nights import GameNight


class Routine(StrEnum):
    WELCOME = "welcome"
    MORNING = "morning"
    WEEK = "week"
    SEASON = "season"
    BOARD = "board"
    ROLE = "role"
    NIGHT = "night"


class Stop(StrEnum):
    GONE = "gone"
    REFUSED = "refused"
    NOBODY_CAME = "nobody_came"


class Job(Struct, frozen=True):
    guild_id: int
    routine: Routine
    number: int = 0
    """Which of several: a game night's weekday, or a season."""
    due: float | None = None
    channel_id: int = 0
    message_id: int | None = None
    last: str = ""
    """What it last did, so that it is not done again."""
    tried_at: float | None = None
    """When a post was first sent that is not known to have arrived."""
    stopped: Stop | None = None
    night: GameNight | None = None

    @property
    def name(self) -> str:
        return f"{self.routine} {self.number}"
