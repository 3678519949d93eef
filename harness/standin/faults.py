"""Requests as a test sees them, and what it can make go wrong with them."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from harness.standin.components import media_in, walk
from harness.standin.payloads import Json, Refusal

Kind = Literal["answer", "webhook", "channel", "thread"]


@dataclass(slots=True)
class Call:
    kind: Kind
    """An interaction's first answer, a later use of its token, or a request about a channel's
    messages or its threads."""
    method: str
    channel_id: int
    user_id: int | None
    """Whose interaction it is about."""
    body: Json
    files: dict[str, bytes]
    size: int
    age: float = 0
    """Seconds from the interaction to the arrival of this request."""
    at: float = field(default_factory=time.monotonic)
    status: int = 0
    """0 if the connection was reset."""
    code: int = 0
    wants_reply: bool = True

    @property
    def message(self) -> Json:
        return (self.body.get("data") or {}) if self.kind == "answer" else self.body

    @property
    def keeps_files(self) -> bool:
        """A new file is listed by its place in the request, and an old one by its id."""
        listed = self.message.get("attachments") or ()
        return any(int(file["id"]) >= len(self.files) for file in listed)

    @property
    def addresses(self) -> list[str]:
        """Those of its pictures that Discord will have to fetch."""
        urls = (media["url"] for media in media_in(walk(self.message.get("components") or ())))
        return [url for url in urls if not url.startswith("attachment://")]


When = Callable[[Call], object]


@dataclass(slots=True)
class Fault:
    when: When
    times: float
    seconds: float = 0
    applied: bool = False
    resets: bool = False
    refusal: Refusal | None = None
    limited_until: float | None = None
    hits: int = 0

    def end(self) -> None:
        self.times = 0


class Faults:
    """Each strikes the next `times` requests for which `when` is true."""

    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def stall(
        self, when: When, seconds: float = 3600, *, applied: bool = False, times: float = 1
    ) -> Fault:
        """Hang. Then it is applied, even if the bot has given up on it, or else reset."""
        return self._add(Fault(when, times, seconds, applied, resets=not applied))

    def reset(self, when: When, *, applied: bool = False, times: float = 1) -> Fault:
        """Drop the connection with no reply, before the request is applied or after."""
        return self._add(Fault(when, times, applied=applied, resets=True))

    def refuse(
        self,
        when: When,
        status: int,
        code: int,
        *,
        times: float = math.inf,
        errors: Json | None = None,
    ) -> Fault:
        refusal = Refusal(status, code, "Refused by the stand-in", errors)
        return self._add(Fault(when, times, refusal=refusal))

    def refuse_keeping(self, when: When) -> Fault:
        """Refuse each edit that lists a file which its message has already."""
        return self.refuse(lambda call: call.keeps_files and when(call), 400, 50035)

    def limit_threads(self, when: When, seconds: float = 300) -> Fault:
        """For so long, answer each request for a new thread with a 429 and the time left."""
        until = time.monotonic() + seconds

        def limited(call: Call) -> object:
            return (call.kind, call.method) == ("thread", "POST") and call.at < until and when(call)

        return self._add(Fault(limited, math.inf, limited_until=until))

    def striking(self, call: Call) -> Fault | None:
        for fault in self._faults:
            if fault.hits < fault.times and fault.when(call):
                fault.hits += 1
                return fault
        return None

    def _add(self, fault: Fault) -> Fault:
        self._faults.append(fault)
        return fault
