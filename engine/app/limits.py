"""How often one person may do something, and what a busy bot turns away."""

from collections import Counter
from collections.abc import Callable

from engine.app.config import Config
from engine.app.load import Load, Shedding
from engine.refusals import Refused, Why


class Throttle:
    """Counts for each person, so that nobody can use up another's share."""

    def __init__(self, limit: int, seconds: float, now: Callable[[], float]) -> None:
        self._limit = limit
        self._seconds = seconds
        self._now = now
        self._counts: Counter[int] = Counter()
        self._opens_at = 0.0

    def count(self, user_id: int, why: Why = Why.TOO_OFTEN) -> None:
        """Raises Refused once someone is over the limit."""
        if self._now() >= self._opens_at:
            self._counts.clear()
            self._opens_at = self._now() + self._seconds
        self._counts[user_id] += 1
        if self._counts[user_id] > self._limit:
            raise Refused(why, when=self._opens_at)


class Limits:
    def __init__(self, config: Config, load: Load, now: Callable[[], float]) -> None:
        self._load = load
        self.taps = Throttle(config.taps, 10, now)
        self.heavy_work = Throttle(config.heavy_work, 300, now)
        self.openings = Throttle(config.tables_opened, 300, now)

    def check_capacity(self, step: Shedding = Shedding.NEW_TABLES) -> None:
        if self._load.sheds(step):
            raise Refused(Why.BUSY)
