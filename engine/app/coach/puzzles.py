"""Puzzles that follow their solver's skill, and a person's own mistakes some days later."""

import random
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from engine.app.caller import Caller
from engine.app.coach.choices import choice_at
from engine.app.coach.questions import MOST_WAITING, Answers, ask
from engine.app.tables.viewing import Viewing
from engine.background import Background
from engine.players.coach.bid_puzzle import BidPuzzle, bid_puzzle
from engine.players.coach.puzzle import GRADES, Puzzle, puzzle
from engine.players.coach.review import SECOND_EFFORT, Verdict, judge
from engine.players.worker import Worker
from engine.refusals import Refused, Why
from engine.store.learning import Learning, Solver
from engine.tables.state import Spot
from engine.tables.views import TableView
from engine.transaction import StoreError

T = TypeVar("T")

# A miss undoes two solves, so a solver settles where they get two in three.
_STEPS_A_GRADE, _STEPS_LOST = 3, 2
_ONE_BID_IN = 3


class Posed(NamedTuple):
    puzzle: Puzzle | BidPuzzle
    seed: int
    grade: int
    solver: Solver


class OwnMistake(NamedTuple):
    view: TableView
    verdict: Verdict
    back_at: float | None = None
    """After an answer, when it will be set again."""


class Puzzles:
    def __init__(
        self,
        *,
        viewing: Viewing,
        learning: Learning,
        study: Worker,
        background: Background,
        chance: random.Random,
    ) -> None:
        self._viewing = viewing
        self._learning = learning
        self._study = study
        self._background = background
        self._chance = chance
        self._puzzles: Answers[Any] = Answers()
        self._askers: set[int] = set()

    async def mistakes_due(self, user_id: int) -> int:
        return len(await self._learning.mistakes_due(user_id))

    async def pose(self, caller: Caller) -> Posed | OwnMistake:
        """A mistake of their own comes first, if one is due."""
        for spot in await self._learning.mistakes_due(caller.id):
            try:
                if own := await self._own(caller, spot):
                    return own
                # A newer coach may see it differently.
                await self._learning.drop_mistake(caller.id, spot)
            except Refused as refusal:
                if refusal.code is Why.COACH_BUSY:
                    raise
                await self._learning.put_off_mistake(caller.id, spot)
        return await self._pose_graded(caller)

    async def answer_own(self, caller: Caller, spot: Spot, move: str) -> OwnMistake:
        """Only the first answer counts. Anything but a right move has it come back."""
        if (own := await self._own(caller, spot)) is None:
            raise Refused(Why.OLD_BUTTON)
        tried = own.verdict.move_named(move)
        if tried is not None and own.verdict.mark(tried).is_right:
            await self._learning.drop_mistake(caller.id, spot)
        else:
            await self._learning.put_off_mistake(caller.id, spot)
        return own._replace(back_at=await self._learning.due_at(caller.id, spot))

    async def _own(self, caller: Caller, spot: Spot) -> OwnMistake | None:
        # The button that asks for a puzzle may well be older than the match.
        asker = caller._replace(old_button_at=None)
        view, _match, decision = await choice_at(self._viewing, asker, spot)
        verdict = await self._ask(caller, spot, judge, decision, SECOND_EFFORT)
        return OwnMistake(view, verdict) if verdict and verdict.makes_a_puzzle else None

    async def _pose_graded(self, caller: Caller) -> Posed:
        """The same one until it is answered, or a streak could be kept by passing hard ones by."""
        await self._learning.set_puzzle(caller.id, self._chance.getrandbits(40))
        solver = await self._learning.solver(caller.id)
        seed, grade = solver.seed or 0, min(GRADES) + solver.skill // _STEPS_A_GRADE
        found = await self._get(caller, seed, grade, seed % _ONE_BID_IN == 0)
        return Posed(found, seed, grade, solver)

    async def answer(self, caller: Caller, seed: int, grade: int, move: str, bids: bool) -> Posed:
        if grade not in GRADES:
            raise Refused(Why.OLD_BUTTON)
        found = await self._get(caller, seed, grade, bids)
        solver = await self._learning.solver(caller.id)
        if solver.seed == seed:
            await self._learning.note_answer(
                caller.id, seed, _after(solver, solved=move == str(found.answer))
            )
            self._background.start(partial(self._prepare_next, caller))
        return Posed(found, seed, grade, await self._learning.solver(caller.id))

    async def _prepare_next(self, caller: Caller) -> None:
        """A hard one takes seconds to find, which pass while the answer is read."""
        with suppress(Refused, StoreError):
            await self._pose_graded(caller)

    async def _get(self, caller: Caller, seed: int, grade: int, bids: bool) -> Puzzle | BidPuzzle:
        if bids:
            return await self._ask(caller, (seed, grade), bid_puzzle, seed, grade)
        return await self._ask(caller, (seed, grade), puzzle, seed, grade)

    async def _ask(self, caller: Caller, about: Hashable, job: Callable[..., T], *args: Any) -> T:
        """One question at a time for each person."""

        async def find() -> T:
            try:
                return await ask(self._study, job, *args)
            finally:
                self._askers.discard(caller.id)

        if not self._puzzles.is_asked((job, about)):
            if caller.id in self._askers or not self._study.has_room(MOST_WAITING):
                raise Refused(Why.COACH_BUSY)
            self._askers.add(caller.id)
        found: T = await self._puzzles.get((job, about), find)
        return found


def _after(solver: Solver, solved: bool) -> Solver:
    streak = solver.streak + 1 if solved else 0
    skill = solver.skill + (1 if solved else -_STEPS_LOST)
    most = _STEPS_A_GRADE * len(GRADES) - 1
    return Solver(min(max(skill, 0), most), streak, max(streak, solver.best_streak))
