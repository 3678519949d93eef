"""/healthz and /metrics. Nothing here names a person, a server or a table."""

import math
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector, generate_latest
from prometheus_client.exposition import CONTENT_TYPE_LATEST

from cogs.client import CallBreakBot
from engine.rules import Phase
from engine.tables.views import TableView
from engine.transaction import StoreError
from terminal import Stop

# However often it is asked, health costs one write in this long.
_PROBE_SECONDS = 5


class Monitor:
    def __init__(self, bot: CallBreakBot) -> None:
        self._bot = bot
        self._probed_at, self._writable = -math.inf, False
        self._move_due: dict[int, int] = {}
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._moves = Counter("callbreak_moves", "Bids and cards played", registry=self._registry)
        load = bot.delivery.load
        gauges: dict[str, tuple[str, Callable[[], float]]] = {
            "gateway_up": ("1 while every shard is connected", self._connected),
            "live_tables": ("Tables that are open or playing", lambda: bot.app.tables.count),
            "queue_length": (
                "People waiting for a public table",
                lambda: bot.app.queue.size,
            ),
            # Before the lag, which fades only when the level is read.
            "shedding_level": ("0 calm, 1 busy, 2 full", lambda: load.level),
            "loop_lag_seconds": ("Recent mean lag of the event loop", lambda: load.lag),
        }
        for name, (meaning, read) in gauges.items():
            Gauge(f"callbreak_{name}", meaning, registry=self._registry).set_function(read)
        backlog = Gauge(
            "callbreak_worker_backlog", "Unfinished jobs", ["worker"], registry=self._registry
        )
        workers = bot.app.computers.workers
        backlog.labels("computers").set_function(lambda: sum(it.backlog for it in workers))
        backlog.labels("study").set_function(lambda: bot.app.study.backlog)
        bot.app.tables.watchers.append(self._follow)
        bot.app.tables.keepers.append(self)

    def shelved(self, table_id: int) -> None:
        self._move_due.pop(table_id, None)

    async def fetched(self, view: TableView) -> None:
        self._follow(view)

    def count_from_here(self) -> None:
        """Take note of the tables that were restored, which no watcher is told of."""
        for view in self._bot.app.tables.views():
            self._follow(view)

    def _follow(self, view: TableView) -> None:
        self._moves.inc(view.decision - self._move_due.pop(view.id, view.decision))
        if not view.closed and view.game.phase is not Phase.DEALING:
            self._move_due[view.id] = view.decision

    def _connected(self) -> bool:
        return self._bot.gateway.connected

    async def _database_works(self) -> bool:
        """A write, as reading goes on working on a full disk or a locked file."""
        if (now := time.monotonic()) - self._probed_at >= _PROBE_SECONDS:
            self._probed_at = now
            try:
                await self._bot.app.db.remember("health", str(time.time()))
                self._writable = True
            except StoreError:
                self._writable = False
        return self._writable

    async def health(self, _request: web.Request) -> web.Response:
        parts = {"gateway": self._connected(), "database": await self._database_works()}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def metrics(self, _request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(self._registry), headers=headers)


@asynccontextmanager
async def monitored(
    bot: CallBreakBot, address: tuple[str, int] | None
) -> AsyncIterator[Monitor | None]:
    """Serves at `address`, if there is one. Raises Stop if it cannot be had."""
    if address is None:
        yield None
        return
    monitor, app, (host, port) = Monitor(bot), web.Application(), address
    app.add_routes([web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else "no such address here"
            raise Stop(f"Metrics cannot be served on {host} port {port}: {cause}.") from None
        yield monitor
    finally:
        await runner.cleanup()
