"""Teach networks to bid and play as the normal player does, and as a greedy one does.

They are the expert's pictures of the players who are not sharp.

    python -m training.imitate copies.npz
"""

import argparse
import random
from pathlib import Path

import numba
import numpy as np

from engine.players import normal
from engine.players.expert import features
from engine.players.expert.board import (
    BOARD,
    bit_of,
    bits_of,
    distinct,
    empty_board,
    play,
    suit_of,
)
from engine.players.expert.native import (
    Array,
    highest,
)
from engine.players.expert.networks import (
    OUTPUT,
    SCORES,
    new_scratch,
    score_cards,
    soften,
)
from engine.players.expert.search import WHIMS
from engine.rules import (
    Match,
    Rules,
    apply,
    deal,
    seat_view,
    shuffled_hands,
)
from training import greedy
from training.lessons import Learner, house_rules, teach_policy, teach_strength

BATCH = 32


def _watch_normal(houses: list[Rules], chance: random.Random) -> tuple[Array, Array, Array]:
    """A round under each of `houses`: the boards after the bids, the cards, and the counts."""
    boards, plays = np.concatenate([*map(empty_board, houses)]).astype(BOARD), []
    for board, rules in zip(boards, houses, strict=True):
        match = deal(Match(rules), 3, shuffled_hands(chance))
        while match.turn is not None:
            match = apply(match, match.turn, normal.choose(seat_view(match, match.turn)))
        played = match.rounds[0]
        board["hands"], board["bids"] = [*map(bits_of, played.dealt)], played.bids
        plays.append([*map(bit_of, played.plays)])
    return boards, np.array(plays), boards["bids"] + 0.5


@numba.njit(error_model="numpy")
def _study(
    boards: Array,
    plays: Array,
    counts: Array,
    nets: tuple[Array, ...],
    slopes: tuple[Array, ...],
    work: Array,
    pulls: Array,
) -> float:
    """Gather the gradients, and return the share of choices that were guessed."""
    guessed = choices_made = 0
    for game in range(len(boards)):
        board = boards[game]
        for seat in range(4):
            teach_strength(board, board.hands[seat], counts[game, seat], nets[1], slopes[1], work)
        for card in plays[game]:
            choices = distinct(board)
            if choices & (choices - 1):
                best = score_cards(board, choices, nets[0], work)
                soften(choices, best, 1.0, work)
                equal = highest(choices & suit_of(card) & ((2 << card) - 1))
                for each in range(64):
                    pulls[each] = (each == equal) - work[SCORES, each]
                teach_policy(board, pulls, nets[0], slopes[0], work)
                guessed, choices_made = guessed + (best == equal), choices_made + 1
            play(board, card)
    return guessed / choices_made


def learn(
    seen: tuple[Array, Array, Array], passes: int, chance: np.random.Generator
) -> tuple[Array, Array]:
    """A policy and a strength network. A twentieth of the rounds is held back to check them."""
    policy, strength = (
        Learner(features.POLICY_SIZE, chance),
        Learner(features.STRENGTH_SIZE, chance),
    )
    nets, slopes = (policy.net, strength.net), (policy.slope, strength.slope)
    rounds, work, pulls = len(seen[0]), new_scratch(), np.zeros(64)

    def study(picked: Array) -> float:
        boards, plays, counts = (each[picked] for each in seen)
        return _study(boards, plays, counts, nets, slopes, work, pulls)

    steps = passes * rounds // BATCH
    for step in range(steps):
        study(chance.integers(rounds // 20, rounds, size=BATCH))
        rate = min(step / 100, 1) * 0.004 * (1 - step / steps)
        policy.step(rate)
        strength.step(rate / 2)
    print(f"Guessed {study(np.arange(rounds // 20)):.1%} of the choices that were held back.")
    return nets


def imitate(out: Path, rounds: int, passes: int, seed: int) -> None:
    chance, picker = np.random.default_rng(seed), random.Random(seed)
    no_redeals = {"redeal_weak_hand": False, "min_total_bid": 0}
    houses = [house_rules(picker).changed(no_redeals) for _ in range(rounds)]
    copies = [learn(it(houses, picker), passes, chance) for it in (_watch_normal, greedy.watch)]
    policies, strengths = zip(*copies, strict=True)
    # The search adds its own whims to a score. Scaled so, they are the greedy player's own.
    policies[-1][OUTPUT] *= WHIMS
    np.savez(out, policy=policies, strength=strengths)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the networks")
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--passes", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    imitate(**vars(parser.parse_args()))
