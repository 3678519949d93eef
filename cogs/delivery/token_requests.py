"""A request that an interaction's token allows, as a plain value that any process can send."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import aiohttp
import discord

from cogs.delivery.discord_insides import Attachment, Json, send_by_token

_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value


class Drawing(NamedTuple):
    draw: Callable[..., bytes]
    args: tuple[Any, ...]

    def timed(self) -> tuple[bytes, float]:
        """The file, and the processor time that it took."""
        began, data = time.thread_time(), self.draw(*self.args)
        return data, time.thread_time() - began


class File(NamedTuple):
    name: str
    data: bytes | Drawing
    """A drawing is left to whichever process sends it."""
    description: str | None = None


class TokenRequest(NamedTuple):
    method: str
    path: str
    owner_id: int
    token: str
    body: Json | None = None
    files: tuple[File, ...] = ()
    query: Json | None = None

    def __repr__(self) -> str:
        return f"{self.method} {self.path}"


class Delivered(NamedTuple):
    message_id: int | None
    pictures: tuple[Attachment, ...]
    drawing_seconds: list[float]


def answer_request(
    interaction_id: int, token: str, body: Json, files: tuple[File, ...]
) -> TokenRequest:
    """Answers a tap by editing its message, which is asked for only if it has pictures."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    query = {"with_response": "1"} if body["attachments"] else None
    answer = {"type": _UPDATE_MESSAGE, "data": body}
    return TokenRequest("POST", path, interaction_id, token, answer, files, query)


def message_path(message: int | str) -> str:
    return f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message}"


async def deliver(request: TokenRequest, session: aiohttp.ClientSession) -> Delivered:
    method, path, owner_id, token, body, files, query = request
    uploads, seconds = {}, []
    for name, data, _description in files:
        if isinstance(data, Drawing):
            uploads[name], taken = data.timed()
            seconds.append(taken)
        else:
            uploads[name] = data
    reply = await send_by_token(session, method, path, owner_id, token, body, uploads, query)
    if not (query or method == "PATCH"):
        return Delivered(None, (), seconds)
    message = reply["resource"]["message"] if query else reply
    return Delivered(int(message["id"]), pictures_in(message), seconds)


def pictures_in(message: discord.Message | Json | None) -> tuple[Attachment, ...]:
    """The files of a Components V2 message are named only in its components."""
    return tuple(
        Attachment(int(number), urlsplit(url).path.rpartition("/")[2])
        for number, url in _media_in(message)
        if number
    )


def _media_in(message: discord.Message | Json | None) -> Iterator[tuple[int | None, str]]:
    if isinstance(message, dict):
        for part in message["components"]:
            for item in part.get("items", ()):
                yield item["media"].get("attachment_id"), item["media"]["url"]
        return
    for gallery in message.components if message else ():
        if isinstance(gallery, discord.MediaGalleryComponent):
            yield from ((item.media.attachment_id, item.media.url) for item in gallery.items)
