"""A busy bot's pictures come from another process, and never wait on one that has failed."""

import asyncio
import time

from cogs.delivery.painter import Painter
from engine.background import Background
from engine.rules import seat_view
from harness.positions import NAMES, dealt
from renderers import Look, Plate, draw_hand


async def test_it_draws_the_same_picture_and_gives_way_when_starting_behind_or_dead():
    background = Background(time.time)
    painter = Painter(background)
    drawing = draw_hand, (seat_view(dealt(), 0), tuple(map(Plate, NAMES)), None, Look())
    try:
        assert await painter.draw(drawing) is None
        await asyncio.gather(*background._tasks)
        drawn = await asyncio.gather(*(painter.draw(drawing) for _hand in range(20)))
        assert [it and it[0] for it in drawn] == [draw_hand(*drawing[1])] * 16 + [None] * 4
        for process in painter.worker.processes:
            process.kill()
        assert await painter.draw(drawing) is None
    finally:
        painter.worker.stop()
