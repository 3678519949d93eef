"""Leaderboards, seasons and profiles."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.app.caller import Caller
from engine.competition.boards import GLOBAL, Page, Profile
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.points import Points, periods
from engine.store.profiles import profile_of, usual_board
from engine.store.ratings import Ratings
from engine.store.settings import Choices
from engine.tables.choices import Preferences
from engine.tables.results import Board

_PERIOD = re.compile(r"all|month|week|season|rating|s\d{1,4}")


class Leaderboard(NamedTuple):
    scope: str
    board: Board
    period: str
    """`all`, `month`, `week`, `season`, `rating`, or `s3` for an earlier season."""
    page: Page
    season: int


class Record(NamedTuple):
    scope: str
    board: Board
    profile: Profile


def board_owner(caller: Caller, scope: str) -> int:
    """The caller's server, or GLOBAL."""
    return caller.guild_id if caller.guild_id and scope == "server" else GLOBAL


class Boards:
    def __init__(
        self,
        db: Database,
        points: Points,
        ratings: Ratings,
        preferences: Choices[Preferences],
        is_from_before_restore: Callable[[Caller], bool],
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._points = points
        self._ratings = ratings
        self._preferences = preferences
        self._is_from_before_restore = is_from_before_restore
        self._now = now

    async def page(
        self,
        caller: Caller,
        scope: str = "server",
        board: Board | None = None,
        period: str = "all",
        number: int = 1,
    ) -> Leaderboard:
        owner = board_owner(caller, scope)
        board = board or await self._points.busiest(owner)
        board = Board.PEOPLE if board is Board.DAILY else board
        period = period if _PERIOD.fullmatch(period) else "all"
        season = await self._points.season(owner)
        if period == "rating":
            page = await self._ratings.page(owner, board, self._now(), number, caller.id)
        else:
            key = (periods(self._now()) | {"season": f"s{season}"}).get(period, period)
            page = await self._points.page(owner, board, key, number, caller.id)
        return Leaderboard(_scope(owner), board, period, page, season)

    async def season_to_end(self, caller: Caller) -> int:
        caller.check_manages_server()
        return await self._points.season(board_owner(caller, "server"))

    async def end_season(self, caller: Caller, number: int) -> None:
        """Harmless for a season that has ended already."""
        if number > await self.season_to_end(caller) or self._is_from_before_restore(caller):
            raise Refused(Why.OLD_BUTTON)
        await self._points.end_season(board_owner(caller, "server"), number, self._now())

    async def profile(
        self, caller: Caller, user_id: int, scope: str, board: Board | None
    ) -> Record:
        owner = board_owner(caller, scope)
        is_other = user_id != caller.id
        if owner == GLOBAL and is_other and (await self._preferences.of(user_id)).anonymous:
            raise Refused(Why.ANONYMOUS)
        board = board or await usual_board(self._db, user_id, owner)
        found = await profile_of(self._db, user_id, owner, board, caller.id)
        if not found.matches:
            raise Refused(Why.NO_MATCHES)
        return Record(_scope(owner), board, found)


def _scope(owner: int) -> str:
    return "global" if owner == GLOBAL else "server"
