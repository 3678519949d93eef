"""What a person, and a server, has chosen."""

from collections.abc import Callable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from engine.calendar import Calendar, zone_of
from engine.rules import PRESETS, STANDARD, Rules
from engine.tables.state import Pace


class Speed(StrEnum):
    """Of the computers, from the slowest. At the fastest they do not pause at all."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Title(StrEnum):
    """What a champion has won."""

    WEEK = "week"
    SEASON = "season"
    EVENT = "event"


class Preferences(NamedTuple):
    language: str | None = None
    four_colour: bool = False
    text_only: bool = False
    plays_forced: bool = False
    """Among people, where speed can give a card away."""
    plays_forced_alone: bool = True
    mentions: bool = True
    anonymous: bool = False
    speed: Speed = Speed.FAST
    invitations: bool = True
    must_trump: bool | None = None
    """When playing alone. None leaves it to the place."""
    was_asked: bool = False
    """Whether one must trump."""

    def applied_to(self, rules: Rules) -> Rules:
        """A place's rules stand if they agree with the answer."""
        if self.must_trump in (None, rules.must_trump != "never"):
            return rules
        return PRESETS["nepal" if self.must_trump else "standard"].in_form_of(rules)


class ServerSettings(NamedTuple):
    """Also of a group DM and of someone's own DM, which have only rules and a time zone."""

    rules: Rules = STANDARD
    pace: Pace = Pace.NORMAL
    language: str | None = None
    channels: tuple[int, ...] = ()
    """Where tables may open; anywhere if empty."""
    public_tables: bool = True
    look_back: bool = True
    time_zone: str | None = None
    """An IANA name, or an offset such as +05:45."""
    players_role: int | None = None
    """Whom a lobby's Call players mentions."""
    home_channel: int | None = None
    """Where the morning post and the champions go."""
    morning: bool = False
    champions: bool = False
    board_channel: int | None = None
    board_period: str = "season"
    panel_channel: int | None = None
    """Where the public panel of things to play is kept."""
    champion_role: int | None = None
    role_goes_with: Title = Title.WEEK
    held_day: str | None = None
    held_until: float = 0

    @property
    def calendar(self) -> Calendar:
        held_day = date.fromisoformat(self.held_day) if self.held_day else None
        return Calendar(zone_of(self.time_zone), held_day, self.held_until)

    @property
    def keeps_games_home(self) -> bool:
        return self.channels == (self.home_channel,)

    def without_channels(self, is_gone: Callable[[int], bool]) -> "ServerSettings":
        """A deleted channel counts as not chosen. It may have gone while the bot was down."""

        def kept(channel_id: int | None) -> int | None:
            return None if channel_id is None or is_gone(channel_id) else channel_id

        return self._replace(
            channels=tuple(filter(kept, self.channels)),
            home_channel=kept(self.home_channel),
            board_channel=kept(self.board_channel),
            panel_channel=kept(self.panel_channel),
        )
