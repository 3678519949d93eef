"""While experts cannot keep up, no new match against them begins."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.rules import STANDARD
from engine.tables.state import Status
from harness.callers import caller


@asynccontextmanager
async def backlog(app):
    worker = app.computers.worker
    jobs = [asyncio.create_task(worker.run(60, time.sleep, 60)) for _job in range(20)]
    await asyncio.sleep(0)
    yield
    worker.stop()
    await asyncio.gather(*jobs, return_exceptions=True)


async def refusal(request):
    with pytest.raises(Refused) as refused:
        await request
    return refused.value.code


async def test_each_way_to_an_expert_is_refused_until_they_catch_up(app):
    host, guest, loner = [await caller(app, n) for n in (1, 2, 3)]
    over = await app.seating.practice(loner, STANDARD, Level.EXPERT)
    await app.seating.leave(loner, over.id)
    lobby = await app.seating.open(host, STANDARD)
    await app.lobby_options.set_level(host, lobby.id, [1], Level.EXPERT)
    async with backlog(app):
        assert {
            await refusal(app.seating.practice(guest, STANDARD, Level.EXPERT)),
            await refusal(app.lobby_options.set_level(host, lobby.id, [2], Level.EXPERT)),
            await refusal(app.seating.start(host, lobby.id)),
            await refusal(app.seating.rematch(loner, over.id)),
        } == {Why.EXPERTS_BUSY}
        await app.lobby_options.set_level(host, lobby.id, [2], Level.EASY)
        await app.seating.practice(loner, STANDARD)
    assert (await app.seating.practice(guest, STANDARD, Level.EXPERT)).status is Status.PLAYING


async def test_a_table_starts_if_a_person_has_the_experts_seat(app):
    host, guest = await caller(app, 1), await caller(app, 2)
    lobby = await app.seating.open(host, STANDARD)
    await app.lobby_options.set_level(host, lobby.id, [1], Level.EXPERT)
    await app.seating.sit(guest, lobby.id, 1)
    async with backlog(app):
        assert (await app.seating.start(host, lobby.id)).status is Status.PLAYING
