"""How near someone's choices came to the coach's, in one match and over their latest."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# A choice's mark halves with each of these in its cost, in points.
_HALVING = 0.1
# A blunder counts once for each of these, or a bid of 13 would be one slip among a dozen.
_BLUNDER = 2
_FEWEST_BIDS = 6
# Bids on one side of the coach's must outnumber those on the other by this share of them all.
# Even the expert differs from it on a quarter, where the coach allows for weak computers.
_LEAN = 1 / 3


class Bidding(NamedTuple):
    """How many bids, and how many of them were above and below the coach's."""

    bids: int
    above: int
    below: int

    @property
    def lean(self) -> int | None:
        """1 for someone who overbids, -1 underbids, 0 neither. None if it is too soon to say."""
        if self.bids < _FEWEST_BIDS:
            return None
        excess = self.above - self.below
        return 0 if abs(excess) < _LEAN * self.bids else 1 if excess > 0 else -1


class Form(NamedTuple):
    accuracies: tuple[int, ...]
    """Of their latest matches, oldest first. There is at least one."""
    bidding: Bidding


def accuracy(costs: Sequence[float]) -> int | None:
    """The choices' mean mark, in per cent."""
    if not costs:
        return None
    marks = [0.5 ** (max(cost, 0) / _HALVING) for cost in costs]
    return round(100 * fmean(marks, [max(cost / _BLUNDER, 1) for cost in costs]))
