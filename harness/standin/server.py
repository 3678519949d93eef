"""The stand-in as a whole: its parts, its port, and the routes of a bot's start-up."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from email.utils import formatdate
from typing import NamedTuple, Self

from aiohttp import web

from harness.standin import payloads
from harness.standin.application import Application
from harness.standin.cdn import Cdn
from harness.standin.directory import Directory
from harness.standin.gateway import Gateway
from harness.standin.interactions import Interactions
from harness.standin.link import Link
from harness.standin.messages import Change, Message, Messages
from harness.standin.payloads import SILENT
from harness.standin.rest import Rest
from harness.standin.threads import Threads
from harness.standin.wire import reply

Viewer = Callable[[Change, Message], None]
_INSTANT = Link()


class Push(NamedTuple):
    """A notification, as a locked phone shows it."""

    channel: str
    text: str
    """The message's content, which Components V2 do not have."""
    message: Message


class StandIn:
    def __init__(self, link: Link = _INSTANT) -> None:
        self.link = link
        self.url = ""
        self._links: dict[int, Link] = {}
        self._viewers: dict[int, dict[int, Viewer]] = {}
        self.pushes: defaultdict[int, list[Push]] = defaultdict(list)
        """By the id of the person notified."""
        self._roles: dict[int, set[int]] = {}
        self.cdn, self.threads = Cdn(), Threads()
        self.gateway = Gateway(self._viewers)
        self.messages = Messages(self.cdn, self._changed)
        self.interactions = Interactions(self.messages)
        self.rest = Rest(self.messages, self.interactions, self.threads, self.link_of)
        self.faults = self.rest.faults
        self.application, self.directory = Application(), Directory(self._viewers)
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.date_ahead = 0.0
        """Seconds by which the date on each reply is ahead of this computer's."""
        self.app = web.Application(client_max_size=100 * 2**20)
        self.app.add_routes(
            [
                *self.rest.routes(),
                web.get("/gateway", self.gateway.serve),
                web.get("/attachments/{channel}/{id}/{name}", self._file),
                web.get("/avatars/{user}/{hash}.png", self._avatar),
                *self.application.routes(),
                *self.directory.routes(),
                web.get("/api/v10/gateway/bot", self._where_to_connect),
                web.route("*", "/api/v10/{path:.*}", self._unknown),
            ]
        )
        self.app.on_response_prepare.append(self._date)

    async def __aenter__(self) -> Self:
        # A stalled request is not waited for.
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = self.cdn.url = f"http://{address}"
        self.gateway.url = f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def channel(self, link: Link | None = None, channel_id: int | None = None) -> int:
        """A new server's only channel, which may have a link of its own."""
        channel_id = channel_id or payloads.snowflake()
        self._viewers[channel_id] = {}
        if link:
            self._links[channel_id] = link
        self.gateway.dispatch("GUILD_CREATE", payloads.guild(channel_id))
        return channel_id

    def unlisted_channel(self) -> int:
        """One that the running bot hears of only from its people's `place`."""
        channel_id = payloads.snowflake()
        self._viewers[channel_id] = {}
        return channel_id

    def remove_channel(self, channel_id: int) -> None:
        for user_id in self._viewers.pop(channel_id):
            self.pushes.pop(user_id, None)
        self.messages.forget(channel_id)
        self.gateway.dispatch("GUILD_DELETE", {"id": str(channel_id)})

    def role(self, server_id: int, *holders: int) -> int:
        """A new role that anyone may mention. Only a bot that is running hears of it."""
        role_id = payloads.snowflake()
        self._roles[role_id] = set(holders)
        role = {"id": str(role_id), "name": "Players", "mentionable": True, "position": 1}
        self.gateway.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(server_id), "role": role})
        return role_id

    def link_of(self, channel_id: int) -> Link:
        return self._links.get(channel_id, self.link)

    def join(self, channel_id: int, user_id: int, viewer: Viewer) -> None:
        self._viewers[channel_id][user_id] = viewer

    def _changed(self, change: Change, message: Message) -> None:
        if message.owner is None:
            self.gateway.dispatch(f"MESSAGE_{change}", message.payload())
        delay = self.link_of(message.channel_id).to_person
        asyncio.get_running_loop().call_later(delay, self._show, change, message)

    def _show(self, change: Change, message: Message) -> None:
        # Only a new message notifies, and never an ephemeral one.
        if change == "CREATE" and message.owner is None and not message.flags & SILENT:
            self._notify(message)
        for user_id, viewer in self._readers(message.channel_id).items():
            if message.owner in (None, user_id):
                viewer(change, message)

    def _notify(self, message: Message) -> None:
        channel_id = message.channel_id
        named = {user for it in message.mentions for user in self._roles.get(it, (it,))}
        thread = self.threads.get(channel_id)
        channel = thread.payload if thread else payloads.channel(channel_id)
        name = (channel | self.directory.channels.get(channel_id, {}))["name"]
        for user_id in named & self._readers(channel_id).keys():
            self.pushes[user_id].append(Push(name, message.content, message))

    def _readers(self, channel_id: int) -> dict[int, Viewer]:
        if (thread := self.threads.get(channel_id)) is None:
            return self._viewers.get(channel_id, {})
        in_parent = self._viewers.get(thread.parent_id, {})
        return {user_id: it for user_id, it in in_parent.items() if thread.admits(user_id)}

    async def _file(self, request: web.Request) -> web.Response:
        found = self.cdn.get(self.url + request.path)
        if found is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=86400"}
        return web.Response(body=found.data, content_type=found.content_type, headers=headers)

    async def _avatar(self, request: web.Request) -> web.Response:
        if (found := self.cdn.avatars.get(request.match_info["hash"])) is None:
            raise web.HTTPNotFound
        found.requests += 1
        await asyncio.sleep(found.seconds)
        if found.moved_to:
            raise web.HTTPFound(found.moved_to)
        return web.Response(body=found.data, content_type="image/png")

    async def _where_to_connect(self, _request: web.Request) -> web.Response:
        return reply({"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins})

    async def _unknown(self, _request: web.Request) -> web.Response:
        return reply({"code": 0, "message": "The stand-in has no such route"}, 404)

    async def _date(self, _request: web.Request, response: web.StreamResponse) -> None:
        if self.date_ahead:
            response.headers["Date"] = formatdate(time.time() + self.date_ahead, usegmt=True)
