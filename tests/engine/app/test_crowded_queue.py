import asyncio
import random
from contextlib import suppress

from engine.refusals import Refused
from harness.callers import caller


async def test_200_people_queue_and_cancel_at_once(app):
    people = [await caller(app, n, server=1 + n % 20) for n in range(1, 201)]
    app.tables.clocks.hold()
    acts = [(it, True) for it in people + people[::7]] + [(it, False) for it in people[::3]]
    random.Random(3).shuffle(acts)

    async def act(person, joins):
        with suppress(Refused):
            await (
                app.public_tables.join(person, False) if joins else app.public_tables.cancel(person)
            )

    await asyncio.gather(*(act(*each) for each in acts))
    await app.queue.review()
    seated = [seat.sitter.id for view in app.tables.views() for seat in view.seats]
    waiting = [ticket.person.id for ticket in app.queue.waiting(False)]
    assert len(seated + waiting) == len(set(seated + waiting)) and len(waiting) < 4
    assert {it.id for it in people} - set(seated + waiting) <= {it.id for it in people[::3]}
    assert sorted(waiting) == [row[0] for row in await app.db.rows("SELECT * FROM queue")]
