"""Accuracy's trend, one's own mistakes as puzzles, and playing on from a review."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from engine.app.coach.puzzles import OwnMistake
from engine.calendar import DAY
from engine.players.coach.review import decisions_of
from engine.refusals import Refused, Why
from engine.store import learning
from engine.tables.state import Spot
from harness.timeline import Timeline, moment


class Pool(ThreadPoolExecutor):
    """In place of a process, whose start would take most of each test's time."""

    def __init__(self):
        super().__init__(1)
        self.jobs, self.before_each = 0, lambda: None

    def submit(self, job):
        if job is not int:
            self.jobs += 1
            self.before_each()
        return super().submit(job)

    def shutdown(self, **_options):
        """It serves every worker, through restarts."""


@pytest.fixture
def pool(monkeypatch):
    pool = Pool()
    monkeypatch.setattr("engine.players.worker.ProcessPoolExecutor", lambda *_args: pool)
    yield pool
    ThreadPoolExecutor.shutdown(pool)


@pytest.fixture
async def time(tmp_path, monkeypatch, pool):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 1)
    monkeypatch.setattr("secrets.token_hex", lambda *_size: "the same deals")
    async with Timeline(
        tmp_path / "bot.db", moment("2026-03-02 12:00"), reviews_unasked=True
    ) as it:
        yield it


async def overbid(time, table_id, user_id=1):
    """They bid 12, and everything else is played soundly."""
    await time.settle()
    while (view := time.app.tables.view(table_id)).waiting_on != view.seat_of(user_id):
        await time.play(table_id, moves=1)
    await time.app.playing.move(await time.caller(user_id), table_id, view.decision, 12)
    await time.play(table_id)
    return table_id


async def daily(time, user_id=1):
    view = await time.app.daily.play(await time.caller(user_id))
    return await overbid(time, view.id, user_id)


async def reviewed(time, table_id, user_id=1):
    async def waiting():
        return lambda _done: None

    return (await time.app.reviews.review(await time.caller(user_id), table_id, waiting)).review


async def test_a_daily_is_reviewed_unasked_and_a_practice_is_not(time):
    await overbid(time, await time.table(1))
    assert await time.app.reviews.form_of(1) is None
    table_id = await daily(time)
    form = await time.app.reviews.form_of(1)
    assert form == (((await reviewed(time, table_id)).accuracy,), (1, 1, 0)) and hash(form)
    assert await time.faults() == []


async def test_an_unasked_review_waits_for_calm_and_outlasts_a_restart(time):
    time.app.limits._capacity.is_calm = False
    await daily(time)
    await time.wait(600)
    assert await time.app.reviews.form_of(1) is None
    time.app.limits._capacity.is_calm = True
    await time.wait(31)
    assert await time.app.reviews.form_of(1)
    time.app.limits._capacity.is_calm = False
    await daily(time, 2)
    await time.restart()
    assert await time.app.reviews.form_of(2)


async def test_an_unasked_review_stops_at_its_next_step_when_the_bot_gets_busy(time, pool):
    pool.before_each = lambda: setattr(time.app.limits._capacity, "is_calm", False)
    await daily(time)
    assert pool.jobs == 1 and await time.app.reviews.form_of(1) is None


async def test_an_unasked_review_waits_behind_what_a_person_has_asked_for(time, pool):
    solved = threading.Event()
    asked = asyncio.create_task(time.app.study.run(None, solved.wait, 30))
    await daily(time)
    assert pool.jobs == 1
    solved.set()
    await asked
    await time.wait(31)
    assert await time.app.reviews.form_of(1)


async def test_a_match_on_which_the_worker_dies_is_left_for_an_hour(time, pool):
    def die():
        raise BrokenProcessPool

    pool.before_each = die
    await daily(time)
    await time.wait(3500)
    assert pool.jobs == 1
    await time.wait(200)
    assert pool.jobs == 2


async def test_nothing_is_made_of_deals_while_they_are_a_secret(time):
    secret = True

    async def is_sealed(_table):
        return secret

    time.app.tables.seals.append(is_sealed)
    await daily(time)
    assert await time.app.reviews.form_of(1) is None
    secret = False
    await time.wait(3700)
    assert await time.app.reviews.form_of(1)
    await reviewed(time, await overbid(time, await time.table(1)))
    await time.wait(3 * DAY + 60)
    (spot, *_) = await time.app.puzzles._learning.mistakes_due(1)
    secret, asha = True, await time.caller(1)
    assert not isinstance(await time.app.puzzles.pose(asha), OwnMistake)
    with pytest.raises(Refused) as refusal:
        await time.app.playing_on.play_on(asha, spot)
    assert refusal.value.code is Why.SEALED


async def test_a_mistake_comes_back_until_its_first_answer_is_right(time, monkeypatch):
    monkeypatch.setattr(learning, "MOST_MISTAKES", 1)
    table_id, asha = await overbid(time, await time.table(1)), await time.caller(1)
    await reviewed(time, table_id)
    await reviewed(time, await overbid(time, await time.table(1)))
    await time.wait(3 * DAY - 60)
    assert await time.app.puzzles.mistakes_due(1) == 0
    for answers in (["12", "right"], ["right", "12"]):
        await time.restart(time.wall + 120)
        assert await time.app.puzzles.mistakes_due(1) == 1
        view, verdict, _ = await time.app.puzzles.pose(asha)
        assert (view.id, verdict.decision.played) == (table_id, 12)
        for answer in answers:
            move = answer.replace("right", str(verdict.better))
            own = await time.app.puzzles.answer_own(
                asha, Spot(view.id, *verdict.decision.spot), move
            )
            assert bool(own.back_at) == (answers[0] == "12")
        assert await time.app.puzzles.mistakes_due(1) == 0
        await reviewed(time, table_id)
        await time.wait(3 * DAY)
    assert await time.app.puzzles.mistakes_due(1) == 0


async def test_a_void_takes_a_match_out_of_the_trend_and_the_puzzles(time):
    await reviewed(time, table_id := await overbid(time, await time.table(1)))
    await time.wait(4 * DAY)
    assert await time.app.puzzles.mistakes_due(1)
    await time.app.verdicts.void(table_id, 0, [])
    assert await time.app.reviews.form_of(1) is None
    assert await time.app.puzzles.mistakes_due(1) == 0


async def test_a_match_with_undo_has_an_accuracy_but_is_in_no_trend(time):
    asha = await time.caller(1)
    view = await time.app.seating.practice(asha, asha.rules(None, rounds=1))
    await time.play(view.id, moves=1)
    await time.app.playing.undo(asha, view.id, time.app.tables.view(view.id).decision)
    assert (await reviewed(time, await overbid(time, view.id))).accuracy
    await time.wait(4 * DAY)
    assert await time.app.reviews.form_of(1) is None
    assert await time.app.puzzles.mistakes_due(1) == 0


async def test_playing_on_is_from_the_same_position_in_private_and_counts_nowhere(time):
    table_id = await time.match(1, 2, rounds=2)
    asha, bikram = await time.caller(1), await time.caller(2)
    _view, match = await time.app.tables.open_cards(table_id)
    choices = decisions_of(match, 1)
    first, late = (Spot(table_id, *it.spot) for it in (choices[0], choices[-3]))
    with pytest.raises(Refused):
        await time.app.playing_on.play_on(asha, late)
    earlier = await time.app.playing_on.play_on(bikram, first)
    view = await time.app.playing_on.play_on(bikram, late)
    assert (await time.app.playing_on.play_on(bikram, late)).id == view.id != earlier.id
    await time.restart()
    assert [it.id for it in time.app.tables.views_of(2)] == [view.id]
    assert time.app.tables.hand(view.id, 2) == choices[-3].view
    assert [it.id for it in view.people] == [2] and "Player 1" not in repr(view)
    with pytest.raises(Refused):
        await time.app.viewing.look(asha, view.id)
    await time.play(view.id)
    assert (await reviewed(time, view.id, 2)).decisions == 3
    assert await time.app.reviews.form_of(2) is None
    assert await time.app.db.rows("SELECT DISTINCT table_id FROM results") == [(table_id,)]
    assert await time.faults() == []
