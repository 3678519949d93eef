"""A family round a table with real cards, and their phones."""

import io
import zipfile

import pytest

from engine.rules import STANDARD
from harness.elsewhere import Elsewhere
from harness.events import enter
from tests.faults.storage import refusing, unreadable

GUESTS = "Mina, Tek, Uma, Om"
AGAIN = "Change what I typed"
ROUND = {"bids": "2 3 4 4", "tricks": "2 4 5 2"}


async def stored(world):
    return await world.bot.app.scorecards.cards.get(1)


async def opened(person, label, on):
    return await person.actor.click(on.message, custom_id=person.again(on).buttons[label])


async def sent(person, form, on, **values):
    return person.answer(await person.actor.submit_modal(form, values), on)


def values_in(form):
    return [it["component"].get("value") for it in form.modal["components"]]


async def test_three_play_to_a_target_finish_early_and_go_on(world):
    asha = world.person("Asha")
    options = {"target": 20, "miss": "shortfall"}
    question = await asha.slash("scorecard", players="Mina Tek Uma", **options)
    card = await asha.tap("Mina, Tek, Uma", question)
    assert not card.private and "Round 1 · to 20" in card.text and "17 cards each" in card.text
    question = await asha.fill_in("Enter bids", card, bids="646", tricks="1025")
    await asha.tap("10 2 5", question)
    assert "Tek: -2. Total -2." in asha.again(card).alt
    await asha.fill_in("Enter bids", card, bids="5 5 5")
    finished = await asha.tap("Finish now", card)
    assert "Mina wins with 6.4" in finished.text and "its bids do not count" in finished.text
    assert "Round 2 of 2**\nBids: Mina 5" in (await asha.tap("One more round", card)).text
    await asha.tap("Undo", card)
    undone = await asha.tap("Undo", card)
    assert "Round 2 · to 20" in undone.text and "Undone: the finish after round 1." in undone.text


@pytest.mark.parametrize("minutes", [1, 20])
@pytest.mark.parametrize("in_group", [False, True])
async def test_a_refused_entry_is_mended_and_reaches_the_public_card(
    world, monkeypatch, in_group, minutes
):
    place = await Elsewhere.open(world, monkeypatch) if in_group else None
    asha = place.people[0] if place else world.person("Asha")
    card = await asha.slash("scorecard", players="Mina, *Tek*, Uma, Om")
    refusal = await asha.fill_in("Enter bids", card, bids="3 0 4 3", tricks="2 4 5 2")
    assert refusal.text.startswith("**Bids**: 3 0 4 3\n\\*Tek\\* cannot bid 0.")
    await world.env.advance_time(60 * minutes)
    form = await opened(asha, AGAIN, refusal)
    assert values_in(form) == ["3 0 4 3", "2 4 5 2"]
    await sent(asha, form, refusal, bids="3 1 4 3", tricks="2 4 5 2")
    copies = world.public(asha.channel)
    assert "Round 2 of 5" in copies[-1].text and "Total 4.1" in copies[-1].alt
    assert len(copies) == 1 + (in_group and minutes > 15)
    assert not asha.again(refusal).buttons and not (place and place.refused)


async def test_good_bids_are_kept_and_can_still_be_changed_with_the_tricks(world):
    asha = world.person("Asha")
    card = await asha.slash("scorecard", players=GUESTS)
    refusal = await asha.fill_in("Enter bids", card, bids="3 0 4 3")
    refusal = await asha.fill_in(AGAIN, refusal, bids="3 1 4 3", tricks="2 4 5 1")
    assert "add up to 12" in refusal.text and "Bids: Mina 3, Tek 1" in asha.again(card).text
    await asha.fill_in(AGAIN, refusal, **ROUND)
    assert (await stored(world)).entries == (([2, 3, 4, 4], [2, 4, 5, 2]), None)

    refusal = await asha.fill_in("Correct a round", card, round="2", bids="1111", tricks="4333")
    assert refusal.text.startswith("**Which round**: 2\n")
    assert values_in(await opened(asha, AGAIN, refusal)) == ["2", "1111", "4333"]


async def test_two_who_enter_one_round_enter_it_once_and_neither_is_lost(world):
    people = asha, bikram, chandra = world.people(3)
    card = await asha.slash("scorecard", players=f"<@{bikram.id}> <@{chandra.id}> Uma, Om")
    forms = [await opened(person, "Enter bids", card) for person in people]
    await sent(asha, forms[0], card, **ROUND)
    assert "already has those numbers" in (await sent(chandra, forms[2], card, **ROUND)).text
    question = await sent(bikram, forms[1], card, bids="2 3 4 4", tricks="2 4 3 4")
    assert "now has: bids 2 3 4 4 · tricks 2 4 5 2" in question.text
    assert "You typed: bids 2 3 4 4 · tricks 2 4 3 4" in question.text
    await bikram.tap("Use mine for round 1", question)
    assert (await stored(world)).rounds == [([2, 3, 4, 4], [2, 4, 3, 4])]
    assert "Undo takes back the correction of round 1" in asha.again(card).text

    undone = await asha.tap("Undo", card)
    assert "Undone: the correction of round 1 (bids 2 3 4 4 · tricks 2 4 3 4)." in undone.text
    assert (await stored(world)).rounds == [([2, 3, 4, 4], [2, 4, 5, 2])]
    form = await opened(bikram, "Enter bids", card)
    assert "Undone: the tricks of round 1 (2 4 5 2)." in (await asha.tap("Undo", card)).text
    assert "Round 1 has been taken back" in (await sent(bikram, form, card, **ROUND)).text


async def test_what_was_typed_outlasts_storage_faults(world, caplog):
    asha, database = world.person("Asha"), world.bot.config.database
    with unreadable(database, "preferences"):
        await asha.slash("scorecard", players=GUESTS, rounds=2)
    with refusing(database, "documents"):
        await asha.tap("Send it again")
    card = await asha.tap("Send it again")
    form = await opened(asha, "Enter bids", card)
    world.bot.app.preferences.cache.clear()
    with unreadable(database, "preferences"):
        await sent(asha, form, card, **ROUND)
    with refusing(database, "documents"):
        await asha.tap("Send it again")
    with unreadable(database, "documents"):
        apology = await asha.tap("Send it again")
    assert "storage failed" in apology.text and "2 3 4 4 · 2 4 5 2" in apology.text
    await asha.tap("Send it again", apology)
    assert "Round 2 of 2" in asha.again(card).text
    caplog.clear()


async def test_any_of_30_rounds_is_read_and_corrected_in_words(world):
    asha = world.person("Asha")
    card = await asha.slash("scorecard", players=f"{GUESTS}, Ram", rounds=30)
    app, long = world.bot.app, await stored(world)
    long.rounds = [([2] * 5, [2] * 5)] * 29
    async with app.scorecards.cards.transaction() as transaction:
        transaction.write(app.scorecards.cards.saving(long))
    await app.preferences.change(asha.id, text_only=True)
    await asha.fill_in("Enter bids", card, bids="11111", tricks="22222")
    page = await asha.tap("1–10", await asha.tap("Score sheet", card))
    assert page.private and not page.alt and "Mina 20, Tek 20" in page.text
    form = await asha.actor.select(page.message, ["3"], custom_id="cb:card_round:1")
    assert values_in(form) == ["2 2 2 2 2"] * 2
    assert {it["description"] for it in form.modal["components"]} == {f"{GUESTS}, Ram"}
    page = await sent(asha, form, page, bids="2 2 2 2 2", tricks="2 2 2 1 3")
    assert "bids 2 2 2 2 2 · tricks 2 2 2 1 3 · points 2, 2, 2, -2, 2.1" in page.text
    assert "Ram wins with 59.2" in asha.again(card).text


async def test_those_named_claim_their_seats(world):
    asha, bikram, chandra, stranger = world.people(4)
    card = await asha.slash("scorecard", players="Asha, bikram, Mum")
    assert "tap Claim a seat" in (await bikram.tap("Enter bids", card)).text
    await bikram.tap("I am bikram", await bikram.tap("Claim a seat", card))
    await bikram.fill_in("Enter bids", card, bids="5 5 5")
    for person, answer in ((stranger, "Refuse"), (chandra, "Allow")):
        await person.tap("I am Mum", await person.tap("Claim a seat", card))
        assert f"<@{person.id}> asks to enter scores as Mum" in asha.again(card).text
        assert "Only its keeper" in (await person.tap("Allow", card)).text
        await bikram.tap(answer, card)
    assert f"Mum: <@{chandra.id}>" in asha.again(card).text
    assert (await stored(world)).user_ids == {asha.id, bikram.id, chandra.id}
    await asha.tap("Free the seat of bikram", await asha.tap("Claim a seat", card))
    assert "Only its keeper" in (await bikram.tap("Undo", card)).text

    await stranger.tap("I am Asha", await stranger.tap("Claim a seat", card))
    panel = await chandra.slash("mydata")
    [archive] = panel.files.values()
    own = zipfile.ZipFile(io.BytesIO(archive)).read("scorecards/1.json").decode()
    assert [it for it in (asha, bikram, chandra, stranger) if str(it.id) in own] == [chandra]
    await chandra.tap("Yes, delete everything", await chandra.tap("Delete my data", panel))
    documents = str(await world.bot.app.db.rows("SELECT data FROM documents"))
    assert "Mum" not in documents and str(chandra.id) not in documents


async def test_an_events_card_says_which_it_is_and_follows_a_substitution(world):
    asha, bikram, chandra = world.people(3)
    organiser = world.person("Organiser", administrator=True)
    await enter(world, organiser, [asha, bikram], real_cards=True, format="swiss", matches=2)
    await organiser.slash("tournament add", names="Uma, Om")
    await organiser.slash("tournament start")
    card = await asha.tap("Keep score", await asha.tap("My table"))
    assert card.text.startswith("**Dashain Cup** · Round 1 · Table 1\n")
    await organiser.slash("tournament substitute", who="Om", guest="Tek")
    assert "Tek" in asha.again(card).text and "Om" not in asha.again(card).text
    await asha.fill_in("Enter bids", card, **ROUND)
    await organiser.slash("tournament substitute", who="Asha", member=chandra.actor)
    assert "Chandra" in asha.again(card).alt and "Asha" not in asha.again(card).alt
    assert "Only its keeper" in (await asha.tap("Undo", card)).text
    assert "Another player" in (await chandra.tap("Confirm", card)).text
    await bikram.tap("Confirm", card)
    await organiser.slash("tournament substitute", who="Chandra", guest="Mina")
    assert "Chandra" in (await organiser.slash("tournament score", round=1, table=1)).alt


async def test_an_events_card_plays_by_its_rules_and_keeps_a_substitute_under_a_result(world):
    organiser = world.person("Organiser", administrator=True)
    rules = STANDARD.chosen({"target": 5, "miss": "shortfall"})
    await world.bot.app.settings.change(world.guild.id, rules=rules)
    await organiser.slash("tournament create", name="Cup", real_cards=True, format="swiss")
    await organiser.slash("tournament add", names=GUESTS)
    await organiser.slash("tournament start")
    card = await organiser.slash("tournament score", round=1, table=1)
    card = await organiser.fill_in("Enter bids", card, bids="5 4 2 2", tricks="6 3 2 2")
    assert "wins with 5.1" in card.text and "Total -1." in card.alt
    assert list(card.buttons) == ["Confirm", "Undo", "Correct a round", "Score sheet"]
    await organiser.slash("tournament substitute", who="Uma", guest="Ram")
    await organiser.slash("tournament result", round=1, table=1, points="4 3 2 1")
    assert "Ram" in organiser.again(card).text and "Uma" not in organiser.again(card).text
