"""Whether accuracy tells weak play from strong, and how much the cards matter to it.

Each level plays the same deals from one seat against three normal computers, and each match is
reviewed. The baseline is the match's points.

    python -m benchmarks.accuracy --matches 60
"""

import argparse
import asyncio
import random
import time
from itertools import pairwise, product
from math import sqrt
from statistics import correlation, fmean, stdev
from typing import NamedTuple

from engine.players import levels
from engine.players.coach.accuracy import Bidding
from engine.players.coach.review import decisions_of, judge, review
from engine.players.coach.rivals import ease_of
from engine.players.levels import Level
from engine.rules import JACK, STANDARD, Suit
from harness.positions import finished


class Played(NamedTuple):
    accuracy: float
    points: float
    strength: int
    bidding: Bidding
    seconds: float


def strength_of(hand):
    """4, 3, 2 and 1 for an ace, king, queen and jack, and 2 for each spade."""
    return sum(max(card.rank - JACK + 1, 0) + 2 * (card.suit is Suit.SPADES) for card in hand)


async def judging(decision, effort):
    return judge(decision, effort)


def play(level, seed):
    chance = random.Random(seed)

    def choose(view):
        return levels.choose(Level.NORMAL if view.seat else level, view, chance.getrandbits(31))

    match = finished(STANDARD, seed, choose)
    decisions = decisions_of(match, 0, ease=ease_of([Level.NORMAL] * 4, 0, STANDARD))
    began = time.process_time()
    found = asyncio.run(review(decisions, judging))
    seconds = time.process_time() - began
    strength = sum(strength_of(it.dealt[0]) for it in match.rounds)
    return Played(found.accuracy, match.totals[0] / 10, strength, found.bidding, seconds)


def report(name, played):
    figures = {level: [getattr(it, name) for it in own] for level, own in played.items()}
    print(name.capitalize())
    for level, own in figures.items():
        print(f"  {level}: {fmean(own):.1f} ± {1.96 * stdev(own) / sqrt(len(own)):.1f}", end="")
        print(f", standard deviation {stdev(own):.1f}")
    for (weak, worse), (strong, better) in pairwise(figures.items()):
        pairs = product(enumerate(worse), enumerate(better))
        right = fmean((b > w) + (b == w) / 2 for (i, w), (j, b) in pairs if i != j)
        print(f"  one match each, on other cards, puts {strong} above {weak}: {right:.0%}")
    strengths = [it.strength for own in played.values() for it in own]
    scaled = [(it - fmean(own)) / stdev(own) for own in figures.values() for it in own]
    print(f"  correlation with the cards, within a level: {correlation(strengths, scaled):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60, help="for each level")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    levels.warm_up(Level.EXPERT)
    seeds = range(args.seed, args.seed + args.matches)
    played = {level: [play(level, seed) for seed in seeds] for level in Level}
    report("accuracy", played)
    report("points", played)
    for level, own in played.items():
        bids, above, below = map(sum, zip(*(it.bidding for it in own), strict=True))
        print(f"{level}: {above / bids:.0%} of bids above the coach's, {below / bids:.0%} below")
    seconds = fmean(it.seconds for own in played.values() for it in own)
    print(f"A review takes {seconds:.1f} s of processor time")


if __name__ == "__main__":
    main()
