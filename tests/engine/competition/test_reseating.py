"""A knockout after any corrections: only the listed tables change, and it still ends."""

import pytest
from msgspec import to_builtins

from cogs.screens.contest import contest_screen
from cogs.screens.parts import Display
from engine.competition import corrections
from engine.competition.contest import all_legs
from engine.competition.formats import format_of
from engine.competition.progress import advance
from engine.competition.standings import stage_points
from tests.engine.competition.test_contests import begun, correct, play_stage, seated
from tests.engine.competition.test_fairness import assert_adds_up


def results(contest):
    return {
        (s, f): to_builtins([(leg.seats, leg.outcome) for leg in fixture.legs if leg.outcome])
        for s, stage in enumerate(contest.stages)
        for f, fixture in enumerate(stage.fixtures)
    }


def disturb(contest, chance):
    """A correction or a void. Gives its own table, and those that it says that it reopens."""
    slot, leg = chance.choice([it for it in all_legs(contest) if it[1].outcome and not it[0].leg])
    if chance.random() < 0.25:
        leg.table_id = chance.getrandbits(40)
        return slot[:2], corrections.void(contest, leg.table_id, 0).tables
    points = [chance.choice([None, *range(-3, 6)]) for _entrant in leg.entrants]
    return slot[:2], correct(contest, *slot[:2], points)


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize("pairs", [False, True])
def test_only_the_listed_tables_lose_results_and_every_seat_is_earned(pairs, duplicate):
    waited = 0
    for seed in range(26):
        contest, chance = begun(5 + 2 * seed, "knockout", pairs, seed, duplicate=duplicate)
        for _step in range(12):
            play_stage(contest, chance, spread=10**4)
            if chance.random() < 0.5:
                before = results(contest)
                own, listed = disturb(contest, chance)
                advance(contest, 0, chance)
                after = results(contest)
                assert {at for at, it in before.items() if it and after.get(at) != it} <= {
                    own,
                    *listed,
                }
                waited += contest.current < len(contest.stages) - 1
                contest_screen(Display("en", False, True), contest)
                assert_adds_up(contest)
        for _stage in range(40):
            play_stage(contest, chance, spread=10**4)
        assert contest.over
        for earlier, later in zip(contest.stages, contest.stages[1:], strict=False):
            assert sorted(seated(later)) == sorted(format_of(contest).going_on(contest, earlier))
    assert waited


def test_under_duplicate_a_reopened_table_leaves_the_others_scores_as_they_were():
    contest, chance = begun(16, "knockout", duplicate=True)
    for _stage in range(2):
        play_stage(contest, chance, spread=10**4)
    before = stage_points(contest, contest.stages[1])
    first = contest.stages[0].fixtures[0].legs[0]
    # A forfeit keeps its seat's total, so no other table of the first round is affected.
    out = format_of(contest).going_on(contest, contest.stages[0])[0]
    points = [None if it == out else first.outcome.points[n] for n, it in enumerate(first.seats)]
    ((_stage, table), _final) = correct(contest, 0, 0, points)
    other = contest.stages[1].fixtures[1 - table].legs[0].entrants
    assert stage_points(contest, contest.stages[1]) == {it: before[it] for it in other}
