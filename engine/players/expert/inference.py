"""Imagined deals: the unseen cards shared out as the bids and the play so far suggest."""

import numpy as np

from engine.players.expert import networks
from engine.players.expert.board import BOARD
from engine.players.expert.evidence import gather
from engine.players.expert.native import Array
from engine.players.expert.shuffle import Shuffler
from engine.players.expert.styles import table_odds
from engine.players.expert.walks import LUCK, walk
from engine.rules import SeatView

WALKS = 8
"""How many independent walks the deals come from. They take turns in the array."""
STEPS, SETTLING = 12, 4
"""Steps from one deal to the next, and the deals passed over at the start of a walk."""


class Imagination:
    """Boards that agree with all that the seat has seen, with every seat's bid filled in."""

    def __init__(self, view: SeatView, chance: np.random.Generator) -> None:
        public, self._view, self._chance = view.public, view, chance
        self._evidence = gather(public.rules, public.bids, (*public.tricks, public.trick))
        self._now, self._odds = self._evidence[0][-1:].copy(), table_odds(view)
        self._now["won"], self._now["turn"] = public.won, view.seat
        self._shuffler = Shuffler(view, self._now["lacks"][0])
        self._walkers, self._deals = self._evenly(WALKS), self._now[:0]
        self._room = np.repeat(self._now, 2), *networks.load(), networks.new_scratch()

    def deals(self, size: int) -> Array:
        """The first `size` boards. The walks go on from where they had stopped."""
        if (each := -((len(self._deals) - size) // WALKS)) > 0:
            new = self._walk(each) if self._shuffler.is_whole else self._evenly(each * WALKS)
            # As bytes, since NumPy copies records a field at a time.
            self._deals = np.concatenate([self._deals.view(np.int8), new.view(np.int8)]).view(BOARD)
        return self._deals[:size]

    def any_deal(self) -> Array:
        """One board that costs no walk, for what does not depend on who holds what."""
        return self._walkers[:1].copy()

    def _evenly(self, size: int) -> Array:
        boards = np.repeat(self._now, size)
        boards["hands"] = self._shuffler.hands(size, self._chance)
        # Evenly spaced draws give each style its share of even a few walks.
        draws = (np.arange(size) + self._chance.random()) / size
        tables = self._odds.cumsum().searchsorted(draws * self._odds.cumsum()[-1], side="right")
        boards["styles"] = np.transpose(np.unravel_index(tables, self._odds.shape))
        if not self._shuffler.is_whole:
            boards["bids"] = boards["bids"].clip(min=self._view.public.rules.min_bid)
        return boards

    def _walk(self, each: int) -> Array:
        passed = 0 if len(self._deals) else SETTLING
        deals = np.zeros((passed + each) * WALKS, BOARD)
        deals["hands"] = self._shuffler.hands(len(deals), self._chance)
        luck = self._chance.random((len(deals), STEPS, LUCK), np.float32)
        walk(deals, self._walkers, self._view.seat, luck, self._evidence, self._odds, *self._room)
        return deals[passed * WALKS :]
