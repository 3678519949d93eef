"""The hand keeps its shape, holds everything that a player needs, and is light."""

import pytest

from cogs.delivery.load import Level, Load
from engine.calendar import DAY
from engine.tables.steps import PUT_DOWN_SECONDS


@pytest.fixture
async def pair(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram, rounds=2)
    return asha, bikram


def hand_of(person):
    return [seen for seen in person.sees() if seen.private][-1]


def uploads(world, where):
    return sum(
        "{'id': 0, 'filename'" in str(it.json) and where in it.path
        for it in world.env.http_requests
    )


async def test_every_button_keeps_its_place(world, pair):
    asha, bikram = pair
    places, shapes = {}, set()
    while not world.view(asha).game.sheet:
        rows = hand_of(asha).rows
        if world.view(asha).game.bids[0] is not None:
            shapes.add((*map(len, rows), *(it.split(":")[1] for it in rows[-1])))
        for place, button in enumerate(it for row in rows for it in row):
            if button.startswith(("cb:play", "cb:choose")):
                assert places.setdefault(button.rsplit(":", 1)[1], place) == place
        await world.play(asha, bikram, moves=1)
    (shape,) = shapes
    assert len(places) == 13 and shape[-4:] == ("refresh", "scores", "tricks", "vote")


async def test_a_double_tap_plays_one_card_and_brings_no_warning(world, pair):
    asha, bikram = pair
    await world.play(asha, bikram, moves=2)
    hand = asha.due()
    button = next(iter(hand.moves.values()))
    for _tap in range(2):
        (answer,) = await world.together((asha, hand, button))
    assert "⚠️" not in answer.text and len(world.bot.app.tables.hand(1, asha.id).hand) == 12


async def test_scores_tricks_votes_and_refusals_stay_inside_the_hand(world, pair):
    asha, bikram = pair
    await world.play(asha, bikram, moves=32)
    hand, count = hand_of(asha), len(asha.sees())
    assert "Score sheet." in (await asha.tap("Scores", hand)).alt
    assert "Your cards" in (await asha.tap("Scores", hand)).alt
    looked = await asha.tap("Tricks", hand)
    assert "1: " in looked.text and "2: " in looked.text and looked.rows == hand.rows
    await asha.tap("Pause", hand)
    assert "Pause asked for by Asha. Votes to pause: 1 of 2." in hand_of(bikram).text
    assert "Pause asked for by Asha" in (await bikram.tap("Pause", hand_of(bikram))).text
    for button, refusal in (("cb:hint:1:1", "Hints are only"), ("cb:old", "no longer does")):
        assert refusal in (await world.together((asha, hand, button)))[0].text
    assert len(asha.sees()) == count


async def test_a_vote_made_between_rounds_counts_and_the_sheet_stays_to_be_read(world):
    await world.restart(pause=1, simulated=True)
    asha, bikram = world.people(2)
    await world.table(asha, bikram, rounds=2)
    while not world.view(asha).game.sheet:
        await world.play(asha, bikram) or await world.env.advance_time(1)
    await asha.tap("Pause", hand_of(asha))
    await world.env.advance_time(8)
    assert "Score sheet." in hand_of(asha).alt
    await world.env.advance_time(3)
    assert world.view(asha).game.round_number == 2 and "Round 1: You " in hand_of(asha).text
    assert "Paused" in (await bikram.tap("Pause", hand_of(bikram))).text


async def test_a_house_rule_can_forbid_looking_back(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, bikram, start=False)
    panel = await asha.pick(await asha.tap("Options", lobby), "option:1:option", "look_back")
    await asha.pick(panel, "option:1:look_back", "False")
    assert "Looking back at earlier tricks: no" in asha.again(lobby).text
    await bikram.tap("Agree", lobby)
    await asha.tap("Start", lobby)
    await world.restart()
    await world.play(asha, bikram, moves=8)
    hand = hand_of(asha)
    assert "cb:tricks:1" not in hand.rows[-1]
    assert "only the last trick" in (await world.together((asha, hand, "cb:tricks:1")))[0].text


@pytest.mark.parametrize("level", [Level.CALM, Level.BUSY])
async def test_every_card_reaches_a_player_whose_frames_are_skipped(world, monkeypatch, level):
    asha = world.person("Asha")
    await world.prefer(asha, "Play my only")
    monkeypatch.setattr(Load, "level", level)
    await asha.slash("practice", rounds=2, guided=False)
    in_corner = set()
    while hand := asha.due():
        assert hand.files
        in_corner.update(world.view(asha).game.tricks[-1:])
        await asha.move()
    frames = [str(it.json) for it in world.env.http_requests if "/channels/" not in it.path]
    lines = [line.replace("\ufe0e", "") for frame in frames for line in frame.split("\\n")]
    _view, match = await world.bot.app.tables.open_cards(1)
    for trick in (trick for each in match.rounds for trick in each.tricks):
        assert trick in in_corner or any(
            "👑" in line and all(f" {it.label}" in line for it in trick.cards) for line in lines
        )


async def test_for_someone_who_watches_the_cards_fall_picture_and_text_agree_in_every_frame(world):
    await world.restart(pause=1, simulated=True)
    asha, frames = world.person("Asha"), set()
    await asha.slash("practice", rounds=1, guided=False)
    await asha.pick(hand_of(asha), "react", "normal")
    while view := world.view(asha):
        hand = hand_of(asha)
        if hand.files and view.game.trick.cards and hand.text not in frames:
            drawn = world.bot.audiences.of(view).hand(asha.id).message.shown.pictures[0].drawn
            said = (
                next(line for line in hand.text.split("\n") if "This trick" in line).count("·") + 1
                if "This trick" in hand.text
                else 0
            )
            assert len(drawn.args[0].public.trick.cards) == said
        frames.add(hand.text)
        await asha.move() if asha.due() else await world.env.advance_time(0.7)
    assert len(frames) > 40
    assert uploads(world, "/channels/") == 1


async def test_text_mode_has_the_trick_and_cards_by_the_buttons_and_is_ones_own(world, pair):
    asha, bikram = pair
    await world.play(asha, bikram, moves=3)
    await world.prefer(bikram, "Text only")
    hand = bikram.due()
    assert not hand.files and world.public()[0].files
    starts = [line.split(":")[0].rstrip("\\") for line in hand.text.splitlines()[-5:-1]]
    assert starts == ["This trick", "Your cards", "You may play", "**Your turn"]
    await world.play(asha, bikram, moves=23)
    assert "(bid 3, won " in (await bikram.tap("Scores", hand)).text


async def test_a_practice_has_no_clock_and_can_be_put_down_for_a_week(world):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=1)
    await world.play(asha, moves=3)
    decision = world.view(asha).decision
    for _day in range(7):
        await world.env.advance_time(DAY)
        await world.restart()
    assert (await world.bot.app.tables.look_up(1)).decision == decision and len(world.public()) == 1
    await asha.slash("hand")
    await asha.move()
    await world.env.advance_time(PUT_DOWN_SECONDS)
    assert "not picked up in time" in world.public()[0].text


async def test_a_daily_waits_until_its_day_ends_and_one_in_play_may_be_finished(world):
    asha, bikram = world.people(2)
    for person in (asha, bikram):
        await person.slash("daily")
    await world.env.advance_time(DAY - 60)
    await world.restart()
    assert not world.view(bikram).stand_ins
    await asha.move()
    await world.env.advance_time(590)
    await asha.move()
    await world.env.advance_time(20)
    assert world.view(bikram) is None and await world.play(asha) > 20 and world.view(asha) is None


@pytest.mark.parametrize(("speed", "least", "most"), [("fast", 9, 11), ("normal", 45, 75)])
async def test_the_computers_speed_is_a_preference(world, speed, least, most):
    await world.restart(pause=1, simulated=True)
    asha = world.person("Asha")
    await asha.pick(await asha.slash("preferences"), "prefer_speed", speed)
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=2, guided=False)
    began = world.now
    while world.view(asha).game.round_number == 1:
        await asha.move() or await world.env.advance_time(0.1)
    assert least < world.now - began < most


async def test_a_few_unhurried_tables_can_be_held_beside_one_live_one(world):
    await world.stack()
    asha, bikram, chandra = world.people(3)
    await world.table(asha, bikram, pace="slow")
    await asha.slash("practice")
    await asha.slash("daily")
    await world.table(chandra, asha)
    assert "already have a seat" in (await asha.slash("callbreak")).text
    hand = await asha.slash("hand")
    assert all(it.startswith("cb:bid:1:") for it in hand.moves.values()) and hand.moves
    others = [it["label"] for it in hand.menus["cb:switch"]["options"]]
    assert others == ["Table 4", "Table 3 · Daily · Your turn", "Table 2 · Practice · Your turn"]
    assert next(iter((await asha.pick(hand, "switch", "2")).moves.values())).startswith("cb:bid:2:")

    await asha.slash("practice")
    assert "seat at 5 tables" in (await asha.slash("practice")).text
    await asha.pick(await asha.slash("leave"), "leave_which", "2")
    await world.restart()
    assert sorted(world.bot.app.tables.seated.tables_of(asha.id)) == [1, 3, 4, 5]


async def test_nobody_can_start_the_clock_on_someone_who_is_playing_elsewhere(world):
    asha, bikram, chandra = world.people(3)
    alone = await world.table(asha)
    await world.table(bikram, asha)
    assert "playing at another one" in (await chandra.tap("Take a seat", alone)).text
    await asha.tap("Leave that table", await asha.slash("callbreak"))
    await world.env.advance_time(660)
    assert "No computer's seat" in (await chandra.tap("Take a seat", alone)).text


async def test_of_two_hands_only_the_one_that_was_tapped_stays(world, pair):
    asha, _bikram = pair
    world.bot.app.go_offline()
    old = hand_of(asha)
    await world.env.advance_time(16 * 60)
    await asha.slash("hand")
    await asha.tap("Refresh", old)
    assert [seen.id for seen in asha.sees() if seen.private] == [old.id]


async def test_a_lapsed_spectator_gets_the_result_and_the_replay(world, pair):
    fan = world.person("Fan")
    copy = await fan.slash("watch", table=1, private=True)
    world.bot.app.go_offline()
    await world.env.advance_time(16 * 60)
    for person in pair:
        await person.slash("hand")
    await world.play(*pair)
    assert "🏆" in (await fan.tap("Refresh", copy)).text
    assert "The deal" in (await fan.tap("Replay", copy)).text


async def test_help_is_short_and_gives_the_rules_of_your_table(world):
    asha = world.person("Asha")
    await asha.slash("practice", preset="nepal")
    first = await asha.slash("help")
    assert "Nepal rules" in (await asha.tap("Rules", first)).text
    assert "/play" in first.text and "/league" not in first.text
    assert "/league" in (await asha.tap("More commands", first)).text
