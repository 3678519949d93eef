"""Rate limits, with the buckets that are commonly observed."""

import time
from typing import NamedTuple

_SWEEP_SECONDS = 30


class Verdict(NamedTuple):
    allowed: bool
    retry_after: float
    headers: dict[str, str]


class Buckets:
    """`limit` requests for each key, in a window that opens with the first of them."""

    def __init__(self, name: str, limit: int, seconds: float) -> None:
        self.name, self.limit, self.seconds = name, limit, seconds
        self._windows: dict[object, tuple[float, int]] = {}
        self._swept_at = time.monotonic()

    def take(self, key: object = None) -> Verdict:
        now = time.monotonic()
        if now - self._swept_at > _SWEEP_SECONDS:
            self._windows = {key: it for key, it in self._windows.items() if it[0] > now}
            self._swept_at = now
        ends, used = self._windows.get(key, (now, 0))
        if ends <= now:
            ends, used = now + self.seconds, 0
        self._windows[key] = ends, used + 1
        # Rounded up, or a client that waits for exactly this long is refused.
        left = round(ends - now + 0.0005, 3)
        headers = {
            "X-RateLimit-Bucket": self.name,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(0, self.limit - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": str(left),
        }
        return Verdict(used < self.limit, left, headers)


class Limits:
    def __init__(self) -> None:
        self.overall = Buckets("global", 50, 1)
        self.channel = {it: Buckets(it, 5, 5) for it in ("GET", "POST", "PATCH", "DELETE")}
        self.token = Buckets("token", 5, 2)

    def lift(self) -> None:
        for buckets in (self.overall, self.token, *self.channel.values()):
            buckets.limit = 10**9

    def for_channel(self, method: str, channel_id: int) -> Verdict:
        overall = self.overall.take()
        if not overall.allowed:
            return overall._replace(headers={"X-RateLimit-Global": "true"})
        return self.channel[method].take(channel_id)
