"""Changing the settings of a server, a group DM or someone's own DM."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from engine.app.caller import Caller
from engine.app.servers.planning import Planning
from engine.app.servers.time_zones import meanings, which_zone
from engine.app.tables.terms import edited
from engine.calendar import zone_of
from engine.competition.matchmaking import Queue
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.deal_sets import DealSets
from engine.store.settings import Choices, held_day_of
from engine.tables.choices import ServerSettings

_ANYWHERE = {"rules", "pace", "look_back", "time_zone"}


class PlaceSettings:
    def __init__(
        self,
        *,
        db: Database,
        settings: Choices[ServerSettings],
        queue: Queue,
        planning: Planning,
        zone_changed: Callable[[], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._settings = settings
        self._queue = queue
        self._planning = planning
        self._zone_changed = zone_changed
        self._now = now

    def current(self, caller: Caller) -> ServerSettings:
        caller.check_may_set_up()
        return caller.settings

    async def set_term(self, caller: Caller, field: str, value: str) -> ServerSettings:
        return await self.set(caller, **edited(self.current(caller).rules, field, value))

    async def set_time_zone(self, caller: Caller, text: str) -> ServerSettings:
        """By name, abbreviation or offset. An empty text leaves the place without one."""
        caller.check_may_set_up()
        names = await asyncio.to_thread(meanings, text) if text.strip() else (None,)
        if len(names) > 1:
            raise which_zone(names, self._now())
        return await self.set(caller, time_zone=names[0])

    async def set(self, caller: Caller, **changes: Any) -> ServerSettings:
        caller.check_may_set_up()
        if not (caller.in_server or changes.keys() <= _ANYWHERE):
            raise Refused(Why.NOT_MANAGER)
        guild_id = caller.place_id
        if "time_zone" in changes:
            changes |= await self._held_day(guild_id, changes["time_zone"])
        for field in ("home_channel", "board_channel", "panel_channel"):
            if changes.get(field):
                self._planning.check_channel(caller, changes[field])
        wants_posts = changes.get("morning") or changes.get("champions")
        if wants_posts and caller.settings.home_channel is None:
            raise Refused(Why.NO_HOME_CHANNEL)
        async with self._db.transaction() as transaction:
            if changes.get("public_tables") is False:
                await self._queue.cancel_in(transaction, lambda person: person.guild_id == guild_id)
            await self._settings.change_in(transaction, guild_id, changes)
            await self._planning.follow_settings_in(transaction, guild_id, changes)
        if "time_zone" in changes:
            await self._zone_changed()
        return await self._settings.of(guild_id)

    async def _held_day(self, place_id: int, zone: str | None) -> dict[str, Any]:
        calendar, now = (await self._settings.of(place_id)).calendar, self._now()
        in_use = await DealSets(self._db).find(place_id, str(calendar.day(now))) is not None
        return held_day_of(calendar.moved_to(zone_of(zone), now, today_is_in_use=in_use))
