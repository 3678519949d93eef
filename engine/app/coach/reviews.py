"""A review of one player's match, and of their habits over several."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.coach.questions import MOST_WAITING, Answers, ask
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.players.coach.habits import Tendency, costs_in, tendency
from engine.players.coach.review import (
    Decision,
    Review,
    Verdict,
    decisions_of,
    judge,
    review,
    steps_in,
)
from engine.players.coach.rivals import ease_of
from engine.players.worker import Worker
from engine.refusals import Refused, Why
from engine.rules import Move
from engine.store.learning import Learning
from engine.store.points import Points
from engine.tables.views import TableView

Progress = Callable[[float], None]
"""Told the share of the work that is done."""


class Reviewed(NamedTuple):
    view: TableView
    review: Review
    tendency: Tendency


class Reviews:
    def __init__(
        self, *, viewing: Viewing, points: Points, learning: Learning, study: Worker, limits: Limits
    ) -> None:
        self._viewing = viewing
        self._points = points
        self._learning = learning
        self._study = study
        self._limits = limits
        self._reviews: Answers[Review] = Answers()

    async def review(
        self, caller: Caller, table_id: int | None, waiting: Callable[[], Awaitable[Progress]]
    ) -> Reviewed:
        """Of that table, or the caller's last. `waiting` is called if there will be a wait."""
        table_id = table_id or await self._points.last_table(caller.id)
        if table_id is None:
            raise Refused(Why.NOTHING_TO_REVIEW)
        view = await self._viewing.look(caller, table_id, Why.NOT_DEALT_IN)
        if (seat := view.seat_played_by(caller.id)) is None:
            raise Refused(Why.NOT_DEALT_IN, n=table_id)
        view, match = await self._viewing.open_cards(caller, table_id)
        key = view.id, caller.id
        if not self._reviews.is_asked(key):
            if not self._study.has_room(MOST_WAITING):
                raise Refused(Why.COACH_BUSY)
            self._limits.check_can_think()
            self._limits.heavy_work.count(caller.id)
        progress = None if self._reviews.is_ready(key) else await waiting()

        def is_theirs(move: tuple[int, int, Move]) -> bool:
            if view.seat_dealt_to(caller.id) is None:
                return move in view.newcomers_moves
            return move not in view.stand_ins

        ease = ease_of(view.computers, seat, view.setup.rules)
        found = await self._reviews.get(
            key,
            lambda: self._work(caller, view, decisions_of(match, seat, is_theirs, ease), progress),
        )
        return Reviewed(view, found, tendency(await self._learning.reviews(caller.id)))

    async def _work(
        self, caller: Caller, view: TableView, decisions: list[Decision], progress: Progress | None
    ) -> Review:
        done = 0

        async def judging(decision: Decision, effort: int) -> Verdict | None:
            nonlocal done
            verdict, done = await ask(self._study, judge, decision, effort), done + 1
            if progress:
                progress(done / steps_in(decisions))
            return verdict

        found = await review(decisions, judging)
        if decisions:
            await self._learning.note_review(caller.id, view.id, costs_in(found))
        return found
