"""A launcher that also measures the bot from inside, and sets what an owner cannot.

On SIGUSR1 it writes its figures to probe.json, and on SIGUSR2 it adds a census. Linux only.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import re
import signal
import sys
import time
from functools import cache
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any
from unittest.mock import patch

from cachetools import Cache

from cogs.client import CallBreakBot
from cogs.delivery.load import Level, Load
from engine.app.config import Config
from engine.tables.views import TableView
from harness.standin.launch import serve

_TICK = 0.02
_CACHED_FUNCTION: Any = type(cache(int))


async def watch_lag(lags: list[float]) -> None:
    while True:
        began = time.perf_counter()
        await asyncio.sleep(_TICK)
        lags.append(time.perf_counter() - began - _TICK)


def _cpu_of(process: BaseProcess) -> float:
    figures = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(figures[11]) + int(figures[12])) / os.sysconf("SC_CLK_TCK")


def _megabytes_of(process: BaseProcess) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return sum(map(int, re.findall(r"VmRSS:\s+(\d+)", status))) / 1024


def _empty_caches() -> None:
    """Each has a limit, so whatever still grows without them is a leak."""
    for each in gc.get_objects():
        if isinstance(each, Cache):
            each.clear()
        elif type(each) is _CACHED_FUNCTION and each.cache_info().maxsize:
            each.cache_clear()


class _Probed(CallBreakBot):
    empties_caches = False

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self._moves, self._decisions = 0, {it.id: it.decision for it in self.app.tables.views()}
        self.app.tables.watchers.append(self._count)
        self._lags: list[float] = []
        self._watcher = asyncio.create_task(watch_lag(self._lags))
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGUSR1, self._write, {})
        loop.add_signal_handler(signal.SIGUSR2, self.app.background.start, self._census)

    def _count(self, view: TableView) -> None:
        self._moves += view.decision - self._decisions.pop(view.id, 0)
        if not view.closed:
            self._decisions[view.id] = view.decision

    async def _census(self) -> None:
        if self.empties_caches:
            _empty_caches()
        gc.collect()
        row = await self.app.db.row("SELECT count(*) FROM results WHERE rounds")
        self._write({"matches": row[0] if row else 0, "objects": len(gc.get_objects())})

    def _write(self, more: dict[str, int]) -> None:
        children = multiprocessing.active_children()
        figures = {
            "cpu": time.process_time() + sum(map(_cpu_of, children)),
            "loop_cpu": time.thread_time(),
            "decisions": self._moves,
            "shedding": self.delivery.load.level.name.lower(),
            "draws_elsewhere": self.delivery.load.draws_elsewhere,
            "children": {it.name: it.pid for it in children},
            "megabytes": sum(map(_megabytes_of, (multiprocessing.current_process(), *children))),
            "lags": self._lags,
        }
        draft = Path("probe.draft")
        draft.write_text(json.dumps(figures | more))
        draft.replace("probe.json")
        self._lags.clear()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-shedding", action="store_true")
    parser.add_argument("--full", action="store_true", help="behave as under the heaviest load")
    parser.add_argument("--flat-out", action="store_true", help="no pictures, pacing or tap limit")
    parser.add_argument("--empty-caches", action="store_true", help="before each census")
    parser.add_argument("checkout")
    parser.add_argument("url")
    args = parser.parse_args()

    def build(config: Config) -> CallBreakBot:
        config = config._replace(paced=not (args.no_shedding or args.flat_out))
        bot = _Probed(config._replace(taps=10**6) if args.flat_out else config)
        bot.empties_caches = args.empty_caches
        if args.full or args.flat_out:
            patch.multiple(Load, level=Level.FULL, wants_another_core=args.full).start()
        if args.flat_out:
            patch.object(bot.delivery.load, "has_pictures", lambda _table_id: False).start()
        return bot

    with patch("terminal.serve.CallBreakBot", build):
        return serve(args.checkout, args.url)


if __name__ == "__main__":
    sys.exit(main())
