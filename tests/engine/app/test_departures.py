"""A server's data goes once the bot has been removed from it, and nobody else's does."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from engine.app.config import Config
from engine.app.servers.departures import KEPT_DAYS
from engine.store.audit import audit
from engine.store.servers import Servers
from engine.transaction import StoreError
from harness.callers import ADMIN, caller, play_until
from harness.front_end import plain_app
from tests.fixtures.scene import DATABASE, FIRST_SERVER

BOT, DAY = 7, 24 * 3600
SERVER = 1_900_000_000_000_000_000


class Host:
    def __init__(self, path):
        self.path, self.now = path, 1_900_000_000

    @asynccontextmanager
    async def running(self):
        config = Config(self.path, 0, 10**6, 10**6, 10**6, paced=False, reviews_unasked=False)
        self.app = app = plain_app(config, now=lambda: self.now)
        try:
            await app.start()
            app.go_online()
            yield app
        finally:
            await app.stop()

    async def pass_days(self, days):
        for _ in range(days):
            self.now += DAY
            await self.app.departures.sweep()

    def dump(self):
        with closing(sqlite3.connect(self.path)) as db:
            names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {it: db.execute(f"SELECT * FROM {it}").fetchall() for (it,) in names}

    def naming(self, guild_id):
        return {table for table, rows in self.dump().items() if str(guild_id) in repr(rows)}

    async def faults(self):
        return [it for it in await asyncio.to_thread(list, audit(self.path)) if not it.ok]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "bot.db")


def everywhere(_guild_id):
    return True


async def play_a_match(app, server):
    asha, bikram = [await caller(app, number, ADMIN, server) for number in (1, 2)]
    table = await app.seating.open(asha, asha.rules(None, rounds=1))
    await app.seating.sit(bikram, table.id, 2)
    await app.seating.start(asha, table.id)
    await play_until(app, [asha, bikram], lambda: not app.tables.view(table.id))
    return table.id


async def test_every_trace_goes_and_the_rest_of_a_released_database_stays(host):
    shutil.copyfile(DATABASE, host.path)
    async with host.running() as app:
        # The first has events and live tables. The other's player has a public match and a daily.
        (other,) = await app.db.row("SELECT guild_id FROM results WHERE board = 'daily'")
        gone = {FIRST_SERVER, other}
        await app.queue.cancel((await app.db.row("SELECT user_id FROM queue") or [0])[0])
        assert {"log", "documents", "seasons", "server_settings"} <= host.naming(FIRST_SERVER)
        before = host.dump()
        for guild_id in gone:
            await app.departures.removed(BOT, guild_id)
        await host.pass_days(KEPT_DAYS + 2)
        assert [host.naming(it) for it in gone] == [set(), set()]
        after = host.dump()
        for table in ("totals", "ratings", "rating_history", "names"):
            assert after[table] == [row for row in before[table] if not gone & set(row)] != []
        assert not (after["documents"] or after["named_in"] or after["uncounted"])
        assert len(after["tables"]) == 2 and len(after["results"]) == 5
        assert (await app.settings.of(FIRST_SERVER)) == (await app.settings.of(None))
        assert await host.faults() == []
        await app._ratings.rebuild()
        assert sorted(host.dump()["ratings"]) == sorted(after["ratings"])
    assert b"Entrant" not in host.path.read_bytes()
    async with host.running() as app:
        assert await play_a_match(app, FIRST_SERVER) == len(before["tables"]) + 1
        admin = await caller(app, 1, ADMIN, FIRST_SERVER)
        assert (await app.organising.create(admin, "Cup", "knockout", admin.rules(None))).id == 3
    assert await host.faults() == []


async def test_only_days_on_which_the_bot_is_connected_count(host):
    async with host.running() as app:
        await app.departures.joined(BOT, SERVER)
        await play_a_match(app, SERVER)
    async with host.running() as app:
        await app.departures.logged_in(BOT, [], everywhere)
        await host.pass_days(KEPT_DAYS - 1)
        app.go_offline()
        await host.pass_days(KEPT_DAYS)
    host.now += 400 * DAY
    async with host.running() as app:
        await app.departures.logged_in(BOT, [], everywhere)
        await app.departures.sweep()
        assert "totals" in host.naming(SERVER)
        await host.pass_days(1)
        assert host.naming(SERVER) == set()


async def test_what_is_no_removal(host):
    group, added_again, other_shard, other_token = servers = range(SERVER, SERVER + 4)
    async with host.running() as app:
        for it in servers:
            await app.settings.change(it, language="ne")
        await app.departures.joined(BOT + 1, other_token)
        await app.departures.joined(BOT, other_shard)
        await app.departures.removed(BOT, added_again)
        await app.departures.logged_in(BOT, [], lambda it: it != other_shard)
        await host.pass_days(KEPT_DAYS)
        await app.departures.joined(BOT, added_again)
        await host.pass_days(KEPT_DAYS + 1)
        assert host.naming(group) == {"server_settings"}
        assert len(host.dump()["server_settings"]) == 4


async def test_a_deletion_that_is_overtaken_or_cut_short_leaves_the_count_whole(host):
    async with host.running() as app:
        servers = Servers(app.db)
        stale = await servers.traces_of(SERVER)
        await play_a_match(app, SERVER)
        with pytest.raises(StoreError):
            await app.db.write(servers.forgetting(SERVER, stale))
        await app.db.write(servers.forgetting(SERVER, await servers.traces_of(SERVER)))
    assert "log" in host.naming(SERVER) and await host.faults() == []
    async with host.running() as app:
        await app.departures.sweep()
    assert host.naming(SERVER) == set()
