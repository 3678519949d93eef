"""Waiting for a public table with people from any server."""

from collections.abc import Callable

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition.boards import GLOBAL
from engine.competition.matchmaking import QUEUED_PRESETS, Queue
from engine.refusals import Refused, Why
from engine.store.moderation import Bars
from engine.store.ratings import Ratings
from engine.tables.results import Board


class PublicTables:
    def __init__(
        self,
        *,
        queue: Queue,
        ratings: Ratings,
        bars: Bars,
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._queue = queue
        self._ratings = ratings
        self._bars = bars
        self._limits = limits
        self._now = now

    async def join(self, caller: Caller, partners: bool, preset: str = "standard") -> None:
        """Take a place, or renew one."""
        if preset not in QUEUED_PRESETS:
            raise Refused(Why.NOT_A_CHOICE)
        caller.check_has_channel()
        if not caller.settings.public_tables:
            raise Refused(Why.NO_PUBLIC_TABLES)
        caller.check_may_play()
        if until := self._bars.until(caller.id, GLOBAL, self._now()):
            raise Refused(Why.LEFT_PUBLIC_TABLE, when=until)
        caller.check_can_post()
        self._limits.check_capacity()
        skill = await self._ratings.of(
            caller.id, GLOBAL, Board.PARTNERS if partners else Board.PEOPLE
        )
        person = caller.person._replace(anonymous=caller.preferences.anonymous)
        await self._queue.join(person, partners, skill.rating, preset)

    async def cancel(self, caller: Caller) -> None:
        await self._queue.cancel(caller.id)

    async def fill_with_computers(self, caller: Caller) -> None:
        await self._queue.fill_with_computers(caller.id)
