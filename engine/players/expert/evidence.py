"""How well a hand, played in a given style, explains a seat's bid and cards."""

from collections.abc import Sequence

import numpy as np

from engine.players.expert.board import (
    HONOURS,
    PACK,
    SPADES,
    Board,
    above,
    bit_of,
    distinct,
    empty_board,
    play,
    suit_of,
)
from engine.players.expert.native import Array, count, highest, inner, kernel
from engine.players.expert.networks import (
    MEAN_TRICKS,
    SCORES,
    SHARP,
    STYLES,
    likely_tricks,
    policy_of,
    score_cards,
    soften,
)
from engine.rules import SEATS, Rules, Trick

# Figures in threes are by style. People and other programs are not the networks, so the habits of
# each are blurred, and some moves are put down to a whim.
SHARPNESS, WHIM = (0.3, 0.6, 1.3), (0.07, 0.04, 0.12)
# A bid is the hand's likely tricks, plus boldness and logistic noise, rounded down.
BOLDNESS, BID_BLUR, WILD_BID = (-0.4, 0.0, -0.3), (0.22, 0.1, 0.3), 0.005
# A sharp player keeps more in hand where more is at stake. But where a trick too many loses the
# bid as well, it bids what it expects to take.
CAUTION, EXACT_BOLDNESS = 0.12, 0.4
# Of cards in sequence, most players part with the lowest, and the rest with any. These are the
# chances of a card being the one, for a seat that also holds the live card under it, or over it.
WITH_LOWER, WITH_HIGHER = (0.05, 0.05, 0.4), (0.95, 0.95, 0.6)
_MEMORY_BITS, _SCRAMBLE = 14, 0x2545_F491_4F6C_DD1D

Evidence = tuple[Array, Array, Array, Array, Array, Array]
"""The board before each play, the (seat, card) plays, each seat's spent cards, the cards that were
next under and next over those, and the keys and values of a hash table of known fits."""


def gather(rules: Rules, bids: Sequence[int | None], tricks: Sequence[Trick]) -> Evidence:
    plays = [(seat, bit_of(card)) for trick in tricks for seat, card in trick.plays]
    history = np.array(plays, np.int64).reshape(-1, 2)
    gone = np.array([sum({1 << c for s, c in plays if s == seat}) for seat in SEATS], np.int64)
    moments = np.repeat(empty_board(rules), len(plays) + 1)
    moments["bids"] = [bid or 0 for bid in bids]
    neighbours = np.zeros((4, 2), np.int64)
    _replay(moments, history, neighbours)
    # Each moment needs to know which cards were then live, whoever held them.
    moments["hands"][:, 0] = PACK - np.cumsum([0, *(1 << card for _, card in plays)])
    size = 2**_MEMORY_BITS
    return moments, history, gone, neighbours, np.zeros(size, np.int64), np.zeros(size, np.float32)


@kernel
def _replay(moments: Array, history: Array, neighbours: Array) -> None:
    """From the board before the first of `history`'s (seat, card) plays, fill in the later ones."""
    unplayed = PACK
    for at in range(len(history)):
        seat, card = history[at, 0], history[at, 1]
        moments[at].turn = seat
        moments[at + 1] = moments[at]
        play(moments[at + 1], card)
        unplayed &= ~(1 << card)
        live = (unplayed | moments[at].trick) & suit_of(card)
        lower, higher = live & ~above(card), live & above(card)
        neighbours[seat, 0] |= 1 << highest(lower) if lower else 0
        neighbours[seat, 1] |= higher & -higher


@inner
def fit_of_sequences(evidence: Evidence, seat: int, hand: int, style: int) -> float:
    """The chance that the seat chose those cards, and not others that would have done the same."""
    lower, higher = count(hand & evidence[3][seat, 0]), count(hand & evidence[3][seat, 1])
    return WITH_LOWER[style] ** lower * WITH_HIGHER[style] ** higher


@inner
def _usual_bid(board: Board, hand: int, style: int, strength: Array, scratch: Array) -> float:
    tricks = likely_tricks(board, hand, strength[style], scratch)
    if style != SHARP:
        return tricks + BOLDNESS[style]
    if board.exact:
        return tricks + EXACT_BOLDNESS
    return tricks + BOLDNESS[SHARP] - CAUTION * (tricks - MEAN_TRICKS)


@inner
def fit_of_bid(board: Board, seat: int, hand: int, strength: Array, scratch: Array) -> float:
    if board.redeal_weak_hand and not (hand & SPADES and hand & HONOURS):
        return 1e-9
    bid, style = board.bids[seat], board.styles[seat]
    if not bid:
        return 1.0
    over = _usual_bid(board, hand, style, strength, scratch) - bid
    within = 1 / (1 + np.exp((over - 1) / BID_BLUR[style])) if bid < board.max_bid else 1.0
    under = 1 / (1 + np.exp(over / BID_BLUR[style])) if bid > board.min_bid else 0.0
    return within - under + WILD_BID


@inner
def _fit_of_card(
    then: Board, card: int, hand: int, style: int, policy: Array, scratch: Array
) -> float:
    """The chance of `card` or its equal being played then, by a seat that was dealt `hand`."""
    seat = then.turn
    live = then.hands[0] | then.hands[1] | then.hands[2] | then.hands[3]
    for other in range(4):
        then.hands[other] = live & (hand if other == seat else ~hand)
    choices = distinct(then)
    equals = choices & suit_of(card) & ((2 << card) - 1)
    if not choices & (choices - 1) or not equals:
        return 1.0
    best = score_cards(then, choices, policy[policy_of(then, style)], scratch)
    soften(choices, best, SHARPNESS[style], scratch)
    habit: float = scratch[SCORES, highest(equals)]
    return (1 - WHIM[style]) * habit + WHIM[style] / count(choices)


@inner
def fit_of_cards(
    evidence: Evidence,
    seat: int,
    hand: int,
    style: int,
    least: float,
    policy: Array,
    scratch: Array,
) -> float:
    """The chance of all the cards that the seat has played, had it been dealt `hand`.

    Once that is sure to be under `least`, the answer is only sure to be so too.
    """
    moments, history, _, _, keys, fits = evidence
    fit = 1.0
    for at in range(len(history)):
        if history[at, 0] == seat and fit >= least:
            then, card = moments[at], history[at, 1]
            # In following suit, the rest of the hand matters too little to pay for.
            follows = then.played > 0 and card >> 4 == then.led >> 4
            key = (hand & suit_of(card) if follows else hand) ^ (
                STYLES * at + style + 1
            ) * _SCRAMBLE
            slot = (key ^ key >> 32) * _SCRAMBLE >> 48 & len(keys) - 1
            if keys[slot] != key:
                keys[slot], fits[slot] = key, _fit_of_card(then, card, hand, style, policy, scratch)
            fit *= fits[slot]
    return fit


@inner
def guess_bids(board: Board, luck: Array, strength: Array, scratch: Array) -> None:
    for seat in range(4):
        if not board.bids[seat]:
            style = board.styles[seat]
            usual = _usual_bid(board, board.hands[seat], style, strength, scratch)
            guess = usual + 3 * BID_BLUR[style] * (luck[2 + seat] - 0.5)
            board.bids[seat] = min(max(int(guess), board.min_bid), board.max_bid)
