"""Hands on which one bid is clearly the best."""

import random
from functools import lru_cache
from typing import NamedTuple

from engine.players import normal
from engine.players.coach.hint import Count, Hint, as_asked, hint
from engine.rules import STANDARD, Match, Move, SeatView, apply, deal, seat_view, shuffled_hands

_EFFORT, _ERRORS = 4, 3
# In points, by grade. From the third on, rules of thumb give the wrong bid.
_MARGINS, _FIRST_HARD_GRADE = {1: 0.6, 2: 0.4, 3: 0.35, 4: 0.2}, 3


class BidPuzzle(NamedTuple):
    view: SeatView
    hint: Hint
    costs: dict[Move, float]
    """Of each bid, in points."""

    @property
    def answer(self) -> Move:
        return self.hint.move


@lru_cache(maxsize=256)
def bid_puzzle(seed: int, grade: int) -> BidPuzzle:
    from engine.players import expert

    chance = random.Random(seed)
    while True:
        match = deal(Match(STANDARD), 3, shuffled_hands(chance))
        for seat in range(chance.randrange(4)):
            match = apply(match, seat, normal.choose(seat_view(match, seat)))
        view, own_seed = as_asked(seat_view(match, match.turn or 0))
        best = expert.choose(view, own_seed)
        if best == STANDARD.min_bid or (best == normal.choose(view)) == (
            grade >= _FIRST_HARD_GRADE
        ):
            continue
        fresh = expert.weigh(view, own_seed + 1, expert.SAMPLES * _EFFORT)
        costs = {bid: fresh.points[best] - points for bid, points in fresh.points.items()}
        others = (bid for bid in costs if bid != best)
        if all(costs[it] > max(_MARGINS[grade], _ERRORS * fresh.errors[it]) for it in others):
            advice = hint(view)
            # An answer far below its own count teaches nothing.
            assert isinstance(advice.grounds, Count) and isinstance(best, int)
            if sum(advice.grounds.halves) < 2 * best + 4:
                return BidPuzzle(view, advice, costs)
