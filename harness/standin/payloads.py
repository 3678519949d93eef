"""Discord's ids, errors and JSON objects, with the fields that discord.py reads."""

import itertools
import time
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

APP_ID = 100_000_000_000_000_001
BOT_TOKEN = "stand-in.bot.token"
EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
PRIVATE_THREAD = 12
ALL_PERMISSIONS = str((1 << 53) - 1)
_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


class Refusal(Exception):
    def __init__(self, status: int, code: int, text: str, errors: Json | None = None) -> None:
        super().__init__(text)
        self.status, self.code, self.errors = status, code, errors


def now() -> float:
    """Discord's clock, which a test can set apart from the host's."""
    return time.time()


def snowflake() -> int:
    """The bot reads the ages of messages and taps from their ids."""
    return (int(now() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def timestamp() -> str:
    return datetime.fromtimestamp(now(), UTC).isoformat()


def user(user_id: int, name: str) -> Json:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APP_ID, "Call Break") | {"bot": True}
APPLICATION = {
    "id": str(APP_ID),
    "name": "Call Break",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(APP_ID + 1, "Owner"),
    "verify_key": "",
}


def member(of: Json) -> Json:
    return {"user": of, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "cards", "position": 0}


def thread(parent_id: int, asked: Json) -> Json:
    times = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": timestamp()}
    return {
        "id": str(snowflake()),
        "guild_id": str(parent_id),
        "parent_id": str(parent_id),
        "owner_id": str(APP_ID),
        "name": asked["name"],
        "type": asked["type"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": times,
    }


def guild(channel_id: int) -> Json:
    """A server has the id of its only channel, as Discord's oldest have of their first."""
    everyone = {"id": str(channel_id), "name": "@everyone", "permissions": ALL_PERMISSIONS}
    return {
        "id": str(channel_id),
        "name": "Card room",
        "preferred_locale": "en-US",
        "member_count": 1,
        "roles": [everyone],
        "channels": [channel(channel_id)],
        "members": [member(BOT_USER)],
    }
