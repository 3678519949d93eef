import pickle

import numpy as np
import pytest

from engine.players import normal
from engine.players.coach.hint import as_asked
from engine.players.expert import choose, weigh
from engine.players.expert.inference import Imagination
from engine.players.expert.networks import SHARP, THUMB, WEIGHTS
from engine.players.expert.styles import STRANGER, table_odds
from engine.rules import Phase, Rules, seat_view
from harness.positions import dealt, states
from training.lessons import in_real_numbers, in_whole_numbers


def last_deal(player, seed=0):
    return next(
        match
        for match in states(Rules(rounds=4), seed, player)
        if len(match.sheet) == 3 and match.phase is Phase.BIDDING
    )


def chance_of(style, seat, view):
    return np.take(table_odds(view), style, axis=seat).sum()


def test_it_tells_who_goes_by_rules_of_thumb_from_the_earlier_rounds():
    def mixed(view):
        return normal.choose(view) if view.seat == 1 else choose(view, 0, 64)

    views = [seat_view(last_deal(mixed, seed), 0) for seed in range(5)]
    assert all(chance_of(THUMB, 1, view) > 0.95 for view in views)
    # Three rounds of a sharp player now and then look like rules of thumb.
    assert np.mean([chance_of(THUMB, seat, view) for view in views for seat in (2, 3)]) < 0.2
    assert all(chance_of(SHARP, 0, view) == pytest.approx(1) for view in views)


def test_with_no_rounds_to_go_on_every_seat_is_a_stranger():
    view = seat_view(last_deal(normal.choose), 2)
    view = view._replace(public=view.public._replace(earlier=()))
    assert [chance_of(style, 3, view) for style in range(3)] == pytest.approx(STRANGER)


def test_it_counts_on_more_against_players_who_have_never_tried_to_break_a_bid():
    gains = []
    for seed in range(8):
        match = last_deal(normal.choose, seed)
        view = seat_view(match, match.turn)
        known, new = (
            weigh(it, 0, 200).chances
            for it in (view, view._replace(public=view.public._replace(earlier=())))
        )
        gains.append(sum(known.values()) - sum(new.values()))
    assert np.mean(gains) > 0.1


def test_the_earlier_rounds_reach_a_worker_and_the_coach_but_not_this_rounds_hands():
    match = last_deal(normal.choose)
    sent, _ = as_asked(pickle.loads(pickle.dumps(seat_view(match, 0))))
    assert sent.public.earlier == tuple(each.tricks for each in match.rounds[:3])


def test_a_sharp_seat_is_expected_to_bid_more_where_an_extra_trick_can_lose():
    def expected_bid(scoring):
        view = seat_view(dealt(scoring=scoring), 0)
        walks = [Imagination(view, np.random.default_rng(seed)).deals(64) for seed in range(10)]
        deals = np.concatenate(walks)
        return deals["bids"][:, 1:][deals["styles"][:, 1:] == SHARP].mean()

    assert expected_bid("call_bridge") > expected_bid("standard") + 0.4


def test_training_can_go_on_from_the_weights_that_are_shipped():
    for net in (net for nets in np.load(WEIGHTS).values() for net in nets):
        assert np.array_equal(in_whole_numbers(in_real_numbers(net)), net)
