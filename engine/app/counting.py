"""The counting that is done after a table has closed: ratings, and results that had to wait."""

import logging
from collections.abc import Callable

from engine.background import Background
from engine.store.log import MoveLog
from engine.store.ratings import Ratings
from engine.tables.state import Setup
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class Counting:
    def __init__(
        self,
        moves: MoveLog,
        ratings: Ratings,
        is_sealed: Callable[[Setup], bool],
        background: Background,
    ) -> None:
        self._moves = moves
        self._ratings = ratings
        self._is_sealed = is_sealed
        self._background = background

    def catch_up_soon(self) -> None:
        self._background.start(self._catch_up)

    async def _catch_up(self) -> None:
        try:
            async with self._ratings.lock:
                await self._moves.count_unsealed(self._is_sealed)
            await self._ratings.catch_up()
        except StoreError as error:
            log.warning("Ratings will be brought up to date later: %s", error)
            self._background.later(_RETRY_SECONDS, self._catch_up)
