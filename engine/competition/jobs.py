"""One thing that the bot does in a server unasked. It is stored whole: new fields need defaults."""

from enum import StrEnum

from msgspec import Struct

from engine.competition.nights import GameNight

_CLOCK_MARGIN_SECONDS = 60


class Routine(StrEnum):
    WELCOME = "welcome"
    MORNING = "morning"
    WEEK = "week"
    SEASON = "season"
    BOARD = "board"
    PANEL = "panel"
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
    planned_at: float | None = None
    """When `due` was set, by the host's clock."""

    def due_as_of(self, now: float) -> float | None:
        """At once, if it was planned on a date that has yet to come, and so has to plan again."""
        is_sound = self.planned_at is not None and self.planned_at < now + _CLOCK_MARGIN_SECONDS
        return self.due if is_sound or self.due is None else min(self.due, now)

    @property
    def name(self) -> str:
        return f"{self.routine} {self.number}"
