"""A match, a daily and a knockout through the App. Run in a process that has nothing else."""

import asyncio
import sys
from pathlib import Path

from engine.tables.results import Board
from harness.callers import ADMIN, caller, play_until, running


async def evening(path):
    async with running(path) as app:
        people = [await caller(app, number) for number in range(1, 9)]
        asha, bikram, organiser = *people[:2], await caller(app, 99, ADMIN)
        rules = asha.rules(None, rounds=1)

        table = await app.seating.open(asha, rules)
        await app.seating.sit(bikram, table.id, 2)
        await app.seating.start(asha, table.id)
        await play_until(app, people, lambda: not app.tables.views())
        totals = (await app.viewing.look(asha, table.id)).game.totals
        board = (await app.boards.page(asha, board=Board.PEOPLE)).page
        assert {line.user_id: line.score for line in board.standings} == {
            1: totals[0],
            2: totals[2],
        }

        await app.daily.play(asha)
        await play_until(app, people, lambda: not app.tables.views())
        ranking = await app.daily.play(asha)
        assert (ranking.page.mine.place, ranking.streak) == (1, 1)

        cup = await app.organising.create(organiser, "Cup", "knockout", rules)
        for person in people:
            await app.entries.join(person, cup.id)
        await app.organising.start(organiser, cup.id)
        await play_until(app, people, lambda: app.contests.live[cup.id].over)
        cup = await app.entries.look(asha, cup.id)
        assert [len(stage.fixtures) for stage in cup.stages] == [2, 1]
        assert len(cup.notices[-1].entrants) == 1


if __name__ == "__main__":
    asyncio.run(evening(Path(sys.argv[1])))
    print(*sorted({name.partition(".")[0] for name in sys.modules}))
