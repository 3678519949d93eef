import random
from collections import Counter
from itertools import combinations

import pytest

from engine.competition import corrections, entries, pairing
from engine.competition.contest import Contest, Entrant, News, Outcome, State, unplayed
from engine.competition.formats import format_of
from engine.competition.players import Member
from engine.competition.progress import advance, start
from engine.competition.standings import stage_points
from engine.rules import STANDARD

ORGANISER = Member(9000, "Organiser")


def begun(count, style, pairs=False, seed=0, **details):
    rules = STANDARD.changed({"partners": pairs})
    contest = Contest(1, 1, 1, 9000, "Cup", style, rules, **details)
    for n in range(1, count + 1):
        contest.entrants.append(
            Entrant([Member(n + 1000 * half, f"P{n}") for half in range(1 + pairs)])
        )
    chance = random.Random(seed)
    start(contest, 0, chance)
    advance(contest, 0, chance)
    return contest, chance


def play_stage(contest, chance, spread=30):
    for _slot, leg in list(unplayed(contest)):
        points = [chance.randrange(spread) for _seat in range(4)]
        leg.outcome = Outcome(points[:2] * 2 if contest.pairs else points, took_part=leg.entrants)
    advance(contest, 0, chance)


def correct(contest, stage, table, points):
    slot = corrections.slot_to_set(contest, stage, table, len(points))
    outcome = corrections.typed_outcome(contest, slot, points)
    return corrections.correct(contest, slot, outcome, ORGANISER, 0).tables


def seated(stage):
    return [entrant for fixture in stage.fixtures for entrant in fixture.legs[0].entrants]


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("style", ["knockout", "swiss"])
def test_at_any_size_everyone_is_seated_once_a_round_and_someone_wins(style, pairs):
    for count in (*range(4, 70), *range(70, 255, 13), 255, 256):
        contest, chance = begun(count, style, pairs, seed=count, length=3)
        while not contest.over:
            play_stage(contest, chance, spread=6 if style == "knockout" else 10**6)
        due = list(range(count))
        for stage in contest.stages:
            assert sorted(seated(stage)) == sorted(due)
            due = format_of(contest).going_on(contest, stage) if style == "knockout" else due
        assert len(format_of(contest).winners(contest)) == 1
        assert (
            format_of(contest).standings(contest)[0].entrant
            == format_of(contest).winners(contest)[0]
            == contest.notices[-1].entrants[0]
        )


def test_a_tie_goes_to_bids_made_then_tricks_then_an_extra_round():
    contest, chance = begun(4, "knockout")
    ((_slot, leg),) = unplayed(contest)
    leg.outcome = Outcome([50, 50, 50, 50], made=[4, 5, 5, 5], tricks=[20, 14, 15, 15])
    advance(contest, 0, chance)
    ((slot, extra),) = unplayed(contest)
    assert (slot.leg, extra.entrants) == (1, leg.seats[2:])
    # A computer has the best score of the extra round, and still does not win.
    extra.outcome = Outcome([10, 20, 90, 0])
    advance(contest, 0, chance)
    assert format_of(contest).winners(contest) == [leg.seats[3]]


def test_a_swiss_of_32_has_no_repeat_opponents_and_takes_a_late_entry():
    contest, chance = begun(32, "swiss", length=5)
    play_stage(contest, chance)
    entries.enter(contest, [Member(99, "Late")])
    while not contest.over:
        play_stage(contest, chance)
    met = pairing.meetings_at(
        it.legs[0].entrants for stage in contest.stages for it in stage.fixtures
    )
    assert max(met.values()) == 1
    assert [32 in seated(stage) for stage in contest.stages] == [False, False, True, True, True]


def test_duplicate_compares_those_who_held_the_same_cards():
    contest, _chance = begun(12, "swiss", duplicate=True)
    legs = [leg for _slot, leg in unplayed(contest)]
    for leg, points in zip(legs, ([200, 10, 0, 0], [180, 40, 0, 0], [220, 10, 0, 0]), strict=True):
        assert stage_points(contest, contest.stages[0]) == {}
        leg.outcome = Outcome(points)
    points = stage_points(contest, contest.stages[0])
    assert [points[leg.seats[0]] for leg in legs] == [0, -30, 30]
    assert points[legs[1].seats[1]] == 30


def test_a_correction_that_changes_who_went_on_hands_over_that_seat():
    contest, chance = begun(8, "knockout")
    first = contest.stages[0].fixtures[0].legs[0]
    for _slot, leg in list(unplayed(contest)):
        leg.outcome = Outcome([40, 30, 20, 10])
    advance(contest, 0, chance)
    assert correct(contest, 0, 0, [30, 40, 20, 10]) == ()
    assert contest.notices[-1].news is News.CORRECTED and len(contest.stages) == 2
    final = contest.stages[1].fixtures[0].legs[0].seats
    assert correct(contest, 0, 0, [None, 40, 20, 10]) == ((1, 0),)
    advance(contest, 0, chance)
    assert contest.stages[1].fixtures[0].legs[0].seats == [
        first.seats[2] if it == first.seats[0] else it for it in final
    ]


@pytest.mark.parametrize(
    ("count", "weeks", "pairs"), [(8, 7, False), (12, 7, False), (7, 6, False), (6, 5, True)]
)
def test_a_league_has_everyone_meet_evenly(count, weeks, pairs):
    contest, _chance = begun(count, "league", pairs, length=weeks, division_size=16)
    assert all(sorted(seated(stage)) == list(range(count)) for stage in contest.stages)
    met = pairing.meetings_at(
        it.legs[0].entrants for stage in contest.stages for it in stage.fixtures
    )
    counts = [met[pair] for pair in combinations(range(count), 2)]
    assert min(counts) >= 1 and max(counts) - min(counts) <= (0 if pairs else 2)


def test_promotion_and_relegation_keep_the_divisions_sizes():
    contest, chance = begun(24, "league", length=3)
    play_stage(contest, chance, spread=10**6)
    assert contest.state is State.FINISHED
    placed = format_of(contest).next_divisions(contest)
    assert Counter(placed.values()) == {0: 8, 1: 8, 2: 8}
    assert [placed[line.entrant] for line in format_of(contest).standings(contest, 1)] == [
        0,
        0,
        1,
        1,
        1,
        1,
        2,
        2,
    ]


def test_a_correction_that_leaves_a_tie_alone_keeps_its_extra_round():
    contest, chance = begun(4, "knockout")
    for points in ([50, 50, 20, 10], [10, 20]):
        correct(contest, 0, 0, points)
        advance(contest, 0, chance)
    won = format_of(contest).winners(contest)
    correct(contest, 0, 0, [50, 50, 20, 20])
    advance(contest, 0, chance)
    assert contest.state is State.FINISHED and format_of(contest).winners(contest) == won != []


def test_duplicate_gives_no_lead_for_cards_that_no_other_table_has_a_figure_for():
    contest, _chance = begun(8, "swiss", duplicate=True)
    correct(contest, 0, 0, [50, None, 30, 30])
    contest.stages[0].fixtures[0].legs[0].outcome.points[1] = -90
    correct(contest, 0, 1, [20, 20, 20, 20])
    points, seats = (
        stage_points(contest, contest.stages[0]),
        contest.stages[0].fixtures[1].legs[0].seats,
    )
    assert [points[it] for it in seats[:2]] == [-30, 0]


def test_a_voided_table_is_not_said_to_keep_its_result():
    contest, chance = begun(4, "knockout")
    for points in ([50, 50, 20, 10], [10, 20]):
        correct(contest, 0, 0, points)
        advance(contest, 0, chance)
    legs = contest.stages[0].fixtures[0].legs
    legs[0].table_id = 1
    assert corrections.void(contest, 1, 0) == corrections.Reopening() and len(legs) == 1
