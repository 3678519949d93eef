"""Puzzles: endings to play, and hands to bid."""

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.screens.puzzle import puzzle_screen
from words import N_


class Puzzles(Feature):
    @app_commands.command(description=N_("Solve an ending or bid a hand, and build a streak"))
    @slash
    async def puzzle(self, request: Request) -> None:
        await request.think()
        await self.another(request)

    @tap("puzzle")
    async def another(self, request: Request) -> None:
        await request.acknowledge()
        posed = await request.app.puzzles.pose(request.caller)
        await request.update(puzzle_screen(request.display, posed))

    @tap("puzzle_play")
    async def play(self, request: Request, seed: int, grade: int, card: str) -> None:
        await _answer(request, seed, grade, card, bids=False)

    @tap("puzzle_bid")
    async def bid(self, request: Request, seed: int, grade: int, bid: str) -> None:
        await _answer(request, seed, grade, bid, bids=True)


async def _answer(request: Request, seed: int, grade: int, move: str, bids: bool) -> None:
    await request.acknowledge()
    posed = await request.app.puzzles.answer(request.caller, seed, grade, move, bids)
    await request.update(puzzle_screen(request.display, posed, move))
