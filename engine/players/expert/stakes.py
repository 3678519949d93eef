"""What the end of a round is worth to a seat, in points, with the match in mind."""

from functools import lru_cache

import numpy as np

from engine.players.expert.native import Array
from engine.rules import PublicView, Rules, score_bid

MATCH_POINTS, MARGIN_SHARE = 6.0, 0.65
"""Worth is these times the chance of winning the match and the round's margin. In a level match
with a few rounds to go, a point more in the round is then worth about one."""
# How far a round moves the totals apart, as the temperature of a softmax over them.
_SWING = 1.7
# What the expert expects to gain on a rival in each round to come. A favourite need not gamble.
_EDGE = 0.5
_MOST = 27  # two partners' bids


@lru_cache(maxsize=64)
def _score_table(rules: Rules) -> Array:
    return np.array([[score_bid(b, w, rules) / 10 for w in range(_MOST)] for b in range(_MOST)])


def outcomes(public: PublicView, seat: int, bids: Array, won: Array) -> Array:
    """Worth, margin over the rivals' mean, and whether the bid was made, for each finished round.

    `bids` and `won` have the seats as their first axis.
    """
    rules = public.rules
    stands = bids.sum(axis=0) >= rules.min_total_bid if None in public.bids else np.True_
    if rules.partners:
        bids, won, seat = bids[:2] + bids[2:], won[:2] + won[2:], seat % 2
    scores = _score_table(rules)[bids.clip(0, _MOST - 1), won.clip(0, _MOST - 1)]
    made, scores = scores[seat] > 0, scores * stands
    sides = len(scores)
    margin = (sides * scores[seat] - scores.sum(axis=0)) / (sides - 1)
    rounds_left = max(0, rules.rounds - public.round_number) + ~stands
    swing = _SWING * (1.4 if rules.partners else 1) * np.sqrt(rounds_left) + 0.03
    totals = np.stack([scores[side] + public.totals[side] / 10 for side in range(sides)])
    totals[seat] += _EDGE * rounds_left
    wins = 1 / np.exp(((totals - totals[seat]) / swing).clip(-50, 50)).sum(axis=0)
    return np.stack([MARGIN_SHARE * margin + MATCH_POINTS * wins, margin, made])
