"""The bot's application: its login, its settings in the portal, and its commands."""

from aiohttp import web

from harness.standin import payloads
from harness.standin.payloads import Json
from harness.standin.wire import reply

ENTRY_POINT = 4


class Application:
    def __init__(self) -> None:
        self.settings = dict(payloads.APPLICATION)
        self.commands: list[Json] = []
        self.syncs = 0
        """How many were asked for, refused or not."""
        self.sync_refusal: tuple[int, Json] | None = None

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/v10/users/@me", self._log_in),
            web.get("/api/v10/oauth2/applications/@me", self._settings),
            web.get("/api/v10/applications/@me", self._settings),
            web.get("/api/v10/applications/{app}/commands", self._list),
            web.put("/api/v10/applications/{app}/commands", self._sync),
        ]

    async def _log_in(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {payloads.BOT_TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        return reply(payloads.BOT_USER)

    async def _settings(self, _request: web.Request) -> web.Response:
        return reply(self.settings)

    async def _list(self, request: web.Request) -> web.Response:
        translated = request.query.get("with_localizations") == "true"
        return reply([_listed(it, translated) for it in self.commands])

    async def _sync(self, request: web.Request) -> web.Response:
        self.syncs += 1
        sent = await request.json()
        if self.sync_refusal:
            return reply(self.sync_refusal[1], self.sync_refusal[0])
        if _has_entry_point(self.commands) and not _has_entry_point(sent):
            text = "You cannot remove this app's Entry Point command in a bulk update operation."
            return reply({"code": 50240, "message": text}, 400)
        self.commands = [_stored(it) for it in sent]
        return reply(self.commands)


def _has_entry_point(commands: list[Json]) -> bool:
    return any(it.get("type") == ENTRY_POINT for it in commands)


def _stored(command: Json) -> Json:
    permissions = command.get("default_member_permissions")
    return {
        "id": str(payloads.snowflake()),
        "description": "",
        **command,
        "application_id": str(payloads.APP_ID),
        "version": str(payloads.snowflake()),
        "contexts": command.get("contexts") or [0, 1, 2],
        "default_member_permissions": None if permissions is None else str(permissions),
    }


def _listed(part: Json, translated: bool) -> Json:
    """Without what is false or empty, and with translations only if they are asked for."""
    return {
        key: [_listed(each, translated) for each in it] if key in ("options", "choices") else it
        for key, it in part.items()
        if it is not False and it != [] and (translated or not key.endswith("_localizations"))
    }
