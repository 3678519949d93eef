"""A bar costs an entrant only what has to be played while it lasts."""

import pytest

from engine.competition.contest import Slot
from engine.competition.corrections import Unconfirmed
from engine.refusals import Why
from engine.tables.state import Status

HOUR, DAY = 3600, 24 * 3600
ROUND = [2, 3, 4, 4], [2, 4, 5, 2]


async def bar(line, seconds, person=1):
    await line.app.moderation.bar(await line.admin(), person, seconds)
    await line.settle()


async def open_table(line, person=2):
    who = await line.caller(person)
    fixture = (await line.app.entries.whereabouts(who, 1)).fixture
    return (await line.app.entries.open_table(who, fixture)).table.id


async def open_card(line):
    league = await line.app.contests.get(1)
    return await line.app.scorecards.for_fixture(await line.caller(2), league, Slot(0, 0, 0))


async def enter(line, person=2):
    card = await open_card(line)
    return await line.app.scorecards.enter(await line.caller(person), card.id, card.version, *ROUND)


async def confirm(line):
    card = await open_card(line)
    await line.app.scorecards.confirm(await line.admin(), card.id, card.version)


async def forfeits(line):
    await line.settle()
    return Slot(0, 0, 0).of(await line.app.contests.get(1)).outcome.forfeits


@pytest.mark.parametrize("was_seated", [True, False])
async def test_a_fixture_that_is_due_after_a_bar_ends_waits(line, was_seated):
    await line.event("league", range(1, 5), length=2)
    table_id = await open_table(line)
    await line.sit_down(*[1] * was_seated)
    await bar(line, HOUR)
    await line.sit_down(2, 3, 4)
    assert line.app.tables.view(table_id).status is Status.LOBBY
    await line.wait(HOUR + 1)
    await open_table(line)
    await line.sit_down(1, 2, 3, 4)
    await line.play()
    assert await forfeits(line) == []


async def test_a_fixture_that_is_due_during_a_bar_is_played_and_the_next_waits(line):
    await line.event("league", range(1, 5), length=2)
    await bar(line, 8 * DAY)
    await open_table(line)
    await line.sit_down(2, 3, 4)
    await line.play()
    assert await forfeits(line) == [0]
    table_id = await open_table(line)
    await line.sit_down(2, 3, 4)
    assert line.app.tables.view(table_id).status is Status.LOBBY


async def test_a_card_takes_no_score_while_its_fixture_waits(line):
    await line.event("league", range(1, 5), real_cards=True)
    await bar(line, HOUR)
    assert (await enter(line)).refusal.code is Why.WAITS_OUT_BAR
    await line.wait(HOUR + 1)
    await enter(line)
    await confirm(line)
    assert await forfeits(line) == []


@pytest.mark.parametrize("format", ["league", "swiss"])
async def test_someone_is_back_on_a_card_that_has_no_round_when_their_bar_ends(line, format):
    await line.event(format, range(1, 5), real_cards=True)
    await bar(line, 30 * DAY)
    assert 1 not in (await open_card(line)).user_ids
    await bar(line, 0)
    await enter(line, person=1)
    await confirm(line)
    assert await forfeits(line) == [] and 1 in (await open_card(line)).user_ids


@pytest.mark.parametrize("was_played", [True, False])
async def test_a_bar_takes_someone_off_a_card_only_until_it_is_played(line, was_played):
    await line.event("swiss", range(1, 5), real_cards=True)
    await (enter if was_played else open_card)(line)
    await bar(line, HOUR)
    await enter(line)
    await bar(line, 0)
    await confirm(line)
    assert await forfeits(line) == ([] if was_played else [0])


async def test_a_reopened_event_knows_of_a_bar_from_after_its_end(line):
    await line.event("knockout", range(1, 9))
    admin, set_result = await line.admin(), line.app.organising.set_result
    for fixture in ((0, 0), (0, 1), (1, 0)):
        cup = await set_result(admin, 1, fixture, [40, 30, 20, 10])
    barred = cup.stages[0].fixtures[1].legs[0].entrants[0] + 1
    await bar(line, DAY, barred)
    with pytest.raises(Unconfirmed):
        await set_result(admin, 1, (0, 0), [40, 20, 30, 10])
    cup = await set_result(admin, 1, (0, 0), [40, 20, 30, 10], redraw=True)
    assert cup.entrants[barred - 1].barred_until == line.wall + DAY
