"""A leaderboard page and a profile, query and picture, with a million results stored.

    python -m benchmarks.leaderboards

The baseline adds up the results for each page, as a bot with no totals would.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from cogs.screens.leaderboard import leaderboard_screen
from cogs.screens.parts import Display, Picture
from engine.app.players.boards import Leaderboard
from engine.store.database import Database
from engine.store.points import Points
from engine.store.profiles import profile_of
from engine.store.ratings import Ratings
from engine.tables.results import Board
from renderers import Look, Plate, PlayerCard, draw_profile, warm_up

RESULTS, PLAYERS, KEENEST = 1_000_000, 50_000, 5_000
# One server holds everything, which is the worst case. Player 1 is in KEENEST matches.
FILL = f"""
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < {RESULTS // 4 - 1})
INSERT INTO tables SELECT i, 1, 'closed', NULL FROM n;
INSERT INTO results SELECT id, seat,
    CASE WHEN seat = 0 AND id % {RESULTS // 4 // KEENEST} = 0 THEN 1
    ELSE 2 + abs(random()) % {PLAYERS} END,
    1, 'people', id, abs(random()) % 250 - 50, seat + 1, seat = 0, 0, 5, 15, 4, 3, 1, 0, 0, 1,
    '2027-01-01', 1
    FROM tables, (SELECT 0 AS seat UNION SELECT 1 UNION SELECT 2 UNION SELECT 3);
INSERT INTO totals SELECT 1, 'people', 'all', user_id, sum(points), sum(won), count(*)
    FROM results GROUP BY user_id;
INSERT INTO names SELECT user_id, 1, 'Player ' || user_id FROM totals;
INSERT INTO ratings SELECT user_id, 1, 'people', 25, 3, matches, matches,
    700 + abs(random()) % 700, 9 FROM totals;
INSERT INTO rating_history SELECT 1, 1, 'people', table_id, 1000 + points
    FROM results WHERE user_id = 1
"""


async def timed(name, job, runs=21):
    times = []
    for _run in range(runs):
        began = time.perf_counter()
        await job()
        times.append(1000 * (time.perf_counter() - began))
    print(f"{name:46} median {statistics.median(times):7.1f} ms   worst {max(times):7.1f} ms")


async def measure(db):
    await db.write((sql, ()) for sql in FILL.split(";"))
    await db.checkpoint()
    warm_up()

    async def board(period, number):
        if period == "rating":
            page = await Ratings(db).page(1, Board.PEOPLE, 10, number, 2)
        else:
            page = await Points(db).page(1, Board.PEOPLE, period, number, 2)
        board = Leaderboard("server", Board.PEOPLE, period, page, 1)
        for block in leaderboard_screen(Display(), board).blocks:
            if isinstance(block, Picture):
                block.draw(*block.args)

    async def profile(user_id):
        found = await profile_of(db, user_id, 1, Board.PEOPLE, 3)
        tiles = (("Wins", str(found.wins)),) * 6
        draw_profile(Plate("Asha"), PlayerCard("This server", tiles, found.history), Look())

    summed = "SELECT user_id, sum(points) FROM results GROUP BY 1 ORDER BY 2 DESC LIMIT 10"
    await timed("Points, first page", lambda: board("all", 1))
    await timed("Points, last page", lambda: board("all", PLAYERS))
    await timed("Ratings, last page", lambda: board("rating", PLAYERS))
    await timed("Profile, a usual player", lambda: profile(2))
    await timed(f"Profile, {KEENEST:,} matches", lambda: profile(1))
    await timed("Baseline: first page summed from results", lambda: db.rows(summed), runs=3)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        db = Database(Path(folder, "million.db"))
        await db.open()
        try:
            await measure(db)
        finally:
            await db.close()


if __name__ == "__main__":
    asyncio.run(main())
