import pytest

from engine.players import normal
from engine.rules import (
    PRESETS,
    STANDARD,
    Record,
    Rules,
    is_over,
    leaders,
    places,
    points_text,
    read_record,
    score_bid,
    score_round,
    totals_of,
    write_record,
)
from harness.positions import finished


def test_the_scoring_example():
    line = score_round([2, 3, 4, 4], [2, 4, 5, 2], STANDARD)
    assert [points_text(points) for points in line.points] == ["2", "3.1", "4.1", "-4"]


def test_totals_of_1_1_plus_2_2_and_1_2_plus_2_1_tie():
    first = score_round([1, 1, 8, 8], [2, 3, 4, 4], STANDARD)
    second = score_round([2, 2, 8, 9], [4, 3, 3, 3], STANDARD)
    assert (first.points[:2], second.points[:2]) == ((11, 12), (22, 21))
    totals = totals_of((first, second))
    assert leaders(totals) == (0, 1)
    assert places(totals, STANDARD) == (1, 1, 3, 4)


def test_partners_pool_bids_and_tricks_and_share_a_place():
    rules = Rules(partners=True)
    line = score_round([4, 3, 1, 5], [1, 4, 5, 3], rules)
    assert line.points == (51, -80, 51, -80)
    assert places(line.points, rules) == (1, 2, 1, 2)


@pytest.mark.parametrize(("won", "tenths"), [(2, -30), (3, 30), (4, 30), (5, -30)])
def test_call_bridge_scoring_allows_one_extra_trick(won, tenths):
    assert score_bid(3, won, Rules(scoring="call_bridge")) == tenths


@pytest.mark.parametrize(
    ("rules", "bid", "won", "tenths"),
    [
        (Rules(eight_bonus=True), 8, 8, 130),
        (Rules(eight_bonus=True), 9, 12, 130),
        (Rules(eight_bonus=True), 8, 7, -80),
        (Rules(eight_bonus=True), 7, 8, 71),
        (Rules(eight_bonus=True, partners=True), 8, 9, 81),
        (PRESETS["call_bridge"], 8, 10, -80),
        (STANDARD, 8, 9, 81),
    ],
)
def test_eight_bonus(rules, bid, won, tenths):
    assert score_bid(bid, won, rules) == tenths


@pytest.mark.parametrize(("tenths", "text"), [(0, "0"), (-9, "-0.9"), (-19, "-1.9"), (130, "13")])
def test_points_are_printed_exactly(tenths, text):
    assert points_text(tenths) == text


@pytest.mark.parametrize(
    ("options", "bid", "won", "tenths"),
    [
        ({}, 4, 3, -10),
        ({}, 4, 0, -40),
        ({}, 4, 5, 41),
        ({"eight_bonus": True}, 8, 6, -20),
        ({"scoring": "call_bridge"}, 4, 2, -20),
        ({"scoring": "call_bridge"}, 4, 6, -40),
    ],
)
def test_a_shortfall_loses_only_the_missing_tricks(options, bid, won, tenths):
    assert score_bid(bid, won, Rules(miss="shortfall", **options)) == tenths


@pytest.mark.parametrize(
    ("won", "rounds", "over"), [(5, 30, True), (4, 30, False), (4, 1, True), (9, 30, True)]
)
def test_a_target_or_the_last_round_ends_the_match(won, rounds, over):
    rules = Rules(rounds=rounds, target=5)
    line = score_round((min(won, 5), 1, 1, 1), (won, 1, 1, 11 - won), rules)
    assert is_over((line,), rules) is over


def test_a_match_to_a_target_ends_with_the_first_round_that_reaches_it_and_reads_back():
    match = finished(STANDARD.chosen({"target": 12}), 3, normal.choose)
    assert max(totals_of(match.sheet[:-1])) < 120 <= max(match.totals)
    text = write_record(Record(("a", "b", "c", "d"), match))
    assert read_record(text.encode()).match.winners == match.winners != ()


def test_choosing_a_target_lifts_the_rounds_and_clearing_it_puts_them_back():
    lifted = STANDARD.chosen({"target": 50})
    assert (lifted.rounds, lifted.preset, lifted.chosen({"target": 0})) == (
        30,
        "standard",
        STANDARD,
    )
    assert lifted.chosen({"rounds": 12}).chosen({"target": 40}).rounds == 12
