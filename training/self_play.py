"""Train the expert's networks by play against themselves and a pool of other players.

After each round, the learner goes back to its close choices and plays the other cards out on the
same deal. The policy moves towards the cards that did better. The strength network learns the
tricks that each hand took.

    python -m training.self_play --minutes 10
"""

import argparse
import random
import time
from pathlib import Path

import numba
import numpy as np

from engine.players.expert import features
from engine.players.expert.board import (
    BOARD,
    Board,
    distinct,
    empty_board,
    needs,
    play,
    side_bid,
)
from engine.players.expert.evidence import EXACT_BOLDNESS
from engine.players.expert.native import Array, inner, lowest
from engine.players.expert.networks import (
    EXACT_FOLLOWS,
    EXACT_LEADS,
    GREEDY,
    SCORES,
    SHARP,
    STYLES,
    THUMB,
    WEIGHTS,
    aligned,
    likely_tricks,
    new_scratch,
    pick,
    play_out,
    policy_of,
    score_cards,
    soften,
)
from engine.rules import score_bid
from training.lessons import (
    Learner,
    house_rules,
    in_real_numbers,
    in_whole_numbers,
    teach_policy,
    teach_strength,
)

BATCH = 256
TAUGHT = (SHARP, EXACT_FOLLOWS, EXACT_LEADS)
PAST = EXACT_LEADS + 1
"""The learner as it was some time ago."""
# Each kind of seat: its policy, how much its whims count, and its share of the seats.
POOL = (
    (SHARP, 0.4, 0.56),
    (THUMB, 1.0, 0.1),
    (GREEDY, 0.8, 0.22),
    (PAST, 1.0, 0.07),
    (PAST, 8.0, 0.05),
)
CLOSE = 0.12
"""A card with this chance of being played is always tried, and a rarer one in proportion."""
FIRST_HEAT, LAST_HEAT = 0.035, 0.02
"""The reward for entropy. A card that is worse by this many points comes to score one less."""
PACK = np.array([16 * suit + rank for suit in range(4) for rank in range(13)])


@inner
def _margin(board: Board, seat: int, scores: Array) -> float:
    margin = 0.0
    for each in range(4):
        bid = side_bid(board, each)
        margin += scores[bid, bid - needs(board, each)] * ((each == seat) - 0.25)
    return margin * (2 if board.partners else 4 / 3)


@numba.njit(error_model="numpy")
def _rounds(
    boards: Array,
    scores: Array,
    whims: Array,
    luck: Array,
    heat: float,
    pool: Array,
    nets: tuple[Array, ...],
    slopes: tuple[Array, ...],
    work: Array,
    tally: Array,
) -> None:
    """Bid and play each board, and add what it teaches to `slopes`."""
    strength, thumb_strength = nets[-2:]
    seen, cards, trial = np.empty(48, BOARD), np.empty(48, np.int64), np.empty(1, BOARD)
    odds, pulls = np.empty(64, np.float32), np.empty(64)
    for game in range(len(boards)):
        board = boards[game]
        for seat in range(4):
            # Tables and seats differ in how boldly they bid.
            boldness = 0.5 * luck[game, 52] + 1.1 * luck[game, 48 + seat] - 0.8
            boldness += EXACT_BOLDNESS if board.exact else -0.15
            tricks = likely_tricks(board, board.hands[seat], strength, work)
            if board.styles[seat] == THUMB:
                tricks = likely_tricks(board, board.hands[seat], thumb_strength, work)
                boldness /= 2
            board.bids[seat] = min(max(1 + board.exact, int(tricks + boldness)), 13)
        for ply in range(48):
            seen[ply], cards[ply] = board, pick(board, whims[game], pool, work)
            play(board, cards[ply])
        play_out(board, whims[game], pool, work)
        for seat in range(4):
            if board.styles[seat] == SHARP:
                won = float(board.won[seat])
                teach_strength(board, seen[0].hands[seat], won, strength, slopes[-1], work)
                tally[0] += _margin(board, seat, scores[game])
                tally[1] += 1
        for ply in range(48):
            then, choices = seen[ply], distinct(seen[ply])
            if then.styles[then.turn] != SHARP or not choices & (choices - 1):
                continue
            policy = policy_of(then, SHARP)
            soften(choices, score_cards(then, choices, pool[policy], work), 1.0, work)
            for card in range(64):
                odds[card], pulls[card] = work[SCORES, card], 0
            got, rest, total = _margin(board, then.turn, scores[game]), choices, 0.0
            while rest:
                card = lowest(rest)
                rest &= rest - 1
                if card != cards[ply] and odds[card] > CLOSE * luck[game, ply]:
                    trial[0] = then
                    play(trial[0], card)
                    play_out(trial[0], whims[game], pool, work)
                    gain = _margin(trial[0], then.turn, scores[game]) - got
                    gain -= heat * np.log(odds[card] / (odds[cards[ply]] + 1e-9))
                    pulls[card] = max(odds[card], CLOSE) * gain
                    total += pulls[card]
                    tally[2] += 1
            if total:
                for card in range(64):
                    pulls[card] -= total * odds[card]
                taught = 0 if policy == SHARP else 1 + policy - EXACT_FOLLOWS
                teach_policy(then, pulls, nets[taught], slopes[taught], work)


def _seat_players(boards: Array, chance: np.random.Generator) -> Array:
    """Deal the cards and fill the seats from the pool. Returns each card's whim."""
    styles, moods, shares = map(np.array, zip(*POOL, strict=True))
    kinds = chance.choice(len(POOL), (len(boards), 4), p=shares)
    decks = chance.permuted(np.tile(PACK, (len(boards), 1)), axis=1)
    boards["hands"], boards["styles"] = (1 << decks).reshape(-1, 4, 13).sum(axis=2), styles[kinds]
    whims = np.zeros((len(boards), 64), np.float32)
    np.put_along_axis(whims, decks, chance.gumbel(0, moods[kinds].repeat(13, axis=1)), axis=1)
    return whims


def train(
    copies: Path | None, minutes: float, seed: int, rate: float, out: Path, checkpoint: Path | None
) -> None:
    chance, picker = np.random.default_rng(seed), random.Random(seed)
    houses = [house_rules(picker) for _ in range(500)]
    empties = np.concatenate([empty_board(rules) for rules in houses]).astype(BOARD)
    scores = np.array(
        [[[score_bid(b, w, rules) / 10 for w in range(14)] for b in range(32)] for rules in houses]
    )
    names = "policy", "exact_follows", "exact_leads", "strength"
    saved: dict[str, Array] = {}
    if copies:
        copied = dict(np.load(copies))
    else:
        shipped = {name: [*map(in_real_numbers, nets)] for name, nets in np.load(WEIGHTS).items()}
        starts = *(shipped["policy"][at] for at in TAUGHT), shipped["strength"][SHARP]
        saved = dict(zip(names, starts, strict=True))
        copied = {name: np.array(nets[THUMB:STYLES], np.float32) for name, nets in shipped.items()}
    if checkpoint and checkpoint.exists():
        saved = dict(np.load(checkpoint))
    policies = [Learner(features.POLICY_SIZE, chance, saved.get(name)) for name in names[:-1]]
    strength = Learner(features.STRENGTH_SIZE, chance, saved.get("strength"))
    (usual, *exact), learners = policies, (*policies, strength)
    members = usual.net, *copied["policy"], *(each.net for each in exact), usual.net
    pool = aligned(np.array([*map(in_whole_numbers, members)]))
    nets = *(each.net for each in learners), aligned(copied["strength"][0])
    slopes, work, tally = tuple(each.slope for each in learners), new_scratch(), np.zeros(3)
    steps, start = 0, time.monotonic()
    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        picked = chance.integers(len(houses), size=BATCH)
        boards, luck = empties[picked], chance.random((BATCH, 53))
        whims, heat = _seat_players(boards, chance), FIRST_HEAT + (LAST_HEAT - FIRST_HEAT) * done
        _rounds(boards, scores[picked], whims, luck, heat, pool, nets, slopes, work, tally)
        steps += 1
        pace = min(steps / 200, 1) * rate * (1.02 - done)
        for at, policy in zip(TAUGHT, policies, strict=True):
            policy.step(pace)
            if steps % 4 == 0:
                pool[at] = in_whole_numbers(policy.net)
        strength.step(0.2 * pace)
        if steps % 20_000 == 0:
            pool[PAST] = in_whole_numbers(usual.average)
        if steps % 1000 == 0:
            print(
                f"{steps * BATCH:>9} rounds {done:4.0%}",
                f"{tally[0] / tally[1]:+.3f} a round against the pool",
                f"{tally[2] / tally[1]:.1f} other cards tried a hand",
                sep=", ",
                flush=True,
            )
            tally[:] = 0
            if checkpoint:
                averages = {name: it.average for name, it in zip(names, learners, strict=True)}
                np.savez(checkpoint, allow_pickle=False, **averages)
    learnt = usual.average, *copied["policy"], *(each.average for each in exact)
    np.savez_compressed(
        out,
        policy=[*map(in_whole_numbers, learnt)],
        strength=[*map(in_whole_numbers, (strength.average, *copied["strength"]))],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--copies",
        type=Path,
        help="from training.imitate, to start afresh (default: go on from the present weights)",
    )
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="where to write the weights")
    parser.add_argument("--checkpoint", type=Path, help="an .npz file to resume from and save to")
    train(**vars(parser.parse_args()))
