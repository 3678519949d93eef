"""Gets a computer's move without holding up the event loop. An expert may be late, but no
other player ever moves for it."""

import math
from contextlib import suppress
from functools import partial

from engine.background import Background
from engine.players import levels
from engine.players.characters import Character
from engine.players.levels import Level
from engine.players.worker import Worker, WorkerFailed
from engine.rules import Move, SeatView

# About a second of thinking. Past that, tables wait on each other.
_LONGEST_BACKLOG, _BACKLOG_TO_SHARE = 20, 4
# Longer than a cold start takes, with its compiling.
_LONGEST_SILENCE = 30
_AFTER_FAILURE_SECONDS = 60


class Computers:
    def __init__(self, worker: Worker, background: Background, *spares: Worker) -> None:
        """A spare is started only when the others fall behind, as each takes much memory."""
        self.worker, self.workers = worker, (worker, *spares)
        self._background = background
        self._monotonic = background.monotonic
        self._failed_at = -math.inf

    @property
    def keep_up(self) -> bool:
        """Whether the experts could take on another table."""
        return (
            self._least_busy().has_room(_LONGEST_BACKLOG)
            and self.worker.silence < _LONGEST_SILENCE
            and self._monotonic() > self._failed_at + _AFTER_FAILURE_SECONDS
        )

    async def move(
        self, level: Level, view: SeatView, seed: int, character: Character | None = None
    ) -> Move:
        """Raises WorkerFailed at a second failure running. The table's clock then asks again."""
        if level is not Level.EXPERT:
            # Quicker than the hand-over to a thread would be.
            return levels.choose(level, view, seed, character)
        with suppress(WorkerFailed):
            return await self._ask_expert(view, seed, character)
        try:
            return await self._ask_expert(view, seed, character)
        except WorkerFailed:
            self._failed_at = self._monotonic()
            raise

    async def _ask_expert(self, view: SeatView, seed: int, character: Character | None) -> Move:
        key, worker = (view, character), self._least_busy()
        cold = next((it for it in self.workers[1:] if not it.is_warm), None)
        if cold and not cold.backlog and not worker.has_room(_BACKLOG_TO_SHARE):
            self._background.start(partial(self.warm_up, cold))
        # A table that is paused and resumed meanwhile asks for the same move again.
        worker = next((it for it in self.workers if it.is_doing(key)), worker)
        return await worker.run(None, levels.choose, Level.EXPERT, view, seed, character, key=key)

    def _least_busy(self) -> Worker:
        """The first among equals, so that a spare which is not needed comes to rest."""
        ready = (it for it in self.workers if it.is_warm or it is self.worker)
        return min(ready, key=lambda it: it.backlog // 2)

    async def warm_up(self, worker: Worker | None = None) -> None:
        with suppress(WorkerFailed):
            await (worker or self.worker).run(None, levels.warm_up, Level.EXPERT, key="warm")

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()

    async def compile_ahead(self) -> None:
        """Fill the compiler's cache at start-up, so that the first expert is not late."""
        await self.warm_up()
        await self.worker.rest()
