"""Every use of a part of discord.py that it does not document. Check these when it is upgraded."""

import secrets
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ui
from discord.http import MultipartParameters, Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

Json = dict[str, Any]
_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_NO_BODY = MultipartParameters(None, None, None)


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
    """A file that a message has. Listed in an edit, it stays: discord.py calls only `to_dict`."""

    id: int
    name: str

    def to_dict(self) -> Json:
        return {"id": str(self.id), "filename": self.name}


async def edit_in_channel(
    client: discord.Client, channel_id: int, message_id: int, parts: Json
) -> Json:
    """discord.py's own edit would build a whole message from the reply."""
    with handle_message_parameters(**parts) as params:
        return dict(await client.http.edit_message(channel_id, message_id, params=params))


def webhook_of(client: discord.Client, token: str) -> discord.Webhook:
    webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    webhook.type = discord.WebhookType.application
    return webhook


async def edit_by_token(webhook: discord.Webhook, message: int | str, parts: Json) -> Json:
    """discord.py reaches a first answer only through its interaction, which a restart loses."""
    with handle_message_parameters(**parts) as params:
        return dict(await _by_token("PATCH", webhook, f"messages/{message}", params))


async def delete_by_token(webhook: discord.Webhook, message: int | str) -> None:
    await _by_token("DELETE", webhook, f"messages/{message}", _NO_BODY)


async def update_tapped(webhook: discord.Webhook, interaction_id: int, parts: Json) -> Json | None:
    """Answer a tap by editing its message, which is asked for only if it has pictures.

    discord.py's own answer always asks for the message, and builds it.
    """
    params = interaction_message_response_params(type=_UPDATE_MESSAGE, **parts)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction_id, webhook_token=webhook.token)
    query = {"with_response": "1"} if parts["attachments"] else None
    reply = await _request(route, webhook.session, params, query)
    return dict(reply["resource"]["message"]) if query else None


async def _by_token(
    method: str, webhook: discord.Webhook, path: str, params: MultipartParameters
) -> Any:
    path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/{path}"
    route = Route(method, path, webhook_id=webhook.id, webhook_token=webhook.token)
    return await _request(route, webhook.session, params, None)


async def _request(
    route: Route, session: aiohttp.ClientSession, params: MultipartParameters, query: Json | None
) -> Any:
    sender: Any = _InOnePiece(session, params.multipart) if params.multipart else session
    body: Json = {"payload": params.payload, "multipart": params.multipart, "files": params.files}
    return await async_context.get().request(route, sender, params=query, **body)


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
    """A tap on such a button comes without its message's components, which are slow to build."""
    parsers = client._connection.parsers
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
