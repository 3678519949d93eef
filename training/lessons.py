"""Gradients of the expert's networks, and the optimiser that follows them."""

import random

import numba
import numpy as np

from engine.players.expert import features
from engine.players.expert.board import (
    Board,
    distinct,
)
from engine.players.expert.features import CARD, SHAPE, SIDE_SUIT, SUIT, TABLE, Features
from engine.players.expert.native import (
    STRIDE,
    UNIT,
    WIDTH,
    Array,
    add_rows,
    inner,
    lowest,
)
from engine.players.expert.networks import (
    BIAS,
    OUTPUT,
    aligned,
    likely_tricks,
)
from engine.rules import CHOICES, PRESETS, Rules


@inner
def spread(slope: Array, first: int, values: Features, back: Array) -> None:
    for at, value in enumerate(values):
        row = slope[(first + at) * STRIDE + value]
        add_rows(row, row, back, 0, (0,))


@inner
def carry_back(net: Array, slope: Array, hidden: Array, error: float, back: Array) -> None:
    """Carry the error at the output back to the hidden layer."""
    push, zero = np.float32(error), np.float32(0)
    weights, outputs, biases = net[OUTPUT], slope[OUTPUT], slope[BIAS]
    for unit in range(WIDTH):
        outputs[unit] += push * max(hidden[unit], zero)
    for unit in range(WIDTH):
        back[unit] = push * weights[unit] * np.float32(hidden[unit] > zero)
    add_rows(biases, biases, back, 0, (0,))


@inner
def teach_policy(board: Board, pulls: Array, net: Array, slope: Array, work: Array) -> None:
    """Raise the score of each card that could be played by its pull, or lower it."""
    choices, out = distinct(board), features.cards_out(board)
    table, rest = features.of_table(board, out), choices
    add_rows(work[0], net[BIAS], net, TABLE, table)
    work[2] = 0
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if abs(pulls[card]) < 1e-4:
            continue
        suit, own = features.of_suit(board, out, card), features.of_card(board, out, card, choices)
        add_rows(work[1], work[0], net, SUIT, suit)
        add_rows(work[1], work[1], net, CARD, own)
        carry_back(net, slope, work[1], pulls[card], work[4])
        spread(slope, SUIT, suit, work[4])
        spread(slope, CARD, own, work[4])
        add_rows(work[2], work[2], work[4], 0, (0,))
    spread(slope, TABLE, table, work[2])


@inner
def teach_strength(
    board: Board, hand: int, won: float, net: Array, slope: Array, work: Array
) -> float:
    error = won - likely_tricks(board, hand, net, work)
    carry_back(net, slope, work[0], error, work[4])
    spread(slope, SHAPE, features.of_shape(board, hand), work[4])
    for shift in (16, 32, 48):
        spread(slope, SIDE_SUIT, features.of_side_suit(hand, shift), work[4])
    return error * error


@numba.njit(fastmath=True, error_model="numpy")
def _adam(
    net: Array, slope: Array, mean: Array, square: Array, average: Array, rate: float
) -> None:
    f = np.float32
    for at in range(len(net)):
        mean[at] = f(0.9) * mean[at] + f(0.1) * slope[at] + f(1e-20)
        square[at] = f(0.998) * square[at] + f(0.002) * slope[at] * slope[at] + f(1e-20)
        net[at] += f(rate) * mean[at] / (np.sqrt(square[at]) + f(0.01))
        average[at] += f(0.005) * (net[at] - average[at])
        slope[at] = 0


def house_rules(chance: random.Random) -> Rules:
    """Mostly the presets, a quarter with partners, and some odd mixtures."""
    rules = PRESETS[chance.choices(list(PRESETS), (3, 4, 2))[0]]
    if chance.random() < 0.12:
        mixed = ("must_beat", "must_trump", "scoring", "spade_lead")
        rules = rules.changed({name: chance.choice(CHOICES[name]) for name in mixed})
    return rules.changed({"partners": chance.random() < 0.22})


def in_whole_numbers(net: Array) -> Array:
    """The int8 copy of a network. Each hidden unit has its own scale, which its output undoes."""
    steps = np.abs(net[:OUTPUT]).max(axis=0).clip(min=1e-6) / 127
    outputs = np.rint(net[OUTPUT] * steps * UNIT).clip(-32767, 32767).astype(np.int16)
    rows = np.rint(net[:OUTPUT] / steps).astype(np.int8)
    return np.vstack([rows, outputs.view(np.int8).reshape(2, WIDTH)])


def in_real_numbers(net: Array) -> Array:
    """A network to train on from an int8 copy, whose lost scales are set to balance the layers."""
    rows, outputs = net[:OUTPUT].astype(float), net[OUTPUT:].ravel().view(np.int16) / UNIT
    steps = np.sqrt(np.abs(outputs) / (4 * rows.std(axis=0).clip(min=1))).clip(min=1e-4)
    return np.vstack([rows * steps, outputs / steps, np.zeros(WIDTH)])


class Learner:
    """A network, the gradient gathered for it, and Adam's running figures."""

    def __init__(self, size: int, chance: np.random.Generator, start: Array | None = None) -> None:
        if start is None:
            start = chance.normal(0, 0.05, (size * STRIDE + 3, WIDTH))
            start[BIAS] = 0.05
        start = start.astype(np.float32)
        self.net, self.average = aligned(start), aligned(start)
        self.slope, self._mean, self._square = (aligned(0 * start) for _ in range(3))

    def step(self, rate: float) -> None:
        arrays = self.net, self.slope, self._mean, self._square, self.average
        net, slope, mean, square, average = (array.ravel() for array in arrays)
        _adam(net, slope, mean, square, average, rate)
