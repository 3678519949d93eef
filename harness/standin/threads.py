"""Threads, and who has been let into them."""

from dataclasses import dataclass, field

from harness.standin import payloads
from harness.standin.payloads import PRIVATE_THREAD, Json


@dataclass(slots=True)
class Thread:
    payload: Json
    members: set[int] = field(default_factory=set)

    @property
    def parent_id(self) -> int:
        return int(self.payload["parent_id"])

    def admits(self, user_id: int) -> bool:
        return self.payload["type"] != PRIVATE_THREAD or user_id in self.members


class Threads(dict[int, Thread]):
    def start(self, parent_id: int, asked: Json) -> Json:
        payload = payloads.thread(parent_id, asked)
        self[int(payload["id"])] = Thread(payload)
        return payload

    def let_in(self, thread_id: int, user_id: int) -> None:
        if thread := self.get(thread_id):
            thread.members.add(user_id)
