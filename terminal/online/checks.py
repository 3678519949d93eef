"""`doctor --discord`. It opens no session and no database, so a running bot is not disturbed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime
from functools import partial

import aiohttp

from cogs.client import CallBreakBot
from cogs.delivery.discord_insides import gateway_of, listed_commands, open_socket, trace_requests
from cogs.sync import differences, own_commands
from engine.app.config import Config
from engine.store.audit import Finding
from terminal import Stop
from terminal.connection import FAILURES, explain
from terminal.logins import wait_before_login
from terminal.online import portal
from terminal.online.channel import ChannelTrial
from terminal.settings import Settings

PATIENCE_SECONDS = 15
# Discord's Date header is in whole seconds.
_CLOCK_SECONDS = 5
_HELLO = 10

Check = Callable[[], Awaitable[tuple[bool, str]]]


class _Visitor(CallBreakBot):
    async def setup_hook(self) -> None:
        await self.add_features()


class _Clock:
    """How far this computer is ahead of Discord, by the dates on its replies."""

    def __init__(self) -> None:
        self._ahead: list[float] = []
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note)

    async def _note(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if date := end.response.headers.get("Date"):
            self._ahead.append(time.time() - parsedate_to_datetime(date).timestamp())

    async def check(self) -> tuple[bool, str]:
        if not self._ahead:
            return False, "Discord's replies had no date: look for a proxy that removes it."
        # A slow reply only makes this computer seem further ahead.
        ahead = min(self._ahead)
        if abs(ahead) <= _CLOCK_SECONDS:
            return True, f"Within {_CLOCK_SECONDS} s of Discord's."
        return False, (
            f"This computer is {abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} Discord,"
            " so countdowns and start times will be wrong. Turn on automatic time"
            " (on Linux: timedatectl set-ntp true)."
        )


async def check_discord(channel_id: int | None, report: Callable[[Finding], None]) -> None:
    async def run(name: str, check: Check, seconds: float | None) -> bool:
        try:
            async with asyncio.timeout(seconds):
                finding = Finding(name, *await check())
        except FAILURES as error:
            finding = Finding(name, False, explain(error))
        report(finding)
        return finding.ok

    try:
        settings = Settings()
        token = settings.token
    except Stop:
        report(Finding("login", False, "Not tried until the settings above are mended."))
        return
    # What discord.py would warn of is in the findings.
    logging.getLogger("discord").addHandler(logging.NullHandler())
    clock = _Clock()
    async with _Visitor(Config()) as bot:
        trace_requests(bot, clock.trace)
        if not await run("login", partial(_login, bot, token), PATIENCE_SECONDS):
            return
        checks: dict[str, Check] = {
            "gateway": partial(_gateway, bot),
            "install": partial(portal.install_settings, bot),
            "servers": partial(portal.servers, bot),
            "privacy": partial(portal.privacy, bot, settings.get("CALLBREAK_PRIVACY_URL")),
            "commands": partial(_commands, bot),
            "clock": clock.check,
        }
        for name, check in checks.items():
            await run(name, check, PATIENCE_SECONDS)
        if channel_id is not None:
            trial = ChannelTrial(bot, channel_id, PATIENCE_SECONDS)
            await run("channel", trial.permissions, PATIENCE_SECONDS)
            if trial.can_post:
                await run("picture", trial.picture, None)


async def _login(bot: CallBreakBot, token: str) -> tuple[bool, str]:
    await bot.login(token)
    return True, f"As {bot.user}, of application {bot.application_id}."


async def _gateway(bot: CallBreakBot) -> tuple[bool, str]:
    """It is another host, which a firewall may block alone. Only its greeting is waited for."""
    shards, url, limit = await gateway_of(bot)
    async with await open_socket(bot, f"{url}?v=10&encoding=json") as socket:
        greeting = await socket.receive()
    if greeting.type is not aiohttp.WSMsgType.TEXT or greeting.json().get("op") != _HELLO:
        return False, "It sent no greeting: look for a proxy or a firewall that blocks WebSockets."
    left = f"{limit['remaining']} of today's {limit['total']} logins are left"
    if wait := wait_before_login(limit, shards):
        return False, (
            f"Only {left}, so a start will wait {wait:.0f} s. Something keeps restarting the bot:"
            " read its log."
        )
    return True, f"It answers, and {left}."


async def _commands(bot: CallBreakBot) -> tuple[bool, str]:
    ours, listed = await own_commands(bot.tree), await listed_commands(bot)
    if not listed:
        return False, "Discord has none. Start the bot, which sends them or logs why it cannot."
    if changed := differences(ours, listed):
        return False, (
            f"Not in sync ({changed}). Stop any other program that uses this token, and restart"
            " the bot, which sends them or logs why it cannot."
        )
    return True, f"All {len(ours)} are in sync."
