import random
from itertools import islice

import pytest

from engine.players import levels
from engine.players.levels import Level
from engine.players.normal import choose
from engine.rules import PRESETS, Phase, Rules, ThrownIn, beats, partner_of, pooled, seat_view
from harness.positions import after, dealt, finished, position, random_rules, redealt, states

WEAK = "3S 2S TH 9H 8H 7H TC 9C 8C 7C TD 9D 8D"


def move(match):
    return choose(seat_view(match, match.turn))


def play(hand, trick="", **options):
    return str(move(position(hand, trick, **options)))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "side_cards",
    [
        "AH 3H 2H AC 3C 2C 4D 3D 2D",
        "AH 9H 8H 7H 6H 5H 4H 3H AC",
        "AH 5H 4H 3H 2H AC 4C 3C 2C",
    ],
)
def test_four_top_trumps_and_two_aces_bid_at_least_five(preset, side_cards):
    match = dealt("AS KS QS JS " + side_cards, PRESETS[preset], redeal_weak_hand=False)
    assert move(match) >= 5


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_with_nothing_bids_the_minimum(preset):
    rules = PRESETS[preset]
    assert move(dealt(WEAK, rules, redeal_weak_hand=False)) == rules.min_bid


def bidding_last(hand, *others, **public):
    view = seat_view(dealt(hand, min_total_bid=8), 0)
    return view._replace(public=view.public._replace(bids=(None, *others), **public))


def test_the_last_bidder_stretches_by_one_trick_to_keep_a_good_hand_but_no_further():
    hand = "AS 3S 2S AH 3H 2H KC 3C 2C 5D 4D 3D 2D"
    assert choose(bidding_last(hand, 2, 2, 2)) == 2
    assert choose(bidding_last(hand, 2, 2, 1)) == 3
    assert choose(bidding_last(hand, 2, 1, 1)) == 2


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("thrown_in", [None, ThrownIn("low_bids", total=7)])
@pytest.mark.parametrize("hand", [WEAK, "3S 2S KH 4H 3H 2H JC 4C 3C 2C 4D 3D 2D"])
def test_no_level_stretches_a_hopeless_hand_to_save_a_deal(level, thrown_in, hand):
    view = bidding_last(hand, 2, 2, 2, thrown_in=thrown_in)
    assert {levels.choose(level, view, seed) for seed in range(4)} == {1}


def test_after_a_deal_is_thrown_in_a_fair_hand_bids_its_share():
    hand = "3S 2S AH 4H 3H 2H KC 4C 3C 2C 4D 3D 2D"
    assert choose(bidding_last(hand, 2, 2, 2)) == 1
    assert choose(bidding_last(hand, 2, 2, 2, thrown_in=ThrownIn("low_bids", total=7))) == 2


def test_four_computers_soon_reach_any_min_total_bid():
    for total in range(1, 14):
        for most in range(-(-total // 4), 14):
            rules, deals = Rules(min_total_bid=total, max_bid=most), 2 if total <= 8 else 20
            some = islice(states(rules, 13 * total + most, choose), 5 * deals + 1)
            assert Phase.PLAYING in (match.phase for match in some), rules


@pytest.mark.parametrize(
    ("hand", "trick", "card"),
    [
        ("AH QH JH 2H", "5H 9H 3H", "JH"),
        ("AS 9S 3S 2C", "AH 9H 3H", "3S"),
        ("AS 9S 3S 2C", "AH 5S 3H", "9S"),
    ],
)
def test_last_to_play_it_wins_with_the_cheapest_card(hand, trick, card):
    assert play(hand, trick) == play(hand, trick, must_beat="never") == card


def test_it_loses_with_its_least_useful_card():
    assert play("KH 4H", "AH") == "4H"
    assert play("3S AC 7D", "2H KS") == "7D"


def test_it_remembers_that_the_ace_has_gone():
    assert play("KH 9H 2C 3C", "5H") == "9H"
    assert play("KH 9H 2C 3C", "5H", gone="2H AH 3H 4H") == "KH"


def test_it_does_not_lead_a_winner_to_be_trumped():
    assert play("KH AC 2D", gone="AH 2C 3H 4H") == "AC"


def test_it_neither_trumps_nor_overtakes_a_partners_winner():
    assert play("3S 2C", "AH 2H") == "3S"
    assert play("3S 2C", "AH 2H", partners=True) == "2C"
    assert play("KS 2C", "AH 5S 2H", partners=True) == "2C"
    assert play("AH 3H", "KH 2H", partners=True, must_beat="never") == "3H"


@pytest.mark.parametrize("won", [3, 4])
@pytest.mark.parametrize(
    ("hand", "trick", "duck"),
    [
        ("AH 3H", "9H 2H 4H", "3H"),
        ("AH 8H 3H", "9H", "8H"),
        ("AH 2C", "", "2C"),
        ("AS AC", "", "AC"),
    ],
)
def test_under_call_bridge_it_ducks_once_it_has_enough(won, hand, trick, duck):
    rules = PRESETS["call_bridge"]
    assert play(hand, trick, rules=rules, won=(won, 0, 0, 0)) == duck
    assert (
        play(hand, trick, rules=rules, won=(won - 1, 0, 1, 0), bids=(2, 3, 1, 3), partners=True)
        == duck
    )


def test_under_call_bridge_it_wins_until_it_has_enough():
    assert play("AH 3H", "9H 2H 4H", rules=PRESETS["call_bridge"], won=(2, 0, 0, 0)) == "AH"


def test_it_has_no_move_out_of_turn():
    with pytest.raises(ValueError, match="turn"):
        choose(seat_view(after(dealt(), 3), 0))


@pytest.mark.parametrize("seed", range(30))
def test_its_habits_hold_through_matches_under_any_options(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, rounds=2, min_bid=1)
    for match in states(rules, seed, choose):
        seat = match.turn
        if seat is None:
            continue
        chosen = move(match)
        assert move(redealt(match, seat, chance)) == chosen
        now = match.rounds[-1]
        if not now.trick.cards:
            continue
        legal = seat_view(match, seat).legal
        winning = [card for card in legal if beats(card, now.trick.best)]
        spare = pooled(now.won, seat, rules) - pooled(now.bids, seat, rules)
        enough = rules.scoring == "call_bridge" and spare in (0, 1)
        last = len(now.trick.cards) == 3
        if enough or (last and rules.partners and now.trick.winner == partner_of(seat)):
            assert chosen not in winning or len(winning) == len(legal)
        elif last and winning:
            assert chosen == min(winning)


@pytest.mark.parametrize("preset", PRESETS)
def test_it_makes_most_of_its_bids(preset):
    sheets = [finished(PRESETS[preset], seed, choose).sheet for seed in range(5)]
    points = [each for sheet in sheets for line in sheet for each in line.points]
    assert sum(each > 0 for each in points) > 0.6 * len(points)


def test_partners_score_under_call_bridge_although_both_sides_duck():
    rules = PRESETS["call_bridge"].changed({"partners": True, "rounds": 10})
    assert sum(sum(finished(rules, seed, choose).totals) for seed in range(10)) > 0
