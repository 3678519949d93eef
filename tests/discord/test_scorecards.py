import pytest

from engine.competition.players import Guest
from engine.competition.scorecard import Scorecard
from engine.rules import PRESETS
from harness.events import enter

GUESTS = "Mina, Tek, Uma, Om"


@pytest.fixture
def people(world):
    return world.people(3)


async def stored(world, number=1):
    return await world.bot.app.scorecards.cards.get(number)


@pytest.mark.parametrize(
    ("players", "options"),
    [("Mina & Tek, Uma & Om", {}), ("Uma, Mina & Tek, Om", {"partners": True})],
)
async def test_partners_are_the_pairs_as_typed(world, people, players, options):
    card = await people[0].slash("scorecard", players=players, rounds=1, **options)
    assert "Mina & Tek against Uma & Om" in card.text and "Mina, Uma, Tek, Om" in card.text
    await people[0].fill_in("Enter bids", card, bids="4 2 4 2", tricks="4 2 4 3")
    assert (await stored(world)).winners == (0, 2)


async def test_those_mentioned_enter_scores_and_can_be_erased(world, people):
    asha, bikram, chandra = people
    card = await asha.slash("scorecard", players=f"<@{bikram.id}> <@{asha.id}> Uma, **Om**")
    assert "Bikram, Asha, Uma, \\*\\*Om\\*\\*" in card.text
    await bikram.fill_in("Enter bids", card, bids="2 3 4 4", tricks="2 4 5 2")
    assert (await stored(world)).rounds == [([2, 3, 4, 4], [2, 4, 5, 2])]
    assert "Only its keeper" in (await chandra.tap("Correct a round", card)).text

    panel = await bikram.slash("mydata")
    await bikram.tap("Yes, delete everything", await bikram.tap("Delete my data", panel))
    documents = str(await world.bot.app.db.rows("SELECT data FROM documents"))
    assert "Bikram" not in documents and str(bikram.id) not in documents
    assert "no scorecard" in (await bikram.slash("scorecard")).text


async def test_players_who_cannot_be_meant_are_refused(world, people):
    asha = people[0]
    assert "twice" in (await asha.slash("scorecard", players=f"<@{asha.id}> " * 4)).text
    for other in ("<@12>", "<@&12>", f"<@{world.bot.user.id}>", "<@9999999999999999999>"):
        assert "not a person" in (await asha.slash("scorecard", players=f"A, B, C, {other}")).text
    for players in ("A & B & C, D", "A & B, C", "A, B, C, D, E"):
        refusal = await asha.slash("scorecard", players=players, partners=True)
        assert "Partners need four" in refusal.text
    assert "3, 4 or 5 players" in (await asha.slash("scorecard", rounds=3)).text
    assert await stored(world) is None


async def test_any_round_is_corrected_whole_or_not_at_all(world, people):
    asha = people[0]
    card = await asha.slash("scorecard", players=GUESTS, rounds=2)
    for _round in range(2):
        await asha.fill_in("Enter bids", card, bids="2 3 4 4", tricks="2 4 5 2")
    for entry, answer in (
        ({"round": "3", "bids": "1 1 1 1"}, "from 1 to 2"),
        ({"round": "one", "bids": "1 1 1 1"}, "from 1 to 2"),
        ({"round": "1", "bids": "1 1 1 1", "tricks": "1 1 1 1"}, "add up to 4"),
        ({"round": "1", "tricks": "many"}, "many\nThat is not a whole number"),
    ):
        assert answer in (await asha.fill_in("Correct a round", card, **entry)).text
    assert "Uma wins with 8.2" in asha.again(card).text
    await asha.fill_in("Correct a round", card, round="१", tricks="2 4 3 4")
    assert [tricks for _bids, tricks in (await stored(world)).rounds] == [
        [2, 4, 3, 4],
        [2, 4, 5, 2],
    ]
    assert "Tek wins with 6.2" in asha.again(card).text


async def test_a_buried_card_is_fetched_back(world, people):
    asha, bikram, chandra = people
    old = await asha.slash("scorecard", players=f"<@{bikram.id}>, Tek, Uma, Om")
    await asha.fill_in("Enter bids", old, bids="2 3 4 4")
    fetched = await bikram.slash("scorecard")
    assert not fetched.private and "Bids: Bikram 2, Tek 3" in fetched.text
    await bikram.fill_in("Enter tricks", fetched, bids="2 3 4 4", tricks="2 4 5 2")
    assert "just changed" in (await asha.tap("Undo", old)).text
    assert "no scorecard" in (await chandra.slash("scorecard")).text

    await asha.slash("scorecard", players=GUESTS)
    which = await asha.slash("scorecard")
    assert [it["label"] for it in which.menus["cb:card_fetch"]["options"]] == [
        "Round 1 of 5 · Mina, Tek, Uma, Om",
        "Round 2 of 5 · Bikram, Tek, Uma, Om",
    ]
    fetched = await asha.pick(which, "card_fetch", "1")
    assert which.private and not fetched.private and "Round 2 of 5" in fetched.text


async def test_low_bids_mean_a_new_deal(world, people):
    asha = people[0]
    card = await asha.slash("scorecard", players=GUESTS, preset="nepal")
    assert "no spade" in card.text and "less than 8 mean a new deal" in card.text
    answer = await asha.fill_in("Enter bids", card, bids="1 2 2 2", tricks="2 4 5 2")
    assert "add up to 7, less than 8" in answer.text
    assert (await stored(world)).entries == (None,)
    await asha.fill_in("Enter bids", card, bids="2 2 2 2", tricks="2 4 5 2")
    answer = await asha.fill_in("Correct a round", card, round="1", bids="1 1 1 1")
    assert "less than 8" in answer.text


def test_low_bids_that_were_stored_can_still_be_played_out():
    card = Scorecard(1, 1, 1, PRESETS["nepal"], [*map(Guest, "ABCD")], bids=[1, 1, 1, 1])
    card.enter(1, [1, 1, 1, 1], [2, 4, 5, 2])
    assert card.rounds == [([1, 1, 1, 1], [2, 4, 5, 2])]


async def test_a_failed_correction_is_no_witness(world, people):
    asha, bikram, _chandra = people
    organiser = world.person("Organiser", manage_events=True)
    await enter(world, organiser, [asha, bikram], real_cards=True, format="swiss", matches=2)
    await organiser.slash("tournament add", names="Uma, Om")
    await organiser.slash("tournament start")
    card = await organiser.slash("tournament score", round=1, table=1)
    await asha.fill_in("Enter bids", card, bids="2 3 4 4", tricks="2 4 5 2")
    await bikram.fill_in("Correct a round", card, round="1", tricks="9 9 9 9")
    await asha.tap("Confirm", card)
    assert "Confirmed." not in asha.again(card).text
    await bikram.tap("Confirm", card)
    assert "Confirmed." in asha.again(card).text
    assert list(asha.again(card).buttons) == ["Reopen", "Score sheet"]
