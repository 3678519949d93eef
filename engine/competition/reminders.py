"""Someone's wish to be reminded of the daily."""

from typing import NamedTuple

HOURS = range(6, 23)
MOST_IGNORED = 3


class Reminder(NamedTuple):
    user_id: int
    place_id: int
    channel_id: int
    """Where they asked."""
    in_server: bool
    dm_id: int
    language: str
    hour: int
    """In the place's zone."""
    due: float
    sent_at: float = 0
    ignored: int = 0
    """How many have been sent since they last finished a daily."""

    @property
    def is_for_own_dm(self) -> bool:
        return self.place_id == self.user_id
