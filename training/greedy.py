"""Rounds between greedy players, who try each card on a few deals that are played out at random.

They go for their own tricks, read nothing from the play, never try to break a bid, and often
misjudge a close choice. Casual people and simple programs play much like that.
"""

import random

import numba
import numpy as np

from engine.players import normal
from engine.players.expert.board import (
    BOARD,
    Board,
    bits_of,
    distinct,
    empty_board,
    legal,
    needs,
    play,
    side_bid,
)
from engine.players.expert.features import cards_out
from engine.players.expert.native import Array, count, inner, lowest
from engine.rules import Match, Phase, Rules, apply, deal, seat_view, shuffled_hands

DEALS = 40
TRICK = 0.5
"""What a trick is worth to such a player, in points, beyond its part in the score."""


@inner
def _any_of(cards: int) -> int:
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    return lowest(cards)


@inner
def _guess(board: Board, card: int) -> float:
    """Share out the unseen cards afresh, play `card` and then any cards, and count the result."""
    seat, unseen = board.turn, cards_out(board)
    for step in range(1, 4):
        other, hand = (seat + step) & 3, 0
        for _ in range(count(board.hands[other])):
            hand |= 1 << _any_of(unseen & ~hand)
        board.hands[other], unseen = hand, unseen & ~hand
    play(board, card)
    while board.hands[board.turn]:
        play(board, _any_of(legal(board)))
    bid, over = side_bid(board, seat), -needs(board, seat)
    if board.exact:
        return bid if 0 <= over <= 1 else -bid
    return (bid if over >= 0 else -bid) + TRICK * over


@numba.njit(error_model="numpy")
def _play_rounds(boards: Array, plays: Array, seed: int) -> None:
    np.random.seed(seed)
    trial = np.empty(1, BOARD)
    for game in range(len(boards)):
        for ply in range(52):
            choices, most = distinct(boards[game]), -np.inf
            deals = DEALS if choices & (choices - 1) else 0
            while choices:
                card, total = lowest(choices), 0.0
                choices &= choices - 1
                for _ in range(deals):
                    trial[0] = boards[game]
                    total += _guess(trial[0], card)
                if total > most:
                    plays[game, ply], most = card, total
            play(boards[game], plays[game, ply])


def _after_bids(rules: Rules, chance: random.Random) -> Array:
    match = deal(Match(rules), 3, shuffled_hands(chance))
    while match.phase is Phase.BIDDING and match.turn is not None:
        match = apply(match, match.turn, normal.choose(seat_view(match, match.turn)))
    board = empty_board(rules)
    board["hands"], board["bids"] = [*map(bits_of, match.rounds[0].dealt)], match.rounds[0].bids
    return board


def watch(houses: list[Rules], chance: random.Random) -> tuple[Array, Array, Array]:
    """A round under each of `houses`: the boards after the bids, the cards, and the tricks won."""
    boards = np.concatenate([_after_bids(rules, chance) for rules in houses]).astype(BOARD)
    ends, plays = boards.copy(), np.zeros((len(boards), 52), np.int64)
    _play_rounds(ends, plays, chance.getrandbits(31))
    return boards, plays, ends["won"].astype(float)
