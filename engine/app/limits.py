"""How often one person may do something, and what a busy bot turns away."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Protocol

from cachetools import TTLCache

from engine.app.config import Config
from engine.background import Background
from engine.players.computers import Computers
from engine.players.levels import Level
from engine.refusals import Refused, Why

_KEYS_REMEMBERED = 100_000


class Capacity(Protocol):
    @property
    def can_open_tables(self) -> bool: ...

    @property
    def is_calm(self) -> bool:
        """Whether there is room for work that nobody is waiting for."""


class Throttle:
    """Counts for each person, so that nobody can use up another's share."""

    def __init__(self, *, limit: int, seconds: float, background: Background) -> None:
        self._limit = limit
        self._seconds = seconds
        self._background = background
        self._counts: Counter[int] = Counter()
        self._opens_at = 0.0

    def count(self, user_id: int, why: Why = Why.TOO_OFTEN) -> None:
        """Raises Refused once someone is over the limit."""
        if (now := self._background.monotonic()) >= self._opens_at:
            self._counts.clear()
            self._opens_at = now + self._seconds
        self._counts[user_id] += 1
        if self._counts[user_id] > self._limit:
            raise Refused(why, when=self._background.wall_time(self._opens_at))


class Allowance:
    """For each key, at most so many uses in any so many seconds, by one such rule or several."""

    def __init__(self, background: Background, *rules: tuple[int, float]) -> None:
        self._background = background
        self._rules = rules
        longest = max(seconds for _most, seconds in rules)
        self._uses: TTLCache[Hashable, list[float]] = TTLCache(
            _KEYS_REMEMBERED, longest, background.monotonic
        )

    def spent_until(self, key: Hashable) -> float | None:
        """A time to show, or None if there is a use left."""
        uses = self._uses.get(key, [])
        ends = (uses[-most] + seconds for most, seconds in self._rules if len(uses) >= most)
        until = max(ends, default=0)
        return self._background.wall_time(until) if until > self._background.monotonic() else None

    def check(self, key: Hashable, why: Why = Why.TOO_OFTEN) -> None:
        if until := self.spent_until(key):
            raise Refused(why, when=until)

    def use(self, key: Hashable) -> None:
        kept = max(most for most, _seconds in self._rules)
        self._uses[key] = [*self._uses.get(key, []), self._background.monotonic()][-kept:]


class Limits:
    def __init__(
        self, *, config: Config, capacity: Capacity, computers: Computers, background: Background
    ) -> None:
        self._background = background
        self._capacity = capacity
        self._computers = computers
        self.taps = Throttle(limit=config.taps, seconds=10, background=background)
        self.heavy_work = Throttle(limit=config.heavy_work, seconds=300, background=background)
        self.openings = Throttle(limit=config.tables_opened, seconds=300, background=background)
        self.reactions = self.allowance((1, 5), (6, 300))

    def allowance(self, *rules: tuple[int, float]) -> Allowance:
        return Allowance(self._background, *rules)

    @property
    def is_calm(self) -> bool:
        return self._capacity.is_calm

    def check_capacity(self) -> None:
        if not self._capacity.can_open_tables:
            raise Refused(Why.BUSY)

    def check_experts(self, levels: Iterable[Level]) -> None:
        """Before these computers are given another table."""
        if Level.EXPERT in levels and not self._computers.keep_up:
            raise Refused(Why.EXPERTS_BUSY)
