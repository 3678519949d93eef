import random

import pytest

from engine.store.movement import places_gained
from engine.store.points import Points
from engine.tables.results import Board
from engine.transaction import Insert


@pytest.mark.parametrize("seed", range(5))
async def test_places_gained_are_those_of_ranking_everyone_before_and_after(db, seed):
    chance = random.Random(seed)
    before, week = (
        {it: chance.randrange(-9, 10) for it in chance.sample(range(1, 36), size)}
        for size in (25, 15)
    )
    now = {it: before.get(it, 0) + week.get(it, 0) for it in before | week}
    rows = [("all", it, points, 0, (it in before) + (it in week)) for it, points in now.items()]
    rows += [("week", it, points, 0, 1) for it, points in week.items()]
    await db.write([Insert("totals", (1, "people", *row)) for row in rows])

    def place(scores, user_id):
        return 1 + sum(it > scores[user_id] for it in scores.values())

    for number in (1, 2, 3):
        page = await Points(db).page(1, Board.PEOPLE, "all", number, min(now))
        assert dict(await places_gained(db, 1, Board.PEOPLE, "all", "week", page)) == {
            it.user_id: place(before, it.user_id) - it.place if it.user_id in before else None
            for it in (*page.standings, page.mine)
        }
