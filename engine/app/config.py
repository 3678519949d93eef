"""What the bot's owner can set."""

from pathlib import Path
from typing import NamedTuple

import loky  # type: ignore[import-untyped]

CORES: int = loky.cpu_count()
"""Those that this process may use, which in a container can be fewer than the host has."""


class Config(NamedTuple):
    database: Path = Path("callbreak.db")
    pause: float = 1.0
    """Seconds that a computer waits at the normal speed. Every other pause is a multiple of it."""
    taps: int = 40
    """Commands and taps that one person may make in ten seconds."""
    tables_opened: int = 10
    """Tables that one person may open in five minutes."""
    heavy_work: int = 6
    """Exports, erasures and reviews that one person may ask for in five minutes."""
    paced: bool = True
    """Whether to pace requests and shed load. Off where a simulator plays as fast as it can."""
    guide_advises: bool = True
    """Whether a guided round's tips name a move, which takes a worker process."""
    expert_plays_daily: bool = True
    """Whether the expert plays each day's deals too, which takes a worker process."""
    reviews_unasked: bool = True
    """Whether ranked solo matches are reviewed in spare time, which takes a worker process."""
    expert_workers: int = max(1, CORES - 1)
    """The most processes in which experts think: one for each core but the event loop's."""
    welcomes: bool = True
    """Whether to greet a new server. Off where a simulator makes servers by the dozen."""
    privacy_url: str | None = None
    """The owner's privacy policy, if it is not the one named in Discord's developer portal."""
