"""The bodies of requests and replies."""

import re

from aiohttp import web
from msgspec import json

from harness.standin.payloads import Json

_FILE_NAME = re.compile(rb'filename="([^"]*)"')


def parse(content_type: str, raw: bytes) -> tuple[Json, dict[str, bytes]]:
    """A request's JSON and files. Splitting costs a fraction of aiohttp's streaming reader."""
    if not content_type.startswith("multipart/"):
        return json.decode(raw) if raw else {}, {}
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, files = {}, {}
    for part in (b"\r\n" + raw).split(b"\r\n--" + boundary)[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        if named := _FILE_NAME.search(head):
            files[named[1].decode()] = data
        else:
            body = json.decode(data)
    return body, files


def reply(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    if data is None:
        return web.Response(status=204, headers=headers)
    # discord.py takes a reply for text if its content type has a charset.
    return web.Response(
        body=json.encode(data), status=status, headers=headers, content_type="application/json"
    )
