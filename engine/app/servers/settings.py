"""Changing the settings of a server, a group DM or someone's own DM."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from engine.app.caller import Caller
from engine.app.servers.game_nights import GameNights
from engine.app.servers.planning import Planning
from engine.app.servers.schedule import Schedule
from engine.app.servers.time_zones import meanings, which_zone
from engine.app.tables.terms import edited
from engine.calendar import zone_of
from engine.competition.matchmaking import Queue
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.deal_sets import DealSets
from engine.store.settings import Choices, held_day_of
from engine.tables.choices import ServerSettings
from engine.tables.commands import check_pace
from engine.tables.state import Pace

_ANYWHERE = {"rules", "pace", "look_back", "time_zone"}


class PlaceSettings:
    def __init__(
        self,
        *,
        db: Database,
        settings: Choices[ServerSettings],
        queue: Queue,
        schedule: Schedule,
        planning: Planning,
        game_nights: GameNights,
        zone_changed: Callable[[], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._settings = settings
        self._queue = queue
        self._schedule = schedule
        self._planning = planning
        self._game_nights = game_nights
        self._zone_changed = zone_changed
        self._now = now

    def current(self, caller: Caller) -> ServerSettings:
        caller.check_may_set_up()
        return caller.settings.without_channels(caller.place.is_gone)

    async def set_term(self, caller: Caller, field: str, value: str) -> ServerSettings:
        changes = edited(self.current(caller).rules, field, value)
        check_pace(changes.get("pace", Pace.NORMAL), not caller.place.has_bot)
        return await self.set(caller, **changes)

    async def set_home(self, caller: Caller, channel_id: int | None) -> ServerSettings:
        """Games that are kept to that channel go with it. With none, the posts are off."""
        changes: dict[str, Any] = {} if channel_id else {"morning": False, "champions": False}
        if self.current(caller).keeps_games_home:
            changes["channels"] = (channel_id,) if channel_id else ()
        return await self.set(caller, home_channel=channel_id, **changes)

    async def keep_games_home(self, caller: Caller, on: bool) -> ServerSettings:
        now = self.current(caller)
        if on == now.keeps_games_home:
            return now
        if now.home_channel is None:
            raise Refused(Why.NO_HOME_CHANNEL)
        return await self.set(caller, channels=(now.home_channel,) if on else ())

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
        if wants_posts and not changes.get("home_channel", self.current(caller).home_channel):
            raise Refused(Why.NO_HOME_CHANNEL)
        async with self._db.transaction() as transaction:
            if changes.get("public_tables") is False:
                await self._queue.cancel_in(transaction, lambda person: person.guild_id == guild_id)
            await self._schedule.lock_in(transaction, guild_id)
            before = await self._settings.of(guild_id)
            after = before._replace(**changes)
            if after.time_zone != before.time_zone:
                await self._game_nights.follow_zone_in(transaction, guild_id, after)
            await self._settings.change_in(transaction, guild_id, changes)
            self._planning.follow_settings_in(transaction, guild_id, after, changes.keys())
        if "time_zone" in changes:
            await self._zone_changed()
        return after.without_channels(caller.place.is_gone)

    async def _held_day(self, place_id: int, zone: str | None) -> dict[str, Any]:
        calendar, now = (await self._settings.of(place_id)).calendar, self._now()
        in_use = await DealSets(self._db).find(place_id, str(calendar.day(now))) is not None
        return held_day_of(calendar.moved_to(zone_of(zone), now, today_is_in_use=in_use))
