"""Leaderboards, seasons and profiles."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.app.caller import Caller
from engine.calendar import days_of, month_of, week_of
from engine.competition.boards import GLOBAL, PAGE_SIZE, Page, Profile
from engine.competition.trophies import Trophy
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.movement import places_gained
from engine.store.points import Points
from engine.store.profiles import profile_of, usual_board
from engine.store.ratings import Ratings
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.tables.choices import Preferences, ServerSettings, Title
from engine.tables.results import Board
from engine.transaction import Transaction

_PERIOD = re.compile(r"all|month|week|season|rating|s\d{1,4}")


class Leaderboard(NamedTuple):
    scope: str
    board: Board
    period: str
    """`all`, `month`, `week`, `season`, `rating`, or `s3` for an earlier season."""
    page: Page
    season: int
    a_round: tuple[tuple[int, int], ...] = ()
    """People, and their points a round."""
    gained: tuple[tuple[int, int | None], ...] = ()
    """People, and the places that they have gained this week; None if they are new."""


class Record(NamedTuple):
    scope: str
    board: Board
    profile: Profile
    trophies: tuple[Trophy, ...] = ()


class HallOfFame(NamedTuple):
    title: Title | None
    trophies: tuple[Trophy, ...]
    number: int
    last: int


class NewSeason(NamedTuple):
    number: int
    trophy: Trophy | None
    """Of the one before."""
    pictured: bool


Announce = Callable[[Transaction, int, int, int], Awaitable[bool]]
"""Takes a server, a channel, and the season that has ended. False if it cannot post there."""


def board_owner(caller: Caller, scope: str) -> int:
    """The caller's server, or GLOBAL."""
    return caller.guild_id if caller.guild_id and scope in ("server", "group") else GLOBAL


class Boards:
    def __init__(
        self,
        *,
        db: Database,
        points: Points,
        ratings: Ratings,
        preferences: Choices[Preferences],
        settings: Choices[ServerSettings],
        is_from_before_restore: Callable[[Caller], bool],
        announce: Announce,
        results_changed: Callable[[int], None],
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._points = points
        self._ratings = ratings
        self._preferences = preferences
        self._settings = settings
        self._is_from_before_restore = is_from_before_restore
        self._announce = announce
        self._now = now
        self._trophies = Trophies(db)
        self._ending = asyncio.Lock()
        self._results_changed = results_changed

    async def page(
        self,
        caller: Caller,
        scope: str = "server",
        board: Board | None = None,
        period: str = "all",
        number: int = 1,
    ) -> Leaderboard:
        owner = board_owner(caller, scope)
        page = await self._page(owner, board, period, number, caller.id)
        return page._replace(scope=_scope(owner, caller.place.is_group))

    async def top_of(self, guild_id: int, period: str) -> Leaderboard:
        """For a whole channel to read."""
        return await self._page(guild_id, None, period, 1, 0)

    async def _page(
        self, owner: int, board: Board | None, period: str, number: int, asker: int
    ) -> Leaderboard:
        board = board or await self._points.busiest(owner)
        board = Board.PEOPLE if board in (Board.DAILY, Board.CHALLENGE) else board
        period = period if _PERIOD.fullmatch(period) else "all"
        season = await self._points.season(owner)
        if period == "rating":
            page = await self._ratings.page(owner, board, self._now(), number, asker)
            return Leaderboard(_scope(owner), board, period, page, season)
        calendar = (await self._settings.of(owner)).calendar
        today = calendar.day(self._now())
        current = {"week": week_of(today), "month": month_of(today), "season": f"s{season}"}
        key = current.get(period, period)
        page = await self._points.page(owner, board, key, number, asker)
        a_round = await self._points.a_round(owner, board, key, page)
        shown = Leaderboard(_scope(owner), board, period, page, season, a_round)
        monday, _end = days_of(week := week_of(today))
        if period == "month":
            is_older = monday > today.replace(day=1)
        elif key == current["season"]:
            began = await self._points.season_began(owner)
            is_older = began is None or calendar.day(began) < monday
        else:
            is_older = period == "all"
        if not is_older:
            return shown
        return shown._replace(gained=await places_gained(self._db, owner, board, key, week, page))

    async def season_to_end(self, caller: Caller) -> int:
        caller.check_manages_server()
        return await self._points.season(board_owner(caller, "server"))

    async def end_season(self, caller: Caller, number: int) -> NewSeason | None:
        """Harmless for a season that has ended already.

        Gives the news for the caller's channel, unless it goes to the server's own.
        """
        owner, home = board_owner(caller, "server"), caller.settings.home_channel
        elsewhere = False
        async with self._ending, self._db.transaction() as transaction:
            current = await self.season_to_end(caller)
            if number > current or self._is_from_before_restore(caller):
                raise Refused(Why.OLD_BUTTON)
            if number < current:
                return None
            if home and home != caller.channel_id:
                elsewhere = await self._announce(transaction, owner, home, number)
            transaction.write([self._points.ending_season(owner, number, self._now())])
        self._results_changed(owner)
        return None if elsewhere else await self.new_season(owner, number, caller.settings)

    async def new_season(self, guild_id: int, ended: int, settings: ServerSettings) -> NewSeason:
        trophies = await self._trophies.in_server(guild_id, self._now())
        won = (it for it in trophies if (it.title, it.key) == (Title.SEASON, str(ended)))
        return NewSeason(ended + 1, next(won, None), settings.champions)

    async def hall_of_fame(self, caller: Caller, title: Title | None, number: int) -> HallOfFame:
        owner = board_owner(caller, "server")
        trophies = _as_seen_by(caller, owner, await self._trophies.in_server(owner, self._now()))
        trophies = [it for it in trophies if title in (None, it.title)]
        last = max(1, -(-len(trophies) // PAGE_SIZE))
        number = min(max(number, 1), last)
        shown = trophies[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
        return HallOfFame(title, tuple(shown), number, last)

    async def profile(
        self,
        caller: Caller,
        user_id: int,
        scope: str,
        board: Board | None,
        may_be_empty: bool = False,
    ) -> Record:
        owner = board_owner(caller, scope)
        is_other = user_id != caller.id
        if owner == GLOBAL and is_other and (await self._preferences.of(user_id)).anonymous:
            raise Refused(Why.ANONYMOUS)
        board = board or await usual_board(self._db, user_id, owner)
        found = await profile_of(self._db, user_id, owner, board, caller.id)
        won = _as_seen_by(caller, owner, await self._trophies.held_by(user_id, owner, self._now()))
        if not (found.matches or won or may_be_empty):
            raise Refused(Why.NO_MATCHES)
        return Record(_scope(owner, caller.place.is_group), board, found, tuple(won))


def _as_seen_by(caller: Caller, owner: int, trophies: list[Trophy]) -> list[Trophy]:
    """An event in a channel that the caller cannot see keeps its name to itself."""

    def is_hidden(channel_id: int) -> bool:
        return not (caller.sees(owner, channel_id) or caller.place.is_gone(channel_id))

    return [
        it._replace(event="") if it.event and is_hidden(it.channel_id) else it for it in trophies
    ]


def _scope(owner: int, is_group: bool = False) -> str:
    return "global" if owner == GLOBAL else "group" if is_group else "server"
