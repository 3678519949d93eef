"""A verdict is the fact, and everything that is counted from it follows it."""

from datetime import time

import pytest

from engine.competition.contest import News, State, unplayed
from engine.competition.corrections import Unconfirmed
from engine.competition.formats import format_of, winners_of
from engine.competition.standings import stage_points
from engine.refusals import Refused
from engine.tables.choices import Title
from engine.tables.results import Board
from engine.tables.state import Status

DAY = 24 * 3600


async def contest(line, number=1):
    await line.settle()
    return await line.app.contests.get(number)


async def play_round(line):
    await line.sit_down(*range(1, 99))
    await line.play()


async def board(line, kind=Board.PEOPLE, period="all"):
    page = (await line.app.boards.page(await line.caller(1), board=kind, period=period)).page
    return {it.user_id: it.score for it in page.standings}


async def trophies(line):
    hall = await line.app.boards.hall_of_fame(await line.caller(1), None, 1)
    return {it.title: it.holders for it in hall.trophies}


async def rematch(line, table_id, *people):
    for person in people:
        view = (await line.app.seating.rematch(await line.caller(person), table_id)).view
    await line.play(view.id)
    return view.id


async def tally(line, table_id):
    return {it.person.id: it.matches for it in (await line.app.tables.look_up(table_id)).tally}


async def swap_qualifier(line, stage=0, table=0, **answer):
    """The table's second goes out, and its third goes on. Gives the two."""
    cup = await contest(line)
    leg = cup.stages[stage].fixtures[table].legs[0]
    through = [it for it in format_of(cup).going_on(cup, cup.stages[stage]) if it in leg.entrants]
    new = next(it for it in leg.entrants if it not in through)
    points = [{through[0]: 900, new: 800}.get(it, -500 - it) for it in leg.entrants]
    await line.app.organising.set_result(await line.admin(), 1, (stage, table), points, **answer)
    return through[1], new


async def test_under_duplicate_an_absentees_cards_are_compared_with_the_computers_play(line):
    await line.event("swiss", range(1, 9), rounds=2, duplicate=True, length=1)
    await line.sit_down(*range(1, 8))
    await line.play()
    await line.wait(301)
    await line.play()
    cup = await contest(line)
    assert cup.over and all(any(it.legs[0].outcome.points) for it in cup.stages[0].fixtures)
    assert [it.points for it in format_of(cup).standings(cup)] == [0] * 8


async def test_a_new_qualifier_takes_the_old_ones_seat_and_the_other_semi_stands(line):
    await line.event("knockout", range(1, 15))
    while not (await contest(line)).over:
        await play_round(line)
    before = await contest(line)
    with pytest.raises(Unconfirmed) as question:
        await swap_qualifier(line)
    assert await contest(line) == before
    old, new = await swap_qualifier(line, agreed=question.value.reopening.mark)
    after = await contest(line)
    touched = next(n for n, it in enumerate(before.stages[1].fixtures) if old in it.legs[0].seats)
    assert question.value.reopening.tables == ((1, touched), (2, 0))
    assert after.stages[1].fixtures[1 - touched] == before.stages[1].fixtures[1 - touched]
    seats = before.stages[1].fixtures[touched].legs[0].seats
    assert after.stages[1].fixtures[touched].legs[0].seats == [
        new if it == old else it for it in seats
    ]
    assert len(after.stages) == 2 and await trophies(line) == {}
    assert (await board(line))[new + 1] >= 800 - 130
    while not (await contest(line)).over:
        await play_round(line)
    assert Title.EVENT in await trophies(line) and await line.faults() == []


async def test_redraw_is_a_yes_only_to_a_list_that_has_been_shown(line):
    await line.event("knockout", range(1, 9))
    while len((await contest(line)).stages) < 2:
        await play_round(line)
    with pytest.raises(Unconfirmed):
        await swap_qualifier(line, redraw=True)
    _old, new = await swap_qualifier(line, redraw=True)
    await line.settle()
    (final,) = line.app.tables.views()
    assert final.seat_held_for(new + 1) is not None


async def test_a_final_that_is_reopened_days_later_waits_for_its_players(line):
    await line.event("knockout", range(1, 9))
    while not (await contest(line)).over:
        await play_round(line)
    await line.wait(2 * DAY)
    with pytest.raises(Unconfirmed):
        await swap_qualifier(line)
    _old, new = await swap_qualifier(line, redraw=True)
    who = await line.caller(new + 1)
    await line.app.entries.open_table(who, (await line.app.entries.whereabouts(who, 1)).fixture)
    await line.sit_down(new + 1)
    await line.wait(DAY)
    assert next(unplayed(await contest(line)))[0][:2] == (1, 0)


@pytest.mark.parametrize("size", [8, 16])
async def test_someone_erased_after_the_finish_is_withdrawn_from_what_is_reopened(line, size):
    await line.event("knockout", range(1, size + 1), real_cards=True)
    admin, set_result = await line.admin(), line.app.organising.set_result
    while not (cup := await contest(line)).over:
        await set_result(admin, 1, next(unplayed(cup))[0][:2], [40, 30, 20, 10])
    (champion,), first = winners_of(cup), cup.stages[0].fixtures
    table = next(n for n, it in enumerate(first) if champion not in it.legs[0].seats)
    erased = {champion, first[table].legs[0].entrants[2]}
    for entrant in erased:
        await line.app.privacy.erase(await line.caller(entrant + 1))
    cup = await set_result(admin, 1, (0, table), [41, 30, 20, 10])
    assert winners_of(cup) == [champion]

    with pytest.raises(Unconfirmed):
        await set_result(admin, 1, (0, table), [40, 20, 30, 10])
    await set_result(admin, 1, (0, table), [40, 20, 30, 10], redraw=True)
    while not (cup := await contest(line)).over:
        card = await line.app.scorecards.for_fixture(admin, cup, next(unplayed(cup))[0])
        assert all(it.name for it in card.players)
        await line.app.scorecards.enter(admin, card.id, 0, [1, 2, 4, 6], [1, 2, 4, 6])
        await line.app.scorecards.confirm(admin, card.id, 1)
    assert all(cup.entrants[it].withdrawn for it in erased)
    assert len(set(winners_of(cup)) - erased) == 1


async def test_voiding_a_game_nights_only_match_takes_its_standings_trophy_and_role(line):
    app = line.app
    await app.place_settings.set(
        await line.admin(), time_zone="UTC", champion_role=5, role_goes_with=Title.EVENT
    )
    admin = await line.admin()
    rules = admin.rules(None, rounds=1)
    await app.game_nights.set(admin, "Night", (0, time(13)), "swiss", 1, rules, None)
    await line.wait(50 * 60)
    for person in (1, 2):
        await app.entries.join(await line.caller(person), 1)
    await line.wait(11 * 60)
    await play_round(line)
    await line.wait(120)
    champions = (await trophies(line))[Title.EVENT]
    assert line.discord.holders == champions != set()

    _view, effects = await app.moderation.voidable(admin, 1)
    ((_trophy, before, after),) = effects.handovers
    assert ({it.id for it in before}, after, effects.moves_role) == (champions, (), True)
    await app.moderation.void(admin, 1)
    await line.wait(120)
    night = await contest(line)
    assert [it[2:] for it in format_of(night).standings(night)] == [(0,) * 5] * 2
    assert (await trophies(line), line.discord.holders, await board(line)) == ({}, set(), {})
    assert night.over and await line.faults() == []


async def test_a_void_says_which_weeks_trophy_it_moves(line):
    for pair in ((1, 2), (3, 4), (5, 6)):
        await line.match(*pair)
    await line.wait(7 * DAY)
    champions = (await trophies(line))[Title.WEEK]
    table_id = (min(champions) + 1) // 2
    _view, effects = await line.app.moderation.voidable(await line.admin(), table_id)
    await line.app.moderation.void(await line.admin(), table_id)
    ((_trophy, before, after),) = effects.handovers
    assert {it.id for it in before} == champions
    assert {it.id for it in after} == (await trophies(line))[Title.WEEK] != champions


async def test_a_void_in_the_second_of_a_new_season_leaves_the_right_one(line):
    await line.match(1, 2)
    await line.app.boards.end_season(await line.admin(), 1)
    await line.match(1, 2)
    second = await board(line, period="s2")
    await line.app.moderation.void(await line.admin(), 1)
    assert (await board(line, period="s1"), await board(line, period="s2")) == ({}, second)


async def test_a_voided_match_that_a_knockout_waits_on_is_played_again(line):
    await line.event("knockout", range(1, 9))
    await line.sit_down(*range(1, 9))
    await line.play(1)
    with pytest.raises(Unconfirmed) as question:
        await line.app.moderation.void(await line.admin(), 1)
    await line.app.moderation.void(await line.admin(), 1, question.value.reopening.mark)
    await line.settle()
    assert [(it.id, it.status) for it in line.app.tables.views()] == [
        (2, Status.PLAYING),
        (3, Status.LOBBY),
    ]


async def test_the_tally_goes_on_from_the_latest_match_and_follows_a_void(line):
    second = await rematch(line, await line.match(1, 2), 1, 2)
    await rematch(line, second, 1, 2)
    lobby = (await line.app.seating.rematch(await line.caller(2), 1)).view
    assert await tally(line, lobby.id) == {1: 3, 2: 3}
    assert (await line.app.moderation.voidable(await line.admin(), second))[1].in_tally
    await line.app.moderation.void(await line.admin(), second)
    assert await tally(line, lobby.id) == {1: 2, 2: 2}
    assert await rematch(line, second, 1) == lobby.id and await tally(line, lobby.id) == {
        1: 3,
        2: 3,
    }
    await line.wait(DAY)
    assert await tally(line, await rematch(line, 1, 1, 2)) == {1: 1, 2: 1}


async def test_a_rival_who_never_played_is_no_rival(line):
    table_id = await line.table(1, 2, rounds=5)
    await line.app.seating.leave(await line.caller(2), table_id)
    await line.play()
    await line.wait(7 * DAY)
    assert 1 in await board(line, Board.COMPUTERS)
    assert (await board(line), await board(line, period="rating"), await trophies(line)) == (
        {},
        {},
        {},
    )


async def test_an_event_that_one_person_played_has_no_winner(line):
    await line.event("knockout", range(1, 5))
    await line.sit_down(1)
    await line.wait(301)
    await line.play()
    cup = await contest(line)
    assert cup.state is State.FINISHED and winners_of(cup) == [] and await trophies(line) == {}


async def test_a_bar_frees_every_seat_that_has_not_been_dealt(line):
    app, admin = line.app, await line.admin()
    await line.event("swiss", range(1, 6), start=False)
    played = await line.match(1, 2)
    kept = (await app.seating.rematch(await line.caller(2), played)).view.id
    host = await line.caller(1)
    own = (await app.seating.open(host, host.rules(None))).id
    await app.seating.join(await line.caller(3), own)
    await app.moderation.bar(admin, 1, 3600)
    assert (await contest(line)).entrant_of(1) is None
    assert [it.id for it in app.tables.view(own).people] == [3]
    assert app.tables.view(kept).seat_held_for(1) is None
    with pytest.raises(Refused, match="not_barred"):
        await app.moderation.bar(admin, 2, 0)


async def test_someone_barred_in_an_event_finishes_their_match_and_is_not_drawn_until_it_ends(line):
    await line.event("swiss", range(1, 9), length=3)
    first, second = line.app.tables.views()
    playing, waiting = first.seats[0].held_for.id, second.seats[0].held_for.id
    await line.sit_down(*(it for it in range(1, 9) if it != waiting))
    for person in (playing, waiting):
        await line.app.moderation.bar(await line.admin(), person, 3600)
    await line.settle()
    assert line.app.tables.view(second.id).status is Status.PLAYING
    await line.play()
    cup = await contest(line)
    assert cup.stages[0].fixtures[first.number - 1].legs[0].outcome.forfeits == []
    drawn = {it + 1 for _slot, leg in unplayed(cup) for it in leg.entrants}
    assert drawn == set(range(1, 9)) - {playing, waiting}
    await line.app.moderation.bar(await line.admin(), playing, 0)
    await play_round(line)
    assert playing - 1 in {
        it for _slot, leg in unplayed(await contest(line)) for it in leg.entrants
    }


async def test_a_played_fixture_waits_past_its_deadline_for_the_organiser(line):
    app = line.app
    await line.event("league", range(1, 5), real_cards=True, length=1)
    league, keeper = await contest(line), await line.caller(1)
    card = await app.scorecards.for_fixture(keeper, league, next(unplayed(league))[0])
    await app.scorecards.enter(keeper, card.id, 0, [2, 3, 4, 4], [2, 4, 5, 2])
    await line.wait(9 * DAY)
    (told,) = (await contest(line)).notices[1:][-1:]
    assert (told.news, told.called) == (News.UNCONFIRMED, [99])
    await app.scorecards.confirm(await line.admin(), card.id, 1)
    league = await contest(line)
    assert sorted(stage_points(league, league.stages[0]).values()) == [-40, 20, 31, 41]
    assert league.over and league.stages[0].fixtures[0].legs[0].outcome.forfeits == []


async def test_an_export_has_a_voided_matchs_record(line):
    await line.app.moderation.void(await line.admin(), await line.match(1, 2))
    data = await line.app.privacy.export(await line.caller(1))
    assert [(view.id, view.voided) async for view, _match in data.matches] == [(1, True)]
