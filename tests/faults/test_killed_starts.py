"""The bot is killed at each write and request of a round's start. Nothing is doubled or lost."""

import itertools
import json
import sqlite3
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import aiosqlite
import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.http import FakeHTTPClient

from harness.events import enter
from harness.world import build_bot

NONCE_SECONDS = 120


class Killer:
    """After so many steps, Discord hears no more, and the database is kept as it then is.

    A step is a commit, or a request that has arrived. SimCord ignores nonces, so they are here too.
    """

    def __init__(self, world, monkeypatch):
        self.world, self.left, self.kept, self._nonces = world, None, None, {}
        self._file = sqlite3.connect(world.bot.config.database)
        request, execute = FakeHTTPClient.request, aiosqlite.Connection._execute

        async def requesting(client, route, **options):
            if self.kept:
                raise ConnectionResetError
            body = options.get("json") or json.loads(
                (options.get("form") or [{}])[0].get("value", "{}")
            )
            nonce = body.get("enforce_nonce") and body["nonce"]
            until, answer = self._nonces.get(nonce, (0, None))
            if world.now >= until:
                answer = await request(client, route, **options)
                if nonce:
                    self._nonces[nonce] = world.now + NONCE_SECONDS, answer
            self._step()
            return answer

        async def executing(connection, *args, **options):
            answer = await execute(connection, *args, **options)
            if self.left and self._version != (version := self._read_version()):
                self._version = version
                self._step()
            return answer

        monkeypatch.setattr(FakeHTTPClient, "request", requesting)
        monkeypatch.setattr(aiosqlite.Connection, "_execute", executing)

    def _read_version(self):
        return self._file.execute("PRAGMA data_version").fetchone()

    def _step(self):
        if self.left:
            self.left -= 1
            self.kept = None if self.left else self.copy()

    def copy(self):
        copy = sqlite3.connect(":memory:")
        self._file.backup(copy)
        return copy

    def arm(self, steps):
        self.left, self._version = steps, self._read_version()

    async def restart(self, database, seconds=0):
        env, path = self.world.env, self.world.bot.config.database
        await self.world.bot.shut_down()
        await env.advance_time(seconds)
        database.backup(self._file)
        self.left = self.kept = None
        await env.restart_bot(build_bot(path))
        await env.settle()


@pytest.fixture
def killer(world, monkeypatch):
    killer = Killer(world, monkeypatch)
    with closing(killer._file):
        yield killer


def deny(world, **permissions):
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.bot.user.id, 1, 0, denied))


async def game_night(world, admin):
    panel = await admin.tap("Posts", await admin.slash("settings"))
    await admin.pick(panel, "setup_home", world.channel)
    await admin.pick(await admin.slash("settings"), "server_zone", "America/New_York")
    await admin.slash("gamenight", day="4", time="8pm", matches=1, rounds=1)
    for _day in range(7):
        if not world.bot.app.contests.live:
            await world.env.advance_time(86400)
    (night,) = world.bot.app.contests.live.values()
    people = world.people(2)
    for person in people:
        await person.tap("Join")
    await world.env.advance_time(night.starts_at - world.now - 5)
    for person in people:
        await person.tap("Check in")
    return lambda: world.env.advance_time(6)


async def second_round(world, admin):
    """Of a duplicate event, whose threads are private."""
    await enter(world, admin, world.people(8), format="swiss", matches=2, duplicate=True)
    await admin.slash("tournament start")
    await admin.slash("tournament result", round=1, table=1, points="4 3 2 1")
    return lambda: admin.slash("tournament result", round=1, table=2, points="4 3 2 1")


async def with_no_threads(world, admin):
    await enter(world, admin, world.people(8), format="swiss")
    deny(world, create_public_threads=True)
    return lambda: admin.slash("tournament start")


def everything(world):
    """Each thread with its number of members, and each message by its place and its buttons."""
    backend, found = world.env.backend, Counter()
    for place in backend.channels.values():
        if world.channel.id in (place.id, place.parent_id):
            found[place.name, len(place.thread_members) * (place.type == 12)] += 1
            for seen in world.public(place):
                words = () if seen.buttons else seen.text.split("\n")[1:2]
                found[place.name, *seen.buttons, *words] += 1
    return found


@pytest.mark.parametrize(
    ("scene", "seconds", "can_look_back"),
    [
        (game_night, 5, False),
        (game_night, 600, True),
        (second_round, 600, True),
        (with_no_threads, 600, True),
    ],
)
async def test_a_start_that_is_killed_ends_as_one_that_is_not(
    world, killer, caplog, scene, seconds, can_look_back
):
    blank = killer.copy()

    async def start(steps):
        world.channel = world.server("Pokhara")
        world.guild = world.channel.guild
        await killer.restart(blank)
        if not can_look_back:
            deny(world, read_message_history=True)
        begin = await scene(world, world.person("Admin", administrator=True))
        killer.arm(steps)
        await begin()

    await start(None)
    expected = everything(world)
    for steps in itertools.count(1):
        await start(steps)
        if not killer.kept:
            break
        # Of a bot that is dead by now.
        caplog.records.clear()
        await killer.restart(killer.kept, seconds)
        assert everything(world) == expected, f"killed after {steps} steps"
    assert steps > 8


async def test_a_second_notice_with_the_same_words_is_not_taken_for_the_first(world, killer):
    admin = world.person("Admin", administrator=True)
    await enter(world, admin, world.people(4))
    for command in ("start", "pause", "resume"):
        await admin.slash(f"tournament {command}")
    killer.arm(1)
    await admin.slash("tournament pause")
    await killer.restart(killer.kept, 600)
    assert sum("Its tables and clocks wait" in it.text for it in world.public()) == 2


async def test_nobody_forfeits_a_table_that_they_could_not_be_called_to(world, monkeypatch):
    admin = world.person("Admin", administrator=True)
    await enter(world, admin, world.people(4))
    with monkeypatch.context() as patch:
        request = FakeHTTPClient.request

        async def failing(client, route, **options):
            if "or you forfeit" in str(options.get("json")):
                raise ConnectionResetError
            return await request(client, route, **options)

        patch.setattr(FakeHTTPClient, "request", failing)
        await admin.slash("tournament start")
        await world.env.advance_time(400)
    (view,) = world.bot.app.tables.views()
    thread = SimpleNamespace(id=view.setup.channel_id)
    while not any("or you forfeit" in it.text for it in world.public(thread)):
        await world.env.advance_time(5)
    await world.env.advance_time(110)
    assert world.bot.app.tables.views()
    await world.env.advance_time(400)
    assert not world.bot.app.tables.views()
