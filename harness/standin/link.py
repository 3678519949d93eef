"""How slow the network is."""

from typing import NamedTuple


class Link(NamedTuple):
    delay: float = 0.0
    """Seconds from a request to its reply, and from a tap to the sight of an instant answer."""
    upload: float = 0.0
    """Seconds more for a request that has files."""
    upload_rate: float = float("inf")
    """Bytes a second for those files, on top of `upload`."""

    def to_discord(self, file_bytes: int) -> float:
        return self.delay / 2 + (self.upload + file_bytes / self.upload_rate if file_bytes else 0)

    @property
    def to_bot(self) -> float:
        return self.delay / 2

    @property
    def to_person(self) -> float:
        """Each way, so that with the bot's request a tap's round trip is `delay`."""
        return self.delay / 4
