import asyncio
import time

from engine.background import Background
from engine.players import normal
from engine.players.computers import Computers
from engine.players.levels import Level
from engine.players.worker import Worker, WorkerFailed
from engine.rules import STANDARD, seat_view
from harness.positions import states


async def test_the_normal_player_moves_when_the_worker_is_late(monkeypatch):
    monkeypatch.setattr("engine.players.computers.LATE_SECONDS", 0.01)
    worker = Worker(Background(time.time))
    busy = asyncio.create_task(worker.run(60, time.sleep, 60))
    await asyncio.sleep(0)
    for match in list(states(STANDARD, 1))[1:20]:
        view = seat_view(match, match.turn)
        assert await Computers(worker).move(Level.EXPERT, view, 1) == normal.choose(view)
    worker.stop()
    (outcome,) = await asyncio.gather(busy, return_exceptions=True)
    assert isinstance(outcome, WorkerFailed)
    assert await worker.run(60, abs, -2) == 2
    worker.stop()
