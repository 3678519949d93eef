"""The ladder: ranked matches alone. A person has one, wherever they play."""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition.achievements import Feat
from engine.competition.boards import Page
from engine.competition.ladder import RULES, Climb, Standing
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.store.achievements import feats_of
from engine.store.database import Database
from engine.store.ladder import Climbs
from engine.tables.events import Started
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup
from engine.tables.views import TableView

MOST_TO_VOID = 25


class OwnLadder(NamedTuple):
    standing: Standing
    under_way: TableView | None = None
    gave_up_last: bool = False
    """Their last match was left, or lapsed."""


class Members(NamedTuple):
    page: Page
    voidable: list[Climb]
    """For a moderator: the latest matches here of those on the page."""


class Ladder:
    def __init__(self, *, db: Database, tables: Tables, limits: Limits) -> None:
        self._db = db
        self._climbs = Climbs(db)
        self._tables = tables
        self._limits = limits
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def standing(self, user_id: int) -> Standing | None:
        """None before a first match."""
        standing = await self._climbs.standing(user_id)
        return standing if standing.matches else None

    async def achievements(self, user_id: int, shown_at: float | None = None) -> tuple[Feat, ...]:
        """With `shown_at`, only those that other people may be shown then."""
        return await feats_of(self._db, user_id, shown_at)

    async def look(self, caller: Caller) -> OwnLadder:
        return OwnLadder(
            await self._climbs.standing(caller.id),
            self._under_way(caller),
            await self._climbs.gave_up_last(caller.id),
        )

    async def play(self, caller: Caller) -> TableView:
        """The caller's match, new or under way. No setting of the place changes its terms."""
        async with self._locks.setdefault(caller.id, asyncio.Lock()):
            if view := self._under_way(caller):
                return view
            caller.check_may_play()
            standing = await self._climbs.standing(caller.id)
            levels, characters = zip(*standing.opponents, strict=True)
            self._limits.check_capacity()
            try:
                self._limits.check_experts(levels)
            except Refused:
                # That refusal suggests another level, and here there is none to choose.
                raise Refused(Why.BUSY) from None
            self._limits.openings.count(caller.id)
            setup = Setup(
                *(caller.guild_id, caller.channel_id, caller.preferences.applied_to(RULES)),
                *(Kind.LADDER, Pace.RELAXED),
                levels=(Level.NORMAL, *levels),
                characters=(None, *characters),
                league=standing.league,
                by_token=caller.by_token,
            )
            return await self._tables.open(setup, [caller.person], Started())

    async def members(self, caller: Caller, number: int = 1) -> Members:
        """The leagues of those who have played in the caller's server or group."""
        page = await self._climbs.members(caller.place_id, number, caller.id)
        if not (caller.in_server and caller.rights.moderates):
            return Members(page, [])
        others = [it.user_id for it in page.standings if it.user_id != caller.id]
        latest = await self._climbs.latest_in(caller.place_id, others)
        return Members(page, [it for it in latest if not it.is_setback][:MOST_TO_VOID])

    def _under_way(self, caller: Caller) -> TableView | None:
        views = self._tables.views_of(caller.id)
        return next((it for it in views if it.setup.kind is Kind.LADDER), None)
