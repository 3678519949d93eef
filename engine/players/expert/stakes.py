"""What the end of a round is worth to a seat, in points, with the match in mind."""

import math
from functools import lru_cache

import numpy as np

from engine.players.expert.native import Array, inner, kernel
from engine.rules import PublicView, Rules, score_bid

MATCH_POINTS, MARGIN_SHARE = 6.0, 0.65
"""Worth is these times the chance of winning the match and the round's margin. In a level match
with a few rounds to go, a point more in the round is then worth about one."""
# How far a round moves the totals apart, as the temperature of a softmax over them.
_SWING = 1.7
# What the expert expects to gain on a rival in each round to come. A favourite need not gamble.
_EDGE = 0.5
# What the leader gains in a round, alone, on the way to a target.
_STRIDE = 3.0
_MOST = 27  # two partners' bids


@lru_cache(maxsize=64)
def score_table(rules: Rules) -> Array:
    """Points, by bid and tricks."""
    return np.array([[score_bid(b, w, rules) / 10 for w in range(_MOST)] for b in range(_MOST)])


def outcomes(public: PublicView, seat: int, bids: Array, won: Array) -> Array:
    """Worth, margin over the rivals' mean, and whether the bid was made, for each finished round.

    `bids` and `won` have the seats as their last axis.
    """
    rules = public.rules
    least = rules.min_total_bid if None in public.bids else 0
    sides, rounds_left = 2 if rules.partners else 4, max(0, rules.rounds - public.round_number)
    totals = np.array([total / 10 for total in public.totals[:sides]])
    both = np.array((bids, won))
    length = np.array((rounds_left, rules.target))
    return _outcomes(both, seat % sides, least, length, totals, score_table(rules))


@inner
def worth_of(points: Array, totals: Array, side: int, rounds_left: int) -> tuple[float, float]:
    """The worth and the margin of a round in which each side scored `points`."""
    sides = len(totals)
    swing = _SWING * (1.4 if sides == 2 else 1.0) * math.sqrt(rounds_left) + 0.03
    margin, odds = 0.0, 1.0
    for rival in range(sides):
        if rival != side:
            gain = points[side] - points[rival]
            lead = totals[side] - totals[rival] + gain + _EDGE * rounds_left
            margin += gain / (sides - 1)
            odds += math.exp(min(-lead / swing, 50.0))
    return MARGIN_SHARE * margin + MATCH_POINTS / odds, margin


@kernel
def _outcomes(
    both: Array, side: int, least: int, length: Array, totals: Array, scores: Array
) -> Array:
    """`length` is the most rounds that can follow this one, and the target."""
    ends, points, pooled = np.empty((3, both.shape[1])), np.empty(4), len(totals) == 2
    for at in range(both.shape[1]):
        bids, won = both[0, at], both[1, at]
        stands = bids[0] + bids[1] + bids[2] + bids[3] >= least
        for each in range(len(totals)):
            bid, tricks = bids[each] + pooled * bids[each ^ 2], won[each] + pooled * won[each ^ 2]
            score = scores[min(bid, _MOST - 1), min(tricks, _MOST - 1)]
            points[each] = score * stands
            if each == side:
                ends[2, at] = score > 0
        rounds_left = length[0] + (not stands)
        if length[1]:
            # In whole tenths, so that a total that is exactly the target has reached it.
            best = -math.inf
            for each in range(len(totals)):
                best = max(best, round(10 * (totals[each] + points[each])))
            to_go = max(length[1] - best / 10, 0.0)
            rounds_left = min(rounds_left, math.ceil(to_go / (_STRIDE * (1 + pooled))))
        ends[0, at], ends[1, at] = worth_of(points, totals, side, rounds_left)
    return ends
