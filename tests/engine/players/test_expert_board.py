import random

import numba
import numpy as np
import pytest

from engine.players.expert.board import bit_of, bits_of, distinct, empty_board, legal, play
from engine.players.expert.candidates import lowest_equals
from engine.players.expert.inference import Imagination
from engine.players.expert.native import STRIDE, WIDTH, add_rows, rectified_dot
from engine.players.expert.networks import BIAS, OUTPUT
from engine.players.expert.stakes import outcomes
from engine.rules import (
    DECK,
    SEATS,
    Match,
    cards,
    deal,
    is_made,
    pooled,
    public_view,
    seat_view,
)
from harness.positions import after, dealt, random_rules, states
from training.lessons import in_whole_numbers


@numba.njit
def step(boards, card):
    offered = legal(boards[0]), distinct(boards[0])
    play(boards[0], card)
    return offered


def rounds(seed):
    """The 53 states of a round played at random under random options."""
    rules = random_rules(random.Random(seed), rounds=1, min_total_bid=0)
    return list(states(rules, seed))[-53:]


def test_the_bitboards_play_and_score_as_the_rules_do():
    for seed in range(200):
        matches = rounds(seed)
        first, last = matches[0], matches[-1]
        boards = empty_board(first.rules)
        boards["hands"], boards["turn"] = [*map(bits_of, first.rounds[0].hands)], first.turn
        for match, card in zip(matches, last.rounds[0].plays, strict=False):
            view = seat_view(match, match.turn)
            assert boards["turn"] == view.seat
            assert not (boards["lacks"] & boards["hands"]).any()
            expected = bits_of(view.legal), bits_of(lowest_equals(view).values())
            assert step(boards, bit_of(card)) == expected
        [line] = last.sheet
        assert tuple(boards["won"][0]) == line.won
        seat, rules = seed % 4, first.rules
        bids, won = np.array([line.bids]), np.array([line.won])
        _, margin, made = outcomes(public_view(first), seat, bids, won)[:, 0]
        rivals = [line.points[s] for s in SEATS if (s - seat) % (2 if rules.partners else 4)]
        assert margin == pytest.approx((line.points[seat] - np.mean(rivals)) / 10)
        assert made == is_made(pooled(line.bids, seat, rules), pooled(line.won, seat, rules), rules)


def test_the_vector_operations_agree_with_numpy_in_floats_and_in_whole_numbers():
    @numba.njit
    def run(net, hidden):
        add_rows(hidden, net[BIAS], net, 1, (5, 31))
        return rectified_dot(hidden, net[OUTPUT])

    net = np.random.default_rng(0).normal(size=(3 * STRIDE + 3, WIDTH)).astype(np.float32)
    hidden = net[BIAS] + net[STRIDE + 5] + net[2 * STRIDE + 31]
    expected, room = hidden.clip(min=0) @ net[OUTPUT], np.zeros(WIDTH, np.float32)
    assert abs(expected) > 3
    assert run(net, room) == pytest.approx(expected, abs=1e-4)
    assert run(in_whole_numbers(net), room) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize("seed", range(20))
def test_in_every_imagined_deal_the_round_so_far_was_legal(seed):
    match = rounds(seed)[5 + 2 * seed]
    now, view = match.rounds[0], seat_view(match, match.turn)
    rules = match.rules.changed({"redeal_weak_hand": False})
    for board in Imagination(view, np.random.default_rng(seed)).deals(20):
        held = [{card for card in DECK if hand >> bit_of(card) & 1} for hand in board["hands"]]
        assert held[view.seat] == set(view.hand)
        hands = [[*held[seat], *set(now.dealt[seat]) - set(now.hands[seat])] for seat in SEATS]
        assert after(deal(Match(rules), now.dealer, hands), *now.moves).turn == view.seat


def believed(match, seat, some):
    """How many of `some` cards the player on turn expects `seat` to hold."""
    deals = Imagination(seat_view(match, match.turn), np.random.default_rng(0)).deals(400)
    held = np.bitwise_count(deals["hands"][:, seat] & bits_of(cards(some)))
    return held.mean()


def test_whoever_did_not_beat_a_card_holds_nothing_higher():
    match = after(dealt(), 2, 3, 3, 4, "8H 9H QH 3H")
    assert believed(match, 3, "AH KH") == 0
    match = after(dealt(must_beat="never"), 3, 3, 3, 3, "8H 9H QH 3H")
    assert 0 < believed(match, 3, "AH KH") < 0.55  # a third of two, but for passing up the trick


def test_a_high_bidder_is_given_the_trumps():
    tops = "AS KS QS 9S 8S 7S"
    match = after(dealt(), 6, 1, 3)
    assert believed(match, 0, tops) > believed(match, 1, tops) + 2
