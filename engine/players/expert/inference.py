"""Imagined deals: the unseen cards shared out as the bids and the play so far suggest."""

import numpy as np

from engine.players.expert import networks
from engine.players.expert.board import PACK, bit_of, empty_board
from engine.players.expert.evidence import new_memory, replay
from engine.players.expert.native import Array
from engine.players.expert.networks import SHARP, THUMB
from engine.players.expert.shuffle import Shuffler
from engine.players.expert.walks import LUCK, walk
from engine.rules import SEATS, SeatView

WALKS = 8
"""How many independent walks the deals come from. They take turns in the array."""
STEPS, SETTLING = 8, 12
"""Steps from one deal to the next, and the deals passed over at the start of a walk."""


class Imagination:
    """Boards that agree with all that the seat has seen, with every seat's bid filled in."""

    def __init__(self, view: SeatView, chance: np.random.Generator) -> None:
        public, self._view, self._chance = view.public, view, chance
        plays = [(s, bit_of(card)) for t in (*public.tricks, public.trick) for s, card in t.plays]
        history = np.array(plays, np.int64).reshape(-1, 2)
        gone = np.array([sum({1 << c for s, c in plays if s == seat}) for seat in SEATS], np.int64)
        moments = np.repeat(empty_board(public.rules), len(plays) + 1)
        moments["bids"] = [bid or 0 for bid in public.bids]
        replay(moments, history)
        self._now = moments[-1:].copy()
        self._now["won"], self._now["turn"] = public.won, view.seat
        # Each moment needs to know which cards were then live, whoever held them.
        moments["hands"][:, 0] = PACK - np.cumsum([0, *(1 << card for _, card in plays)])
        self._evidence = moments, history, gone, *new_memory()
        self._shuffler = Shuffler(view, self._now["lacks"][0])
        self._walkers, self._deals = self._evenly(WALKS), self._now[:0]

    def deals(self, size: int) -> Array:
        """The first `size` boards. The walks go on from where they had stopped."""
        if (each := -((len(self._deals) - size) // WALKS)) > 0:
            new = self._walk(each) if self._shuffler.is_whole else self._evenly(each * WALKS)
            new["bids"] = new["bids"].clip(min=self._view.public.rules.min_bid)
            self._deals = np.concatenate([self._deals, new], dtype=new.dtype)
        return self._deals[:size]

    def _evenly(self, size: int) -> Array:
        boards = np.repeat(self._now, size)
        boards["hands"] = self._shuffler.hands(size, self._chance)
        boards["styles"] = np.where(np.arange(size) % 4 == 3, THUMB, SHARP)[:, None]
        boards["styles"][:, self._view.seat] = SHARP
        return boards

    def _walk(self, each: int) -> Array:
        passed = 0 if len(self._deals) else SETTLING
        deals = self._evenly((passed + each) * WALKS)
        luck = self._chance.random((len(deals), STEPS, LUCK), np.float32)
        room = np.repeat(self._now, 2), *networks.load(), networks.new_scratch()
        walk(deals, self._walkers, self._view.seat, luck, self._evidence, *room)
        return deals[passed * WALKS :]
