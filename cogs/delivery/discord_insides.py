"""Every use of a part of discord.py that it does not document. Check these when it is upgraded."""

from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ui
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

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
        body = {"payload": params.payload, "multipart": params.multipart, "files": params.files}
        return dict(await _by_token("PATCH", webhook, message, **body))


async def delete_by_token(webhook: discord.Webhook, message: int | str) -> None:
    await _by_token("DELETE", webhook, message)


async def _by_token(method: str, webhook: discord.Webhook, message: int | str, **body: Any) -> Any:
    path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message}"
    route = Route(method, path, webhook_id=webhook.id, webhook_token=webhook.token)
    return await async_context.get().request(route, webhook.session, **body)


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
