"""An expert's move is the expert's, whatever becomes of the worker."""

import asyncio
import time

import pytest

from engine.background import Background
from engine.players import levels, normal
from engine.players.computers import Computers
from engine.players.levels import Level
from engine.players.worker import Worker, WorkerFailed
from engine.rules import STANDARD, seat_view
from harness.positions import states
from harness.stopwatch import Stopwatch


@pytest.fixture(scope="module")
def position():
    """A view on which the expert and the normal player differ, and the expert's move."""
    views = (seat_view(it, it.turn) for it in states(STANDARD, 1) if it.turn is not None)
    moves = ((view, levels.choose(Level.EXPERT, view, 1)) for view in views)
    return next((view, move) for view, move in moves if move != normal.choose(view))


@pytest.fixture
def watch():
    return Stopwatch()


@pytest.fixture
async def computers(watch):
    """Their worker is stuck on a job."""
    worker = Worker(watch)
    stuck = asyncio.create_task(worker.run(None, time.sleep, 600))
    await asyncio.sleep(0)
    yield Computers(worker, watch)
    worker.stop()
    await asyncio.gather(stuck, return_exceptions=True)


async def ask(computers, view, times=1):
    asked = [asyncio.create_task(computers.move(Level.EXPERT, view, 1)) for _time in range(times)]
    await asyncio.sleep(0)
    return asyncio.gather(*asked)


def kill(worker):
    for process in worker.processes:
        process.kill()


async def test_a_dead_worker_is_replaced_and_asked_once_again(computers, position):
    view, move = position
    answers = await ask(computers, view, times=3)
    assert computers.worker.backlog == 2
    kill(computers.worker)
    assert await answers == [move] * 3 and computers.keep_up


async def test_a_silent_worker_is_replaced_with_nobody_asking(computers, watch, position):
    view, move = position
    answers = await ask(computers, view)
    assert computers.keep_up
    watch.time += 60
    assert not computers.keep_up and not answers.done()
    await watch.ring()
    assert await answers == [move] and computers.keep_up


async def test_a_worker_that_dies_again_leaves_the_move_to_be_asked_for_later(
    computers, watch, position
):
    answers = await ask(computers, position[0])
    while not answers.done():
        kill(computers.worker)
        await asyncio.sleep(0.01)
    assert isinstance(answers.exception(), WorkerFailed) and not computers.keep_up
    watch.time += 61
    assert computers.keep_up


async def test_a_spare_worker_is_started_by_a_backlog_and_then_shares_it(
    computers, watch, position
):
    view, move = position
    spare, background = Worker(watch), Background(time.time)
    both = Computers(computers.worker, background, spare)
    stuck = [asyncio.create_task(both.worker.run(None, int)) for _job in range(2)]
    stuck.append(await ask(both, view._replace(legal=view.legal[:1])))
    assert not spare.processes
    stuck.append(await ask(both, view._replace(legal=view.legal[1:])))
    await background.stop(grace=200)
    assert await both.move(Level.EXPERT, view, 1) == move
    for job in stuck:
        job.cancel()
    both.stop()
    await asyncio.gather(*stuck, return_exceptions=True)
