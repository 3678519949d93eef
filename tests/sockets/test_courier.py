"""A full bot's hands go through another process, and play goes on whatever becomes of it."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from harness.standin import BotProcess, Person, Player, StandIn
from harness.standin.interactions import TOKEN_PREFIX
from harness.standin.players import erase
from harness.standin.process import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the probe reads /proc")
FULL = ("-m", "harness.standin.probe", "--full")


async def courier_of(bot, player):
    """Plays until the other process is drawing, and gives its id."""
    async with asyncio.timeout(60):
        await player.play(turns=1)
        while not (figures := await bot.probe())["draws_elsewhere"]:
            await player.play(turns=1)
    return figures["children"]["courier"]


async def ended(pid):
    status = Path(f"/proc/{pid}/status")
    async with asyncio.timeout(30):
        while status.exists() and "zombie" not in status.read_text():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.05)


async def plays_on_with_pictures(player):
    await player.play(turns=2)
    await player.turn()
    await player.person.until(lambda: player.hand and player.hand.pictures)


async def practise(discord):
    player = Player(Person(discord), lambda: 0.7)
    await player.person.command("practice", guided=False)
    return player


async def test_faults_of_discord_and_of_the_process_itself():
    async with (
        StandIn() as discord,
        BotProcess(discord, ROOT, {"PYTHONPATH": str(ROOT)}, FULL) as bot,
    ):
        player, other = await practise(discord), await practise(discord)
        courier = await courier_of(bot, player)

        reset = discord.faults.reset(lambda call: call.kind == "answer")
        await plays_on_with_pictures(player)
        refusal = discord.faults.refuse(lambda call: call.files, 400, 20009)
        await other.play(turns=1)
        await other.person.until(lambda: other.hand and "Your cards" in other.hand.text)
        refusal.end()
        assert reset.hits and refusal.hits and (await bot.probe())["draws_elsewhere"]
        assert "/{token}/callback: status 400, code 20009" in bot.log

        # Its caches hold names and faces.
        await erase(Person(discord))
        await ended(courier)
        courier = await courier_of(bot, player)

        os.kill(courier, signal.SIGSTOP)
        await plays_on_with_pictures(player)
        os.kill(courier, signal.SIGKILL)
        await plays_on_with_pictures(player)
        assert not (await bot.probe())["draws_elsewhere"]
        assert player.person.failures == 0 and "process has ended" in bot.log
        assert TOKEN_PREFIX not in bot.log and " ERROR " not in bot.log

        await bot.restart()
        courier = await courier_of(bot, player)
        await bot.stop(kill=True)
        await ended(courier)
