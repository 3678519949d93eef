"""The ways in which a request to Discord fails."""

import aiohttp
import discord

DEAD_TOKEN = (10062, 10015, 50027)
ALREADY_ANSWERED = 40060
NO_MORE_FOLLOW_UPS = 40094
GONE = (10003, 10004)
DELETED = 10008
POST_AGAIN = (DELETED, 30046, 50083)
"""Deleted, too old to edit, or in an archived thread, which a new message reopens."""
NO_ACCESS, NOT_ALLOWED = 50001, 50013
_LOCKED = 160005
_TOO_MANY_REQUESTS, _SERVER_ERROR = 429, 500

NETWORK = (OSError, aiohttp.ClientError, discord.RateLimited)
"""A time-out too. Log only the type: the text can hold a URL, and so a token."""


def is_final(error: discord.HTTPException) -> bool:
    """Whether asking again would get the same answer."""
    return error.status < _SERVER_ERROR and error.status != _TOO_MANY_REQUESTS


def may_be_the_picture(error: BaseException) -> bool:
    """Whether the same message might be taken without its picture."""
    if not isinstance(error, discord.HTTPException):
        return False
    return is_final(error) and error.code not in (
        *DEAD_TOKEN,
        *GONE,
        *POST_AGAIN,
        NO_ACCESS,
        _LOCKED,
        NO_MORE_FOLLOW_UPS,
    )
