"""Which tables' hands keep their pictures, when the bot cannot draw them all."""

from collections import Counter

_ACTIVE_SECONDS = 30
# Of the active tables, in one step: quick to give way, and slow to try more.
_CUT, _RAISE = 0.05, 0.02


class Ration:
    """Every server's first table comes before any server's second, and so on.

    Older tables come first otherwise, so that the same hands keep theirs and none flickers.
    """

    def __init__(self) -> None:
        self._active: dict[int, tuple[int, float]] = {}
        """By table, its server and when it last changed."""
        self._allowed: float | None = None
        self.without: set[int] = set()

    def note(self, table_id: int, server_id: int, now: float) -> None:
        self._active[table_id] = server_id, now

    def adjust(self, now: float, steps: int) -> None:
        """Allow fewer tables for each step below 0, and more for each above."""
        self._active = {
            key: it for key, it in self._active.items() if it[1] > now - _ACTIVE_SECONDS
        }
        count = len(self._active)
        allowed = count if self._allowed is None else min(self._allowed, count)
        allowed += steps * max(1, count * (_RAISE if steps > 0 else _CUT))
        if allowed >= count:
            self._allowed, self.without = None, set()
            return
        self._allowed = max(0, allowed)
        seen: Counter[int] = Counter()
        places = []
        for table_id, (server_id, _at) in sorted(self._active.items()):
            seen[server_id] += 1
            places.append((seen[server_id], table_id))
        self.without = {table_id for _place, table_id in sorted(places)[int(self._allowed) :]}
