"""The `callbreak` process, against a loopback server that stands in for Discord."""

import asyncio
import json
import os
import re
import sys
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from aiohttp.test_utils import unused_port

from engine.store.database import Database
from terminal.logins import wait_before_login

TOKEN = "right.secret.token"
USER = {"id": "42", "username": "bot", "discriminator": "0", "avatar": None}
APP = {"id": "42", "name": "bot", "description": "", "icon": None, "verify_key": "", "owner": USER}
AT_LOOPBACK = """
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}")
"""


def reply(body, status=200):
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@pytest.fixture
async def discord():
    identified, logins = asyncio.Event(), {}

    async def answer(request):
        if request.path == "/":
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for message in socket:
                if message.json()["op"] == 2:
                    identified.set()
            return socket
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        gateway = {"url": f"ws://{request.host}/", "shards": 1, "session_start_limit": logins}
        known = {
            "/users/@me": USER,
            "/oauth2/applications/@me": APP | {"bot_public": True, "bot_require_code_grant": False},
            "/gateway/bot": gateway,
        }
        return reply(known.get(request.path, []))

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with Server(app, host="127.0.0.1") as server:
        server.identified, server.logins = identified, logins
        yield server


@pytest.fixture
async def start(tmp_path, discord):
    started, port = [], discord.port

    async def start(*args, before="", **settings):
        # The demo's requests go to SimCord, in process, which knows them by their usual address.
        aim = "" if "demo" in args else AT_LOOPBACK.format(port=port)
        script = f"import sys, bot\n{aim}\n{before}\nsys.exit(bot.main())"
        env = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "CALLBREAK"))}
        env |= {"PYTHONPATH": str(Path(__file__).parents[2]), **settings}
        pipe = asyncio.subprocess.PIPE
        started.append(
            await asyncio.create_subprocess_exec(
                sys.executable, "-c", script, *args, cwd=tmp_path, env=env, stdout=pipe, stderr=pipe
            )
        )
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def ending(process):
    out, err = await asyncio.wait_for(process.communicate(), 90)
    return process.returncode, out.decode(), err.decode()


async def refusal(process):
    code, out, err = await ending(process)
    assert (code, out, len(err.splitlines())) == (1, "", 1), err
    assert "secret" not in err
    return err


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.secret"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": TOKEN, "CALLBREAK_DB": "file/bot.db"}, "bot.db cannot be used"),
    ],
)
async def test_a_bad_start_is_one_sentence(start, tmp_path, settings, cause):
    (tmp_path / "file").touch()
    assert cause in await refusal(await start(**settings))


async def test_no_network(start, discord):
    await discord.close()
    assert "cannot be reached" in await refusal(await start(DISCORD_TOKEN=TOKEN))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_the_bot_invites_keeps_its_database_and_stops_cleanly(start, discord, tmp_path):
    bot = await start(DISCORD_TOKEN=TOKEN, CALLBREAK_LOG_LEVEL="debug")
    await asyncio.wait_for(discord.identified.wait(), 30)
    assert "Another Call Break process" in await refusal(await start(DISCORD_TOKEN=TOKEN))
    bot.terminate()
    code, out, err = await ending(bot)
    assert code == 0 and "client_id=42" in out and "Stopped" in err
    assert not re.search("secret|Traceback|ERROR|DEBUG (discord|aiosqlite)", out + err), err
    database = Database(tmp_path / "callbreak.db")
    await database.open()
    await database.close()


async def test_a_taken_metrics_port_is_one_sentence(start, discord):
    bot = await start(DISCORD_TOKEN=TOKEN, CALLBREAK_METRICS_PORT=str(discord.port))
    assert f"cannot be served on 127.0.0.1 port {discord.port}" in await refusal(bot)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_with_few_logins_left_the_bot_waits_and_is_unhealthy(start, discord):
    discord.logins.update(total=1000, remaining=60, reset_after=3_600_000)
    port = unused_port()
    bot = await start(DISCORD_TOKEN=TOKEN, CALLBREAK_METRICS_PORT=str(port))
    async with asyncio.timeout(60):
        while b"waiting 3600 s" not in (line := await bot.stderr.readline()):
            assert line
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as health:
        assert (health.status, await health.json()) == (503, {"gateway": False, "database": True})
    bot.terminate()
    assert (await ending(bot))[0] == 0 and not discord.identified.is_set()


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_day_of_crashing_at_once_leaves_logins_in_hand(shards):
    left, seconds, waits = 1000, 24 * 3600, []
    while seconds > 0:
        limit = {"total": 1000, "remaining": left, "reset_after": seconds * 1000}
        waits.append(wait_before_login(limit, shards))
        seconds -= waits[-1] + 1
        left -= shards if seconds > 0 else 0
    assert 100 <= left < 150 and waits[:6] == [0] * 6 and max(waits) < 120 * shards


async def test_tokens_are_cut_from_the_log(start):
    log = (
        "import logging, terminal.process as p; p.start_logging('INFO', 'secret1');"
        "logging.warning('secret1 /webhooks/42/secret2/messages')"
    )
    _, _, err = await ending(await start("--version", before=log))
    assert err.endswith("[token] /webhooks/42/[token]/messages\n")


async def test_replay_loads_neither_discord_nor_pillow(start):
    forbid = "sys.modules.update(discord=None, PIL=None)"
    assert "cannot be read" in await refusal(await start("replay", "none.json", before=forbid))


async def test_the_demo_names_its_missing_extra(start):
    assert "[demo]" in await refusal(await start("demo", before="sys.modules['simcord'] = None"))


async def test_the_unattended_demo_puts_its_total_on_the_leaderboard(start, tmp_path):
    code, out, err = await ending(await start("demo", "--auto", "--seed", "1"))
    assert (code, err) == (0, "")
    assert re.findall(r"(?m)^ +(\d) ", out) == list("12345")
    total = re.search(r"Total +(\S+)", out)[1]
    assert f"Asha: Points {total}," in out
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_the_browser_demo_serves_a_page_and_stops_cleanly(start):
    demo = await start("demo", "--no-browser")
    url = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
    assert url.startswith("http://127.0.0.1:")
    async with aiohttp.ClientSession() as session, session.get(url) as page:
        assert page.status == 200
    demo.terminate()
    code, _, err = await ending(demo)
    assert (code, err) == (0, "")
