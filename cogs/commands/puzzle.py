"""Puzzles: endings to play, hands to bid, and one's own mistakes."""

from discord import app_commands

from cogs.kit.feature import Feature, slash, tap
from cogs.kit.request import Request
from cogs.screens.parts import Screen
from cogs.screens.puzzle import own_mistake_screen, puzzle_screen
from engine.app.coach.puzzles import OwnMistake
from engine.tables.state import Spot
from words import N_


class Puzzles(Feature):
    @app_commands.command(description=N_("Solve an ending or bid a hand, and build a streak"))
    @slash
    async def puzzle(self, request: Request) -> None:
        await request.think()
        await self.another(request)

    @tap("puzzle_new")
    async def in_new_message(self, request: Request) -> None:
        await request.think()
        await request.send(await _posed(request))

    @tap("puzzle")
    async def another(self, request: Request) -> None:
        await request.acknowledge()
        await request.update(await _posed(request))

    @tap("puzzle_own")
    async def own(
        self, request: Request, table_id: int, round_index: int, moves: int, move: str
    ) -> None:
        await request.acknowledge()
        spot = Spot(table_id, round_index, moves)
        own = await request.app.puzzles.answer_own(request.caller, spot, move)
        await request.update(own_mistake_screen(request.display, own, move))

    @tap("puzzle_play")
    async def play(self, request: Request, seed: int, grade: int, card: str) -> None:
        await _answer(request, seed, grade, card, bids=False)

    @tap("puzzle_bid")
    async def bid(self, request: Request, seed: int, grade: int, bid: str) -> None:
        await _answer(request, seed, grade, bid, bids=True)


async def _posed(request: Request) -> Screen:
    posed = await request.app.puzzles.pose(request.caller)
    if isinstance(posed, OwnMistake):
        return own_mistake_screen(request.display, posed)
    return puzzle_screen(request.display, posed)


async def _answer(request: Request, seed: int, grade: int, move: str, bids: bool) -> None:
    await request.acknowledge()
    posed = await request.app.puzzles.answer(request.caller, seed, grade, move, bids)
    await request.update(puzzle_screen(request.display, posed, move))
