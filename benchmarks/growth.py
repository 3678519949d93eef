"""Work and time as history grows, each at the usual size and at ten times it.

    python -m benchmarks.growth [shelf] [void] [trophies] [--scales 1 10]

A step is one instruction of SQLite's virtual machine.
"""

import argparse
import asyncio
import gc
import tempfile
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from engine.refusals import Refused
from engine.store.log import MoveLog
from engine.tables import service
from engine.tables.events import Moved, Opened, Sat, replay
from engine.tables.shelf import IDLE_SECONDS
from engine.tables.state import Kind
from harness.callers import ADMIN
from harness.tables import GUILD, person, played
from harness.timeline import Timeline, moment

NOW = moment("2027-06-01 12:00")
PUT_DOWN, MATCHES, WEEKS, MATCHES_EACH = 2000, 20_000, 52, 40
_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
_SEATS = "(SELECT 0 AS seat UNION SELECT 1 UNION SELECT 2 UNION SELECT 3)"
# Three dice, so that a best score is seldom shared, as in real weeks.
_POINTS = "250 - 60 * seat - id * 7 % 61 - id * 11 % 67 - id * 13 % 71"
_EVERY_TROPHY = (
    "SELECT board, period, max(points) FROM totals WHERE guild_id = ?"
    " AND (points > 0 OR wins > 0) GROUP BY board, period"
)


async def measure(line: Timeline, name: str, job: Callable[[], Awaitable[Any]]) -> None:
    db, steps = line.app.db, [0]

    def step() -> None:
        steps[0] += 100

    for connection in (db._reader, db._writer):
        await connection.set_progress_handler(step, 100)
    with (
        patch.object(db, "rows", wraps=db.rows) as reads,
        patch.object(service, "table_view", wraps=service.table_view) as views,
    ):
        began = time.perf_counter()
        await job()
        took = 1000 * (time.perf_counter() - began)
    work = f"{reads.call_count:7} queries {steps[0]:10} steps {views.call_count:6} views"
    print(f"  {name:48}{work} {took:9.1f} ms", flush=True)


async def shelf(line: Timeline, scale: int) -> None:
    count, log = PUT_DOWN * scale, MoveLog(line.app.db)
    print(f"{count} practices put down in their third round, in one server")
    for first in range(1, count + 1, 100):
        writes = []
        for number in range(first, first + 100):
            events = _practice(number)
            writes.append(log.append(replay(number, events), events, NOW))
        await asyncio.gather(*writes)
    for name in ("Baseline: for their first half hour", "On the shelf"):
        tracemalloc.start()
        await line.restart()
        gc.collect()
        each = tracemalloc.get_traced_memory()[0] / count / 1000
        tracemalloc.stop()
        began = time.perf_counter()
        await line.restart()
        print(f" {name}: {each:.1f} KB each, and a start takes {time.perf_counter() - began:.2f} s")
        asker = await line.caller(10**6, server=GUILD)

        async def watch(asker: Any = asker) -> None:
            with suppress(Refused):
                line.app.viewing.watchable(asker)

        await measure(line, "/watch", watch)
        await measure(line, "A player comes back", lambda: line.caller(7, server=GUILD))
        await line.wait(2 * IDLE_SECONDS + 1)


@cache
def _opening() -> list[Any]:
    """The same moves for everyone, up to one of their own."""
    events = played(0, [person(1)], rounds=5, kind=Kind.PRACTICE)[1]
    turns = (n for n, it in enumerate(events) if n > 150 and type(it) is Moved and not it.seat)
    return events[: next(turns)]


def _practice(number: int) -> list[Any]:
    opened, _sat, *rest = _opening()
    return [Opened(opened.setup, NOW), Sat(0, person(number)), *rest]


async def _history(line: Timeline, matches: int) -> None:
    """Rated matches over a year, with as many players as give each the same number."""
    db, players = line.app.db, 4 * matches // MATCHES_EACH
    at = f"{int(NOW)} - ({matches} - id + 1) * {WEEKS * 7 * 86400 // matches}"
    await db.write(
        (sql, ())
        for sql in (
            f"{_COUNTING.format(matches)} INSERT INTO tables SELECT i, 1, 'closed', NULL FROM n",
            f"INSERT INTO results SELECT id, seat, 1 + (4 * id + seat * 37) % {players}, {GUILD},"
            f" 'people', {at}, {_POINTS}, seat + 1, seat = 0, 0, 5, 15, 4, 3, 1,"
            f" 0, 0, 1, date({at}, 'unixepoch'), 1 FROM tables, {_SEATS}",
            *(
                f"INSERT INTO totals SELECT {GUILD}, 'people', {period}, user_id, sum(points),"
                " sum(won), count(*) FROM results GROUP BY 3, 4"
                for period in ("'all'", "'s1'", "strftime('%Y-W%W', day, '+7 days', 'weekday 1')")
            ),
            f"INSERT INTO names SELECT DISTINCT user_id, {GUILD}, 'Player' FROM results",
            "INSERT INTO rating_steps SELECT guild_id, board, table_id, user_id, table_id,"
            " 25, 8, 0, 0, at FROM results",
        )
    )
    await line.restart()


async def void(line: Timeline, scale: int) -> None:
    matches = MATCHES * scale
    print(f"{matches} rated matches in one server")
    await _history(line, matches)
    db, ratings = line.app.db, line.app._ratings
    log = line.app.tables._store

    async def play(*people: Any) -> int:
        table, events = played(log.next_id(), people, rounds=5)
        await log.append(table, events, NOW)
        return table.id

    newest = await play(*map(person, range(1, 5)))
    await ratings.catch_up()

    async def void_newest() -> None:
        await line.app.verdicts.void(newest, 0, ())
        await line.settle()

    await measure(line, "Void the newest", void_newest)
    for name, back in (("Recount the last 1,000", 1000), ("Baseline: recount all", matches)):
        if back <= MATCHES:
            await db.change(
                "INSERT INTO to_rate_again VALUES (?, 'people', ?)", GUILD, matches - back + 1
            )
            await measure(line, name, ratings.catch_up)
    await db.change("INSERT INTO to_rate_again VALUES (?, 'people', ?)", GUILD, matches - 1000)
    recount = asyncio.create_task(ratings.catch_up())
    await asyncio.sleep(0.2)
    await play(*(person(10**7 + n, 2) for n in range(4)))
    await measure(line, "Meanwhile, rate a match in another server", ratings.rate_new_matches)
    await recount


async def trophies(line: Timeline, scale: int) -> None:
    print(f"{MATCHES * scale} matches over {WEEKS} weeks, {MATCHES_EACH} for each player")
    await _history(line, MATCHES * scale)
    app, asker = line.app, await line.caller(1, ADMIN, GUILD)
    await measure(
        line, "/profile, whole", lambda: app.homes.profile(asker, 1, "server", None, public=False)
    )
    await measure(line, "The hall of fame", lambda: app.boards.hall_of_fame(asker, None, 1))
    await measure(line, "Baseline: every period's best", lambda: app.db.rows(_EVERY_TROPHY, GUILD))


async def main() -> None:
    cases = {it.__name__: it for it in (shelf, void, trophies)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=", ".join(cases))
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
    args = parser.parse_args()
    for name in args.cases or cases:
        for scale in args.scales:
            with tempfile.TemporaryDirectory() as folder:
                async with Timeline(Path(folder, "growth.db"), NOW) as line:
                    await cases[name](line, scale)


if __name__ == "__main__":
    asyncio.run(main())
