"""Byes, walkovers and places: nobody gains by the draw, or by anything but play."""

import csv
import io
import random
from collections import Counter
from itertools import combinations

import pytest

from cogs.screens.export import export_screen
from engine.competition import entries
from engine.competition.contest import News, Outcome, unplayed
from engine.competition.draws import history
from engine.competition.formats import format_of
from engine.competition.players import Member
from engine.competition.positions import Position, position_of
from engine.competition.progress import advance
from tests.engine.competition.test_contests import begun, play_stage

WEEK = 7 * 24 * 3600


def byes_by_stage(contest):
    """Each stage's entrants, and those of them who sat at a smaller table than others."""
    for stage in contest.stages:
        tables = [it.legs[0].entrants for it in stage.fixtures]
        most = max(map(len, tables))
        yield (
            {it for table in tables for it in table},
            {it for table in tables if len(table) < most for it in table},
        )


def scores(contest):
    return {line.entrant: line.score for line in format_of(contest).standings(contest)}


def places(contest):
    return [(line.place, line.entrant) for line in format_of(contest).standings(contest)]


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize(
    ("style", "counts", "length"),
    [
        ("knockout", [*range(4, 70), *range(70, 257, 9)], 1),
        ("swiss", range(4, 24), 12),
        ("swiss", range(24, 257, 9), 3),
    ],
)
def test_nobody_has_a_bye_while_another_has_had_fewer(style, counts, length, pairs):
    for count in counts:
        contest, chance = begun(count, style, pairs, seed=count, length=length)
        while not contest.over:
            play_stage(contest, chance, spread=10**6)
        had = Counter()
        for seated, resting in byes_by_stage(contest):
            if resting:
                assert max(had[it] for it in resting) <= min(had[it] for it in seated - resting)
            had.update(resting)


@pytest.mark.parametrize("pairs", [False, True])
def test_a_division_of_any_size_shares_its_byes(pairs):
    for count in range(4, 33):
        contest, _chance = begun(count, "league", pairs, seed=count, length=5, division_size=32)
        had = Counter(it for _seated, resting in byes_by_stage(contest) for it in resting)
        each = [had[it] for it in range(count)]
        assert max(each) - min(each) <= 1


@pytest.mark.parametrize("count", [5, 7, 8, 15])
def test_pairs_in_a_league_all_meet_before_any_meet_twice(count):
    weeks = count - 1 + count % 2
    contest, _chance = begun(count, "league", True, length=weeks, division_size=32)
    met, _byes = history(contest)
    assert {met[pair] for pair in combinations(range(count), 2)} == {1}


def test_a_walkover_is_worth_less_than_playing():
    contest, chance = begun(4, "league", length=2)
    contest.stages[0].fixtures[0].came = [0, 1]
    advance(contest, WEEK, chance)
    assert scores(contest) == {0: 10, 1: 10, 2: 0, 3: 0}


def test_an_empty_seat_takes_no_league_points():
    contest, _chance = begun(6, "league", length=1)
    leg = contest.stages[0].fixtures[0].legs[0]
    leg.outcome = Outcome([90 if it is None else 10 * it for it in leg.seats])
    assert [scores(contest)[it] for it in sorted(leg.entrants)] == [0, 15, 30]


def test_a_weeks_forfeits_are_one_notice():
    contest, chance = begun(64, "league", length=2)
    advance(contest, WEEK, chance)
    (notice,) = contest.notices[1:]
    assert notice.news is News.DEADLINE and sorted(notice.entrants) == list(range(64))


def test_knockout_places_come_from_the_round_reached_and_then_that_table():
    contest, chance = begun(8, "knockout")
    one, two = (it.legs[0] for it in contest.stages[0].fixtures)
    one.outcome = Outcome([900, 50, -30, 0], forfeits=[one.seats[3]])
    assert [position_of(contest, it + 1) for it in (*one.seats[1:], two.seats[0])] == [
        *(Position.THROUGH, Position.OUT, Position.OUT, Position.TO_PLAY)
    ]
    two.outcome = Outcome([40, 30, 20, -50])
    advance(contest, 0, chance)
    final = [two.seats[1], two.seats[0], one.seats[1], one.seats[0]]
    leg = contest.stages[1].fixtures[0].legs[0]
    leg.outcome = Outcome([40 - 10 * final.index(it) for it in leg.seats])
    advance(contest, 0, chance)
    order = [*final, two.seats[2], one.seats[2], two.seats[3], one.seats[3]]
    assert places(contest) == list(enumerate(order, 1))


def test_those_tied_wait_and_their_extra_round_places_them():
    contest, chance = begun(8, "knockout")
    one, two = (it.legs[0] for it in contest.stages[0].fixtures)
    one.outcome = Outcome([50, 10, 10, 10])
    assert position_of(contest, one.seats[1] + 1) is Position.WAITING
    two.outcome = Outcome([40, 30, 0, -10])
    advance(contest, 0, chance)
    contest.stages[0].fixtures[0].legs[1].outcome = Outcome([10, 20, 30, 90])
    advance(contest, 0, chance)
    out = [one.seats[2], two.seats[2], one.seats[1], two.seats[3]]
    assert places(contest)[4:] == list(enumerate(out, 5))


def test_a_duplicate_round_tells_nobody_their_fate_until_every_table_has_played():
    contest, _chance = begun(8, "knockout", duplicate=True)
    leg = contest.stages[0].fixtures[0].legs[0]
    leg.outcome = Outcome([40, 30, 20, 10])
    assert {position_of(contest, it + 1) for it in leg.entrants} == {Position.WAITING}
    assert {place for place, _entrant in places(contest)} == {1}


def test_an_erased_person_is_not_entered_in_the_next_season():
    contest, chance = begun(8, "league", length=1)
    play_stage(contest, chance)
    entries.forget(contest, 3)
    following = entries.next_season(contest, 2, 1, 0)
    assert sorted(it.members[0].id for it in following.entrants) == [1, 2, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize(
    ("style", "duplicate"),
    [("knockout", False), ("knockout", True), ("swiss", False), ("swiss", True), ("league", False)],
)
def test_the_results_add_up_to_the_standings(style, duplicate, pairs):
    for seed in range(6):
        contest, chance = begun(9 + seed, style, pairs, seed, duplicate=duplicate, length=3)
        while not contest.over:
            assert_adds_up(contest)
            slot, leg = next(unplayed(contest))
            leg.outcome = any_outcome(contest, leg, chance)
            if style == "swiss" and slot[:2] == (1, 0):
                entries.enter(contest, [Member(500 + n, "Late") for n in range(1 + pairs)])
            advance(contest, 0, chance)
        assert_adds_up(contest)


def any_outcome(contest, leg, chance: random.Random):
    def column(*values):
        four = chance.choices(values, k=4)
        return four[:2] * 2 if contest.pairs else four

    forfeits = [it for it in leg.entrants if chance.random() < 0.15]
    if chance.random() < 0.15:
        return Outcome([0] * 4, forfeits=forfeits, played=False)
    return Outcome(column(-31, 12, 45), column(2, 3), column(9), forfeits)


def assert_adds_up(contest):
    standings, results = (
        list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))
        for file in export_screen(contest).blocks[1:]
    )
    columns = {
        "score": "score",
        "points": "counted",
        "bids_made": "counted_bids_made",
        "tricks": "counted_tricks",
        "played": "played",
    }
    for line in standings:
        own = [row for row in results if row["entrant"] == line["entrant"]]
        for total, part in columns.items():
            assert round(sum(float(row[part]) for row in own), 1) == float(line[total])
