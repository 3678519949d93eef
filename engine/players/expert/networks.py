"""Two networks of one hidden layer: the policy scores cards, and strength counts a hand's tricks.

A network is one array: a row for each value of each feature, then the bias, then two rows for
the output. Training works in float32. The expert plays with int8 copies, which are quicker.
"""

from functools import cache
from pathlib import Path

import numpy as np

from engine.players.expert import features
from engine.players.expert.board import Board, distinct, plain, play
from engine.players.expert.features import CARD, SHAPE, SIDE_SUIT, SUIT, TABLE
from engine.players.expert.native import WIDTH, Array, add_rows, inner, lowest, rectified_dot

WEIGHTS = Path(__file__).with_name("weights.npz")
STYLES = 3
SHARP, THUMB, GREEDY = range(STYLES)
"""Each has both networks: learnt by self-play, copied from the normal player, and copied from one
who thinks only of their own tricks."""
EXACT_FOLLOWS, EXACT_LEADS = STYLES, STYLES + 1
"""The sharp style's policies for call bridge without partners, which is a game of its own."""
BIAS, OUTPUT = -3, -2
SCORES, SPARE = 3, 4
"""Rows of the scratch array: each card's score, by its bit, and one that is left to the caller."""
MEAN_TRICKS = 3.25


def aligned(rows: Array) -> Array:
    """A copy whose rows start on cache lines."""
    room = np.empty(rows.size + 64, rows.dtype)
    start = -room.ctypes.data % 64 // rows.itemsize
    copy = room[start : start + rows.size].reshape(rows.shape)
    copy[:] = rows
    return copy


def new_scratch() -> Array:
    return aligned(np.zeros((5, WIDTH), np.float32))


@cache
def load() -> tuple[Array, Array]:
    """The policies and the strength networks. The first of each are by style."""
    with np.load(WEIGHTS) as saved:
        return aligned(saved["policy"]), aligned(saved["strength"])


@inner
def policy_of(board: Board, style: int) -> int:
    """The policy by which that style would choose the next card."""
    if style == SHARP and board.exact and not board.partners:
        return EXACT_FOLLOWS if board.played else EXACT_LEADS
    return style


@inner
def output(net: Array, hidden: Array) -> float:
    return rectified_dot(hidden, net[OUTPUT])


@inner
def score_cards(board: Board, choices: int, policy: Array, scratch: Array) -> int:
    """Fill in the scores of `choices`, as logits, and return the best card."""
    return _score_some(board, choices, choices, policy, scratch)


@inner
def _score_some(board: Board, choices: int, rest: int, policy: Array, scratch: Array) -> int:
    out, suit, best = features.cards_out(board), -1, lowest(rest)
    add_rows(scratch[0], policy[BIAS], policy, TABLE, features.of_table(board, out))
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if card >> 4 != suit:
            suit = card >> 4
            add_rows(scratch[1], scratch[0], policy, SUIT, features.of_suit(board, out, card))
        add_rows(scratch[2], scratch[1], policy, CARD, features.of_card(board, out, card, choices))
        scratch[SCORES, card] = output(policy, scratch[2])
        if scratch[SCORES, card] > scratch[SCORES, best]:
            best = card
    return best


@inner
def soften(choices: int, best: int, sharpness: float, scratch: Array) -> None:
    """Turn the scores of `choices` into the chance that each is played."""
    top, total, rest = scratch[SCORES, best], 0.0, choices
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        scratch[SCORES, card] = np.exp(np.float32(sharpness * (scratch[SCORES, card] - top)))
        total += scratch[SCORES, card]
    while choices:
        scratch[SCORES, lowest(choices)] /= total
        choices &= choices - 1


@inner
def pick(board: Board, whims: Array, policies: Array, scratch: Array) -> int:
    """The plain card that the seat on turn likes best, once its whim is added to its score."""
    every = distinct(board)
    choices = plain(board, every)
    best = lowest(choices)
    if choices & (choices - 1):
        policy = policies[policy_of(board, board.styles[board.turn])]
        _score_some(board, every, choices, policy, scratch)
        top = scratch[SCORES, best] + whims[best]
        while choices := choices & (choices - 1):
            card = lowest(choices)
            liking = scratch[SCORES, card] + whims[card]
            best, top = card if liking > top else best, max(liking, top)
    return best


@inner
def play_out(board: Board, whims: Array, policies: Array, scratch: Array) -> None:
    """Finish the round. A whim stays with its card, so two lines of play differ little by luck."""
    while board.hands[board.turn]:
        play(board, pick(board, whims, policies, scratch))


@inner
def likely_tricks(board: Board, hand: int, strength: Array, scratch: Array) -> float:
    add_rows(scratch[0], strength[BIAS], strength, SHAPE, features.of_shape(board, hand))
    for shift in (16, 32, 48):
        add_rows(scratch[0], scratch[0], strength, SIDE_SUIT, features.of_side_suit(hand, shift))
    return MEAN_TRICKS + output(strength, scratch[0])
