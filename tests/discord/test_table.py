"""What the channel and each player are shown."""

import random

import pytest

from cogs.following.table_message import BURIED_UNDER, REPOST_SECONDS
from engine.rules import cards, shuffled_hands
from harness.world import Stacked

HANDS = [
    cards("AS 9S 4S 9H 8H 2H QD 7D 3D JC TC 6C 2C"),
    cards("KS 8S 3S KH JH 5H JD 8D 2D QC 9C 5C 3C"),
    cards("QS 7S 2S AH QH 4H AD TD 6D 4D KC 8C 4C"),
    cards("JS TS 6S 5S TH 7H 6H 3H KD 9D 5D AC 7C"),
]


@pytest.fixture
async def four(world):
    await world.stack(HANDS)
    people = world.people(4)
    await world.table(*people)
    await world.play(*people, moves=4)
    return people


async def test_only_legal_cards_have_buttons_and_a_refusal_says_why(world, four):
    assert not any("♠" in label for label in four[0].due().moves)
    await four[0].tap("9♥")
    hand = four[1].due()
    assert list(hand.moves) == ["K♥", "J♥"]
    (answer,) = await world.together((four[1], hand, hand.moves["K♥"].replace("KH", "5H")))
    assert "You have to beat the 9♥: play J♥ or K♥." in answer.text
    assert answer.moves == hand.moves


async def test_the_fourth_card_stays_visible_with_its_winner(world, four):
    for person, label in zip(four, ["9♥", "J♥", "A♥", "3♥"], strict=True):
        await person.tap(label)
    told = "Last trick, taken by Chandra (Asha: 9 of hearts; Bikram: J of hearts;"
    assert f"{told} Chandra: A of hearts; Dipa: 3 of hearts)." in world.public()[0].alt
    await four[2].move()
    assert told in world.public()[0].alt
    assert "Last trick, taken by Chandra" in four[3].due().alt


async def test_the_scoring_example(world):
    """Bids 2, 3, 4, 4 with 2, 4, 5, 2 tricks."""
    hands = [
        cards("AS KS AH KH QH JH TH 9H 8H 7H 6H 5H 4H"),
        cards("QS JS TS 9S AD KD QD JD TD 9D 8D 7D 6D"),
        cards("8S 7S 6S 5S 4S AC KC QC JC TC 9C 8C 7C"),
        cards("3S 2S 3H 2H 5D 4D 3D 2D 6C 5C 4C 3C 2C"),
    ]
    plays = cards(
        "7H TS 5S 2H TD 7S 2D 8H TC 2C TH 8D 9C 6C AH QS QD 8C 5D KH JD 8S 4D 6H"
        " 7C 4C KS 9S 4H 6D 4S 3H QC 3C JH JS AD 6S 3D QH AC 5C AS KD 9H 9D JC 2S"
    )
    await world.stack(hands)
    people = world.people(4)
    table = await world.table(*people, rounds=1)
    for label in ["2", "3", "4", "4", *(card.label for card in plays)]:
        await people[world.view(people[0]).waiting_on].tap(label)
    result = people[0].again(table)
    for name, points in {"Asha": "2", "Bikram": "3.1", "Chandra": "4.1", "Dipa": "-4"}.items():
        assert f"{name}: {points}\n" in result.alt
    assert "Chandra wins with 4.1 points!" in result.text


async def test_a_buried_table_comes_back_once(world):
    asha, chatter = world.people(2)
    table = await world.table(asha, start=False)
    await world.env.advance_time(REPOST_SECONDS)
    for _ in range(BURIED_UNDER):
        await chatter.actor.send(world.channel, "hello")
    moved = world.public()[-1]
    assert "Start" in moved.buttons and table.id not in [seen.id for seen in world.public()]
    await world.env.advance_time(REPOST_SECONDS)
    for _ in range(3 * BURIED_UNDER):
        await chatter.actor.send(world.channel, "hello again")
    assert [seen.id for seen in world.public() if seen.buttons] == [moved.id]
    await chatter.tap("Seat 2", moved)
    assert "Start" in world.public()[-1].buttons


async def sent_to(world, viewer, hands):
    """Everything that a viewer sees of one table, up to the first card."""
    await world.restart(Stacked(hands))
    people = world.people(4, world.server("Pokhara"))
    await world.table(*people)
    onlooker = people[viewer] if viewer is not None else world.person("Eka", people[0].channel)
    frames = []
    for _bid in range(4):
        await world.play(*people, moves=1)
        frames += [(seen.alt, list(seen.buttons), seen.files) for seen in onlooker.sees()]
    return frames


@pytest.mark.parametrize("viewer", [None, 0, 2])
async def test_redealing_what_a_viewer_cannot_see_changes_nothing_sent_to_them(world, viewer):
    hands = shuffled_hands(random.Random(5))
    hidden = [card for seat in range(4) if seat != viewer for card in hands[seat]]
    random.Random(6).shuffle(hidden)
    redealt = [hands[s] if s == viewer else [hidden.pop() for _ in range(13)] for s in range(4)]
    seen = await sent_to(world, viewer, hands)
    assert seen == await sent_to(world, viewer, redealt)
    if viewer is not None:
        assert seen != await sent_to(world, viewer, hands[1:] + hands[:1])
