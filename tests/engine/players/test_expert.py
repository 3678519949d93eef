import math
import random
from itertools import islice

import numpy as np
import pytest

from engine.players import normal
from engine.players.expert import choose, weigh
from engine.players.expert.candidates import lowest_equals, odd_cards
from engine.players.expert.search import Search
from engine.players.expert.stakes import outcomes
from engine.rules import (
    PRESETS,
    STANDARD,
    Match,
    Phase,
    Rules,
    Trick,
    beats,
    card,
    cards,
    of_suit,
    partner_of,
    pooled,
    public_view,
    rewind,
    seat_view,
)
from harness.positions import after, dealt, finished, position, random_rules, redealt, states

WEAK = "3S 2S TH 9H 8H 7H TC 9C 8C 7C TD 9D 8D"
LEVEL, FAR_AHEAD, FAR_BEHIND = (0, 0, 0, 0), (150, 110, 110, 110), (100, 150, 100, 100)


def on_turn(match, **public):
    view = seat_view(match, match.turn)
    return view._replace(public=view.public._replace(**public))


def play(hand, trick="", **options):
    view = on_turn(position(hand, trick, **options))
    [chosen] = {choose(view, seed) for seed in range(3)}
    return str(chosen)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("totals", [LEVEL, FAR_AHEAD])
@pytest.mark.parametrize("sides", ["AH 3H 2H AC 3C 2C 4D 3D 2D", "AH 9H 8H 7H 6H 5H 4H 3H AC"])
def test_four_top_trumps_and_two_aces_bid_at_least_five(preset, totals, sides):
    match = dealt("AS KS QS JS " + sides, PRESETS[preset], redeal_weak_hand=False)
    assert choose(on_turn(match, totals=totals, round_number=5), 0, 50) >= 5


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("totals", [LEVEL, FAR_BEHIND])
def test_a_hand_with_nothing_bids_the_minimum(preset, totals):
    match = dealt(WEAK, PRESETS[preset], redeal_weak_hand=False)
    assert choose(on_turn(match, totals=totals, round_number=5), 0) == match.rules.min_bid


@pytest.mark.parametrize(
    ("hand", "trick", "cheapest"),
    [
        ("AH QH JH 2H", "5H 9H 3H", "JH"),
        ("AS 9S 3S 2C", "AH 9H 3H", "3S"),
        ("AS 9S 3S 2C", "AH 5S 3H", "9S"),
    ],
)
def test_last_to_play_it_wins_with_the_cheapest_card(hand, trick, cheapest):
    assert play(hand, trick) == play(hand, trick, must_beat="never") == cheapest


def test_it_neither_trumps_nor_overtakes_a_partners_winner():
    assert play("3S 2C", "AH 2H", bids=(1,) * 4) == "3S"
    assert play("3S 2C", "AH 2H", partners=True) == "2C"
    assert play("KS 2C", "2H 5S 3H", partners=True) == "2C"
    assert play("AH 3H", "KH 2H", partners=True, must_beat="never") == "3H"


@pytest.mark.parametrize("won", [3, 4])
@pytest.mark.parametrize(
    ("hand", "trick", "duck"),
    [("AH 3H", "9H 2H 4H", "3H"), ("AH 3H", "9H", "3H"), ("KS 2S", "9S 3S", "2S")],
)
def test_under_call_bridge_it_ducks_on_the_last_two_cards(won, hand, trick, duck):
    chosen = play(hand, trick, rules=PRESETS["call_bridge"], won=(won, 3, 3, 5 - won))
    assert chosen == duck


def test_with_no_trick_to_spare_it_does_not_lead_a_winner_first():
    assert play("AH 2C", rules=PRESETS["call_bridge"], won=(4, 3, 2, 2)) == "2C"


def test_it_gambles_in_the_last_round_only_when_it_must():
    match = after(dealt(), 2, 3, 3)

    def bid(number, totals):
        return choose(on_turn(match, round_number=number, totals=totals), 0)

    usual = bid(1, LEVEL)
    assert bid(5, (100, 100, 100, 140)) <= usual
    assert bid(5, (100 + 10 * usual - 15, 50, 50, 100)) > usual
    assert bid(5, (300, 50, 50, 100)) <= usual


def test_of_two_rivals_it_sets_the_one_who_leads_the_match():
    # Seats 1 and 2 each need a trick. Overtrumping sets seat 2, but seat 1 may then trump the
    # heart; ducking keeps the ace for seat 1's spade.
    match = rewind(finished(Rules(rounds=1), 340, normal.choose), 0, 51)
    view = on_turn(match)
    assert (view.hand, view.public.trick) == (cards("AS JH"), Trick(0, cards("6C 4S KS")))
    assert (view.public.bids, view.public.won) == ((4, 1, 1, 3), (7, 0, 0, 4))
    assert choose(on_turn(match, totals=(0, 135, 0, 100)), 0) == card("JH")
    assert choose(on_turn(match, totals=(0, 0, 135, 100)), 0) == card("AS")


def test_a_seed_gives_the_same_weighing_and_other_seeds_do_not():
    view = on_turn(after(dealt(), 2, 3, 3, 4))
    assert weigh(view, 7, 30) == weigh(view, 7, 30) != weigh(view, -(2**70), 30)


def test_at_full_effort_the_weighing_advises_the_move_that_it_would_make():
    for seed, match in enumerate(islice(states(PRESETS["nepal"], 3, normal.choose), 0, 56, 4)):
        if match.turn is not None:
            assert weigh(on_turn(match), seed).best == choose(on_turn(match), seed)


@pytest.mark.parametrize(
    ("hand", "trick", "odd"),
    [
        ("KC QC JC 6C", "AC", "KC QC JC"),
        ("KC 9C 6C", "8C", ""),
        ("AH 9C 6C 4D", "KS", "AH 9C"),
        ("3S 9C", "AH 5S", "3S"),
        ("3S 9C", "AH 5H 2H", "9C"),
        ("AH AC", "KD", ""),
        ("AH 9H 2H AS 3S KC 4C", "", "9H 2H"),
        ("JS 5S 2C", "KD", "JS"),
    ],
)
def test_a_card_is_odd_if_it_gives_up_more_than_another(hand, trick, odd):
    view = on_turn(position(hand, trick))
    assert odd_cards(view, view.legal) == set(cards(odd))


def test_when_it_cannot_win_it_seldom_keeps_a_lower_card():
    kept = []
    for seed in range(6):
        for match in states(Rules(rounds=1), seed, normal.choose):
            if match.phase is Phase.PLAYING and (view := on_turn(match)).public.trick.cards:
                is_lost = not any(beats(each, view.public.trick.best) for each in view.legal)
                if is_lost and len(view.legal) > 1:
                    chosen = choose(view, seed, 32)
                    kept.append(chosen != min(of_suit(view.legal, chosen.suit)))
    assert len(kept) > 60 and sum(kept) <= 0.05 * len(kept)


def test_it_plays_out_far_fewer_deals_than_it_may_and_more_when_asked_to(monkeypatch):
    played_out, work = Search.played_out, []

    def counted(search, moves, size, done=0):
        work.append(len(moves) * (size - done))
        return played_out(search, moves, size, done)

    def playouts(samples):
        work.clear()
        for view in views:
            choose(view, 0, samples)
        return sum(work) / len(views)

    monkeypatch.setattr(Search, "played_out", counted)
    matches = (it for seed in range(3) for it in states(Rules(rounds=2), seed, normal.choose))
    views = [view for it in matches if it.turn is not None and len((view := on_turn(it)).legal) > 1]
    usual = playouts(256)
    assert 50 < usual < 250 and playouts(1024) > 2.5 * usual


def test_a_higher_bid_is_less_likely_to_be_made():
    chances = weigh(on_turn(dealt()), 0, 100).chances
    assert chances[1] > 0.95 > chances[2] > chances[3] > chances[13] == 0


def test_four_experts_soon_reach_any_min_total_bid():
    for total, most in [(4, 1), (8, 2), (8, 8), (11, 3), (13, 4), (13, 13)]:
        rules = Rules(min_total_bid=total, max_bid=most)
        deals = 2 if total <= 8 else 20
        some = islice(states(rules, total + most, lambda view: choose(view, 0, 10)), 5 * deals + 1)
        assert Phase.PLAYING in (match.phase for match in some), rules


@pytest.mark.parametrize("gone", ["", "2H 3H 4H 5H", "AS AS AS AS", "2H 2C 2S 2D 3H 3C 3S 3D"])
@pytest.mark.parametrize("hand", ["AH 2C", "AS 9S 4S KH 8H 2H QD 7D 3D JC TC 6C 2C"])
def test_it_copes_with_a_history_that_cannot_have_happened(hand, gone):
    view = on_turn(position(hand, "5D", gone=gone, bids=(13,) * 4, won=(13,) * 4, partners=True))
    assert weigh(view, 0, 5).best in view.legal


def test_it_says_why_it_cannot_move():
    with pytest.raises(ValueError, match="turn"):
        choose(seat_view(after(dealt(), 3), 0), 0)
    with pytest.raises(ValueError, match="samples"):
        choose(on_turn(dealt()), 0, 0)


@pytest.mark.parametrize("seed", range(16))
def test_its_habits_hold_under_any_options_whatever_the_unseen_cards(seed):
    chance = random.Random(seed)
    rules, samples = random_rules(chance, rounds=1), 1 + seed
    for match in states(rules, seed, normal.choose if seed % 2 else None):
        seat = match.turn
        if seat is None:
            continue
        view, now = on_turn(match), match.rounds[-1]
        best, points, errors, chances, margins = weigh(view, seed, samples)
        assert best == choose(on_turn(redealt(match, seat, chance)), seed, samples)
        assert tuple(points) == tuple(errors) == tuple(chances) == view.legal
        assert points[best] == max(points.values()) and errors[best] == 0
        assert all(math.isfinite(points[move] + errors[move]) for move in view.legal)
        assert margins[best] == points[best]
        if match.phase is Phase.PLAYING:
            for figures in (points, errors, chances, margins):
                assert all(figures[a] == figures[b] for a, b in lowest_equals(view).items())
        if not now.trick.cards:
            continue
        winning = [each for each in view.legal if beats(each, now.trick.best)]
        spare = pooled(now.won, seat, rules) - pooled(now.bids, seat, rules)
        enough = rules.scoring == "call_bridge" and spare in (0, 1)
        last = len(now.trick.cards) == 3
        is_partners = last and rules.partners and now.trick.winner == partner_of(seat)
        if is_partners or (enough and len(view.hand) <= 2):
            assert best not in winning or len(winning) == len(view.legal)
        elif last and best in winning and not enough:
            assert best == min(winning)


def test_a_round_that_reaches_the_target_is_worth_the_match():
    view = public_view(Match(STANDARD.chosen({"target": 20})))._replace(totals=(170, 165, 0, 0))
    bids, won = np.array([[3, 1, 1, 1]]), np.array([[3, 1, 5, 4]])

    def worth(rules):
        return outcomes(view._replace(rules=rules), 0, bids, won)[0, 0]

    last_round = worth(STANDARD.changed({"rounds": 1}))
    assert worth(view.rules) == last_round > worth(STANDARD.chosen({"target": 21}))
