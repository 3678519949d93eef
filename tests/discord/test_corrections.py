"""What a moderator and an organiser see when they change a result, and what then follows it."""

import pytest

from harness.events import announced, enter


@pytest.fixture
def organiser(world):
    return world.person("Organiser", manage_messages=True)


async def real_cup(world, organiser, guests="Uma, Om, Ram, Sita, Tek, Mina, Hari"):
    """Every table of the first round has the same card: 2, 3.1, 4.1 and -4."""
    await enter(world, organiser, world.people(1), real_cards=True)
    await organiser.slash("tournament add", names=guests)
    await organiser.slash("tournament start")
    cards = []
    for table in range(1, 2 + guests.count(",") // 4):
        cards.append(await organiser.slash("tournament score", round=1, table=table))
        await organiser.fill_in("Enter bids", cards[-1], bids="2 3 4 4", tricks="2 4 5 2")
        await organiser.tap("Confirm", cards[-1])
    names = [it.name for it in (await world.bot.app.scorecards.cards.get(1)).players]
    return cards[0], names


async def test_a_card_follows_a_correction_and_is_reopened_to_mend_a_round(world, organiser):
    card, names = await real_cup(world, organiser, "Uma, Om, Ram")
    assert f"{names[2]} wins with 4.1" in organiser.again(card).text
    await organiser.slash("tournament result", round=1, table=1, points="9 1 x 3")
    told = organiser.again(card).text
    assert f"{names[0]} wins with 9" in told and f"{names[2]} ✖" in told and "Confirmed" not in told

    player = world.people(1)[0]
    assert "Only" in (await player.tap("Reopen", card)).text
    await organiser.tap("Reopen", card)
    await organiser.fill_in("Correct a round", card, round="1", tricks="2 3 4 4")
    assert "keeps its result" in organiser.again(card).text
    await organiser.tap("Confirm", card)
    assert "share the win with 4" in organiser.again(card).text
    assert "Confirmed." in organiser.again(card).text
    assert f"{names[2]}: ✖ → 4" in announced(world)


async def test_a_correction_lists_the_tables_that_it_reopens_and_asks_first(world, organiser):
    _card, names = await real_cup(world, organiser)
    final = await organiser.slash("tournament score", round=2, table=1)
    question = await organiser.slash("tournament result", round=1, table=1, points="9,5 -1.2 8 x")
    assert question.private and "- Final · Table 1" in question.text
    assert "has set the result" not in announced(world)
    await organiser.tap("Correct it, and reopen them", question)
    assert f"{names[0]}: 2 → 9.5" in announced(world) and "are played again" in announced(world)
    assert "no longer counts" in organiser.again(final).text and not organiser.again(final).buttons
    assert names[0] in (await organiser.slash("tournament score", round=2, table=1)).text


async def test_mending_a_card_asks_first_too(world, organiser):
    card, names = await real_cup(world, organiser)
    await organiser.tap("Reopen", card)
    await organiser.fill_in("Correct a round", card, round="1", tricks="2 3 1 7")
    question = await organiser.tap("Confirm", card)
    assert question.private and "- Final · Table 1" in question.text
    await organiser.tap("Correct it, and reopen them", question)
    assert f"{names[3]} wins with 4.3" in organiser.again(card).text
    assert "Confirmed." in organiser.again(card).text


async def test_a_void_says_what_will_change_and_marks_the_replay(world, organiser):
    asha, bikram = world.people(2)
    first = await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram)
    for person in (asha, bikram):
        await person.tap("Rematch", first)
    question = await organiser.slash("moderate void", table=1)
    assert "leaderboards" in question.text and "evening's tally" in question.text
    await organiser.tap("Void it", question)
    replay = await asha.tap("Replay", first)
    assert "voided this match" in replay.text
    assert list((await asha.tap("Download", replay)).files) == ["table-1-void.json"]
    assert "already" in (await organiser.slash("moderate void", table=1)).text


async def test_a_result_closes_a_reopened_card_which_then_shows_it(world, organiser):
    card, names = await real_cup(world, organiser, "Uma, Om, Ram")
    await organiser.tap("Reopen", card)
    await organiser.slash("tournament result", round=1, table=1, points="9 1 x 3")
    shown = organiser.again(card)
    assert f"{names[0]} wins with 9" in shown.text
    assert list(shown.buttons) == ["Reopen", "Score sheet"]
    await organiser.tap("Reopen", card)
    assert f"The event counts it as: {names[0]} 9" in organiser.again(card).text


@pytest.mark.parametrize("command", ["tournament", "league"])
async def test_my_table_tells_of_a_bar(world, organiser, command):
    asha, bikram, *others = world.people(4)
    await enter(world, organiser, [asha, bikram, *others], f"{command} create")
    await organiser.slash(f"{command} start")
    await organiser.slash("moderate bar", member=asha.actor, length="1")
    told = await asha.tap("My table")
    assert "has barred you" in told.text and not told.buttons and "https" not in told.text
    assert ("waits for you" in told.text) == (command == "league")
    assert ("who is barred" in (await bikram.tap("My table")).text) == (command == "league")


async def test_a_table_that_loses_only_its_extra_round_is_not_said_to_lose_more(world, organiser):
    await enter(world, organiser, world.people(4), real_cards=True)
    await organiser.slash("tournament start")
    await organiser.slash("tournament result", round=1, table=1, points="5 5 3 1")
    question = await organiser.slash("tournament result", round=1, table=1, points="5 4 3 1")
    await organiser.tap("Correct it", question)
    for told in (question.text, announced(world)):
        assert "lose only an extra round" in told and "lose their results" not in told
