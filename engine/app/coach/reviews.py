"""A review of one player's match, and of their habits over several."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.coach.choices import own_choices
from engine.app.coach.questions import MOST_WAITING, Answers, ask
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.players.coach.accuracy import Form
from engine.players.coach.habits import Tendency, tendency
from engine.players.coach.review import (
    Decision,
    Review,
    Verdict,
    judge,
    review,
    steps_in,
)
from engine.players.worker import Worker
from engine.refusals import Refused, Why
from engine.rules import Match
from engine.store.learning import Learning
from engine.store.points import Points
from engine.tables.views import TableView

_FEWEST_CHOICES = 5

Progress = Callable[[float], None]
"""Told the share of the work that is done."""


class Reviewed(NamedTuple):
    view: TableView
    review: Review
    tendency: Tendency
    form: Form | None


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
        self._awaited = 0
        """How many reviews people are waiting for."""

    async def review(
        self, caller: Caller, table_id: int | None, waiting: Callable[[], Awaitable[Progress]]
    ) -> Reviewed:
        """Of that table, or the caller's last. `waiting` is called if there will be a wait."""
        table_id = table_id or await self._points.last_table(caller.id)
        if table_id is None:
            raise Refused(Why.NOTHING_TO_REVIEW)
        view = await self._viewing.look(caller, table_id, Why.NOT_DEALT_IN)
        if view.seat_played_by(caller.id) is None:
            raise Refused(Why.NOT_DEALT_IN, n=table_id)
        view, match = await self._viewing.open_cards(caller, table_id)
        key = view.id, caller.id
        if not self._reviews.is_asked(key):
            if not self._study.has_room(MOST_WAITING):
                raise Refused(Why.COACH_BUSY)
            self._limits.heavy_work.count(caller.id)
        progress = None if self._reviews.is_ready(key) else await waiting()
        found = await self._reviews.get(key, lambda: self._work(caller.id, view, match, progress))
        habit = tendency(await self._learning.reviews(caller.id))
        return Reviewed(view, found, habit, await self.form_of(caller.id))

    async def form_of(self, user_id: int) -> Form | None:
        """None until a match of theirs has been reviewed."""
        return await self._learning.form(user_id)

    def check_has_time_to_spare(self) -> None:
        if self._awaited or self._study.backlog or not self._limits.is_calm:
            raise Refused(Why.BUSY)

    async def review_unasked(self, user_id: int, view: TableView, match: Match) -> bool:
        """False if it would not enter their trend. Refuses once anyone else wants the worker."""

        async def judging(decision: Decision, effort: int) -> Verdict | None:
            self.check_has_time_to_spare()
            return await ask(self._study, judge, decision, effort)

        decisions = own_choices(view, match, user_id)
        if not _counts(view, len(decisions)):
            return False
        found = await review(decisions, judging)
        await self._reviews.get((view.id, user_id), lambda: self._note(user_id, view, found))
        return True

    async def _work(
        self, user_id: int, view: TableView, match: Match, progress: Progress | None
    ) -> Review:
        decisions, done = own_choices(view, match, user_id), 0

        async def judging(decision: Decision, effort: int) -> Verdict | None:
            nonlocal done
            verdict, done = await ask(self._study, judge, decision, effort), done + 1
            if progress:
                progress(done / steps_in(decisions))
            return verdict

        self._awaited += 1
        try:
            return await self._note(user_id, view, await review(decisions, judging))
        finally:
            self._awaited -= 1

    async def _note(self, user_id: int, view: TableView, found: Review) -> Review:
        if found.decisions and not view.setup.played_on_from:
            counts = _counts(view, found.decisions)
            await self._learning.note_review(user_id, view.id, found, counts)
        return found


def _counts(view: TableView, choices: int) -> bool:
    """Towards a trend, and puzzles."""
    return choices >= _FEWEST_CHOICES and not (view.undone or view.hinted or view.voided)
