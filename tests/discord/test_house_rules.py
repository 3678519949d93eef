import random

import pytest

from engine.calendar import DAY
from engine.rules import PRESETS, STANDARD, cards
from engine.tables.state import Pace
from engine.tables.steps import WAITS
from harness.events import enter, go_to_table
from harness.positions import random_rules

NO_SPADE = [
    cards("AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"),
    cards("AS KS QS JS AD KD QD JD TD 9D 8D 7D 6D"),
    cards("TS 9S 8S 7S AC KC QC JC TC 9C 8C 7C 6C"),
    cards("6S 5S 4S 3S 2S 5D 4D 3D 2D 5C 4C 3C 2C"),
]


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_whole_match_under_each_preset(world, preset):
    asha = world.person("Asha")
    table = await world.table(asha, preset=preset)
    assert world.view(asha).setup.rules == PRESETS[preset]
    await world.play(asha)
    assert "🏆" in asha.again(table).text


@pytest.mark.parametrize("seed", range(3))
async def test_computers_finish_a_round_under_any_house_rules(world, seed):
    rules = random_rules(random.Random(seed)).changed({"rounds": 1, "min_total_bid": 0})
    await world.bot.app.settings.change(world.guild.id, rules=rules)
    asha = world.person("Asha")
    await asha.slash("practice")
    assert world.view(asha).setup.rules == rules
    await world.play(asha)
    assert "🏆" in world.public()[0].text


async def test_the_host_changes_rules_and_everyone_sees_what_differs(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, start=False, rounds=3)
    assert "Only the host" in (await bikram.tap("Options", lobby)).text
    panel = await asha.tap("Options", lobby)
    await asha.pick(panel, "option:1:preset", "nepal")
    await asha.pick(panel, "option:1:option", "must_trump")
    await asha.pick(panel, "option:1:must_trump", "always")
    await asha.pick(panel, "option:1:pace", "fast")
    await asha.pick(panel, "option:1:option", "min_bid")
    assert "cannot be above" in (await asha.pick(panel, "option:1:min_bid", "9")).text
    await world.restart()
    shown = bikram.again(lobby).text
    assert "Nepal rules, with 1 change · 3 rounds · Fast" in shown
    assert "- Must trump: always" in shown
    assert "Highest bid" not in shown and "Lowest bid" not in shown
    assert "you must play a spade" in (await bikram.slash("rules")).text
    await bikram.tap("Seat 2", lobby)
    await asha.tap("Start", lobby)
    assert world.view(asha).deadline == pytest.approx(world.env.now().timestamp() + 10, abs=0.1)


async def test_a_redeal_says_why(world):
    await world.stack(NO_SPADE)
    people = world.people(4)
    table = await world.table(*people, preset="nepal")
    assert "New deal:" in people[0].again(table).text
    for person in people:
        await person.tap("1")
    assert "New deal: the bids added up to 4, less than 8." in people[0].due().text
    assert world.view(people[0]).game.round_number == 1


async def test_a_slow_table_mentions_soon_and_waits_a_day(world):
    await world.stack()
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, pace="slow")
    await world.env.advance_time(90)
    assert f"<@{asha.id}>" in world.public()[-1].text
    await world.env.advance_time(DAY - 150)
    await asha.tap("3", await asha.tap("My hand", world.public()[-1]))
    fresh, mention = world.public()
    assert fresh.id != table.id and f"<@{bikram.id}>" in mention.text


async def test_an_invite_only_table(world):
    asha, bikram, chandra = world.people(3)
    lobby = await world.table(asha, start=False, invite_only=True)
    await asha.pick(await asha.tap("Options", lobby), "invite", bikram.actor)
    assert world.bot.app.tables.table_of(bikram.id) is None
    assert "invite-only" in (await chandra.tap("Seat 2", lobby)).text
    assert "You are in seat 2" in (await bikram.tap("Seat 2", lobby)).text


async def test_a_table_in_its_own_thread(world):
    asha = world.person("Asha")
    answer = await asha.slash("callbreak", thread=True)
    (asha.channel,) = world.channel.threads
    assert asha.channel.mention in answer.text and not answer.private
    assert "Your cards" in (await asha.tap("Start")).alt


async def test_server_settings_set_the_defaults_and_the_channels(world):
    admin, asha = world.person("Admin", manage_guild=True), world.person("Asha")
    games = world.guild.create_text_channel("games")
    assert "settings" not in asha.actor.available_commands(world.channel)
    panel = await admin.slash("settings")
    await admin.pick(panel, "server_rules:preset", "call_bridge")
    await admin.pick(panel, "server_rules:pace", "relaxed")
    await admin.pick(panel, "server_channels", games)
    await admin.tap("Leave public tables", panel)
    await world.restart()
    assert games.mention in (await asha.slash("callbreak")).text
    asha.channel = games
    assert "does not take part" in (await asha.slash("quickplay")).text
    assert "Call Bridge rules · 5 rounds · Relaxed" in (await asha.slash("callbreak")).text
    admin.channel = world.channel
    await admin.pick(panel, "server_channels")
    assert "any channel" in admin.again(panel).text


async def test_a_rematch_keeps_seats_and_rules_and_seats_nobody_unasked(world):
    asha, bikram, chandra = world.people(3)
    table = await world.table(asha, bikram, preset="call_bridge", rounds=1)
    await world.play(asha, bikram)
    assert "for that table's players" in (await chandra.tap("Rematch", table)).text
    await bikram.tap("Rematch", table)
    assert world.bot.app.tables.table_of(asha.id) is None
    assert "kept for the player" in (await chandra.tap("Seat 1")).text
    assert "Your cards" in (await asha.tap("Rematch", table)).alt
    view = world.view(asha)
    assert (view.seat_of(asha.id), view.seat_of(bikram.id)) == (0, 1)
    assert view.setup.rules == PRESETS["call_bridge"].changed({"rounds": 1})


async def test_a_table_pauses_and_resumes_by_vote(world):
    await world.stack()
    people = world.people(3)
    table = await world.table(*people)
    hand = people[0].due()
    await people[0].tap("Pause", table)
    assert "Votes to pause: 1 of 2." in people[0].again(table).text
    await people[1].tap("Pause", table)
    await world.restart()
    await world.env.advance_time(600)
    (answer,) = await world.together((people[0], hand, hand.moves["3"]))
    assert "The table is paused." in answer.text and world.view(people[0]).decision == 1
    await people[0].tap("Resume", answer)
    await people[2].tap("Resume", table)
    assert people[0].due()
    for person in people[:2]:
        await person.tap("Pause", table)
    await world.env.advance_time(WAITS[Pace.NORMAL].paused)
    assert "Pause" in people[0].again(table).buttons


async def test_a_newcomer_takes_over_between_rounds_unranked(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, rounds=2)
    waiting = await bikram.tap("Take a seat", table)
    assert "next deal" in waiting.text and not waiting.files
    await world.play(asha, moves=13)
    assert "Your cards" in bikram.again(waiting).alt
    assert await world.play(asha, bikram) == 26
    board = (await asha.slash("leaderboard")).alt
    assert "Against computers" in board and "Asha" in board and "Bikram" not in board


async def test_votes_are_recounted_when_someone_leaves(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram)
    assert "Pause asked for by Asha" in (await asha.tap("Pause", table)).text
    await world.leave(bikram)
    assert "Paused" in asha.again(table).text


async def test_a_host_who_stands_up_can_return_to_an_invite_only_table(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, start=False, invite_only=True)
    await asha.pick(await asha.tap("Options", lobby), "invite", bikram.actor)
    await bikram.tap("Seat 2", lobby)
    await asha.tap("Stand up", lobby)
    assert "You are in seat 1" in (await asha.tap("Seat 1", lobby)).text


async def test_every_target_is_in_a_menu_and_the_match_is_played_to_it(world):
    asha = world.person("Asha")
    await world.table(asha, start=False)
    panel = await asha.pick(await asha.tap("Options"), "option:1:option", "target")
    menus = [it for key, it in panel.menus.items() if ":target" in key]
    assert [it["value"] for menu in menus for it in menu["options"]] == [
        "0",
        *map(str, range(5, 101)),
    ]
    await asha.pick(panel, "option:1:target.3", "100")
    assert "to 100 points" in asha.newest("Start").text
    panel = await asha.pick(panel, "option:1:option", "target")
    await asha.pick(panel, "option:1:target", "5")
    assert "Round 1 · to 5" in (await asha.tap("Start")).alt
    await world.play(asha)
    game = (await world.bot.app.tables.look_up(1)).game
    assert game.winners and game.rules.rounds == 30 and len(game.sheet) < 5


async def test_a_places_target_does_not_lengthen_a_daily_or_a_match_of_so_many_rounds(world):
    asha, settings = world.person("Asha"), world.bot.app.settings
    await settings.change(world.guild.id, rules=STANDARD.chosen({"target": 50}))
    for command, options in (("daily", {}), ("practice", {"rounds": 2}), ("practice", {})):
        await asha.slash(command, **options)
    rules = [world.bot.app.tables.view(n).setup.rules for n in (1, 2, 3)]
    assert [(it.rounds, it.target) for it in rules] == [(3, 0), (2, 0), (30, 50)]


async def test_a_practice_to_a_target_is_a_challenge_of_as_many_rounds(world):
    asha, bikram = world.people(2)
    await world.bot.app.preferences.change(asha.id, text_only=True)
    await asha.slash("practice", target=6, guided=False)
    await world.play(asha)
    rounds = len((await world.bot.app.tables.look_up(1)).game.sheet)
    await asha.pick(await asha.tap("Challenge"), "challenge_friends", bikram.actor)
    await bikram.tap("Play now")
    rules = world.view(bikram).setup.rules
    assert 1 < rounds == rules.rounds and not rules.target


async def test_duplicate_keeps_the_name_of_its_preset_and_says_what_it_leaves_out(world):
    organiser, people = world.person("Organiser", manage_events=True), world.people(8)
    sign_up = await enter(world, organiser, people, duplicate=True, preset="nepal")
    assert "Nepal rules · " in sign_up.text and "Low bids are not redealt" in sign_up.text
    await organiser.slash("tournament start")
    for person in people:
        if go_to_table(world, person) and person is people[0]:
            assert "Nepal rules · " in "".join(it.text for it in world.public(person.channel))
        await person.tap("Take my seat")
    shown = "\n".join(it.text for it in world.public(people[0].channel))
    assert "Nepal rules" in shown and "change" not in shown
