"""Computers' levels, the worker that they think in, and the coach."""

import re

import pytest

from engine.players import normal
from engine.players.levels import Level
from engine.rules import rewind, seat_view
from engine.tables.steps import WAITS


@pytest.fixture
async def patient(world):
    """A worker may have to compile first. No clock here is as short as this wait."""
    world.env.settle_timeout = 55
    world.bot.app.tables.clocks.hold()
    await world.bot.app.computers.warm_up()
    return world


def differs_from_normal(match, seat):
    differs = 0
    for at, move in enumerate(match.rounds[0].moves):
        then = rewind(match, 0, at)
        differs += then.turn == seat and normal.choose(seat_view(then, seat)) != move
    return differs


async def test_the_host_picks_a_level_for_each_seat_and_a_stand_in_plays_at_normal(patient):
    asha, bikram = patient.people(2)
    lobby = await patient.table(asha, start=False, rounds=1)
    panel = await asha.tap("Options", lobby)
    await asha.pick(panel, "level", "all-expert")
    await asha.pick(panel, "level", "3-easy")
    await bikram.tap("Seat 2", lobby)
    assert "Seat 3: Expert · Seat 4: Easy" in asha.again(lobby).text
    await asha.tap("Start", lobby)
    await patient.leave(bikram)
    await patient.play(asha)
    _view, match = await patient.bot.app.tables.open_cards(1)
    assert [differs_from_normal(match, seat) > 0 for seat in (2, 3)] == [True, True]
    assert differs_from_normal(match, 1) == 0


async def test_the_normal_player_moves_when_the_worker_dies(patient):
    await patient.stack()
    patient.bot.app.tables.clocks.hold()
    await patient.bot.app.computers.warm_up()
    asha = patient.person("Asha")
    await asha.slash("practice", level=Level.EXPERT.value, rounds=1)
    for process in patient.bot.app.computers.worker.processes:
        process.kill()
        process.join()
    await patient.play(asha)
    _view, match = await patient.bot.app.tables.open_cards(1)
    assert match.rounds[0].bids[1] == normal.choose(seat_view(rewind(match, 0, 1), 1))


async def test_a_hint_gives_a_move_a_reason_and_the_chances(patient):
    asha = patient.person("Asha")
    await asha.slash("practice", guided=False)
    hand = await asha.tap("Hint")
    assert re.search(r"Bid \d+\. You hold .*\nChance of making each bid: \*\*1", hand.text)
    await asha.move()
    while "Hint" not in asha.due().buttons:
        await asha.move()
    assert "💡" not in asha.due().text
    hand = await asha.tap("Hint")
    assert re.search(r"Play the (\S+)\. ", hand.text)[1] in hand.moves


async def test_there_are_no_hints_against_people(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    assert "Hint" not in asha.due().buttons
    (answer,) = await world.together((asha, asha.due(), "cb:hint:1:1"))
    assert "only for matches against computers" in answer.text


async def test_a_review_shows_progress_then_the_costliest_decisions(patient):
    await patient.stack()
    asha, fan = patient.people(2)
    assert "Finish a match first" in (await asha.slash("review")).text
    await asha.slash("practice", rounds=1)
    await asha.tap("13")
    patient.env.settle_timeout = 55
    await patient.env.advance_time(WAITS["relaxed"].turn)
    patient.bot.app.tables.clocks.hold()
    await patient.play(asha)
    assert "those who were dealt in" in (await fan.slash("review", table=1)).text
    review = await asha.slash("review")
    assert any("▰▰▱" in str(request.json) for request in patient.env.http_requests)
    assert "**1/3.** Round 1: you bid 13" in review.text and "That cost about" in review.text
    assert "1 too high" in review.text and len(review.files) == 1
    pages = [review.text, *[(await asha.tap("Next", review)).text for _page in range(2)]]
    assert "**3/3.**" in pages[2] and "trick 1:" not in "".join(pages)


async def test_a_puzzle_is_solved_by_one_card_only(world):
    world.env.settle_timeout = 55
    asha = world.person("Asha")
    ending = await asha.slash("puzzle")
    cards = [it for it in ending.buttons.values() if "puzzle_card" in it]
    answers = [(await world.together((asha, ending, card)))[0].text for card in cards]
    assert sorted("✅" in it for it in answers) == [False] * (len(cards) - 1) + [True]
    assert all("✅" in it or "they can hold you" in it for it in answers)
