"""Each candidate is played out on the same imagined deals, and the clearly worse drop out."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.players.expert import networks
from engine.players.expert.board import bit_of, bits_of, distinct, play
from engine.players.expert.inference import WALKS, Imagination
from engine.players.expert.native import Array, kernel
from engine.players.expert.networks import SCORES, SHARP, SPARE, play_out, score_cards
from engine.players.expert.stakes import outcomes
from engine.rules import Card, Move, SeatView

WORTH, MARGIN, MADE = range(3)
# Before any playout, a card is taken to be worth its logit times this, give or take the doubt.
POINTS_PER_LOGIT, DOUBT = 0.02, 0.3
# An odd card must lead the best plain one by this many standard errors, and these points more.
SURE, TRIFLE = 1.5, 0.01
WHIMS = 0.7
"""How far the other seats stray from their best cards in a playout, in logits."""
# With fewer cards in hand, playouts are shorter and leave time for this many times as many.
_LATE = {2: 2.5, 3: 2.5, 4: 2.5, 5: 2.0, 6: 1.5, 7: 1.3, 8: 1.3, 9: 1.15}
_STAGES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0)
_FIELDS = (5, 4, 3, 2, 1)
"""The share of the deals that each stage reaches, and how many moves outlive it at most."""
_HOPE = 1.3
"""A move drops out when it trails by this many standard errors."""


class Search:
    """The playouts of one decision."""

    def __init__(self, view: SeatView, seed: int, samples: int) -> None:
        samples = int(samples * _LATE.get(len(view.hand), 1))
        self.view, self.size = view, samples
        chance = np.random.default_rng(seed % 2**64)
        # The noise of a softmax, for each card of each deal. Deals overlap in it to save time.
        self._whims = chance.gumbel(0, WHIMS, samples + 64).astype(np.float32)
        self._imagination = Imagination(view, chance)
        self._policy, self._scratch = networks.load()[0], networks.new_scratch()
        self._results: dict[Move, Array] = {}
        self._habits = np.zeros(64)
        if None not in view.public.bids:
            _score(self._imagination.deals(1), self._policy, self._scratch)
            self._habits = POINTS_PER_LOGIT * self._scratch[SCORES].astype(float)

    def best(self, moves: Sequence[Move], odd: Collection[Move] = ()) -> Move:
        """The move that is worth most. One that is `odd` is taken only if it surely is."""
        field = list(moves)
        for share, most in zip(_STAGES, _FIELDS, strict=True):
            if len(field) == 1:
                break
            size = max(1, round(share * self.size))
            is_odd = np.array([move in odd for move in field])
            gaps, _ = self.compare(field, size, field[int(np.argmin(is_odd))])
            plain = field[int(np.argmax(np.where(is_odd, -np.inf, gaps)))]
            gaps, errors = self.compare(field, size, plain)
            gaps -= is_odd * (SURE * errors * np.sqrt(share) + TRIFLE)
            order = np.argsort(-gaps, kind="stable")
            if share == 1:
                return field[int(order[0])]
            hopeful = [field[at] for at in order if gaps[at] + _HOPE * errors[at] > 0]
            field = [plain, *[move for move in hopeful if move != plain][: most - 1]]
        return field[0]

    def compare(self, moves: Sequence[Move], size: int, best: Move) -> tuple[Array, Array]:
        """Each move's worth less that of `best`, and the errors."""
        worth, first = self.results(moves, size)[WORTH], moves.index(best)
        paired = worth - worth[first]
        gaps, noise = paired.mean(axis=1), paired.var(axis=1) / size
        if size >= 2 * WALKS:
            # Deals from one walk are alike, which shows in how the walks disagree.
            by_walk = paired[:, : size - size % WALKS].reshape(len(moves), -1, WALKS).mean(axis=1)
            noise = np.maximum(noise, by_walk.var(axis=1, ddof=1) / WALKS)
        if isinstance(best, Card):
            habits = self._habits[[bit_of(move) for move in moves if isinstance(move, Card)]]
            gaps += (habits - habits[first] - gaps) * noise / (noise + DOUBT**2)
        return gaps, np.sqrt(noise)

    def results(self, moves: Sequence[Move], size: int) -> Array:
        """Outcomes on the first `size` deals, by kind, move and deal."""
        public, seat = self.view.public, self.view.seat
        for move in moves:
            known = self._results.get(move, np.empty((3, 0)))
            if (done := known.shape[1]) < size:
                boards = self.played_out(move, size, done)
                more = outcomes(public, seat, boards["bids"], boards["won"])
                self._results[move] = np.hstack([known, more])
        return np.stack([self._results[move][:, :size] for move in moves], axis=1)

    def played_out(self, move: Move, size: int, done: int = 0) -> Array:
        """The deals from `done` up to `size`, each played to its end after that move."""
        boards = self._imagination.deals(size)[done:].copy()
        card = bit_of(move) if isinstance(move, Card) else -1
        if card < 0:
            boards["bids"][:, self.view.seat], boards["turn"] = move, self.view.public.trick.leader
        mine, whims = bits_of(self.view.hand), self._whims[done:]
        _finish(boards, mine, card, whims, self._policy, self._scratch)
        return boards


@kernel
def _score(boards: Array, policy: Array, scratch: Array) -> None:
    score_cards(boards[0], distinct(boards[0]), policy[SHARP], scratch)


@kernel
def _finish(
    boards: Array, mine: int, card: int, whims: Array, policy: Array, scratch: Array
) -> None:
    for deal in range(len(boards)):
        for each in range(64):
            scratch[SPARE, each] = 0 if mine >> each & 1 else whims[deal + each]
        if card >= 0:
            play(boards[deal], card)
        play_out(boards[deal], scratch[SPARE], policy, scratch)
