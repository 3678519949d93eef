"""`callbreak`: run the bot."""

import argparse
import asyncio
import logging

import aiohttp
import discord

from cogs.client import CallBreakBot
from cogs.config import Config
from engine.transaction import StoreError
from terminal import Stop
from terminal.logins import back_off
from terminal.monitor import monitored
from terminal.process import start_logging, until_stopped
from terminal.settings import Settings

log = logging.getLogger(__name__)

_REFUSED = "Discord refused DISCORD_TOKEN: reset it on the portal's Bot page and copy the new one."
_AUTHENTICATION_FAILED = 4004


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    token, config, metrics = settings.token, settings.config, settings.metrics
    start_logging(settings.log_level, token)
    # It announces the login, which would make a refusal two lines.
    logging.getLogger("discord.client").setLevel(max(logging.WARNING, logging.root.level))
    try:
        asyncio.run(_serve(config, token, metrics))
    except StoreError as error:
        raise Stop(str(error)) from None
    except discord.LoginFailure:
        raise Stop(_REFUSED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good, with code {error.code}."
        raise Stop(_REFUSED if error.code == _AUTHENTICATION_FAILED else closed) from None
    except discord.HTTPException as error:
        raise Stop(f"Discord answered with status {error.status}; try again later.") from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound):
        raise Stop("Discord cannot be reached: check this computer's network.") from None
    log.info("Stopped")
    return 0


async def _serve(config: Config, token: str, metrics: tuple[str, int] | None) -> None:
    async with CallBreakBot(config) as bot:
        await until_stopped(_connect(bot, token, metrics))


async def _connect(bot: CallBreakBot, token: str, metrics: tuple[str, int] | None) -> None:
    # First, so that a second process never reaches Discord.
    await bot.app.db.open()
    async with monitored(bot, metrics) as monitor:
        await bot.login(token)
        if monitor:
            monitor.count_from_here()
        print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
        if link := bot.own_account_link:
            print(f"Add it to your own account, for group DMs: {link}", flush=True)
        await back_off(bot)
        bot.app.background.start(bot.app.computers.compile_ahead)
        await bot.connect()
