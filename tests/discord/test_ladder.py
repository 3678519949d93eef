from dataclasses import replace

from engine.app.solo import ladder
from harness.elsewhere import Elsewhere
from terminal.demo.visitor import Visitor


async def test_a_match_introduces_its_opponents_and_its_ending_says_what_it_gained(
    world, monkeypatch
):
    monkeypatch.setattr(ladder, "RULES", replace(ladder.RULES, rounds=1))
    asha, moderator = world.person("Asha"), world.person("Mina", manage_messages=True)
    panel = await asha.slash("ladder")
    assert "Wood league · Step 1 of 3" in panel.alt and "1st +3" in panel.text
    hand = await asha.tap("Play a match", panel)
    assert "Rooster: bids high" in hand.text and "Rooster 🤖" in hand.alt
    assert not {"Hint", "Undo"} & set(hand.buttons) and world.public() == []
    await world.play(asha)
    ending, standing = asha.newest("Next match"), await world.bot.app.ladder.standing(asha.id)
    assert standing.height and f"place: up {standing.height} step" in ending.text
    assert "to Bronze." in ending.text and f"Step {standing.step} of 3" in ending.alt

    members = await moderator.tap("Players here", await moderator.slash("ladder"))
    assert f"1. Asha: Ladder league Wood, Step {standing.step}/3" in members.alt
    question = await moderator.pick(members, "void_pick", "1")
    assert "off their ladder" in question.text
    await moderator.tap("Void it", question)
    assert "Step 1 of 3" in (await asha.tap("Ladder", ending)).alt


async def test_leaving_is_warned_of_and_leads_on_in_a_group_in_words(world, monkeypatch):
    group = await Elsewhere.open(world, monkeypatch)
    asha = group.people[0]
    await world.prefer(asha, "Text only")
    await asha.tap("Play a match", await asha.slash("ladder"))
    assert "Back to your match" in (await asha.slash("ladder")).buttons
    question = await asha.slash("leave")
    assert "last place on the ladder, even before a bid" in question.text
    ending = await asha.tap("Leave anyway", question)
    assert "4th place" in ending.text and "Wood league" in ending.text and not ending.files
    assert "Snail: saves big cards" in (await asha.tap("Next match", ending)).text
    panel = await asha.slash("ladder")
    assert "1. Asha" in (await asha.tap("Players here", panel)).text.replace("\\", "")
    await asha.tap("Ladder", panel)
    assert "0 of 14" in (await asha.tap("Achievements", panel)).text


async def test_the_ladder_is_played_in_the_bots_dm(world):
    user = world.env.create_user("Asha")
    asha = Visitor(world.env, user, user.dm_channel)
    panel = await asha.slash("ladder")
    assert "Players here" not in panel.buttons
    assert (await asha.tap("Play a match", panel)).moves
