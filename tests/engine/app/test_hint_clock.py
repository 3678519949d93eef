"""A hint's wait is not taken from the turn."""

import asyncio

from engine.rules import STANDARD
from harness.callers import caller


async def test_the_clock_stands_still_while_the_coach_thinks(app):
    pair = [await caller(app, 1), await caller(app, 2)]
    table = await app.seating.open(pair[0], STANDARD.changed({"partners": True}))
    await app.seating.sit(pair[1], table.id, 2)
    await app.seating.start(pair[0], table.id)
    while (view := app.tables.view(table.id)).waiting_on is None:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    left, waits = view.deadline - app.now(), []

    async def thinking():
        await asyncio.sleep(0.3)
        waits.append(app.tables.view(table.id).deadline)

    # The worker is cold, so this takes well over that long.
    asker = pair[view.waiting_on // 2]
    assert await app.hints.hint(asker, table.id, view.decision, thinking)
    assert waits == [None]
    resumed = app.tables.view(table.id).deadline
    assert resumed > view.deadline + 0.3 and resumed - app.now() <= left
    # A hint that is at hand buys no more time.
    assert await app.hints.hint(asker, table.id, view.decision, thinking)
    assert app.tables.view(table.id).deadline == resumed and len(waits) == 1
