"""What leaderboards and profiles show."""

from typing import Any, NamedTuple

from engine.competition.ratings import Skill

GLOBAL = 0
"""In place of a server's id: the leaderboard of public tables."""
PAGE_SIZE = 10


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    score: int
    details: tuple[Any, ...]


class Page(NamedTuple):
    number: int
    last: int
    standings: tuple[Standing, ...]
    mine: Standing | None
    size: int


class Recent(NamedTuple):
    table_id: int
    place: int
    points: int


class Profile(NamedTuple):
    skill: Skill
    history: tuple[int, ...]
    matches: int
    wins: int
    rounds: int
    bids: int
    made: int
    overtricks: int
    streak: int
    best_streak: int
    against_asker: tuple[int, int, int]
    """Finished above, level with and below the asker, as rivals."""
    recent: tuple[Recent, ...]
