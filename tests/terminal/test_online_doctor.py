"""`doctor --discord` and the command sync, over sockets against the stand-in."""

import asyncio
import re
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from discord import Permissions
from discord.http import Route

from cogs.kit.place import NEEDED
from harness.standin import StandIn
from harness.standin.payloads import BOT_TOKEN, snowflake
from harness.world import build_bot
from terminal.online import checks

ENTRY_POINT = {"id": "5", "type": 4, "name": "launch", "description": "Launch", "handler": 2}


@pytest.fixture(autouse=True)
async def discord(callbreak, monkeypatch):
    async with StandIn() as discord:
        monkeypatch.setattr(Route, "BASE", f"{discord.url}/api/v10")
        monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
        discord.calls = []
        discord.rest.watchers.append(discord.calls.append)
        yield discord


@pytest.fixture
def doctor(callbreak):
    async def run(*flags):
        """Each fault's text, by its check."""
        code, run.out = await callbreak("doctor", *(flags or ["--discord"]))
        faults = dict(re.findall(r"(?m)^FAULT (\w+) +(.*)", run.out))
        assert code == bool(faults) and BOT_TOKEN not in run.out
        return faults

    return run


@asynccontextmanager
async def logged_in(tmp_path):
    async with build_bot(tmp_path / "synced.db") as bot:
        await bot.login(BOT_TOKEN)
        yield bot


async def start_and_stop(tmp_path):
    async with logged_in(tmp_path):
        pass


def installing(scopes, permissions, kinds="0"):
    params = {"scopes": scopes, "permissions": str(permissions.value)}
    return {"integration_types_config": {it: {"oauth2_install_params": params} for it in kinds}}


async def test_a_sound_bot_posts_edits_and_deletes_a_table(discord, doctor, tmp_path):
    discord.application.settings |= installing(["bot"], NEEDED, "01")
    discord.application.settings["privacy_policy_url"] = "https://example.org/privacy"
    await start_and_stop(tmp_path)
    channel = discord.channel()
    assert await doctor("--channel", f"https://discord.com/channels/1/{channel}") == {}
    assert re.search(r"posted in \d+ ms, edited in \d+ ms, deleted in \d+ ms", doctor.out)
    assert "links to https://example.org/privacy" in doctor.out
    made = [(it.method, it.status) for it in discord.calls]
    assert made == [("POST", 200), ("PATCH", 200), ("PATCH", 200), ("GET", 200), ("DELETE", 204)]
    assert discord.calls[2].keeps_files and not discord.calls[2].files
    assert "Discord kept its picture across an edit" in doctor.out
    (first,), (second,) = (it.files.values() for it in discord.calls[:2])
    assert first != second and first.startswith(b"RIFF")
    assert discord.application.syncs == 1 and not discord.gateway.connected.is_set()
    assert not list(tmp_path.glob("bot.db*")) + list(tmp_path.glob("callbreak.db*"))


async def test_plain_doctor_asks_discord_nothing(discord, callbreak, database, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "refused.if.tried")
    assert (await callbreak("doctor"))[0] == 0
    code, out = await callbreak("doctor", "--discord")
    assert code == 1 and "Discord refused DISCORD_TOKEN" in out.splitlines()[-1]


async def test_each_fault_of_a_new_application_has_its_remedy(discord, doctor):
    discord.application.settings |= installing(["applications.commands"], Permissions.none())
    discord.application.settings |= {
        "interactions_endpoint_url": "https://example.org",
        "bot_require_code_grant": True,
    }
    discord.logins.update(remaining=50, reset_after=60_000)
    discord.date_ahead = 3600
    faults = await doctor()
    assert set(faults) == {"gateway", "install", "commands", "clock"}
    for remedy in ("the scope bot, then View Channel", "Endpoint URL", "Code Grant"):
        assert remedy in faults["install"]
    assert "Only 50" in faults["gateway"] and "Start the bot" in faults["commands"]
    assert re.search(r"3,(59\d|600) s behind", faults["clock"])
    assert "It is in none yet. Invite it" in doctor.out


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        (installing(["bot"], NEEDED & ~Permissions(attach_files=True)), "add Attach Files."),
        (installing(["applications.commands"], Permissions.none(), "1"), "tick Guild Install."),
    ],
)
async def test_install_settings(discord, doctor, settings, remedy):
    discord.application.settings |= settings
    assert (await doctor())["install"].endswith(remedy)


THREAD = {
    "type": 11,
    "owner_id": "1",
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    },
}


@pytest.mark.parametrize(
    ("kind", "denied", "said", "posts"),
    [
        ({}, "attach_files", "lacks Attach Files.", False),
        ({}, "create_private_threads", "lacks Create Private Threads, for", True),
        ({"type": 5}, "create_private_threads", "", True),
        ({"type": 2, "bitrate": 1, "user_limit": 0}, "connect", "lacks Connect.", False),
        (THREAD, "send_messages", "", True),
        (THREAD, "send_messages_in_threads", "lacks Send Messages in Threads.", False),
        ({"type": 15}, "connect", "takes no messages", False),
    ],
)
async def test_each_kind_of_channel_needs_its_own(discord, doctor, kind, denied, said, posts):
    server = channel = discord.channel()
    deny = str(Permissions(**{denied: True}).value)
    overwrites = [{"id": str(server), "type": 0, "allow": "0", "deny": deny}]
    discord.directory.permissions = str((NEEDED | Permissions(connect=True)).value)
    discord.directory.channels[server] = {"permission_overwrites": overwrites}
    if kind is THREAD:
        channel, kind = snowflake(), kind | {"parent_id": str(server), "guild_id": str(server)}
    discord.directory.channels.setdefault(channel, {}).update(kind)
    fault = (await doctor("--channel", f"<#{channel}>")).get("channel", "")
    assert said in fault and bool(fault) == bool(said)
    # Without Read Message History, the table is not read back.
    assert [it.method for it in discord.calls] == ["POST", "PATCH", "PATCH", "DELETE"] * posts


async def test_a_channel_that_is_hidden_unknown_or_mistyped(discord, doctor, callbreak, capsys):
    discord.directory.hidden.add(hidden := discord.channel())
    assert "View Channel" in (await doctor("--channel", str(hidden)))["channel"]
    assert "no such channel" in (await doctor("--channel", str(snowflake())))["channel"]
    for typed in ("#cards", "9" * 19):
        with pytest.raises(SystemExit):
            await callbreak("doctor", "--channel", typed)
        assert "Copy Link" in capsys.readouterr().err


async def test_a_table_whose_edit_fails_is_still_deleted(discord, doctor, monkeypatch):
    channel = str(discord.channel())
    discord.faults.refuse(lambda call: call.method == "PATCH", 400, 200000, times=1)
    assert "edited. The server's AutoMod" in (await doctor("--channel", channel))["picture"]
    monkeypatch.setattr(checks, "PATIENCE_SECONDS", 1)
    discord.faults.stall(lambda call: call.method == "PATCH")
    assert "did not answer in time" in (await doctor("--channel", channel))["picture"]
    assert [it.status for it in discord.calls if it.method == "DELETE"] == [204, 204]


async def test_a_refusal_to_keep_a_picture_is_explained_and_is_no_fault(discord, doctor):
    discord.faults.refuse_keeping(lambda call: True)
    assert "picture" not in await doctor("--channel", str(discord.channel()))
    assert "refused to keep its picture across an edit (code 50035)" in doctor.out
    assert "more data, but the same game" in doctor.out
    assert discord.calls[-1].method == "DELETE"


async def test_a_picture_that_is_lost_without_a_refusal_is_a_fault(discord, doctor):
    channel = discord.channel()

    def lose_it(call):
        if call.keeps_files:
            (table,) = discord.messages.in_channel(channel)
            discord.messages.edit(table, {"components": [{"type": 10, "content": "Table"}]}, {})

    discord.rest.watchers.append(lose_it)
    assert "the picture is gone" in (await doctor("--channel", str(channel)))["picture"]
    assert not discord.messages.in_channel(channel)


async def test_overwritten_commands_are_noticed_and_put_back(discord, doctor, tmp_path, caplog):
    application = discord.application
    application.commands = [ENTRY_POINT]
    await start_and_stop(tmp_path)
    async with logged_in(tmp_path) as bot:
        await bot.command_sync.look_again()
        assert application.syncs == 1 and "overwritten" not in caplog.text
        by_name = {it["name"]: it for it in application.commands}
        by_name["practice"]["options"].pop()
        by_name["help"]["name"] = "ping"
        for _ in range(2):
            await bot.command_sync.look_again()
    changed = "missing: /help; not this bot's: /ping; different: /practice"
    assert caplog.text.count(changed) == 1 and application.syncs == 1
    assert changed in (await doctor())["commands"]
    await start_and_stop(tmp_path)
    assert "putting them back" in caplog.text and await doctor() == {}
    assert application.commands[-1]["handler"] == 2


async def test_a_refused_sync_says_why_and_keeps_the_old_commands(discord, tmp_path, caplog):
    application = discord.application
    await start_and_stop(tmp_path)
    name = application.commands[2]["name"]
    old = application.commands = application.commands[:1]
    errors = {"2": {"description": {"_errors": [{"code": "LONG", "message": "Too long."}]}}}
    application.sync_refusal = 400, {"code": 50035, "message": "Invalid", "errors": errors}
    async with logged_in(tmp_path) as bot:
        assert f"code 50035, Invalid; In /{name} description: Too long." in caplog.text
        caplog.clear()
        await bot.command_sync.look_again()
    assert (application.commands, application.syncs, caplog.text) == (old, 2, "")


async def test_a_sync_that_met_an_outage_is_tried_again(discord, doctor, tmp_path):
    discord.application.sync_refusal = 503, {"code": 0, "message": "Unavailable"}
    async with logged_in(tmp_path) as bot:
        discord.application.sync_refusal = None
        await bot.command_sync.look_again()
    assert await doctor() == {}


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes its certificate with openssl")
async def test_a_bad_certificate_is_not_blamed_on_the_network(
    discord, doctor, callbreak, monkeypatch
):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=proxy"
    await asyncio.to_thread(subprocess.run, make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    proxy = Server(web.Application(), host="127.0.0.1")
    await proxy.start_server(ssl=context)
    try:
        discord.gateway.url = f"wss://127.0.0.1:{proxy.port}"
        assert "does not trust Discord's certificate" in (await doctor())["gateway"]
        monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{proxy.port}")
        fault = (await doctor())["login"]
    finally:
        await proxy.close()
    assert "SSL_CERT_FILE" in fault and "network" not in fault
    assert "network" in (await doctor())["login"]
