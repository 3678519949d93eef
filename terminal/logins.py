"""Keeps a crash loop from using up the day's logins, at which Discord resets the token."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import discord

from cogs.delivery.discord_insides import gateway_of

log = logging.getLogger(__name__)

# Shares of the day's allowance: what is spent freely, and what is kept for reconnecting.
_FREE, _RESERVE = 0.1, 0.1


def wait_before_login(limit: Mapping[str, Any], shards: int) -> float:
    """Seconds that spread the remaining starts over the time until Discord renews them."""
    total, remaining = limit.get("total", 0), limit.get("remaining", 0)
    if remaining >= total * (1 - _FREE):
        return 0
    starts_left = (remaining - total * _RESERVE) // max(shards, 1)
    return float(limit.get("reset_after", 0) / 1000 / max(starts_left, 1))


async def back_off(bot: discord.Client) -> None:
    """Discord's own count is used, so it holds whatever restarts the bot, and on any host."""
    shards, _url, limit = await gateway_of(bot)
    if seconds := wait_before_login(limit, shards):
        log.warning(
            "Only %d of today's logins are left; waiting %.0f s before connecting",
            limit["remaining"],
            seconds,
        )
        await asyncio.sleep(seconds)
