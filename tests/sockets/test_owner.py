"""An owner's first days with the real process."""

import asyncio
import re
import sqlite3
from contextlib import closing

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from harness.standin import BotProcess, Person, StandIn
from harness.standin.payloads import BOT_TOKEN
from harness.world import build_bot


async def until(happened):
    async with asyncio.timeout(60):
        while not happened():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def away(folder):
    """The servers whose days are being counted."""
    with closing(sqlite3.connect(folder / "callbreak.db")) as db:
        rows = db.execute(
            "SELECT key FROM meta WHERE key GLOB 'server *' AND json_extract(value, '$[1]') >= 0"
        )
        return {int(key.split()[1]) for (key,) in rows}


async def test_a_refused_sync_backups_and_servers_that_come_and_go():
    settings = {"CALLBREAK_PRIVACY_URL": "https://example.org/a(b)"}
    async with StandIn() as discord:
        kept, kicked, unavailable, while_down = (discord.channel() for _ in range(4))
        discord.application.sync_refusal = 400, {"code": 30034, "message": "Too many today"}
        async with BotProcess(discord, settings=settings | {"CALLBREAK_PAUS": "2"}) as bot:
            assert "keeps the old ones: status 400, code 30034, Too many today" in bot.log
            assert "CALLBREAK_PAUS is not a setting; did you mean CALLBREAK_PAUSE?" in bot.log
            shown = []
            discord.rest.watchers.append(lambda call: shown.append(str(call.body)))
            Person(discord, kept).command("mydata")
            await until(lambda: "[Privacy policy](<https://example.org/a%28b%29>)" in str(shown))

            discord.gateway.dispatch("GUILD_DELETE", {"id": str(unavailable), "unavailable": True})
            discord.remove_channel(kicked)
            await until(lambda: away(bot.folder) and "Backed up to" in bot.log)
            assert away(bot.folder) == {kicked}

            await bot.stop()
            discord.remove_channel(while_down)
            discord.channel(channel_id=kicked)
            discord.application.sync_refusal = None
            await bot.start()
            await until(lambda: away(bot.folder) == {while_down})

            code, out = await bot.command("doctor", "--channel", str(kept))
            assert (code, re.findall(r"FAULT (\w+)", out)) == (1, ["settings"]), out
            assert "1 kept" in out and "A table was posted" in out
            assert "Traceback" not in bot.log


async def test_a_removal_between_two_logins_of_one_process(tmp_path, monkeypatch):
    """discord.py keeps such a server in its cache, and tells of no removal."""

    async def at_once(*_, **__):
        pass

    async with StandIn() as discord, build_bot(tmp_path / "callbreak.db") as bot:
        monkeypatch.setattr(Route, "BASE", f"{discord.url}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway.url))
        bot.before_identify_hook = at_once
        _kept, gone = discord.channel(), discord.channel()
        running = asyncio.create_task(bot.start(BOT_TOKEN))
        await until(lambda: len(bot.guilds) == 2)
        with monkeypatch.context() as unheard:
            unheard.setattr(discord.gateway, "dispatch", lambda *_: None)
            discord.remove_channel(gone)
        await bot.get_shard(0).reconnect()
        await until(lambda: away(tmp_path))
        assert away(tmp_path) == {gone}
    await running
