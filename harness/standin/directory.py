"""Looking up servers, channels and members, as a program with no gateway must."""

from collections.abc import Collection

from aiohttp import web

from harness.standin import payloads
from harness.standin.payloads import Json
from harness.standin.wire import reply


class Directory:
    def __init__(self, channel_ids: Collection[int]) -> None:
        self._channel_ids = channel_ids
        self.permissions = payloads.ALL_PERMISSIONS
        """Everyone's, in every server. They are only reported, not enforced."""
        self.channels: dict[int, Json] = {}
        """Fields that make a channel other than the usual, or that add one."""
        self.hidden: set[int] = set()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/v10/users/@me/guilds", self._servers),
            web.get("/api/v10/channels/{id}", self._channel),
            web.get("/api/v10/guilds/{id}", self._server),
            web.get("/api/v10/guilds/{id}/members/{user}", self._member),
        ]

    async def _servers(self, _request: web.Request) -> web.Response:
        return reply([{"id": str(it), "name": "Card room"} for it in self._channel_ids])

    async def _channel(self, request: web.Request) -> web.Response:
        number = int(request.match_info["id"])
        if number in self.hidden:
            return reply({"code": 50001, "message": "Missing Access"}, 403)
        if number not in self._channel_ids and number not in self.channels:
            return reply({"code": 10003, "message": "Unknown Channel"}, 404)
        usual = payloads.channel(number) | {"guild_id": str(number)}
        return reply(usual | self.channels.get(number, {}))

    async def _server(self, request: web.Request) -> web.Response:
        guild = payloads.guild(int(request.match_info["id"]))
        roles = [it | {"permissions": self.permissions} for it in guild["roles"]]
        return reply({"id": guild["id"], "name": guild["name"], "roles": roles})

    async def _member(self, request: web.Request) -> web.Response:
        number = int(request.match_info["user"])
        user = payloads.BOT_USER if number == payloads.APP_ID else payloads.user(number, "Member")
        return reply(payloads.member(user))
