"""An ending to solve."""

import secrets

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.screens.puzzle import puzzle_screen
from words import N_


class Puzzles(Feature):
    @app_commands.command(description=N_("Solve an ending with all the cards open"))
    @slash
    async def puzzle(self, request: Request) -> None:
        await request.think()
        await self.another(request)

    @tap("puzzle")
    async def another(self, request: Request) -> None:
        await self.answer(request, secrets.randbits(40), "")

    @tap("puzzle_card")
    async def answer(self, request: Request, seed: int, card: str) -> None:
        await request.acknowledge()
        ending = await request.app.coaching.puzzle(request.caller, seed)
        await request.update(puzzle_screen(request.display, ending, seed, card))
