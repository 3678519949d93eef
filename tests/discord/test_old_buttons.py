"""The number in a button is a claim: it is checked against who taps, and against its age."""

import shutil

import pytest

from engine.store.backup import back_up
from engine.store.restore import restore
from harness.events import enter

GONE = "no longer does anything"
AT_TABLES = [
    *(
        "sit:1:2",
        "take_over:1",
        "my_seat:1",
        "start:1",
        "scores:1",
        "rules:1",
        "hand:1",
        "hint:1:1",
    ),
    *("refresh:1", "replay:2", "replay_at:2:0:1:on", "record:2", "review:2", "board_of:2"),
    *("rematch:2", "options:1", "rewatch:1", "bid:1:1:3"),
]
AT_EVENTS = [
    "event_join:1",
    "event_page:1:0:on",
    "event_withdraw:1:0",
    "card_form:1",
    "card_undo:1:0",
]


async def make_things(world, channel):
    """Table 1 is in play, table 2 is over, and there is an event and a scorecard."""
    host, past = (world.person(name, channel, manage_guild=True) for name in ("Hidden", "Hider"))
    await world.table(host, preset="nepal")
    await world.bot.app.preferences.change(past.id, text_only=True)
    await past.slash("practice", rounds=1, preset="nepal")
    await world.play(past)
    await host.slash("tournament create", name="Hidden Cup")
    await host.slash("scorecard", players="Hidden, B, C, D")


async def assert_all_refused(world, person, on, *words):
    app = world.bot.app
    before = await app.db.rows("SELECT * FROM log"), await app.db.rows("SELECT * FROM documents")
    for button in AT_TABLES + AT_EVENTS:
        (answer,) = await world.together((person, on, f"cb:{button}"))
        assert any(word in answer.text for word in words), (button, answer)
        assert not answer.files and set(answer.buttons) <= {"My hand", "How to play here"}
    assert before == (
        await app.db.rows("SELECT * FROM log"),
        await app.db.rows("SELECT * FROM documents"),
    )


@pytest.mark.parametrize("where", ["another server", "a hidden channel"])
async def test_no_button_reaches_what_is_out_of_sight(world, where):
    asha = world.person("Asha")
    channel = (
        world.server("Pokhara")
        if where == "another server"
        else world.guild.create_text_channel("x")
    )
    await make_things(world, channel)
    if where == "a hidden channel":
        world.hide(channel, asha)
        await world.env.settle()
    refusals = (
        "has closed",
        "cannot see",
        "dealt in",
        "that you can watch",
        "no such",
        "Only its keeper",
        "no match of yours",
    )
    await assert_all_refused(world, asha, await asha.slash("help"), *refusals)


async def test_a_button_from_before_a_copy_was_put_back_by_hand_acts_on_nothing_new(
    world, tmp_path
):
    asha = world.person("Asha")
    back_up(world.bot.config.database, tmp_path / "copy")
    await asha.slash("callbreak")
    lobby = asha.newest("Start")
    await world.env.advance_time(60)
    await world.bot.shut_down()
    shutil.copy(tmp_path / "copy", world.bot.config.database)
    await world.restart()
    await make_things(world, world.channel)
    await assert_all_refused(world, asha, lobby, GONE)


@pytest.mark.parametrize("button", ["puzzle_card:7:AS", "queue_renew:0", "hand:1:2"])
async def test_an_outdated_button_leads_to_help_or_to_the_hand(world, button):
    asha, bikram = world.people(2)
    tap = asha, await asha.slash("rules"), f"cb:{button}"
    (told,) = await world.together(tap)
    assert GONE in told.text and told.private
    assert "/play" in (await asha.tap("How to play here", told)).text
    await world.table(asha, bikram)
    (told,) = await world.together(tap)
    assert GONE in told.text and "Scores" in (await asha.tap("My hand", told)).buttons


async def test_an_outdated_withdraw_button_withdraws_nobody(world):
    organiser, people = world.person("Organiser", manage_events=True), world.people(5)
    notice = await enter(world, organiser, people, format="swiss", real_cards=True)
    for _before_and_after_the_start in range(2):
        before = await world.bot.app.db.rows("SELECT * FROM documents")
        for sure in range(3):
            (told,) = await world.together((people[0], notice, f"cb:event_leave:1:{sure}"))
            assert GONE in told.text
        assert before == await world.bot.app.db.rows("SELECT * FROM documents")
        await organiser.slash("tournament start")
        notice = people[0].newest("Withdraw")


async def test_a_restart_gives_a_live_event_its_current_buttons(world):
    await enter(world, world.person("Organiser", manage_events=True), [])
    sent = len(world.env.http_requests)
    await world.restart()
    await world.env.advance_time(10)
    assert any("cb:event_withdraw:1:0" in str(it.json) for it in world.env.http_requests[sent:])


async def test_a_restore_gives_out_no_number_twice_and_replays_no_turn(world, tmp_path):
    await world.stack()
    asha, bikram, chandra = world.people(3)
    organiser = world.person("Organiser", manage_events=True)
    table = await world.table(asha, bikram, pace="relaxed")
    notice = await enter(world, organiser, [])
    back_up(world.bot.config.database, tmp_path / "copy")
    await asha.move()
    old_hand = bikram.due()
    await chandra.slash("callbreak")
    await organiser.slash("tournament create", name="Lost")
    await world.env.advance_time(20)
    await world.bot.shut_down()
    restore(tmp_path / "copy", world.bot.config.database)
    await world.restart()

    assert "Table 3" in (await chandra.slash("callbreak")).text
    assert "(#3)" in (await organiser.slash("tournament create", name="New")).text
    assert "You are in" in (await chandra.tap("Join", notice)).text
    await asha.tap("5", await asha.tap("My hand", table))
    (hand,) = await world.together((bikram, old_hand, old_hand.moves["7"]))
    assert world.view(asha).game.bids[:2] == (5, None)
    await bikram.tap("2", hand)
    assert world.view(asha).game.bids[:2] == (5, 2)


async def test_an_event_whose_channel_is_deleted_holds_no_place_and_can_be_cancelled(world):
    doomed = world.guild.create_text_channel("doomed")
    organiser = world.person("Organiser", doomed, manage_events=True)
    for _event in range(5):
        await organiser.slash("tournament create", name="Cup")
    organiser.channel = world.channel
    assert "5 events at a time" in (await organiser.slash("tournament create", name="Cup")).text
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert "no such event" in (await world.person("Asha").slash("tournament show", event=1)).text
    assert "Sign-up is open" in (await organiser.slash("tournament create", name="Cup")).text
    assert "done" in (await organiser.slash("tournament cancel", event=1)).text
    await world.env.advance_time(10)
    assert 1 not in world.bot.app.contests.live


async def test_a_spectators_copy_still_replays_when_its_tables_channel_is_gone(world):
    doomed = world.guild.create_text_channel("doomed")
    asha, fan = world.person("Asha", doomed), world.person("Fan")
    await world.table(asha, rounds=1)
    copy = await fan.slash("watch", table=1)
    await world.play(asha)
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert "Trick 1" in (await fan.tap("Next", await fan.tap("Replay", copy))).text
