"""Whether the coach's chances come true, and how often a hint names an idea.

One seat follows the hints against three computers of a level. So that low chances are tested
too, half of its bids are drawn from those that the hint shows. The baseline for the Brier score
is always saying the share of bids that were made.

    python -m benchmarks.coach normal --rounds 400
"""

import argparse
import random
from collections import Counter
from itertools import pairwise
from math import sqrt
from statistics import fmean

from engine.players import levels
from engine.players.coach.hint import hint
from engine.players.coach.ideas import Idea
from engine.players.coach.rivals import ease_of
from engine.players.levels import Level
from engine.rules import PRESETS, Card, Match, Phase, Rules, apply, deal, seat_view, shuffled_hands
from words.coach import bids_shown, card_chance

Forecasts = list[tuple[float, bool]]
BANDS = (0, 0.15, 0.4, 0.6, 0.75, 0.85, 0.95, 1.001)
_NO_CHOICE = (Idea.ONLY_CARD, Idea.ALL_EQUAL)


def play(
    rules: Rules, rivals: Level, rounds: int, chance: random.Random
) -> tuple[Forecasts, Forecasts, Counter[Idea]]:
    bids: Forecasts = []
    cards: Forecasts = []
    ideas: Counter[Idea] = Counter()
    match, of_bid, of_cards = Match(rules), 0.0, []
    ease = ease_of([rivals] * 4, 0, rules)
    while len(bids) < rounds:
        if match.phase is Phase.OVER:
            match = Match(rules)
        if match.turn is None:
            dealer = chance.randrange(4) if match.next_dealer is None else match.next_dealer
            match, of_cards = deal(match, dealer, shuffled_hands(chance)), []
            continue
        view, scored = seat_view(match, match.turn), len(match.sheet)
        if view.seat or len(view.legal) == 1:
            move = levels.choose(rivals, view, chance.getrandbits(31))
        elif isinstance(move := (advice := hint(view, ease)).move, Card):
            ideas[advice.grounds.idea] += 1
            of_cards.append(card_chance(view, advice))
        else:
            move = chance.choice(bids_shown(view, advice)) if chance.random() < 0.5 else move
            of_bid = advice.chances[move]
        match = apply(match, view.seat, move)
        if len(match.sheet) > scored:
            made = match.sheet[-1].points[0] > 0
            bids.append((of_bid, made))
            # One from each round, so that they are independent.
            if shown := [it for it in of_cards if it is not None]:
                cards.append((chance.choice(shown), made))
    return bids, cards, ideas


def report(title: str, forecasts: Forecasts) -> None:
    share = fmean(made for _, made in forecasts)
    brier = fmean((said - made) ** 2 for said, made in forecasts)
    print(f"{title}: Brier score {brier:.3f}, baseline {share * (1 - share):.3f}")
    for low, high in pairwise(BANDS):
        if band := [it for it in forecasts if low <= it[0] < high]:
            said, made = (fmean(column) for column in zip(*band, strict=True))
            error = 1.96 * sqrt(said * (1 - said) / len(band))
            print(f"  shown {said:4.0%}  made {made:4.0%} ± {error:3.0%}  of {len(band)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", type=Level, choices=list(Level))
    parser.add_argument("--preset", choices=PRESETS, default="standard")
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    bids, cards, ideas = play(PRESETS[args.preset], args.rivals, args.rounds, chance)
    report("Bids", bids)
    report("Cards", cards)
    choices = sum(count for idea, count in ideas.items() if idea not in _NO_CHOICE)
    print(f"Of {choices} real choices, {1 - ideas[Idea.SEARCH] / choices:.1%} had an idea:")
    print(", ".join(f"{idea} {count}" for idea, count in ideas.most_common()))


if __name__ == "__main__":
    main()
