"""Teach a pair of networks to bid and play as the normal player does.

They are the expert's picture of anyone who goes by rules of thumb.

    python -m training.imitate thumb.npz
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
    SCORES,
    new_scratch,
    score_cards,
    soften,
)
from engine.rules import (
    Match,
    apply,
    deal,
    seat_view,
    shuffled_hands,
)
from training.lessons import Learner, house_rules, teach_policy, teach_strength

BATCH = 32


def _watch(chance: random.Random) -> tuple[Array, list[int]]:
    """A round between normal players: the board after the bids, and the cards played."""
    rules = house_rules(chance).changed({"redeal_weak_hand": False, "min_total_bid": 0})
    match = deal(Match(rules), 3, shuffled_hands(chance))
    while match.turn is not None:
        match = apply(match, match.turn, normal.choose(seat_view(match, match.turn)))
    board, played = empty_board(rules), match.rounds[0]
    board["hands"], board["bids"] = [*map(bits_of, played.dealt)], played.bids
    return board, [*map(bit_of, played.plays)]


@numba.njit(error_model="numpy")
def _study(
    boards: Array,
    plays: Array,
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
            teach_strength(
                board, board.hands[seat], board.bids[seat] + 0.5, nets[1], slopes[1], work
            )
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


def imitate(out: Path, rounds: int, passes: int, seed: int) -> None:
    chance, picker = np.random.default_rng(seed), random.Random(seed)
    watched = [_watch(picker) for _ in range(rounds)]
    boards = np.concatenate([board for board, _ in watched]).astype(BOARD)
    plays = np.array([cards for _, cards in watched])
    policy, strength = (
        Learner(features.POLICY_SIZE, chance),
        Learner(features.STRENGTH_SIZE, chance),
    )
    nets, slopes = (policy.net, strength.net), (policy.slope, strength.slope)
    room, steps = (new_scratch(), np.zeros(64)), passes * rounds // BATCH
    for step in range(steps):
        picked = chance.integers(rounds // 20, rounds, size=BATCH)
        _study(boards[picked], plays[picked], nets, slopes, *room)
        rate = min(step / 100, 1) * 0.004 * (1 - step / steps)
        policy.step(rate)
        strength.step(rate / 2)
    np.savez(out, policy=policy.net, strength=strength.net)
    guessed = _study(boards[: rounds // 20], plays[: rounds // 20], nets, slopes, *room)
    print(f"Guessed {guessed:.1%} of the choices in rounds that were held back.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the networks")
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--passes", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    imitate(**vars(parser.parse_args()))
