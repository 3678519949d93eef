"""Uploaded files and avatars, and the addresses at which they are served."""

import mimetypes
from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import TTLCache

from harness.standin import payloads
from harness.standin.payloads import Json, Refusal

_FILE_BYTES = 10 * 2**20
_DROPPED_BYTES, _DROPPED_SECONDS = 32 * 2**20, 60


@dataclass(frozen=True, eq=False)
class Attachment:
    id: int
    name: str
    url: str
    data: bytes = field(repr=False)

    @property
    def content_type(self) -> str:
        if self.name.endswith(".webp"):  # Unknown to Python 3.11.
            return "image/webp"
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
            "content_type": self.content_type,
        }


@dataclass
class Avatar:
    data: bytes = field(repr=False)
    seconds: float = 0
    """How long it takes to arrive."""
    moved_to: str | None = None
    """A path to which requests are redirected."""
    requests: int = 0


class Cdn:
    def __init__(self) -> None:
        self.url = ""
        self.fetch_seconds = 0.25
        """How long after a request Discord fetches a picture that it gave by address."""
        self.failing: set[int] = set()
        """The channels in which those fetches fail."""
        self.avatars: dict[str, Avatar] = {}
        """By hash."""
        self._files: WeakValueDictionary[str, Attachment] = WeakValueDictionary()
        self._dropped: TTLCache[int, Attachment] = TTLCache(
            _DROPPED_BYTES, _DROPPED_SECONDS, getsizeof=lambda file: len(file.data)
        )

    def upload(self, channel_id: int, name: str, data: bytes) -> Attachment:
        if len(data) > _FILE_BYTES:
            raise Refusal(413, 40005, "Request entity too large")
        number = payloads.snowflake()
        url = f"{self.url}/attachments/{channel_id}/{number}/{name}"
        attachment = self._files[url] = Attachment(number, name, url, data)
        return attachment

    def drop(self, files: Iterable[Attachment]) -> None:
        """They are served a while longer, for a client that is still drawing the old message."""
        self._dropped.update({file.id: file for file in files})

    def get(self, url: str) -> Attachment | None:
        return self._files.get(url)
