"""Messages and their files, kept as Discord keeps them."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import json

from harness.standin import payloads
from harness.standin.cdn import Attachment, Cdn
from harness.standin.components import (
    BUTTON,
    ROW,
    TEXT,
    check,
    check_classic,
    invalid,
    media_in,
    walk,
)
from harness.standin.payloads import COMPONENTS_V2, EPHEMERAL, LOADING, Json, Refusal

Change = Literal["CREATE", "UPDATE", "DELETE"]
_BY_NAME = "attachment://"
# A picture's `loading_state`.
_FETCHING, _LOADED, _NOT_FOUND = 1, 2, 3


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
    """Those that are blank: given by an address that has yet to be fetched, or could not be."""
    mentions: tuple[int, ...] = ()
    """The people and roles that it names, and is allowed to."""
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
        # The files of Components V2 are found in the components that name them.
        listed = () if self.flags & COMPONENTS_V2 else self.attachments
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
            "attachments": [file.payload() for file in listed],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        return data | {"interaction_metadata": self.origin} if self.origin else data


class Messages:
    def __init__(self, cdn: Cdn, changed: Callable[[Change, Message], None]) -> None:
        self._cdn = cdn
        self._changed = changed
        self._in_channel: dict[int, dict[int, Message]] = {}

    def get(self, channel_id: int, message_id: int | None) -> Message:
        try:
            return self._in_channel[channel_id][message_id or 0]
        except KeyError:
            raise Refusal(404, 10008, "Unknown Message") from None

    def in_channel(self, channel_id: int) -> list[Message]:
        return list(self._in_channel.get(channel_id, {}).values())

    def post(
        self,
        channel_id: int,
        body: Json,
        files: dict[str, bytes],
        asker: int | None = None,
        origin: Json | None = None,
    ) -> Message:
        flags = body.get("flags") or 0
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
        self._cdn.drop(message.attachments)
        self._changed("DELETE", message)

    def forget(self, channel_id: int) -> None:
        self._in_channel.pop(channel_id, None)

    def _keep(self, change: Change, message: Message) -> Message:
        in_channel = self._in_channel.setdefault(message.channel_id, {})
        if old := in_channel.get(message.id):
            self._cdn.drop(file for file in old.attachments if file not in message.attachments)
        in_channel[message.id] = message
        self._changed(change, message)
        return message

    def _written(self, old: Message, body: Json, files: dict[str, bytes]) -> Message:
        # Copied, as its pictures are filled in and a test may read the request.
        components = _copy(body.get("components", old.components) or [])
        content = body.get("content", old.content) or ""
        parts = list(walk(components))
        check(parts)
        if not old.flags & COMPONENTS_V2:
            check_classic(content, components)
        elif content or body.get("embeds"):
            raise invalid("Components V2 take no content or embeds")
        attachments = list(old.attachments)
        if body.get("attachments") is not None:
            listed = {int(it["id"]) for it in body["attachments"]}
            attachments = [it for it in attachments if it.id in listed]
        attachments += [self._cdn.upload(old.channel_id, *it) for it in files.items()]
        if not (old.flags & LOADING or components or content or attachments):
            raise Refusal(400, 50006, "Cannot send an empty message")
        text = content or "\n".join(it["content"] for it in parts if it["type"] == TEXT)
        mentions = _mentioned(text, body.get("allowed_mentions"))
        media = list(media_in(parts))
        for one in media if "components" in body else ():
            _resolve(one, attachments)
        written = self._with_pictures(
            replace(
                old,
                content=content,
                components=components,
                attachments=tuple(attachments),
                mentions=mentions,
            )
        )
        if any(one["loading_state"] == _FETCHING for one in media):
            asyncio.get_running_loop().call_later(self._cdn.fetch_seconds, self._fetch, written)
        return written

    def _fetch(self, version: Message) -> None:
        """Discord stores the version that it fetched for, over any edit that has come since."""
        if version.id not in self._in_channel.get(version.channel_id, ()):
            return
        components = _copy(version.components)
        for media in media_in(walk(components)):
            if media["loading_state"] == _FETCHING:
                found = version.channel_id not in self._cdn.failing and self._cdn.get(media["url"])
                media["loading_state"] = _LOADED if found else _NOT_FOUND
        self._keep("UPDATE", self._with_pictures(replace(version, components=components)))

    def _with_pictures(self, message: Message) -> Message:
        files: list[Attachment | None] = list(message.attachments)
        if message.flags & COMPONENTS_V2:
            files = [
                self._cdn.get(media["url"]) if media["loading_state"] == _LOADED else None
                for media in media_in(walk(message.components))
            ]
        pictures = tuple(it for it in files if it and it.content_type.startswith("image/"))
        return replace(message, pictures=pictures, broken_pictures=files.count(None))


def _copy(components: list[Json]) -> list[Json]:
    return json.decode(json.encode(components), type=list[Json])


def _resolve(media: Json, attachments: list[Attachment]) -> None:
    """Fill in a component's file, as Discord does in its replies."""
    url = media["url"]
    if not url.startswith(_BY_NAME):
        # Even the address of the message's own file.
        media.pop("attachment_id", None)
        media.update(proxy_url=url, loading_state=_FETCHING)
        return
    file = next((it for it in reversed(attachments) if _BY_NAME + it.name == url), None)
    if file is None:
        raise invalid("a component names a file that was not sent")
    media.update(
        url=file.url,
        proxy_url=file.url,
        attachment_id=str(file.id),
        content_type=file.content_type,
        loading_state=_LOADED,
    )


def _mentioned(text: str, allowed: Json | None) -> tuple[int, ...]:
    mentioned: set[int] = set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        named = {int(it) for it in re.findall(pattern, text)}
        if allowed is not None and kind not in allowed.get("parse", ()):
            named &= {int(it) for it in allowed.get(kind, ())}
        mentioned |= named
    return tuple(sorted(mentioned))
