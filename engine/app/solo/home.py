"""What someone has reached on their own, and could play next: for the front door and a profile."""

from collections.abc import Callable
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.coach.puzzles import Puzzles
from engine.app.coach.reviews import Reviews
from engine.app.players.boards import Boards, Record
from engine.app.solo.challenges import Challenges, Listed
from engine.app.solo.daily import Daily, Today
from engine.app.solo.ladder import Ladder
from engine.competition.achievements import Feat
from engine.competition.challenge import HeadToHead
from engine.competition.ladder import Standing
from engine.players.coach.accuracy import Form
from engine.store.points import Points
from engine.tables.results import Board
from engine.tables.service import Tables
from engine.tables.views import TableView


class Home(NamedTuple):
    tables: list[TableView]
    challenges: list[Listed]
    standing: Standing | None
    today: Today
    mistakes_due: int
    is_new: bool
    seats_friends: bool
    queues: bool
    may_post: bool


class Progress(NamedTuple):
    """The same in every place."""

    standing: Standing | None = None
    feats: tuple[Feat, ...] = ()
    form: Form | None = None
    challenges: HeadToHead = HeadToHead()
    """The asker's record against them."""
    streak: int = 0


class Homes:
    def __init__(
        self,
        *,
        tables: Tables,
        points: Points,
        boards: Boards,
        ladder: Ladder,
        daily: Daily,
        challenges: Challenges,
        reviews: Reviews,
        puzzles: Puzzles,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._points = points
        self._boards = boards
        self._ladder = ladder
        self._daily = daily
        self._challenges = challenges
        self._reviews = reviews
        self._puzzles = puzzles
        self._now = now

    async def of(self, caller: Caller) -> Home:
        tables = self._tables.views_of(caller.id)
        settings = caller.settings.without_channels(caller.place.is_gone)
        has_channel = caller.in_server and not caller.by_token
        return Home(
            tables,
            await self._challenges.waiting_for(caller),
            await self._ladder.standing(caller.id),
            await self._daily.today(caller),
            await self._puzzles.mistakes_due(caller.id),
            is_new=not tables and await self._points.last_table(caller.id) is None,
            seats_friends=caller.guild_id is not None,
            queues=has_channel and settings.public_tables,
            may_post=has_channel and caller.rights.manages_server and not settings.panel_channel,
        )

    async def profile(
        self, caller: Caller, user_id: int, scope: str, board: Board | None, *, public: bool
    ) -> tuple[Record, Progress]:
        progress = await self._progress(caller, user_id, public or user_id != caller.id)
        # What a stranger has done elsewhere is not this place's business.
        is_known = progress != Progress() if user_id == caller.id else any(progress.challenges)
        may_be_empty = is_known and board is None
        return await self._boards.profile(caller, user_id, scope, board, may_be_empty), progress

    async def _progress(self, caller: Caller, user_id: int, for_others: bool) -> Progress:
        asker = caller.id
        against = await self._challenges.head_to_head(asker, user_id) if asker != user_id else None
        return Progress(
            await self._ladder.standing(user_id),
            await self._ladder.achievements(user_id, self._now() if for_others else None),
            await self._reviews.form_of(user_id),
            against or HeadToHead(),
            await self._daily.streak_of(caller, user_id),
        )
