"""Messages and their files, kept as Discord keeps them."""

import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from harness.standin import payloads
from harness.standin.components import BUTTON, ROW, TEXT, check, invalid, media_in, walk
from harness.standin.payloads import COMPONENTS_V2, EPHEMERAL, LOADING, Json, Refusal

Change = Literal["CREATE", "UPDATE", "DELETE"]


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


class Button(NamedTuple):
    id: str
    label: str
    enabled: bool
    place: tuple[int, int]
    """Its row, counted from the bottom where the chat is anchored, and its index in the row."""


@dataclass(frozen=True, eq=False)
class Message:
    """One version of a message. An edit makes another, so a slow client can hold the old one."""

    id: int
    channel_id: int
    owner: int | None = None
    """The only person who sees it, if it is ephemeral."""
    origin: Json | None = None
    flags: int = 0
    content: str = ""
    components: list[Json] = field(default_factory=list)
    attachments: tuple[Attachment, ...] = ()
    pictures: tuple[Attachment, ...] = ()
    broken_pictures: int = 0
    """Those named by an address at which the message has no file."""
    mentions: tuple[int, ...] = ()
    created: str = field(default_factory=payloads.timestamp)
    edited: str | None = None

    @cached_property
    def text(self) -> str:
        texts = (it["content"] for it in walk(self.components) if it["type"] == TEXT)
        return self.content or "\n".join(texts)

    @cached_property
    def buttons(self) -> list[Button]:
        rows = [it["components"] for it in walk(self.components) if it["type"] == ROW]
        return [
            Button(it.get("custom_id", ""), it.get("label", ""), not it.get("disabled"), (up, at))
            for up, row in zip(reversed(range(len(rows))), rows, strict=True)
            for at, it in enumerate(row)
            if it["type"] == BUTTON
        ]

    def payload(self) -> Json:
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "guild_id": str(self.channel_id),
            "author": payloads.BOT_USER,
            "type": 0,
            "content": self.content,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
            "flags": self.flags,
            "components": self.components,
            # The files of Components V2 are found in the components that name them.
            "attachments": [],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        return data | {"interaction_metadata": self.origin} if self.origin else data


class Messages:
    def __init__(self, changed: Callable[[Change, Message], None]) -> None:
        self.cdn = ""
        self.files: WeakValueDictionary[int, Attachment] = WeakValueDictionary()
        self._changed = changed
        self._in_channel: dict[int, dict[int, Message]] = {}

    def get(self, channel_id: int, message_id: int | None) -> Message:
        try:
            return self._in_channel[channel_id][message_id or 0]
        except KeyError:
            raise Refusal(404, 10008, "Unknown Message") from None

    def post(
        self,
        channel_id: int,
        body: Json,
        files: dict[str, bytes],
        asker: int | None = None,
        origin: Json | None = None,
    ) -> Message:
        flags = body.get("flags") or 0
        if not (flags & LOADING or body.get("components") or body.get("content") or files):
            raise Refusal(400, 50006, "Cannot send an empty message")
        owner = asker if flags & EPHEMERAL else None
        blank = Message(payloads.snowflake(), channel_id, owner, origin, flags)
        return self._keep("CREATE", self._written(blank, body, files))

    def edit(self, old: Message, body: Json, files: dict[str, bytes]) -> Message:
        # An edit cannot change who sees a message, nor take it back to the older kind.
        flags = old.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        edited = replace(old, flags=flags, edited=payloads.timestamp())
        return self._keep("UPDATE", self._written(edited, body, files))

    def delete(self, message: Message) -> None:
        del self._in_channel[message.channel_id][message.id]
        self._changed("DELETE", message)

    def forget(self, channel_id: int) -> None:
        self._in_channel.pop(channel_id, None)

    def _keep(self, change: Change, message: Message) -> Message:
        self._in_channel.setdefault(message.channel_id, {})[message.id] = message
        self._changed(change, message)
        return message

    def _written(self, old: Message, body: Json, files: dict[str, bytes]) -> Message:
        components = body.get("components", old.components) or []
        content = body.get("content", old.content) or ""
        parts = list(walk(components))
        check(parts)
        if old.flags & COMPONENTS_V2 and (content or body.get("embeds")):
            raise invalid("Components V2 take no content or embeds")
        if not old.flags & COMPONENTS_V2 and any(it["type"] != ROW for it in components):
            raise invalid("these components need the flag of Components V2")
        attachments = list(old.attachments)
        if body.get("attachments") is not None:
            listed = {int(it["id"]) for it in body["attachments"]}
            attachments = [it for it in attachments if it.id in listed]
        attachments += [self._upload(old.channel_id, *it) for it in files.items()]
        found = [_resolve(it, attachments) for it in media_in(parts)]
        text = content or "\n".join(it["content"] for it in parts if it["type"] == TEXT)
        return replace(
            old,
            content=content,
            components=components,
            attachments=tuple(attachments),
            pictures=tuple(it for it in found if it and it.content_type.startswith("image/")),
            broken_pictures=found.count(None),
            mentions=_mentioned(text, body.get("allowed_mentions")),
        )

    def _upload(self, channel_id: int, name: str, data: bytes) -> Attachment:
        number = payloads.snowflake()
        url = f"{self.cdn}/attachments/{channel_id}/{number}/{name}"
        attachment = self.files[number] = Attachment(number, name, url, data)
        return attachment


def _resolve(media: Json, attachments: list[Attachment]) -> Attachment | None:
    """Fill in a component's file, as Discord does in its replies."""
    url = media["url"]
    for it in reversed(attachments):
        if url in (it.url, f"attachment://{it.name}"):
            media.update(
                url=it.url, proxy_url=it.url, attachment_id=str(it.id), content_type=it.content_type
            )
            return it
    if url.startswith("attachment://"):
        raise invalid("a component names a file that was not sent")
    return None


def _mentioned(text: str, allowed: Json | None) -> tuple[int, ...]:
    named = {int(it) for it in re.findall(r"<@!?(\d+)>", text)}
    if allowed is not None and "users" not in allowed.get("parse", ()):
        named &= {int(it) for it in allowed.get("users", ())}
    return tuple(sorted(named))
