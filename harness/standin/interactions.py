"""Commands and taps, and what their tokens may do."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from harness.standin import payloads
from harness.standin.components import invalid
from harness.standin.messages import Message, Messages
from harness.standin.payloads import EPHEMERAL, LOADING, Json, Refusal

COMMAND, TAP, FORM = 2, 3, 5
SEND, THINK, ACKNOWLEDGE, UPDATE, SHOW_FORM = 4, 5, 6, 7, 9
# So that a test can search a log for any token at all.
TOKEN_PREFIX = "aW50ZXJhY3Rpb24"


@dataclass(eq=False, slots=True)
class Interaction:
    type: int
    user: Json
    channel_id: int
    tapped_id: int | None
    on_answer: Callable[["Interaction"], None] | None
    id: int = field(default_factory=payloads.snowflake)
    token: str = field(default_factory=lambda: TOKEN_PREFIX + secrets.token_urlsafe(24))
    at: float = field(default_factory=time.monotonic)
    answer: int | None = None
    original_id: int | None = None
    followups: tuple[int, ...] = ()
    permissions: str = "0"

    @property
    def user_id(self) -> int:
        return int(self.user["id"])

    @property
    def metadata(self) -> Json:
        owners = {"0": str(self.channel_id)}
        return {
            "id": str(self.id),
            "type": self.type,
            "user": self.user,
            "authorizing_integration_owners": owners,
        }

    def payload(self, data: Json, locale: str, tapped: Message | None) -> Json:
        return {
            "id": str(self.id),
            "application_id": str(payloads.APP_ID),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "guild_id": str(self.channel_id),
            "channel_id": str(self.channel_id),
            "channel": payloads.channel(self.channel_id),
            "member": payloads.member(self.user) | {"permissions": self.permissions},
            "app_permissions": payloads.ALL_PERMISSIONS,
            "authorizing_integration_owners": {"0": str(self.channel_id)},
            "context": 0,
            "locale": locale,
            "guild_locale": "en-US",
            "attachment_size_limit": 10 * 2**20,
        } | ({"message": tapped.payload()} if tapped else {})


class Interactions:
    def __init__(self, messages: Messages) -> None:
        self.deadline = 3.0
        self.token_life = 15 * 60.0
        self.by_token: dict[str, Interaction] = {}
        self._messages = messages

    def answer(self, token: str, body: Json, files: dict[str, bytes]) -> Json:
        asked = self.by_token.get(token)
        if asked and asked.answer:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if asked is None or time.monotonic() - asked.at > self.deadline:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data, message = body["type"], body.get("data") or {}, None
        if kind in (ACKNOWLEDGE, UPDATE) and asked.tapped_id is None:
            raise invalid("a command has no message to update")
        if kind == SEND:
            message = self._post(asked, data, files)
        elif kind == THINK:
            message = self._post(asked, {"flags": data.get("flags", 0) & EPHEMERAL | LOADING}, {})
        elif kind == UPDATE:
            tapped = self._messages.get(asked.channel_id, asked.tapped_id)
            # Unlike any other edit, it drops the old files if it has no list of them.
            listed = {"attachments": data.get("attachments") or []}
            message = self._messages.edit(tapped, data | listed, files)
        asked.answer, asked.original_id = kind, message.id if message else asked.tapped_id
        if asked.on_answer:
            asked.on_answer(asked)
            # A token is kept for long, and need not keep its asker.
            asked.on_answer = None
        about: Json = {"id": str(asked.id), "type": asked.type}
        if message is None:
            return {"interaction": about}
        about |= {
            "response_message_id": str(message.id),
            "response_message_loading": kind == THINK,
            "response_message_ephemeral": message.owner is not None,
        }
        if kind == THINK:
            return {"interaction": about}
        return {"interaction": about, "resource": {"type": kind, "message": message.payload()}}

    def follow_up(self, token: str, body: Json, files: dict[str, bytes]) -> Message:
        asked = self._live(token)
        if asked.answer == THINK and not asked.followups:
            # It takes the place of "thinking…", and is as private as that was.
            original = self._messages.get(asked.channel_id, asked.original_id)
            if original.flags & LOADING:
                asked.followups = (original.id,)
                return self._messages.edit(original, body, files)
        message = self._post(asked, body, files)
        asked.followups += (message.id,)
        return message

    def message(self, token: str, name: str) -> Message:
        """A token reaches only its own answer and follow-ups."""
        asked = self._live(token)
        wanted = asked.original_id if name == "@original" else int(name)
        own = wanted == asked.original_id or wanted in asked.followups
        return self._messages.get(asked.channel_id, wanted if own else None)

    def _live(self, token: str) -> Interaction:
        asked = self.by_token.get(token)
        if asked is None or asked.answer is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        if time.monotonic() - asked.at > self.token_life:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return asked

    def _post(self, asked: Interaction, body: Json, files: dict[str, bytes]) -> Message:
        return self._messages.post(asked.channel_id, body, files, asked.user_id, asked.metadata)
