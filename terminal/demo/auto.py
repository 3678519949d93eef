"""A whole match, played through the bot's commands and buttons."""

import random

from cogs.screens.seats import plates
from engine.rules import Phase
from terminal import Stop
from terminal.demo.stage import stage
from terminal.replay import score_sheet
from words import ENGLISH


async def play(chance: random.Random) -> None:
    async with stage(chance, pause=0, guide_advises=False) as (_, bot, guest):
        await guest.slash("practice")
        (table,) = bot.app.tables.views()
        while await guest.move():
            pass
        view = await bot.app.tables.look_up(table.id)
        if view is None or view.game.phase is not Phase.OVER:
            raise Stop("The demo's match stopped before its end.")
        board = await guest.slash("leaderboard")
        names = [plate.name for plate in plates(ENGLISH, view)]
        print(f"Score sheet\n{score_sheet(names, view.game.sheet)}\n")
        print(board.alt.replace("·", "-").encode("ascii", "replace").decode())
