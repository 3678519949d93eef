"""The real `callbreak` process, connected to a stand-in."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from harness.standin.payloads import BOT_TOKEN, Json
from harness.standin.server import StandIn

ROOT = Path(__file__).resolve().parents[2]
_LAUNCH = (str(Path(__file__).with_name("launch.py")),)
_START_SECONDS, _STOP_SECONDS = 120, 30


class BotProcess:
    """Its database and its log last from one start to the next."""

    def __init__(
        self,
        discord: StandIn,
        checkout: Path = ROOT,
        settings: Mapping[str, str] | None = None,
        launcher: Sequence[str] = _LAUNCH,
    ) -> None:
        self._discord = discord
        self._command = [sys.executable, *launcher, str(checkout)]
        # It runs in a folder of its own, so that no owner's .env or database is ever found.
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        outside = {
            key: value
            for key, value in os.environ.items()
            if not key.upper().startswith(("CALLBREAK_", "DISCORD_"))
        }
        self._environment = {**outside, "DISCORD_TOKEN": BOT_TOKEN, **(settings or {})}

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
        self._folder.cleanup()

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def folder(self) -> Path:
        return Path(self._folder.name)

    async def command(self, *args: str) -> tuple[int | None, str]:
        """Run a subcommand beside the bot. Gives its status and all that it printed."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *_LAUNCH, self._command[-1], self._discord.url, *args),
            cwd=self.folder,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    async def start(self) -> None:
        """Returns once it is on the gateway. Raises RuntimeError, with the log, if it never is."""
        connected = self._discord.gateway.connected
        connected.clear()
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command,
                self._discord.url,
                cwd=self._folder.name,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        waits = [asyncio.create_task(connected.wait()), asyncio.create_task(self.process.wait())]
        try:
            await asyncio.wait(waits, timeout=_START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            if not connected.is_set():
                await self.stop(kill=True)
        if not connected.is_set():
            raise RuntimeError(f"The bot did not connect:\n{self.log}")

    async def stop(self, *, kill: bool = False) -> None:
        """By SIGTERM, or SIGKILL. Raises TimeoutError if it had to be killed after all."""
        try:
            with suppress(ProcessLookupError):
                (self.process.kill if kill else self.process.terminate)()
            await asyncio.wait_for(self.process.wait(), _STOP_SECONDS)
        finally:
            if self.process.returncode is None:
                self.process.kill()

    async def probe(self, *, census: bool = False) -> Json:
        """The figures of a bot that was launched by `probe.py`. A census stops it for a moment."""
        file = Path(self._folder.name, "probe.json")
        self.process.send_signal(signal.SIGUSR2 if census else signal.SIGUSR1)
        async with asyncio.timeout(_START_SECONDS):
            while not file.exists():  # noqa: ASYNC110, ASYNC240
                await asyncio.sleep(0.02)
        figures: Json = json.loads(file.read_bytes())  # noqa: ASYNC240
        file.unlink()  # noqa: ASYNC240
        return figures

    async def restart(self, *, kill: bool = False) -> None:
        await self.stop(kill=kill)
        await self.start()
