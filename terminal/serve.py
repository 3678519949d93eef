"""`callbreak`: run the bot."""

import argparse
import logging

from cogs.client import CallBreakBot
from engine.app.config import Config
from engine.background import run_loop
from engine.store.daily_backups import DailyBackups
from engine.transaction import StoreError
from terminal import Stop
from terminal.connection import FAILURES, explain
from terminal.logins import back_off
from terminal.monitor import monitored
from terminal.output import announce
from terminal.process import start_logging, until_stopped
from terminal.settings import Settings
from terminal.upkeep import upkeep

log = logging.getLogger(__name__)


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    token, config, metrics = settings.token, settings.config, settings.metrics
    backups = settings.backups
    start_logging(settings.log_level, token)
    for sentence in settings.ignored():
        log.warning("%s", sentence)
    # It announces the login, which would make a refusal two lines.
    logging.getLogger("discord.client").setLevel(max(logging.WARNING, logging.root.level))
    try:
        run_loop(_serve(config, token, metrics, backups))
    except StoreError as error:
        raise Stop(str(error)) from None
    except FAILURES as error:
        raise Stop(explain(error)) from None
    log.info("Stopped")
    return 0


async def _serve(
    config: Config, token: str, metrics: tuple[str, int] | None, backups: DailyBackups | None
) -> None:
    async with CallBreakBot(config) as bot:
        await until_stopped(_connect(bot, token, metrics, backups))


async def _connect(
    bot: CallBreakBot, token: str, metrics: tuple[str, int] | None, backups: DailyBackups | None
) -> None:
    # First, so that a second process never reaches Discord.
    await bot.app.db.open()
    async with monitored(bot, metrics) as monitor:
        await bot.login(token)
        if monitor:
            monitor.count_from_here()
        announce(f"Invite the bot to a server: {bot.invite_link}")
        if link := bot.own_account_link:
            announce(f"Add it to your own account, for group DMs: {link}")
        await back_off(bot)
        bot.app.background.start(bot.app.computers.compile_ahead)
        async with upkeep(bot.command_sync, bot.app.availability, backups):
            await bot.connect()
