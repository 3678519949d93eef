"""Every use of a part of discord.py that it does not document. Check these when it is upgraded."""

import io
import secrets
from typing import Any, NamedTuple

import aiohttp
import discord
import orjson
from discord import ui
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

Json = dict[str, Any]


class Layout(ui.LayoutView):
    """Components as Discord takes them. discord.py's own items cost several times as much to
    build, and refer back to their view, which leaves every one of them to the cycle collector."""

    def __init__(self, components: list[Json], *, is_classic: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._is_classic = components, is_classic
        # Taps are routed by id, so discord.py has nothing to remember about a view.
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._is_classic


class Attachment(NamedTuple):
    """A file that a message has. Listed in an edit, it stays."""

    id: int
    name: str

    def to_dict(self) -> Json:
        return {"id": str(self.id), "filename": self.name}


async def edit_in_channel(
    client: discord.Client, channel_id: int, message_id: int, body: Json, files: dict[str, bytes]
) -> Json:
    """discord.py's own edit would build a whole message from the reply."""
    params = _parameters(body, files)
    return dict(await client.http.edit_message(channel_id, message_id, params=params))


def webhook_of(client: discord.Client, token: str) -> discord.Webhook:
    webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    webhook.type = discord.WebhookType.application
    return webhook


def session_of(client: discord.Client) -> aiohttp.ClientSession:
    return webhook_of(client, "").session


async def send_by_token(
    session: aiohttp.ClientSession,
    method: str,
    path: str,
    owner_id: int,
    token: str,
    body: Json | None,
    files: dict[str, bytes],
    query: Json | None,
) -> Any:
    """discord.py reaches a first answer only through its interaction, which a restart loses."""
    route = Route(method, path, webhook_id=owner_id, webhook_token=token)
    payload, multipart, uploads = _parameters(body, files)
    sender: Any = _InOnePiece(session, multipart) if multipart else session
    return await async_context.get().request(
        route, sender, payload=payload, multipart=multipart, files=uploads, params=query
    )


def is_simulated() -> bool:
    """A simulated Discord is in this process alone."""
    return type(async_context.get()) is not AsyncWebhookAdapter


def api_in_use() -> str:
    return Route.BASE


def use_api(address: str) -> None:
    Route.BASE = address


def _parameters(body: Json | None, files: dict[str, bytes]) -> MultipartParameters:
    if not files:
        return MultipartParameters(body, None, None)
    uploads = [discord.File(io.BytesIO(data), name) for name, data in files.items()]
    fields = [{"name": "payload_json", "value": orjson.dumps(body).decode()}] + [
        {"name": f"files[{at}]", "value": it.fp, "filename": it.filename}
        | {"content_type": "application/octet-stream"}
        for at, it in enumerate(uploads)
    ]
    return MultipartParameters(None, fields, uploads)


class _InOnePiece:
    """Sends an upload as one block of bytes. aiohttp would stream it in a dozen writes, from a
    task of its own, which costs half as much as drawing the picture. File names are our own."""

    def __init__(self, session: aiohttp.ClientSession, fields: list[Json]) -> None:
        self._session = session
        self._fields = fields

    def request(self, method: str, url: str, *, data: object, headers: Json, **more: Any) -> Any:
        boundary, pieces = secrets.token_hex(), []
        for it in self._fields:
            head = f'--{boundary}\r\nContent-Disposition: form-data; name="{it["name"]}"'
            if "filename" in it:
                head += f'; filename="{it["filename"]}"\r\nContent-Type: {it["content_type"]}'
            value = it["value"].getvalue() if "filename" in it else it["value"].encode()
            pieces += [f"{head}\r\n\r\n".encode(), value, b"\r\n"]
        body = b"".join((*pieces, f"--{boundary}--\r\n".encode()))
        headers = headers | {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._session.request(method, url, data=body, headers=headers, **more)


def skip_components(client: discord.Client, id_starts: tuple[str, ...]) -> None:
    """A tap on such a button comes without its message's components, which are slow to build.

    Nor is an edited message built, as nothing listens for one.
    """
    parsers = client._connection.parsers
    parsers["MESSAGE_UPDATE"] = lambda _event: None
    parse = parsers["INTERACTION_CREATE"]

    def lightly(event: Json) -> None:
        if "message" in event and event.get("data", {}).get("custom_id", "").startswith(id_starts):
            event = event | {"message": event["message"] | {"components": []}}
        parse(event)

    parsers["INTERACTION_CREATE"] = lightly


async def history(
    client: discord.Client, channel_id: int, most: int, before: int | None
) -> list[Any]:
    return await client.http.logs_from(channel_id, most, before)


async def add_to_thread(client: discord.Client, thread_id: int, user_id: int) -> None:
    await client.http.add_user_to_thread(thread_id, user_id)


async def set_role(
    client: discord.Client, guild_id: int, role_id: int, user_id: int, held: bool
) -> None:
    """With no members intent there is no member to call it on."""
    change = client.http.add_role if held else client.http.remove_role
    await change(guild_id, user_id, role_id, reason="Call Break")


async def listed_commands(client: discord.Client) -> list[Json]:
    """As plain JSON, since discord.py knows no entry point and asks for no translations."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def overwrite_commands(client: discord.Client, commands: list[Any]) -> None:
    await client.http.bulk_upsert_global_commands(client.application_id or 0, commands)


async def gateway_of(client: discord.Client) -> tuple[int, str, Any]:
    """How many shards, where to connect, and how many logins are left."""
    return await client.http.get_bot_gateway()


async def open_socket(client: discord.Client, url: str) -> aiohttp.ClientWebSocketResponse:
    return await client.http.ws_connect(url)


async def count_servers(client: discord.Client, most: int) -> int:
    return len(await client.http.get_guilds(most, with_counts=False))


def trace_requests(client: discord.Client, trace: aiohttp.TraceConfig) -> None:
    """Before the login."""
    client.http.http_trace = trace
