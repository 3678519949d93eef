"""The owner's settings, from the environment or else `.env`."""

import io
import os
import re
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path

from dotenv.parser import parse_stream
from ftfy import guess_bytes

from engine.app.config import Config
from engine.store.daily_backups import DailyBackups
from terminal import Stop

MAX_ENV_BYTES = 64 * 1024
MAX_PAUSE = 10
USUAL_BACKUPS, MAX_BACKUPS = 3, 30
MAX_URL = 300
NAMES = (
    *("DISCORD_TOKEN", "CALLBREAK_DB", "CALLBREAK_PAUSE", "CALLBREAK_LOG_LEVEL"),
    *("CALLBREAK_METRICS_PORT", "CALLBREAK_METRICS_HOST", "CALLBREAK_PRIVACY_URL"),
    *("CALLBREAK_BACKUPS", "CALLBREAK_BACKUP_DIR"),
)
_BY_ENDING = {name.partition("_")[2]: name for name in NAMES} | {
    "BOT_TOKEN": "DISCORD_TOKEN",
    "DATABASE": "CALLBREAK_DB",
}
_NAME = r"[A-Za-z_][A-Za-z0-9_]{0,39}"
_VARIABLE = re.compile(rf"\$\{{(?P<name>{_NAME})(?::-(?P<otherwise>[^}}]*))?\}}")
_PATH_VARIABLE = re.compile(rf"{_VARIABLE.pattern}|\${_NAME}|%{_NAME}%")
_DEEPEST, _LONGEST_PART = 3, 1000
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
# Word processors curl quotes, and `set X="y"` and Docker's --env-file keep them.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"
# Invisible, but part of the spelling of Nepali and Bengali words, and of some emoji.
_JOINERS = "\u200c\u200d"
# PowerShell's >> appends UTF-16 to a UTF-8 file. DOS ends one with Ctrl+Z: U+FFFD in ftfy's cp1252.
_LEFT_BY_EDITORS = dict.fromkeys((0, 0xFEFF, 0x1A, 0xFFFD))


class Settings:
    """Each setting is checked as it is read, and raises Stop if it is wrong."""

    def __init__(self, file: Path = Path(".env")) -> None:
        self._values: dict[str, str] = {}
        in_file = _read(file)
        self._in_file = {key.upper() for key, _value in in_file}
        for key, value in (*in_file, *os.environ.items()):
            if value := value.strip(_WRAPPING):
                self._values[key.upper()] = value

    def get(self, key: str, default: str = "") -> str:
        """With each `${NAME}` in it replaced."""
        return self._expanded(key, _VARIABLE) or default

    def _expanded(self, key: str, shape: re.Pattern[str], within: tuple[str, ...] = ()) -> str:
        def value_of(found: re.Match[str]) -> str:
            name = (found["name"] or found[0].strip("$%")).upper()
            is_circle = name in (key, *within) or len(within) >= _DEEPEST
            value = "" if is_circle else self._expanded(name, shape, (key, *within))
            # Windows has no HOME.
            value = value or (os.path.expanduser("~") if name == "HOME" else found["otherwise"])
            # A folder may be called `my$games`.
            if value is None and (found["name"] or found.start() == 0):
                raise Stop(f"{key} uses {name}, which is not set: set it, or write its value out.")
            return found[0] if value is None else value

        value = shape.sub(value_of, self._values.get(key, ""))
        if within and len(value) > _LONGEST_PART:
            raise Stop(f"{within[0]} uses {key}, which is over {_LONGEST_PART} characters long.")
        return value

    @property
    def token(self) -> str:
        token = re.sub(r"(?i)^bot\s+", "", self.get("DISCORD_TOKEN"))
        if not token:
            for name, meant in self._misspelt().items():
                if meant == "DISCORD_TOKEN":
                    raise Stop(f"DISCORD_TOKEN is not set, but {name} is: rename it.")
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
        return self._path("CALLBREAK_DB", Config().database)

    def _path(self, name: str, default: Path) -> Path:
        if name not in self._values:
            return default
        if (unexpanded := self._as_written(name)) is not None:
            return unexpanded
        path = self._expanded(name, _PATH_VARIABLE) or str(default)
        if unseen := [it for it in path if not it.isprintable() and it not in _JOINERS]:
            raise Stop(
                f"{name} holds an invisible character, U+{ord(unseen[0]):04X}: "
                "type it again, and write a Windows path unquoted."
            )
        path = os.path.expanduser(path)
        if ("${" in path or re.match(r"~[^/\\]*[/\\]", path)) and not os.path.exists(path):
            raise Stop(f"{name} has a ~ or a ${{ that stands for no folder: write the path out.")
        return Path(path)

    def _as_written(self, name: str) -> Path | None:
        """Earlier releases made a folder called `${HOME}`, and what is in it must not be lost."""
        path = os.path.expanduser(self._values.get(name, ""))
        return Path(path) if _PATH_VARIABLE.search(path) and os.path.exists(path) else None

    @property
    def backups(self) -> DailyBackups | None:
        kept = self.get("CALLBREAK_BACKUPS", str(USUAL_BACKUPS))
        if not (re.fullmatch(r"[0-9]{1,2}", kept) and int(kept) <= MAX_BACKUPS):
            raise Stop(
                "CALLBREAK_BACKUPS must be how many daily backups to keep, "
                f"from 0 (none) to {MAX_BACKUPS}."
            )
        folder = self._path("CALLBREAK_BACKUP_DIR", self.database.parent / "backups")
        return DailyBackups(self.database, folder, int(kept)) if int(kept) else None

    @property
    def privacy_url(self) -> str | None:
        url = self.get("CALLBREAK_PRIVACY_URL")
        if url and not (len(url) <= MAX_URL and re.fullmatch(r"https?://[^\s/]+\.\S+", url)):
            raise Stop(
                "CALLBREAK_PRIVACY_URL must be a web address that starts with https://, "
                f"of up to {MAX_URL} characters."
            )
        return url or None

    @property
    def config(self) -> Config:
        pause = self.get("CALLBREAK_PAUSE", str(Config().pause)).replace(",", ".")
        if not re.fullmatch(r"\d+\.?\d*|\.\d+", pause) or float(pause) > MAX_PAUSE:
            raise Stop(f"CALLBREAK_PAUSE must be a number of seconds from 0 to {MAX_PAUSE}.")
        return Config(self.database, float(pause), privacy_url=self.privacy_url)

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
        for setting in ("token", "log_level", "config", "privacy_url", "metrics", "backups"):
            try:
                getattr(self, setting)
            except Stop as stop:
                found.append(str(stop))
        return [*dict.fromkeys(found), *self.ignored()]

    def ignored(self) -> list[str]:
        """A sentence for each name that looks meant for the bot, but does nothing."""
        found = [
            f"{name} is not a setting" + (f"; did you mean {meant}?" if meant else ".")
            for name, meant in self._misspelt().items()
            if meant != "DISCORD_TOKEN"
        ]
        for name in ("CALLBREAK_DB", "CALLBREAK_BACKUP_DIR"):
            if (path := self._as_written(name)) and _PATH_VARIABLE.match(str(path)):
                found.append(
                    f"{name} is not expanded, since there is a path really called {path}: "
                    "stop the bot, and move that to where it was meant to be."
                )
        if "NUMBA_CACHE_DIR" in self._in_file - os.environ.keys():
            found.append("NUMBA_CACHE_DIR does nothing in .env: set it in the environment.")
        return found

    def _misspelt(self) -> dict[str, str | None]:
        """Other programs share the environment, and Docker Compose shares the file."""
        found: dict[str, str | None] = {}
        # A name of any other shape may be a token, and is never shown.
        for name in sorted(it for it in self._values if re.fullmatch(r"[\w-]{1,40}", it, re.ASCII)):
            if name in NAMES:
                continue
            prefix, _, rest = name.replace("-", "_").replace("CALL_", "CALL").partition("_")
            if get_close_matches(prefix, ["CALLBREAK"], cutoff=0.8):
                like = get_close_matches(rest, _BY_ENDING, 1, 0.5)
                found[name] = _BY_ENDING[like[0]] if like else None
            elif name in self._in_file and name in _BY_ENDING:
                found[name] = _BY_ENDING[name]
            elif like := get_close_matches(name, NAMES, 1, 0.8 if name in self._in_file else 0.9):
                found[name] = like[0]
        # Beside the real one, it is a spare, or another bot's.
        has_token = "DISCORD_TOKEN" in self._values
        return {name: it for name, it in found.items() if not (has_token and it == "DISCORD_TOKEN")}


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
    try:
        # It goes by what is valid. Detectors that go by statistics misread a file this short.
        text, _encoding = guess_bytes(data)
    except UnicodeDecodeError:
        raise Stop(f"{file} cannot be read as text: save it as UTF-8.") from None
    lines = list(parse_stream(io.StringIO(text.translate(_LEFT_BY_EDITORS), newline=None)))
    for line in lines:
        if line.error or (line.key and line.value is None):
            # The line is not quoted, as it may hold the token.
            text = line.original.string
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise Stop(f"Line {number} of {file} is not in the form NAME=value.")
    return [(line.key, line.value) for line in lines if line.key and line.value]
