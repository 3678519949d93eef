"""The expert plays each day's deals once, in the player's seat and against the same computers."""

import asyncio
import logging
from collections.abc import Callable

from engine.background import Background
from engine.competition.daily import Rounds, rounds_in
from engine.players.levels import Level
from engine.players.worker import WorkerFailed
from engine.store.daily_experts import ExpertScores
from engine.store.deal_sets import DealSet, DealSets
from engine.tables.dealer import Dealer, for_shared_deals
from engine.tables.events import Opened, Started, after, replay
from engine.tables.state import Setup
from engine.tables.steps import Act
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 30, 3600


async def play_alone(dealer: Dealer, deals: DealSet, level: Level) -> Rounds:
    """At a table that is stored nowhere. The key gives it a try's cards and replies."""
    setup = Setup(None, 0, for_shared_deals(deals.rules), deal_key=deals.deal_key)
    setup = setup._replace(levels=(level, *setup.levels[1:]))
    table = replay(0, [Opened(setup, 0), Started()])
    while not table.closed:
        act = Act.DEAL if table.match.turn is None else Act.COMPUTER_MOVE
        table = after(table, dealer.act(table, act, await dealer.choose(table, act)))
    return rounds_in(table.match.sheet)


class DailyExpert:
    """It asks for one move at a time, so a review never waits behind a whole match."""

    def __init__(
        self,
        *,
        scores: ExpertScores,
        deal_sets: DealSets,
        dealer: Dealer,
        background: Background,
        plays: bool,
    ) -> None:
        self.score = scores.of
        self._scores = scores
        self._deal_sets = deal_sets
        self._dealer = dealer
        self._background = background
        self._plays = plays
        self._lock = asyncio.Lock()
        self._is_called = False
        self._retry: asyncio.Handle | None = None
        self._wait = _FIRST_RETRY_SECONDS
        self.watchers: list[Callable[[int], None]] = []
        """Told each finished table whose ending has gained the expert's score."""

    async def want(self, deals: DealSet) -> None:
        await self._scores.want(deals.place_id, deals.name)
        self.catch_up_soon()

    def catch_up_soon(self) -> None:
        if self._plays and not self._is_called:
            self._is_called = True
            self._background.start(self._catch_up)

    async def _catch_up(self) -> None:
        async with self._lock:
            self._is_called = False
            if self._retry:
                self._retry.cancel()
            try:
                while wanted := await self._scores.next_wanted():
                    await self._play(*wanted)
                    self._wait = _FIRST_RETRY_SECONDS
            except (WorkerFailed, StoreError) as error:
                log.warning("The expert will play a daily later (%s)", type(error).__name__)
                self._retry = self._background.later(self._wait, self._catch_up)
                self._wait = min(2 * self._wait, _LONGEST_RETRY_SECONDS)

    async def _play(self, place_id: int, name: str) -> None:
        if (deals := await self._deal_sets.find(place_id, name)) is None:
            return
        try:
            rounds = await play_alone(self._dealer, deals, Level.EXPERT)
        except WorkerFailed:
            await self._scores.note_failure(place_id, name)
            raise
        await self._scores.save(place_id, name, deals.deal_key, rounds)
        for tried in await self._deal_sets.tries(place_id, name):
            for watcher in self.watchers if tried.finished else ():
                watcher(tried.table_id)
