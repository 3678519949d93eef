"""Lets a page of the preview be any of the people, in any channel that they can see."""

from collections.abc import Mapping, Sequence
from typing import Any

import simcord
from simcord.backend.access import can_access_channel
from simcord.preview import Preview

from engine.tables.service import Tables
from terminal.demo.visitor import Seen, Visitor


class Switcher:
    """The first of the people is the admin. `switcher.js` draws what this adds to each poll."""

    def __init__(self, people: Sequence[Visitor], tables: Tables, preview: Preview) -> None:
        self._people = people
        self._tables = tables
        self._preview = preview
        self._env, self._home = people[0].env, people[0].channel
        # SimCord has no public hook here either.
        self._act, self._plain_payload = preview._action, preview._page_payload
        preview._action = self._action  # type: ignore[method-assign]
        preview._page_payload = self._payload  # type: ignore[method-assign]

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        page = self._preview._get_page(context_id)
        was_in = page.channel_id
        if isinstance(body, Mapping) and body.get("kind") == "viewer":
            person = next((it for it in self._people if str(it.id) == body.get("viewer_id")), None)
            seen = {str(it.id): it.id for it in self._channels(person.actor)} if person else {}
            page.channel_id = seen.get(str(body.get("channel_id")), self._home.id)
        # A preview has one channel, which is lent to whichever page is acting.
        self._preview.channel = self._handle(page.channel_id)
        try:
            receipt = await self._act(context_id, body)
        finally:
            self._preview.channel = self._home
        if receipt["rejected"]:
            page.channel_id = was_in
        return receipt

    def _payload(self, page: Any) -> dict[str, Any]:
        people = [
            {"id": str(it.id), "name": it.actor.name, "admin": n == 0, "due": self._due(it)}
            for n, it in enumerate(self._people)
        ]
        channels = [{"id": str(it.id), "name": it.name} for it in self._channels(page.viewer)]
        return {**self._plain_payload(page), "demo": {"people": people, "channels": channels}}

    def _due(self, person: Visitor) -> dict[str, str] | None:
        """Where someone's move is to be made, if other people are waiting for it."""
        views = self._tables.views_of(person.id)
        view = next((it for it in views if it.waits_for(person.id) and not it.alone), None)
        if view is None:
            return None
        moves = (f"cb:bid:{view.id}:", f"cb:play:{view.id}:")
        for channel in self._channels(person.actor):
            for stored in reversed(self._env.backend.messages.get(channel.id, {}).values()):
                if stored.is_ephemeral and stored.visible_to(person.id):
                    buttons = (it for row in Seen(self._env, stored).rows for it in row)
                    if any(it.startswith(moves) for it in buttons):
                        return {"channel": str(channel.id), "hand": str(stored.id)}
        # They have yet to open their hand.
        return {}

    def _channels(self, actor: Any) -> list[Any]:
        """Threads too, as a table may open in one."""
        guild = self._env.backend.get_guild(actor.guild.id)
        return [
            self._env.backend.get_channel(it)
            for it in (*guild.channel_ids, *guild.thread_ids)
            if can_access_channel(self._env, it, actor, history=True)
        ]

    def _handle(self, channel_id: int) -> simcord.ChannelHandle:
        channel = self._env.backend.channels.get(channel_id)
        if channel is None:
            return self._home
        return simcord.ChannelHandle(self._env, self._home.guild, channel)
