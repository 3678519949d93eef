"""The ways up the leaderboard that are not play, and keeping order."""

import asyncio

import pytest

from engine.app.tables.seating import LEAVERS_WAIT_SECONDS
from engine.competition.fixture_tables import NO_SHOW_SECONDS
from engine.competition.formats import format_of
from engine.store.audit import audit
from engine.tables.steps import WAITS
from harness.events import enter, play_tables, sit_down

TURN = WAITS["normal"].turn


async def in_words(world, people):
    for person in people:
        await world.bot.app.preferences.change(person.id, text_only=True)
    return people


async def assert_doctor_agrees(world):
    findings = await asyncio.to_thread(list, audit(world.bot.config.database))
    assert [it for it in findings if not it.ok] == []


async def test_leaving_a_public_table_asks_first_comes_last_and_means_a_wait(world):
    asha, *others = await in_words(world, world.strangers(4))
    for person in (asha, *others):
        await person.slash("quickplay")
    asking = await asha.slash("leave")
    assert "last place" in asking.text and "wait 5 minutes" in asking.text and world.view(asha)
    assert "Refresh" in (await asha.tap("Keep playing", asking)).buttons
    await asha.tap("Leave anyway", await asha.slash("leave"))
    assert "You left a public table" in (await asha.slash("quickplay")).text
    await asha.tap(
        "Yes, delete everything", await asha.tap("Delete my data", await asha.slash("mydata"))
    )
    await world.restart()
    assert "You left a public table" in (await asha.slash("quickplay")).text
    world.bot.app.go_offline()
    await world.env.advance_time(LEAVERS_WAIT_SECONDS)
    assert "Finding a table" in (await asha.slash("quickplay")).text


async def test_a_daily_says_what_leaving_costs_and_a_fresh_practice_costs_nothing(world):
    asha = world.person("Asha")
    await asha.slash("practice")
    assert "You have left" in (await asha.slash("leave")).text
    assert "It counts for nobody." in world.public()[0].text
    assert "No match has counted" in (await asha.slash("profile", board="computers")).text
    await asha.slash("daily")
    assert "today's try is used up" in (await asha.slash("leave")).text


async def test_the_table_names_the_winner_among_those_who_stayed(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, rounds=1)
    await world.leave(asha)
    await world.play(bikram)
    result = bikram.again(table).text
    assert "Asha left, and takes last place" in result and "Asha wins" not in result
    await assert_doctor_agrees(world)


async def test_those_seated_agree_to_a_change_of_rules_before_the_start(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, bikram, start=False, preset="nepal")
    panel = await asha.pick(await asha.tap("Options", lobby), "option:1:option", "min_bid")
    await asha.pick(panel, "option:1:min_bid", "2")
    shown = bikram.again(lobby).text
    assert "Nepal rules, with 1 change" in shown and shown.count("\n- ") == 1
    assert "not everyone seated" in (await asha.tap("Start", lobby)).text
    read = bikram.newest("Agree")
    assert read.private and "Lowest bid: 2" in read.text
    await asha.pick(await asha.pick(panel, "option:1:option", "min_bid"), "option:1:min_bid", "8")
    assert "changed again" in (await world.together((bikram, read, read.buttons["Agree"])))[0].text
    await world.restart()
    await bikram.tap("Agree", read)
    await asha.tap("Start", lobby)
    assert world.view(bikram).decision


async def test_a_rematch_with_changed_rules_does_not_start_by_itself(world):
    asha, bikram = await in_words(world, world.people(2))
    old = await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram)
    await asha.tap("Rematch", old)
    await asha.pick(await asha.tap("Options"), "option:2:pace", "fast")
    assert "until you agree" in (await bikram.tap("Rematch", old)).text
    assert world.view(bikram).status == "lobby"


async def test_the_host_removes_someone_and_an_active_host_keeps_the_start(world):
    asha, bikram, chandra = world.people(3)
    lobby = await world.table(asha, bikram, chandra, start=False)
    await world.env.advance_time(110)
    panel = await asha.pick(await asha.tap("Options", lobby), "remove", "1")
    assert "You were removed" in (await bikram.tap("Seat 2", lobby)).text
    await world.env.advance_time(20)
    assert "The host starts" in (await chandra.tap("Start", lobby)).text
    await asha.pick(panel, "invite", bikram.actor)
    await bikram.tap("Seat 2", lobby)
    await asha.tap("Make it invite-only", panel)
    assert [it.name for it in world.view(asha).people] == ["Asha", "Bikram"]


async def test_all_the_others_can_hand_a_seat_to_a_computer(world):
    asha, bikram, chandra = people = await in_words(world, world.people(3))
    table = await world.table(*people, rounds=2)
    await world.play(*people, moves=41)
    assert "only someone who has let their last turn" in (await asha.tap("Replace", table)).text
    await world.play(asha, bikram)
    await world.env.advance_time(WAITS[world.view(asha).setup.pace].turn + 1)
    await asha.pick(await asha.tap("Replace", table), "replace_pick", "2")
    assert "Asking to replace Chandra: Asha." in bikram.newest("Refresh").text and world.view(
        chandra
    )
    await bikram.pick(await bikram.tap("Replace", table), "replace_pick", "2")
    assert world.view(chandra) is None
    await world.play(asha, bikram)
    assert "Chandra was replaced, and keeps place" in asha.again(table).text
    await assert_doctor_agrees(world)


@pytest.mark.parametrize(("thinks", "runs_out"), [([39] * 8, True), ([39, 5, 8, 12] * 2, False)])
async def test_a_steady_staller_runs_out_and_a_rare_long_think_does_not(world, thinks, runs_out):
    await world.stack()
    asha, bikram = await in_words(world, world.people(2))
    await world.table(asha, bikram)
    allowed = []
    for seconds in thinks:
        await world.play(bikram)
        allowed.append(round(world.view(asha).deadline - world.now))
        await world.env.advance_time(min(seconds, allowed[-1] - 1))
        await asha.move()
    await world.restart()
    await world.play(bikram)
    assert allowed[:4] == [TURN] * 4 and (allowed[-1] <= 13) == runs_out
    assert ("time bank" in asha.due().text) == runs_out


async def test_moderators_replace_bar_and_void_where_the_server_sees_it(world):
    asha, bikram = await in_words(world, world.people(2))
    mod = world.person("Mod", manage_messages=True)
    assert (
        "for moderators"
        in (await asha.slash("moderate bar", member=bikram.actor, length="24")).text
    )
    await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram)
    board = (await asha.slash("leaderboard", period="season")).text
    await world.table(asha, bikram, rounds=2)
    await world.play(asha, bikram, moves=30)
    assert "is over, can be voided" in (await mod.slash("moderate void", table=2)).text
    acts = [await mod.slash("moderate replace", member=bikram.actor)]
    await world.play(asha)
    assert (await asha.slash("leaderboard", period="season")).text != board
    outsider = world.person("Other", world.server("Pokhara"), manage_messages=True)
    assert "played in this server" in (await outsider.slash("moderate void", table=2)).text
    asked = await mod.slash("moderate void", table=2)
    assert asked.private and "Asha" in asked.text and "cannot be undone" in asked.text
    assert (await asha.slash("leaderboard", period="season")).text != board
    acts += [
        await mod.tap("Void it", asked),
        await mod.slash("moderate bar", member=bikram.actor, length="24"),
    ]
    assert (await asha.slash("leaderboard", period="season")).text == board
    assert "nobody already" in (await mod.tap("Void it", asked)).text
    await assert_doctor_agrees(world)

    await world.restart()
    lobby = await world.table(asha, start=False)
    await mod.slash("tournament create", name="Cup")
    refusals = [await bikram.slash(it) for it in ("callbreak", "practice", "daily", "quickplay")]
    refusals += [await bikram.tap("Seat 2", lobby), await bikram.tap("Join")]
    assert all("barred you" in it.text for it in refusals)
    log = (await asha.slash("moderate log")).text
    assert all(not it.private and it.text.removeprefix("🛡️ ") in log for it in acts)
    await world.env.advance_time(24 * 3600)
    assert (await bikram.slash("practice")).moves


async def test_a_moderator_cannot_end_or_void_their_own_match(world):
    mod, asha = await in_words(
        world, [world.person("Mod", manage_messages=True), world.person("Asha")]
    )
    await world.table(mod, asha, rounds=1)
    refusals = [await mod.slash("end"), await mod.slash("moderate replace", member=asha.actor)]
    await world.leave(mod)
    refusals.append(await mod.slash("end"))
    await world.play(asha)
    refusals.append(await mod.slash("moderate void", table=1))
    assert all("another moderator" in it.text for it in refusals)


async def test_a_duplicate_table_is_on_no_board_while_others_have_its_cards_to_play(world):
    organiser, people = world.person("Organiser", manage_events=True), world.people(8)
    await enter(world, organiser, people, format="swiss", duplicate=True, matches=1)
    await organiser.slash("tournament start")
    await sit_down(world, people)
    first = [it for it in people if world.view(it).id == 1]
    await play_tables(world, first)
    await world.restart()
    assert "No match has counted" in (await organiser.slash("leaderboard")).text
    assert "No match has counted" in (await organiser.slash("profile", player=first[0].actor)).text
    await assert_doctor_agrees(world)
    await play_tables(world, people)
    assert (await organiser.slash("leaderboard")).alt.count("Matches 1") == 8
    await assert_doctor_agrees(world)


async def test_an_event_takes_the_verdicts_points_and_no_computer_wins_its_table(world):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    await enter(world, organiser, people, format="swiss", matches=1, rounds=2)
    await organiser.slash("tournament start")
    await sit_down(world, people[:2])
    await world.env.advance_time(NO_SHOW_SECONDS)
    stayer, leaver = people[:2]
    table_id = world.view(stayer).id
    await world.leave(leaver)
    while world.bot.app.tables.views():
        if hand := stayer.due():
            await world.together(
                (stayer, hand, hand.moves.get("8") or next(iter(hand.moves.values())))
            )
        await world.env.advance_time(2)
    view = await world.bot.app.tables.look_up(table_id)
    leg = (await world.bot.app.contests.get(1)).stages[0].fixtures[0].legs[0]
    seat = view.seat_dealt_to(leaver.id)
    assert leg.outcome.points[seat] == view.verdict[seat].points <= 0 < view.game.totals[seat]
    assert len(leg.outcome.forfeits) == 3
    told = "\n".join(it.text for it in stayer.sees())
    assert "Best of the entrants: Asha" in told and "🤖 wins" not in told


async def test_leaving_a_league_fixture_does_not_wipe_a_bad_score(world):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    await enter(world, organiser, people, command="league create", rounds=2, weeks=1)
    await organiser.slash("league start")
    await people[0].slash("league play")
    await sit_down(world, people)
    while not (game := world.view(people[0]).game).sheet or sum(game.won) != 10:
        person, hand = next((it, hand) for it in people if (hand := it.due()))
        bid = hand.moves.get("8" if person is people[0] else "1")
        await world.together((person, hand, bid or next(iter(hand.moves.values()))))
    await world.leave(people[0])
    await play_tables(world, people)
    contest = await world.bot.app.contests.get(1)
    last = format_of(contest).standings(contest)[-1]
    assert (last.entrant, last.score, last.points) == (0, 0, -80)


async def test_a_barred_member_gets_into_no_event_by_a_side_door(world):
    mod, (*people, outsider) = world.person("Mod", manage_messages=True), world.people(5)
    await enter(world, mod, people, command="league create", weeks=1, days=1)
    await mod.slash("league start")
    for barred in (people[0], outsider):
        await mod.slash("moderate bar", member=barred.actor, length="720")
    assert "barred you" in (await people[0].slash("league play")).text
    refused = await mod.slash("league substitute", who="Bikram", member=outsider.actor)
    assert "barred that member" in refused.text
    await world.env.advance_time(25 * 3600)
    await mod.slash("league next_season")
    season = await world.bot.app.contests.get(2)
    assert {it.members[0].id for it in season.entrants} == {it.id for it in people[1:]}


async def test_someone_who_is_removed_is_not_told_that_they_left(world):
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    await world.play(asha)
    await world.env.advance_time(WAITS[world.view(asha).setup.pace].turn + 1)
    await asha.pick(await asha.tap("Replace"), "replace_pick", "1")
    told = [it.text for it in bikram.sees() if it.private]
    assert "gave your seat to a computer" in told[-1]


async def test_a_substitutes_long_name_is_refused_and_not_cut(world):
    organiser = world.person("Organiser", manage_events=True)
    await enter(world, organiser, world.people(4), real_cards=True)
    refused = await organiser.slash("tournament substitute", who="Asha", guest="Ram " * 10)
    assert "32 characters at most" in refused.text
