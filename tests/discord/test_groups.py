"""Installed on one person's account: a group DM, and a server that lacks the bot."""

import sqlite3
from contextlib import closing

import pytest

from harness.elsewhere import Elsewhere


@pytest.fixture
async def group(world, monkeypatch):
    return await Elsewhere.open(world, monkeypatch)


@pytest.fixture
async def server(world, monkeypatch):
    return await Elsewhere.open(world, monkeypatch, group=False)


def tables(world, place):
    return [
        it for it in world.public(place.channel) if "Rules" in it.buttons or "Replay" in it.buttons
    ]


def stored_tokens(world):
    with closing(sqlite3.connect(world.bot.config.database)) as db:
        return db.execute("SELECT count(*) FROM message_tokens").fetchone()[0]


async def test_commands_are_offered_to_accounts_only_once_that_is_switched_on(world, monkeypatch):
    def offered():
        commands = world.env.backend.commands[None].values()
        return {it["name"]: it for it in commands if 1 in it["integration_types"]}

    assert offered() == {}
    assert world.bot.own_account_link is None
    await Elsewhere.open(world, monkeypatch)
    wanted = {"callbreak", "practice", "daily", "puzzle", "scorecard", "Play Call Break", "mydata"}
    assert wanted <= set(offered())
    assert not {"quickplay", "season", "tournament", "watch"} & set(offered())
    assert all(it["contexts"] == [0, 1, 2] and it["dm_permission"] for it in offered().values())
    assert world.bot.own_account_link.endswith("integration_type=1")


async def test_a_match_outlives_its_tokens_and_a_restart_with_no_channel_request(world, group):
    people, began = group.people, world.now
    await world.table(*people)
    posts, moves = set(), 0
    while view := world.view(people[0]):
        assert await world.play(*people, moves=1) == 1
        moves += 1
        if view := world.view(people[0]):
            # One message, and it shows whose turn it is.
            (table,) = tables(world, group)
            assert f"**{view.seats[view.game.turn].person.name}** to" in table.text
            posts.add(table.id)
            # Everyone's buttons are beneath it.
            assert all(it.newest("Scores").id > table.id for it in people)
        if moves == 70:
            await world.restart()
        # Within the free part of a turn, with a longer think now and then.
        await world.env.advance_time(11 if moves % 4 else 35 if moves % 8 else 2)
    assert world.now - began > 40 * 60
    assert 4 <= len(posts) <= 6
    (table,) = tables(world, group)
    assert "🏆" in table.text and "missed" not in table.text
    assert group.refused == []

    board = await people[3].tap("Leaderboard", table)
    assert "This group" in board.alt and all(name in board.alt for name in ("Asha", "Dipa"))
    assert "No match has counted" in (await world.person("Eka").slash("leaderboard")).text
    await world.env.advance_time(16 * 60)
    assert stored_tokens(world) == 0


async def test_the_table_moves_between_rounds_and_not_under_a_thumb(world, group):
    await world.restart(simulated=True, pause=1)
    await world.table(*group.people, rounds=2)
    (first,) = tables(world, group)
    while not world.view(group.people[0]).game.sheet:
        assert tables(world, group)[0].id == first.id
        await world.play(*group.people, moves=1)
        await world.env.advance_time(7)
    (second,) = tables(world, group)
    assert second.id != first.id and world.view(group.people[0]).decision <= 58


async def test_a_tap_on_the_table_renews_it_in_place(world, group):
    asha, bikram, chandra, _ = group.people
    lobby = await world.table(asha, start=False)
    for seat, person in enumerate((bikram, chandra), 2):
        await world.env.advance_time(9 * 60)
        hand = await person.tap(f"Seat {seat}", lobby)
        assert hand.private and f"You are in seat {seat}" in hand.text
    (table,) = tables(world, group)
    assert table.id == lobby.id and "Chandra" in table.alt


async def test_a_table_says_when_it_has_stopped_and_any_button_wakes_it(world, group):
    asha, bikram, *_ = group.people
    table = await world.table(asha, bikram)
    await asha.tap("Pause", table)
    await bikram.tap("Pause", table)
    await world.env.advance_time(20 * 60)
    assert "stopped updating" in asha.again(table).text
    await bikram.tap("Resume", table)
    await asha.tap("Resume", table)
    assert "stopped updating" not in asha.again(table).text
    assert await world.play(asha, bikram, moves=4) == 4
    assert group.refused == []


async def test_a_slow_player_is_mentioned_with_a_friends_token(world, group):
    await world.table(*group.people)
    await world.env.advance_time(25)
    slow = next(it for it in group.people if it.due())
    assert [it for it in world.public(group.channel) if f"<@{slow.id}>, it is" in it.text]
    await slow.move()
    assert not [it for it in world.public(group.channel) if "it is your turn" in it.text]
    assert group.refused == []


@pytest.mark.parametrize("cause", ["pause", "outage"])
async def test_a_match_is_not_played_away_while_nobody_can_be_told(world, group, cause):
    asha, bikram, *_ = group.people
    table = await world.table(asha, bikram)
    await world.play(asha, bikram, moves=3)
    before = world.view(asha).decision
    if cause == "pause":
        await asha.tap("Pause", table)
        await bikram.tap("Pause", table)
    else:
        await world.bot.shut_down()
        await world.env.advance_time(16 * 60)
        await world.restart()
    await world.env.advance_time(3600)
    assert world.view(asha).decision == before
    for person in (asha, bikram):
        await person.tap("Resume" if cause == "pause" else "My hand", table)
    assert await world.play(asha, bikram, moves=2) == 2
    assert group.refused == []


async def test_a_deserted_table_closes_in_the_end_and_says_so_at_the_next_tap(world, group):
    table = await world.table(*group.people, pace="relaxed")
    await world.env.advance_time(7 * 3600)
    assert world.bot.app.tables.views() == []
    assert await world.bot.app.messages.posts.all() == []
    assert "nobody was left" in (await group.people[1].tap("My hand", table)).text
    assert group.refused == []


async def test_a_deleted_lobby_comes_back_when_it_is_looked_for(world, group):
    asha = group.people[0]
    lobby = await world.table(asha, start=False)
    world.env.backend.delete_message(group.channel.id, lobby.id)
    await asha.actor.slash(asha.channel, "hand")
    assert "Start" in tables(world, group)[0].buttons


async def test_friends_need_no_command(world, group):
    asha, bikram, chandra, _ = group.people
    invited = await asha.slash("callbreak", invite=f"<@{bikram.id}>", rounds=1)
    await bikram.tap("Take a seat", invited)
    await chandra.tap("Take a seat", invited)
    await asha.tap("Start")
    (table,) = tables(world, group)
    panel = await chandra.tap("Preferences", table)
    assert "callbreak-data.zip" in (await chandra.tap("My data", panel)).files
    await chandra.tap("Leave anyway", await chandra.tap("Leave", table))
    await world.play(asha, bikram)
    await bikram.tap("Rematch", table)
    await world.env.advance_time(31)
    await asha.tap("Take a seat")
    assert [it.name for it in world.view(asha).people] == ["Asha", "Bikram"]
    assert group.refused == []


@pytest.mark.parametrize("in_group", [True, False])
async def test_the_other_commands_work_there(world, monkeypatch, in_group):
    place = await Elsewhere.open(world, monkeypatch, in_group)
    asha, bikram, *_ = place.people
    await asha.slash("practice", rounds=1, guided=False)
    assert await world.play(asha) > 5
    await asha.tap("Rematch")
    assert asha.due()
    await world.leave(asha)
    await asha.slash("daily")
    await world.play(asha)
    assert "Asha" in (await asha.slash("daily")).alt
    card = await asha.slash("scorecard", players=f"Om, <@{bikram.id}>, Tek, Uma")
    card = await bikram.fill_in("Enter bids", card, bids="3 3 3 3", tricks="4 3 3 3")
    assert "Bikram" in card.alt and not card.private
    assert "Asha" in (await asha.slash("profile")).alt
    more = await asha.tap("More commands", await asha.slash("help"))
    assert "/tournament" not in more.text and "need a server that has added the bot" in more.text
    assert place.refused == []


async def test_a_group_has_its_own_daily_rules_and_midnight(world, group):
    asha = group.people[0]
    # Underneath it is a server, where SimCord offers the command only to those who manage it.
    bikram = world.person("Bikram", group.channel, manage_guild=True)
    panel = await bikram.slash("settings")
    await bikram.pick(panel, "server_rules:preset", "nepal")
    assert "in Asia/Kathmandu" in (await bikram.pick(panel, "server_zone", "Asia/Kathmandu")).text
    await asha.slash("daily")
    await world.play(asha)
    ranking = await asha.slash("daily")
    assert "Nepal rules" in ranking.alt and "1. Asha" in ranking.alt
    # SimCord starts at midnight in Greenwich, which is 05:45 there.
    assert f"<t:{round(world.now + 18.25 * 3600)}:R>" in ranking.text
    own = await asha.tap("Rules and time zone", ranking)
    assert "in Asia/Dhaka" in (await asha.pick(own, "server_zone", "Asia/Dhaka")).text


async def test_a_guest_reaches_their_data_from_a_match_that_is_over(world, group):
    await world.table(*group.people[:2], rounds=1)
    await world.play(*group.people)
    (table,) = tables(world, group)
    assert "callbreak-data.zip" in (await group.people[1].tap("My data", table)).files


async def test_what_cannot_work_says_why(world, server):
    asha = server.people[0]
    assert "server that has added the bot" in (await asha.slash("callbreak", thread=True)).text
    assert "15 minutes after a tap" in (await asha.slash("callbreak", pace="slow")).text
    lobby = await world.table(asha, start=False)
    assert "Call players" not in lobby.buttons
    options = await asha.tap("Options", lobby)
    assert "15 minutes after a tap" in (await asha.pick(options, "option:1:pace", "slow")).text


async def test_a_table_that_nobody_else_could_see_is_not_left_open(world, server):
    asha = server.people[0]
    server.without_external_apps.add(asha.id)
    await asha.actor.slash(asha.channel, "callbreak")
    assert ["Use External Apps" in it.text for it in asha.sees()] == [True]
    assert world.bot.app.tables.views() == []


async def test_a_table_that_is_hidden_for_another_reason_blames_no_permission(world, server):
    asha = server.people[0]
    server.slowed.add(asha.id)
    await asha.actor.slash(asha.channel, "callbreak")
    (told,) = asha.sees()
    assert "slow mode" in told.text and "External Apps" not in told.text
    assert world.bot.app.tables.views() == []


async def test_a_guest_is_refused_as_the_installer_is(world, server):
    asha, bikram, *_ = server.people
    lobby = await world.table(asha, bikram, start=False)
    for person in (asha, bikram):
        (told,) = await world.together((person, lobby, "cb:call:1"))
        assert told.text == "That works only in a server that has added the bot."


async def test_a_guest_whose_answers_are_kept_private_never_carries_the_table(world, server):
    asha, bikram, *_ = server.people
    server.without_external_apps.add(bikram.id)
    await world.table(asha, bikram, rounds=2, pace="relaxed")
    while await world.play(asha, bikram, moves=1):
        assert len(tables(world, server)) == 1
        await world.env.advance_time(39)
    assert "🏆" in tables(world, server)[0].text
