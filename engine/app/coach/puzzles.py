"""Puzzles that get harder as they are solved, and easier as they are missed."""

import random
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.coach.questions import MOST_WAITING, Answers, ask
from engine.background import Background
from engine.players.coach.bid_puzzle import BidPuzzle, bid_puzzle
from engine.players.coach.puzzle import GRADES, Puzzle, puzzle
from engine.players.worker import Worker
from engine.refusals import Refused, Why
from engine.store.learning import Learning, Solver
from engine.transaction import StoreError

# A miss undoes two solves, so a solver settles where they get two in three.
_STEPS_A_GRADE, _STEPS_LOST = 3, 2
_ONE_BID_IN = 3


class Posed(NamedTuple):
    puzzle: Puzzle | BidPuzzle
    seed: int
    grade: int
    solver: Solver


class Puzzles:
    def __init__(
        self, *, learning: Learning, study: Worker, background: Background, chance: random.Random
    ) -> None:
        self._learning = learning
        self._study = study
        self._background = background
        self._chance = chance
        self._puzzles: Answers[Puzzle | BidPuzzle] = Answers()
        self._askers: set[int] = set()

    async def pose(self, caller: Caller) -> Posed:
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
            await self.pose(caller)

    async def _get(self, caller: Caller, seed: int, grade: int, bids: bool) -> Puzzle | BidPuzzle:
        async def find() -> Puzzle | BidPuzzle:
            try:
                if bids:
                    return await ask(self._study, bid_puzzle, seed, grade)
                return await ask(self._study, puzzle, seed, grade)
            finally:
                self._askers.discard(caller.id)

        if not self._puzzles.is_asked((seed, grade, bids)):
            if caller.id in self._askers or not self._study.has_room(MOST_WAITING):
                raise Refused(Why.COACH_BUSY)
            self._askers.add(caller.id)
        return await self._puzzles.get((seed, grade, bids), find)


def _after(solver: Solver, solved: bool) -> Solver:
    streak = solver.streak + 1 if solved else 0
    skill = solver.skill + (1 if solved else -_STEPS_LOST)
    most = _STEPS_A_GRADE * len(GRADES) - 1
    return Solver(min(max(skill, 0), most), streak, max(streak, solver.best_streak))
