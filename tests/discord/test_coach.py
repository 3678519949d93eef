"""Computers' levels, the worker that they think in, and the coach."""

import io
import json
import re
import zipfile

import pytest

from engine.calendar import DAY
from engine.players import normal
from engine.players.coach.bid_puzzle import bid_puzzle
from engine.players.coach.puzzle import puzzle
from engine.players.coach.review import decisions_of
from engine.players.levels import Level
from engine.tables.steps import WAITS


@pytest.fixture
async def patient(world):
    """A worker may have to compile first. No clock here is as short as this wait."""
    world.env.settle_timeout = 55
    world.bot.app.tables.clocks.hold()
    await world.bot.app.computers.warm_up()
    return world


def differs_from_normal(match, seat):
    return sum(normal.choose(it.view) != it.played for it in decisions_of(match, seat))


async def test_the_host_picks_a_level_for_each_seat_and_a_stand_in_plays_at_normal(patient):
    asha, bikram = patient.people(2)
    # In a single round, the expert may agree with the normal player on every move.
    lobby = await patient.table(asha, start=False, rounds=3)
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


async def test_experts_play_on_when_the_worker_dies(patient):
    await patient.stack()
    patient.bot.app.tables.clocks.hold()
    await patient.bot.app.computers.warm_up()
    asha = patient.person("Asha")
    await asha.slash("practice", level=Level.EXPERT.value, rounds=1)
    dead = set(patient.bot.app.computers.worker.processes)
    for process in dead:
        process.kill()
        process.join()
    await patient.play(asha, moves=1)
    assert asha.due() and patient.bot.app.computers.worker.processes - dead


async def test_a_hint_gives_a_move_a_reason_and_the_chances(patient):
    asha = patient.person("Asha")
    await asha.slash("practice", guided=False)
    hand = await asha.tap("Hint")
    assert re.search(
        r"Bid \*\*\d+\*\*\. Likely tricks: spades.*\nChance of making each bid", hand.text
    )
    await asha.move()
    while "Hint" not in asha.due().buttons:
        await asha.move()
    assert "💡" not in asha.due().text
    hand = await asha.tap("Hint")
    assert re.search(r"Play the \*\*(\S+)\*\*\. ", hand.text)[1] in hand.moves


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
    assert "no match of yours to review at table 1" in (await fan.slash("review", table=1)).text
    assert "review at table 999" in (await asha.slash("review", table=999)).text
    review = await asha.slash("review")
    assert any("▰▰▱" in str(request.json) for request in patient.env.http_requests)
    assert int(re.search(r"Accuracy: \*\*(\d+)%", review.text)[1]) < 65
    assert re.search(r"\*\*1/\d\.\*\* Round 1: there was a better bid", review.text)
    assert not re.search("prefers|13|higher", review.text) and len(review.files) == 1
    assert all(str(bid) in review.buttons for bid in range(1, 14))
    answer = await asha.tap("9", review)
    assert re.search(r"🟡 \*\*9\*\* is better than .* it costs \d+\.\d points", answer.text)
    assert re.search(r"\*\*1/\d\.\*\* Round 1: you bid 13", answer.text)
    assert re.search(r"ended the round on \d+/13, and scored -13", answer.text)
    assert "your move costs" in answer.text and len(answer.files) == 1
    assert "The deal" in (await asha.tap("Replay", answer)).text
    page = await asha.tap("Show answer", await asha.tap("Next", answer))
    trick = re.search(r"\*\*2/\d\.\*\* Round 1, trick (\d+):", page.text)[1]
    assert "took that trick" in page.text
    assert f"Trick {trick}**" in (await asha.tap("Replay", page)).text

    posted = [it.id for it in patient.public()]
    hand = await asha.tap("Play on (unranked)", page)
    better = re.search(r"the coach prefers the (\S+)\.", page.text)[1]
    assert better in hand.moves and "Hint" in hand.buttons
    await patient.play(asha)
    ending = asha.newest("Back to the review")
    assert "counts on no board" in ending.text and "More to play" in ending.buttons
    assert [it.id for it in patient.public()] == posted
    assert "this time, and -13 in the match" in ending.text
    onward = await asha.tap("Back to the review", ending)
    assert "Table 1" in onward.text and re.search(r"\*\*3/\d\.\*\*|100% is play", onward.text)


async def summary_of(person, review):
    while label := next((it for it in ("Next", "Summary") if it in review.buttons), None):
        review = await person.tap(label, review)
    assert "More to play" in review.buttons
    return review


async def test_three_reviews_name_a_habit_which_goes_with_ones_data(patient):
    asha = patient.person("Asha")
    for reviews in range(3):
        await asha.slash("practice", rounds=1, guided=False)
        assert "still being played" in (await asha.slash("review", table=reviews + 1)).text
        await asha.tap("12")
        await patient.play(asha)
        review = await summary_of(asha, await asha.slash("review"))
        assert ("**bidding too high**" in review.text) == (reviews == 2)
    assert re.search(r"Recent accuracy: \d+% → \d+% → \d+%", review.text)
    await asha.slash("puzzle")
    await patient.prefer(asha, "Text")
    await patient.env.advance_time(3 * DAY + 60)
    (own,) = await patient.together((asha, review, "cb:puzzle_new"))
    assert own.private and own.id != review.id and not own.files
    assert "From your own match on <t:" in own.text and "Your cards" in own.text
    missed = await asha.tap("12", own)
    assert "what you chose in the match" in missed.text and "comes back <t:" in missed.text
    assert "From your own match" in (await asha.tap("Another puzzle", missed)).text
    data = await asha.slash("mydata")
    rows = json.loads(zipfile.ZipFile(io.BytesIO(*data.files.values())).read("data.json"))
    assert (len(rows["reviews"]), len(rows["solvers"])) == (3, 1)
    assert len(rows["accuracies"]) == 3 <= len(rows["mistakes"])
    await asha.tap("Yes, delete everything", await asha.tap("Delete my data", data))
    for table in ("reviews", "solvers", "accuracies", "mistakes"):
        assert await patient.bot.app.db.rows(f"SELECT 1 FROM {table}") == []


async def test_someone_who_took_over_a_seat_gets_a_review_of_their_own_moves(patient):
    asha, bikram = patient.people(2)
    await patient.table(asha, rounds=2)
    await bikram.tap("Take a seat")
    await patient.play(asha, bikram)
    review = await bikram.tap("Review")
    assert 2 <= int(re.search(r"(\d+) decisions", review.text)[1]) <= 13
    assert "Round 1" not in review.text


async def test_the_guide_and_the_hint_give_the_same_advice(world):
    world.env.settle_timeout = 55
    await world.restart(guide_advises=True)
    asha, advised = world.person("Asha"), 0
    world.bot.app.tables.clocks.hold()
    await asha.slash("practice", rounds=1)
    while hand := asha.due():
        assert "no spades and no spade" not in hand.text
        if "Hint" in hand.buttons:
            advice = re.search(r"(Bid|Play the) \*\*.*", hand.text)[0]
            assert f"💡 {advice}" in (await asha.tap("Hint", hand)).text
            advised += 1
        await asha.move()
    assert advised > 5


async def test_two_taps_on_hint_show_thinking_and_then_one_hint(patient):
    asha = patient.person("Asha")
    await asha.slash("practice", guided=False)
    hand = asha.due()
    await patient.together(*[(asha, hand, hand.buttons["Hint"])] * 2)
    assert any("is thinking" in str(request.json) for request in patient.env.http_requests)
    assert "Likely tricks" in asha.sees()[-1].text
    assert not any("busy" in it.text or "thinking" in it.text for it in asha.sees())


async def test_a_puzzle_counts_at_the_first_try_and_grades_itself(world):
    world.env.settle_timeout = 55
    asha, kinds = world.person("Asha"), set()

    def answers(shown):
        """The right button's label, and a wrong one's."""
        ids = {label: it.split(":") for label, it in shown.buttons.items() if "puzzle_" in it}
        _, kind, seed, grade, _ = next(iter(ids.values()))
        kinds.add(kind)
        right = (bid_puzzle if kind == "puzzle_bid" else puzzle)(int(seed), int(grade)).answer
        return sorted(ids, key=lambda label: ids[label][-1] != str(right))[:2]

    shown = await asha.slash("puzzle")
    assert "Another puzzle" not in shown.buttons
    assert (await asha.slash("puzzle")).buttons == shown.buttons
    for streak in range(1, 5):
        assert f"Grade {1 + streak // 4} of 4" in shown.text
        assert "You holds" not in shown.alt and "Your cards" in shown.alt
        right = shown.buttons[answers(shown)[0]]
        await world.together(*[(asha, shown, right)] * 2)
        assert "✅" in asha.again(shown).text and f"🔥 {streak} in" in asha.again(shown).text
        shown = await asha.tap("Another puzzle", shown)
    await world.restart()
    right, wrong = answers(shown)
    assert "Try again" in (await asha.tap(wrong, shown)).text
    assert "🔥 0 in a row · best 4" in (await asha.tap(right, shown)).text
    assert "Grade 1 of 4" in (await asha.tap("Another puzzle", shown)).text
    assert kinds == {"puzzle_bid", "puzzle_play"}
