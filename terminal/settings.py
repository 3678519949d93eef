"""The owner's settings, from the environment or else `.env`."""

import io
import json
import os
import re
from ipaddress import ip_address
from pathlib import Path

from bs4 import UnicodeDammit
from dotenv.parser import parse_stream

from cogs.config import Config
from terminal import Stop

MAX_ENV_BYTES = 64 * 1024
MAX_PAUSE = 10
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
# Word processors curl quotes, and `set X="y"` and Docker's --env-file keep them.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


class Settings:
    """Each setting is checked as it is read, and raises Stop if it is wrong."""

    def __init__(self, file: Path = Path(".env")) -> None:
        self._values: dict[str, str] = {}
        for key, value in (*_read(file), *os.environ.items()):
            if value := value.strip(_WRAPPING):
                self._values[key.upper()] = value

    def get(self, key: str, default: str = "") -> str:
        return self._values.get(key, default)

    @property
    def token(self) -> str:
        token = re.sub(r"(?i)^bot\s+", "", self.get("DISCORD_TOKEN"))
        if not token:
            raise Stop(
                "DISCORD_TOKEN is not set: put your bot's token in .env in this folder, "
                "or play without one with the demo command."
            )
        if not re.fullmatch(r"[\w.-]{1,200}", token, re.ASCII):
            raise Stop(
                "DISCORD_TOKEN is not a bot token: copy it again from the portal's Bot page."
            )
        return token

    @property
    def log_level(self) -> str:
        level = self.get("CALLBREAK_LOG_LEVEL", "INFO").upper()
        if level not in _LEVELS:
            raise Stop(f"CALLBREAK_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
        return level

    @property
    def database(self) -> Path:
        database = self.get("CALLBREAK_DB", str(Config().database))
        if not database.isprintable():
            raise Stop("CALLBREAK_DB holds a control character: write a Windows path unquoted.")
        return Path(os.path.expanduser(database))

    @property
    def config(self) -> Config:
        pause = self.get("CALLBREAK_PAUSE", str(Config().pause)).replace(",", ".")
        if not re.fullmatch(r"\d+\.?\d*|\.\d+", pause) or float(pause) > MAX_PAUSE:
            raise Stop(f"CALLBREAK_PAUSE must be a number of seconds from 0 to {MAX_PAUSE}.")
        return Config(self.database, float(pause))

    @property
    def metrics(self) -> tuple[str, int] | None:
        """Where to serve health and metrics, if anywhere."""
        host = self.get("CALLBREAK_METRICS_HOST", "127.0.0.1")
        try:
            ip_address(host)
        except ValueError:
            raise Stop("CALLBREAK_METRICS_HOST must be an IP address, such as 127.0.0.1.") from None
        port = self.get("CALLBREAK_METRICS_PORT")
        if port and not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 2**16):
            raise Stop("CALLBREAK_METRICS_PORT must be a whole number from 1 to 65535.")
        return (host, int(port)) if port else None

    def faults(self) -> list[str]:
        found = []
        for setting in ("token", "log_level", "config", "metrics"):
            try:
                getattr(self, setting)
            except Stop as stop:
                found.append(str(stop))
        return found


def _read(file: Path) -> list[tuple[str, str]]:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_ENV_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError):
        # A folder of this name is someone's virtual environment.
        return []
    except OSError as error:
        raise Stop(f"{file} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_ENV_BYTES:
        raise Stop(f"{file} is larger than {MAX_ENV_BYTES // 1024} KB, so it is not settings.")
    lines = list(parse_stream(io.StringIO(_decode(data), newline=None)))
    for line in lines:
        if line.error or (line.key and line.value is None):
            # The line is not quoted, as it may hold the token.
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise Stop(f"Line {number} of {file} is not in the form NAME=value.")
    return [(line.key, line.value) for line in lines if line.key and line.value]


def _decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"]).unicode_markup
    # PowerShell's >> appends UTF-16 to a UTF-8 file, and DOS ends a file with Ctrl+Z.
    return (text or "").translate(dict.fromkeys((0, 0x1A, 0xFEFF)))
