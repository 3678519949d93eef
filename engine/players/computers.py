"""Gets a computer's move without holding up the event loop. An expert may be late, but no
other player ever moves for it."""

import asyncio
import math
from contextlib import suppress

from engine.background import Background
from engine.players import levels
from engine.players.characters import Character
from engine.players.levels import Level
from engine.players.worker import Worker, WorkerFailed
from engine.rules import Move, SeatView

# About a second of thinking. Past that, tables wait on each other.
_LONGEST_BACKLOG = 20
# Longer than a cold start takes, with its compiling.
_LONGEST_SILENCE = 30
_AFTER_FAILURE_SECONDS = 60


class Computers:
    def __init__(self, worker: Worker, background: Background) -> None:
        self.worker = worker
        self._monotonic = background.monotonic
        self._failed_at = -math.inf

    @property
    def keep_up(self) -> bool:
        """Whether the experts could take on another table."""
        return (
            self.worker.has_room(_LONGEST_BACKLOG)
            and self.worker.silence < _LONGEST_SILENCE
            and self._monotonic() > self._failed_at + _AFTER_FAILURE_SECONDS
        )

    async def move(
        self, level: Level, view: SeatView, seed: int, character: Character | None = None
    ) -> Move:
        """Raises WorkerFailed at a second failure running. The table's clock then asks again."""
        if level is not Level.EXPERT:
            return await asyncio.to_thread(levels.choose, level, view, seed, character)
        with suppress(WorkerFailed):
            return await self._ask_expert(view, seed, character)
        try:
            return await self._ask_expert(view, seed, character)
        except WorkerFailed:
            self._failed_at = self._monotonic()
            raise

    async def _ask_expert(self, view: SeatView, seed: int, character: Character | None) -> Move:
        # A table that is paused and resumed meanwhile asks for the same move again.
        return await self.worker.run(
            None, levels.choose, Level.EXPERT, view, seed, character, key=(view, character)
        )

    async def warm_up(self) -> None:
        with suppress(WorkerFailed):
            await self.worker.run(None, levels.warm_up, Level.EXPERT)

    async def compile_ahead(self) -> None:
        """Fill the compiler's cache at start-up, so that the first expert is not late."""
        await self.warm_up()
        await self.worker.rest()
