"""A match as quick as an app: answers with the next turn, choosing ahead, Deal now and Undo."""

import asyncio
from itertools import chain

import pytest

from cogs.screens.hand_buttons import by_suit
from engine.rules import card, cards, sort_hand
from engine.store.audit import audit
from harness.world import Stacked

# Asha leads. Bikram has one club, and Chandra none.
DEAL = [
    cards(hand)
    for hand in (
        "AS KS QS 2H 3H 4H 5C 6C 7C 8C 2D 3D 4D",
        "2S 3S 4S 5H 9H KH AC 5D 6D 7D 8D 9D 10D",
        "5S 6S 7S 8S 9S 6H 7H 8H 10H JD QD KD AD",
        "10S JS JH QH AH 2C 3C 4C 9C 10C JC QC KC",
    )
]


def hand_of(person):
    return [seen for seen in person.sees() if seen.private][-1]


def id_of(person, name):
    return next(it for it in chain(*hand_of(person).rows) if it.endswith(f":{card(name)}"))


async def tap(world, person, name):
    await world.together((person, hand_of(person), id_of(person, name)))


def trick(world, person):
    return [str(it) for it in world.view(person).game.trick.cards]


@pytest.fixture
async def four(world):
    await world.stack(DEAL)
    people = world.people(4)
    await world.table(*people, rounds=2)
    await world.play(*people, moves=4)
    return people


async def test_alone_a_tap_is_answered_with_the_next_turn_and_nothing_else_is_sent(world):
    await world.restart(simulated=True, pause=1)
    asha = world.person("Asha")
    await asha.slash("practice", rounds=1, guided=False)
    taps = 0
    while (view := world.view(asha)) and view.waiting_on is not None:
        assert len(asha.due().moves) > 1 and asha.due().files
        mark, taps = len(world.env.http_requests), taps + 1
        await asha.move()
        if world.view(asha):
            (answer,) = world.env.http_requests[mark:]
            assert answer.path.endswith("/callback")
    assert world.view(asha) is None and 5 < taps < 13


async def test_the_slowest_choice_at_a_table_sets_the_computers_pace(world):
    await world.restart(Stacked(DEAL), simulated=True, pause=1)
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    await world.play(asha, bikram, moves=2)
    assert asha.due()
    await bikram.pick(hand_of(bikram), "react", "normal")
    await world.play(asha, bikram, moves=2)
    assert len(trick(world, asha)) == 2
    await world.env.advance_time(1.1)
    assert len(trick(world, asha)) == 3


async def test_a_card_chosen_ahead_is_played_at_once_and_nobody_else_is_sent_anything(world, four):
    asha, bikram, chandra, dipa = four
    mark = len(world.env.http_requests)
    await tap(world, bikram, "KH")
    assert "K♥ is chosen" in hand_of(bikram).text
    assert [it.path.rpartition("/")[2] for it in world.env.http_requests[mark:]] == ["callback"]
    await tap(world, chandra, "6H")
    await tap(world, asha, "2H")
    assert trick(world, asha) == ["2H", "KH", "6H"] and dipa.due()
    assert not world.view(asha).stand_ins


async def test_a_second_tap_takes_it_back(world, four):
    asha, bikram, *_others = four
    for _tap in range(2):
        await tap(world, bikram, "KH")
    assert "is chosen" not in hand_of(bikram).text
    await tap(world, asha, "2H")
    assert trick(world, asha) == ["2H"] and bikram.due()


async def hearts_are_led_next(world, four, meanwhile=lambda: asyncio.sleep(0)):
    """Dipa trumps the diamond."""
    asha, bikram, chandra, dipa = four
    await world.play(bikram, chandra)
    await tap(world, dipa, "10S")
    await meanwhile()
    await tap(world, dipa, "JH")
    await tap(world, asha, "2H")


async def test_a_card_that_turns_out_illegal_is_dropped_with_the_reason_and_for_good(world, four):
    asha, bikram, *_others = four
    await tap(world, bikram, "KH")
    await tap(world, asha, "2D")
    assert "K♥ was not played" in bikram.due().text and "diamond" in bikram.due().text
    await hearts_are_led_next(world, four)
    assert trick(world, asha) == ["JH", "2H"] and "was not played" not in bikram.due().text


async def test_a_late_tap_plays_in_its_own_trick_and_marks_nothing_in_another(world, four):
    asha, bikram, *_others = four
    hand, late, later = hand_of(bikram), id_of(bikram, "5D"), id_of(bikram, "KH")
    await tap(world, asha, "2D")
    for _tap in range(2):
        await world.together((bikram, hand, late))
    assert trick(world, asha) == ["2D", "5D"]
    await hearts_are_led_next(world, four, lambda: world.together((bikram, hand, later)))
    assert trick(world, asha) == ["JH", "2H"]


async def test_a_restart_or_a_pause_never_plays_a_card_out_of_turn(world, four):
    asha, bikram, chandra, _dipa = four
    await tap(world, bikram, "KH")
    controls = hand_of(bikram).rows[-1]
    for person in (asha, bikram, chandra):
        await person.tap("Pause", hand_of(person))
    assert hand_of(bikram).rows[-1] == controls
    assert not any(it.startswith("cb:choose") for it in chain(*hand_of(bikram).rows))
    for person in (asha, bikram, chandra):
        await person.tap("Resume", hand_of(person))
    await world.restart()
    await tap(world, asha, "2H")
    assert trick(world, asha) == ["2H"] and "is chosen" not in bikram.due().text


async def test_among_people_a_forced_card_waits_unless_its_player_has_asked(world, four):
    asha, bikram, *_others = four
    await tap(world, asha, "5C")
    assert len(bikram.due().moves) == 1


async def test_the_sheet_goes_when_everyone_has_tapped_deal_now(world):
    await world.restart(simulated=True, pause=1)
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, rounds=2)
    await world.play(asha, bikram)
    assert len(world.view(asha).game.sheet) == 1
    await asha.tap("Deal now", hand_of(asha))
    assert "waiting for Bikram" in hand_of(asha).text and "Deal now" not in hand_of(asha).buttons
    await world.env.advance_time(2)
    await bikram.tap("Deal now", table)
    assert world.view(asha).game.round_number == 2


async def test_undo_goes_back_to_the_last_decision_and_the_match_counts_on_no_board(world):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=1, guided=False)
    assert "Undo" not in asha.due().buttons
    await world.play(asha, moves=3)
    before = world.bot.app.tables.hand(1, asha.id)
    await asha.move()
    hand = asha.due()
    await world.together(*[(asha, hand, hand.buttons["Undo"])] * 2)
    assert world.bot.app.tables.hand(1, asha.id) == before
    await world.restart()
    assert world.bot.app.tables.hand(1, asha.id) == before
    await world.play(asha)
    assert "Undo was used" in hand_of(asha).text
    assert "Finish a match" not in (await asha.slash("review")).text
    assert "No match has counted" in (await asha.slash("leaderboard", board="computers")).text
    assert all(it.ok for it in await asyncio.to_thread(list, audit(world.bot.config.database)))


async def test_undo_is_only_for_practice(world):
    asha = world.person("Asha")
    await asha.slash("daily")
    await asha.move()
    view = world.view(asha)
    await world.together((asha, asha.due(), f"cb:undo:{view.id}:{view.decision}"))
    assert "only for practice" in asha.due().text and world.view(asha).decision == view.decision


async def test_no_clock_is_said_once_and_with_no_timestamp(world):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=2, guided=False)
    texts = []
    while hand := asha.due():
        texts.append(hand.text)
        await asha.move()
    assert sum("No clock" in it for it in texts) == 1 and not any("<t:" in it for it in texts)


async def test_in_words_a_played_card_looks_gone(world):
    asha = world.person("Asha")
    await world.prefer(asha, "Text only")
    await asha.slash("practice", rounds=1, guided=False)
    await world.play(asha, moves=3)
    held = len(world.bot.app.tables.hand(1, asha.id).hand)
    assert (
        str(world.env.backend.get_message(world.channel.id, asha.due().id).components).count("✖")
        == 13 - held
        > 0
    )


@pytest.mark.parametrize(
    ("hand", "laid"),
    [
        ("AS KS QS 2H 3H 4H 5C 6C 7C 8C 2D 3D 4D", "SSS HHH CCCC DDD"),
        ("2S 3S 4S 5H 9H KH AC 5D 6D 7D 8D 9D 10D", "SSS HHHC DDDD DD"),
        ("5S 6S 7S 8S 9S 6H 7H 8H 10C JD QD KD AD", "SSSS SHHH C DDDD"),
    ],
)
def test_no_suit_is_split_that_fits_a_row(hand, laid):
    rows = by_suit(sort_hand(cards(hand)))
    assert " ".join("".join(str(it)[-1] for it in row) for row in rows) == laid


async def test_a_choice_can_be_taken_back_after_another_suit_is_led(world, four):
    asha, _bikram, chandra, _dipa = four
    await tap(world, chandra, "6H")
    await tap(world, asha, "2D")
    await chandra.tap("6♥", hand_of(chandra))
    assert "is chosen" not in hand_of(chandra).text


async def test_a_choice_that_cannot_follow_the_lead_is_told_at_once(world, four):
    asha, _bikram, chandra, _dipa = four
    await tap(world, chandra, "6H")
    await tap(world, asha, "2D")
    assert "6♥ does not follow suit" in hand_of(chandra).text


async def test_the_guided_round_shows_a_reaction_and_keeps_its_tip_beside_a_note(world):
    asha = world.person("Asha")
    await asha.slash("practice", guided=True)
    await asha.pick(asha.due(), "react", "normal")
    assert "🎓" in asha.due().text and "Watch the cards fall" in asha.due().text
    await world.restart(simulated=True)
    await asha.pick(asha.due(), "react", "wow")
    assert "Wow" in asha.due().text


async def test_an_ending_follows_a_void(world):
    asha, bikram = world.people(2)
    moderator = world.person("Mod", administrator=True)
    table = await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram)
    await moderator.tap("Void it", await moderator.slash("moderate void", table=1))
    for ending in (asha.again(table), hand_of(asha), await asha.tap("Scores", table)):
        assert "voided this match" in ending.text and "🏆" not in ending.text
