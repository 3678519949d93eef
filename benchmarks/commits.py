"""Writes a second through the shared commit, as a thousand tables make them.

    python -m benchmarks.commits

The baseline gives each write a commit of its own. "Busy" keeps the event loop working in 2 ms
slices, as taps do.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from engine.store.database import Database
from engine.store.log import MoveLog
from engine.tables.events import By, Moved, Opened, replay
from engine.tables.state import Setup

SECONDS = 2


async def keep_busy() -> None:
    while True:
        until = time.perf_counter() + 0.002
        while time.perf_counter() < until:
            pass
        await asyncio.sleep(0.001)


async def measure(path: Path, writers: int, busy: bool) -> str:
    db, waits = Database(path), []
    await db.open()
    log, opening = MoveLog(db), [Opened(Setup(1, 1), 0)]
    tables = [replay(number, opening) for number in range(writers)]
    await asyncio.gather(*(log.append(table, opening, 0) for table in tables))
    until = time.perf_counter() + SECONDS

    async def play(number: int) -> None:
        table = tables[number]
        while (began := time.perf_counter()) < until:
            table = table._replace(seq=table.seq + 1)
            await log.append(table, [Moved(0, 3, By.PLAYER)], 0)
            waits.append(time.perf_counter() - began)

    work = asyncio.create_task(keep_busy() if busy else asyncio.sleep(0))
    await asyncio.gather(*map(play, range(writers)))
    work.cancel()
    await db.close()
    return f"{len(waits) / SECONDS:6.0f} a second, median {1000 * statistics.median(waits):.1f} ms"


if __name__ == "__main__":
    for name, writers in (("baseline, one at a time", 1), ("20 at once", 20), ("200 at once", 200)):
        for busy in (False, True):
            with tempfile.TemporaryDirectory() as folder:
                result = asyncio.run(measure(Path(folder, "bot.db"), writers, busy))
            print(f"{name:24} {'busy' if busy else 'idle'} {result}")
