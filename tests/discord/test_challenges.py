"""Challenges as people see them: in a server, a group DM and the bot's DM."""

import re

from harness.elsewhere import Elsewhere
from terminal.demo.visitor import Visitor


async def test_a_friend_is_challenged_after_a_practice_and_sees_nothing_until_the_end(world):
    asha, bikram, chandra = world.people(3)
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=2, guided=False)
    await chandra.tap("Scores", world.public()[-1])
    await world.play(asha)
    (ending,) = world.public()
    assert "round" not in ending.alt
    await bikram.tap("Leaderboard", ending)
    assert "a match of your own" in (await bikram.tap("Challenge", ending)).text

    panel = await asha.tap("Challenge")
    post = await asha.pick(panel, "challenge_friends", bikram.actor, chandra.actor)
    assert f"<@{chandra.id}> cannot play it, having looked" in asha.again(panel).text
    assert post.message.content.startswith("⚔️ Asha challenges you to Call Break, with the same")
    assert post.text.endswith(f"<@{bikram.id}>")
    assert not re.search(r"\d\.\d", post.text)
    for label, message in (("Scores", ending), ("Replay", ending), ("Result", post)):
        assert [*(await bikram.tap(label, message)).buttons] == ["Play now", "Give up my try"]

    hand = await bikram.tap("Play now", post)
    assert not {"Undo", "Hint"} & hand.buttons.keys()
    await bikram.tap("13", hand)
    await world.play(bikram)
    result = bikram.again(hand)
    assert "🏆 Asha wins the challenge" in result.text
    assert "**Round 1, the bid:** Bikram bid 13, and Asha bid 3." in result.text
    assert "Your challenges with Asha: won 0, lost 1, drawn 0." in result.text
    assert re.search(r"2\. Bikram: \S+ \(\d+/13 · -13; \d+/3 · ", result.alt)
    for label, bid in (("My replay", 13), ("Replay: Asha", 3)):
        replay = await bikram.tap(label, result)
        assert "Round 1 of 2 · The deal" in replay.text
        assert re.search(rf"\b{bid}\b", replay.alt)
    assert len(world.public()) == 2

    news = await asha.tap("⚔️ Bikram has played: see the result", await asha.slash("challenge"))
    assert "🏆 You win the challenge" in news.text
    assert re.search(r"Bikram.: \S+ \(\d+/13 · -13;", news.text)
    assert [*(await asha.slash("challenge")).buttons] == ["Challenge anyone here"]
    again = await bikram.tap("Rematch", result)
    assert again.text.startswith("⚔️ Bikram challenges you")


async def test_a_group_dm_is_challenged_with_tokens_alone(world, monkeypatch):
    group = await Elsewhere.open(world, monkeypatch)
    asha, bikram = group.people[:2]
    post = await asha.tap("Challenge anyone here", await asha.slash("challenge", rounds=1))
    assert not post.private
    await world.env.advance_time(86400)
    hand = await bikram.tap("Play now", post)
    await world.play(bikram)
    assert "You scored" in bikram.again(hand).text
    assert "Give up my try" in (await asha.tap("Result", post)).buttons
    result = await asha.tap("Give up my try")
    assert "You cannot play this one" in result.text
    assert "Replay: Bikram" in result.buttons
    assert group.refused == []


async def test_a_code_from_the_bots_dm_works_for_a_friend_elsewhere(world):
    user = world.env.create_user("Asha")
    asha, bikram = Visitor(world.env, user, user.dm_channel), world.person("Bikram")
    note = await asha.tap("Get a code to send", await asha.slash("challenge"))
    command = re.search("`(/challenge code:.*)`", note.text)[1]
    assert "No challenge has that code" in (await bikram.slash("challenge", code="B" * 8)).text
    assert (await bikram.slash("challenge", code=command)).moves
    assert (await asha.tap("Play now", note)).moves
    hands = [world.bot.app.tables.hand(world.view(it).id, it.id) for it in (asha, bikram)]
    assert hands[0] == hands[1]
    assert world.public() == []


async def test_a_command_names_friends_and_bad_names_are_refused(world):
    asha, bikram = world.people(2)
    assert "type @ and pick" in (await asha.slash("challenge", invite="Bikram")).text
    assert "other than yourself" in (await asha.slash("challenge", invite=f"<@{asha.id}>")).text
    post = await asha.slash("challenge", invite=f"<@{bikram.id}>", rounds=2, level="easy")
    assert "2 rounds · 🤖 Easy" in post.text
    assert [it.id for it in world.public()] == [post.id]
    assert (await bikram.tap("⚔️ Play Asha's challenge", await bikram.slash("challenge"))).moves
    assert "your one try is used up" in (await bikram.slash("leave")).text
