import random

import numba
import numpy as np
import pytest

from engine.players.expert.board import bit_of, bits_of, distinct, empty_board, legal, plain, play
from engine.players.expert.candidates import lowest_equals
from engine.players.expert.evidence import fit_of_cards, gather
from engine.players.expert.inference import Imagination
from engine.players.expert.native import STRIDE, WIDTH, add_rows, rectified_dot
from engine.players.expert.networks import BIAS, OUTPUT, load, new_scratch
from engine.players.expert.stakes import outcomes
from engine.rules import (
    DECK,
    SEATS,
    Match,
    Rules,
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


@numba.njit
def plain_cards(boards, before, hand):
    for card in before:
        play(boards[0], card)
    return plain(boards[0], hand)


@pytest.mark.parametrize(
    ("trick", "hand", "scoring", "kept"),
    [
        ("9H", "AH QH 7H 2H", "standard", "AH QH 2H"),
        ("9H 3H 4H", "AH QH 7H 2H", "standard", "QH 2H"),
        ("9H 5S", "AS 7S 4S 2S AC 2C KD 9D", "standard", "AS 7S 2S 2C 9D"),
        ("9H 5S 3H", "AS 9S 7S AC 5C 2C AD", "call_bridge", "AS 7S AC 2C AD"),
    ],
)
def test_a_playout_weighs_only_the_cards_that_do_something_different(trick, hand, scoring, kept):
    boards, before = empty_board(Rules(scoring=scoring)), np.array([*map(bit_of, cards(trick))])
    assert plain_cards(boards, before, bits_of(cards(hand))) == bits_of(cards(kept))


def test_giving_up_on_a_hand_early_never_changes_whether_it_passes():
    @numba.njit
    def fit(evidence, seat, hand, least, policy, scratch):
        return fit_of_cards(evidence, seat, hand, 0, least, policy, scratch)

    for seed in range(10):
        now = (match := rounds(seed)[40]).rounds[0]
        evidence = gather(match.rules, now.bids, now.tricks)
        asked, nets = (evidence, 1, bits_of(now.dealt[1])), (load()[0], new_scratch())
        whole = fit(*asked, 0.0, *nets)
        assert fit(*asked, whole, *nets) == whole
        assert all(fit(*asked, whole * more, *nets) < whole * more for more in (1.01, 10, 1e4))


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
    view = seat_view(match, match.turn)
    # One walk's deals are much alike, so many short walks say more than a few long ones.
    deals = np.concatenate(
        [Imagination(view, np.random.default_rng(n)).deals(200) for n in range(40)]
    )
    held = np.bitwise_count(deals["hands"][:, seat] & bits_of(cards(some)))
    return held.mean()


def test_whoever_did_not_beat_a_card_holds_nothing_higher():
    match = after(dealt(), 2, 3, 3, 4, "8H 9H QH 3H")
    assert believed(match, 3, "AH KH") == 0
    match = after(dealt(must_beat="never"), 3, 3, 3, 3, "8H 9H QH 3H")
    assert 0 < believed(match, 3, "AH KH") < 0.55  # a third of two, but for passing up the trick


def test_whoever_played_a_card_seldom_holds_the_one_just_under_it():
    match = after(dealt(), 2, 3, 3, 4, "7D")
    assert believed(match, 0, "6D") < 0.15 < believed(match, 0, "4D")


def test_a_high_bidder_is_given_the_trumps():
    tops = "AS KS QS 9S 8S 7S"
    match = after(dealt(), 6, 1, 3)
    assert believed(match, 0, tops) > believed(match, 1, tops) + 2
