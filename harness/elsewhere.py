"""Places that lack the bot, which SimCord does not model: a group DM, or another's server.

Underneath, each is a channel of a hidden server. Its interactions are rewritten as Discord sends
them for an app on a person's account, and Discord's rules for their tokens are enforced.
"""

from types import SimpleNamespace

import discord
from simcord.http import router

_GROUP_DM, _PRIVATE_CHANNEL, _EPHEMERAL = 3, 2, 1 << 6
_ATTACH_FILES = str(discord.Permissions(attach_files=True).value)
_EXTERNAL_APPS = discord.Permissions(use_external_apps=True).value
_FOLLOW_UPS = 5


class Elsewhere:
    def __init__(self, world, monkeypatch, group=True):
        self.world, self._group = world, group
        self.channel = world.server("Elsewhere")
        self.people = world.people(4, self.channel)
        self.without_external_apps = set()
        """The ids of those who lack that permission, so that Discord makes each answer private."""
        self.slowed = set()
        """Of those whose answers are made private all the same, as by slow mode or AutoMod."""
        self.refused = []
        """The error code of each request that Discord would not have taken."""
        self._backend = backend = world.env.backend
        self._emit, self._dispatch = backend.emit, router.dispatch
        monkeypatch.setattr(backend, "emit", self._rewritten)
        monkeypatch.setattr(router, "dispatch", self._guarded)

    @classmethod
    async def open(cls, world, monkeypatch, group=True):
        """Switches account installs on, as the owner does in the portal, and restarts the bot."""
        place = cls(world, monkeypatch, group)
        await world.restart()
        return place

    def _rewritten(self, event, payload, *args, **options):
        if str(payload.get("channel_id")) != str(self.channel.id):
            return self._emit(event, payload, *args, **options)
        if event != "INTERACTION_CREATE":
            return None
        payload = payload | {
            "authorizing_integration_owners": {"1": str(self.people[0].id)},
            "app_permissions": _ATTACH_FILES,
            "guild_id": str(self.channel.guild.id + 1),
        }
        member = payload["member"]
        held = int(member["permissions"]) | _EXTERNAL_APPS
        if int(member["user"]["id"]) in self.without_external_apps:
            held ^= _EXTERNAL_APPS
        payload["member"] = member | {"permissions": str(held)}
        if self._group:
            payload["user"] = payload.pop("member")["user"]
            del payload["guild_id"], payload["guild_locale"]
            chat = {"id": payload["channel_id"], "type": _GROUP_DM}
            payload |= {"context": _PRIVATE_CHANNEL, "channel": chat}
        return self._emit(event, payload, *args, **options)

    def _guarded(self, backend, method, path, **request):
        if path.startswith(f"/channels/{self.channel.id}"):
            self._refuse(403, 50001)
        parts = path.split("/")
        asked = next((it for it in backend.interactions.values() if it.token in parts), None)
        if asked and asked.channel_id == self.channel.id and method == "POST":
            if parts[1] == "webhooks" and len(asked.followup_ids) >= _FOLLOW_UPS:
                self._refuse(400, 40094)
            body = request["json"].get("data", request["json"])
            hidden = asked.user_id in self.without_external_apps | self.slowed
            if hidden and request["json"].get("type", 4) < 6:
                body["flags"] = body.get("flags", 0) | _EPHEMERAL
        answer = self._dispatch(backend, method, path, **request)
        if path == "/oauth2/applications/@me":
            answer["integration_types_config"] = {"0": {}, "1": {}}
        return answer

    def _refuse(self, status, code):
        self.refused.append(code)
        response = SimpleNamespace(status=status, reason="Refused")
        raise discord.HTTPException(response, {"code": code, "message": "Refused"})
