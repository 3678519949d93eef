"""Hints during a match against computers, a review after any match, and puzzles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.load import Shedding
from engine.app.viewing import Viewing
from engine.players.coach.hint import Hint, hint
from engine.players.coach.puzzle import Puzzle, puzzle
from engine.players.coach.review import Decision, Review, Verdict, decisions_of, judge, review
from engine.players.worker import Worker, WorkerFailed
from engine.refusals import Refused, Why
from engine.rules import SeatView
from engine.store.points import Points
from engine.tables.service import Tables
from engine.tables.views import TableView

T = TypeVar("T")

# A cold worker has to start, and perhaps compile, first.
_PATIENCE_SECONDS = 120
_MOST_WAITING = 8
_REVIEWS_KEPT = 500


class Advice(NamedTuple):
    seen: SeatView
    hint: Hint


class Reviewable(NamedTuple):
    view: TableView
    seat: int
    decisions: list[Decision]
    found: Review | None = None
    """If it has been reviewed lately."""


class Coaching:
    def __init__(
        self,
        tables: Tables,
        viewing: Viewing,
        points: Points,
        computers: Worker,
        study: Worker,
        limits: Limits,
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._points = points
        self._computers = computers
        self.study = study
        self._limits = limits
        self._asking: set[int] = set()
        self._reviews: LRUCache[tuple[int, int], Review] = LRUCache(_REVIEWS_KEPT)

    async def hint(self, caller: Caller, table_id: int, decision: int) -> Advice | None:
        """None if that turn is not the caller's, or is over by the time that the hint is ready."""
        view = await self._viewing.look(caller, table_id)
        if not view.allows_hints:
            raise Refused(Why.NO_HINTS)
        seen = self._tables.hand(table_id, caller.id)
        if not (seen and seen.legal and view.decision == decision):
            return None
        self._limits.check_capacity(Shedding.THINKING)
        with self._one_question(caller):
            advice = await _ask(self._computers, hint, seen, decision)
        now = self._tables.view(table_id)
        return Advice(seen, advice) if now and now.decision == decision else None

    async def to_review(self, caller: Caller, table_id: int | None) -> Reviewable:
        """The caller's decisions at a table, or at their last one."""
        table_id = table_id or await self._points.last_table(caller.id)
        if table_id is None:
            raise Refused(Why.NOTHING_TO_REVIEW)
        view, match = await self._viewing.open_cards(caller, table_id, Why.NOT_DEALT_IN)
        seat = view.seat_dealt_to(caller.id)
        if seat is None:
            raise Refused(Why.NOT_DEALT_IN)
        if found := self._reviews.get((view.id, seat)):
            return Reviewable(view, seat, [], found)
        if not self.study.has_room(_MOST_WAITING):
            raise Refused(Why.COACH_BUSY)
        self._limits.check_capacity(Shedding.THINKING)
        self._limits.heavy_work.count(caller.id)
        return Reviewable(view, seat, decisions_of(match, seat, view.stand_ins))

    async def review(self, match: Reviewable, after_each_step: Callable[[], None]) -> Review:
        async def judging(decision: Decision, seed: int, effort: int) -> Verdict:
            verdict = await _ask(self.study, judge, decision, seed, effort)
            after_each_step()
            return verdict

        found = self._reviews[match.view.id, match.seat] = await review(match.decisions, judging)
        return found

    async def puzzle(self, caller: Caller, seed: int) -> Puzzle:
        with self._one_question(caller):
            return await _ask(self.study, puzzle, seed)

    @contextmanager
    def _one_question(self, caller: Caller) -> Iterator[None]:
        """The workers serve everyone in turn, so one person may not queue up hints or puzzles."""
        if caller.id in self._asking:
            raise Refused(Why.COACH_BUSY)
        self._asking.add(caller.id)
        try:
            yield
        finally:
            self._asking.remove(caller.id)


async def _ask(worker: Worker, job: Callable[..., T], *args: Any) -> T:
    try:
        return await worker.run(_PATIENCE_SECONDS, job, *args)
    except WorkerFailed:
        raise Refused(Why.COACH_BUSY) from None
