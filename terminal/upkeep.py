"""What the running bot does for its owner: daily backups, and a watch on its commands and clock."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from threading import Event

from cogs.sync import CommandSync
from engine.app.availability import Availability
from engine.store.daily_backups import DailyBackups
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_CLOCK_SECONDS, _COMMANDS_SECONDS, _BACKUP_SECONDS = 10, 600, 3600


@asynccontextmanager
async def upkeep(
    commands: CommandSync, availability: Availability, backups: DailyBackups | None
) -> AsyncIterator[None]:
    stop = Event()
    tasks = [asyncio.create_task(_watch(commands)), asyncio.create_task(_watch_clock(availability))]
    if backups:
        tasks.append(asyncio.create_task(_keep_backing_up(backups, stop)))
    try:
        yield
    finally:
        stop.set()
        for task in tasks:
            task.cancel()


async def _watch(commands: CommandSync) -> None:
    while True:
        await asyncio.sleep(_COMMANDS_SECONDS)
        try:
            await commands.look_again()
        except Exception:
            log.exception("The slash commands could not be checked")


async def _watch_clock(availability: Availability) -> None:
    """A request notices a jump too, but a scheduled post may be due with none."""
    while True:
        await asyncio.sleep(_CLOCK_SECONDS)
        availability.check_clock()


async def _keep_backing_up(backups: DailyBackups, stop: Event) -> None:
    while True:
        await asyncio.to_thread(_back_up, backups, stop)
        await asyncio.sleep(_BACKUP_SECONDS)


def _back_up(backups: DailyBackups, stop: Event) -> None:
    try:
        with suppress(KeyboardInterrupt):  # How a copy ends when the bot stops.
            if made := backups.make(datetime.now(UTC).date(), stop):
                log.info("Backed up to %s", made)
    except StoreError as error:
        log.error("Today's backup failed, and is tried again in an hour: %s", error)
    except Exception:
        log.exception("Today's backup failed, and is tried again in an hour")
