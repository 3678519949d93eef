"""Each candidate is played out on the same imagined deals, for as long as the choice matters."""

from collections.abc import Collection, Sequence
from math import erfc, exp, inf, pi, sqrt

import numpy as np

from engine.players.expert import networks
from engine.players.expert.board import BOARD, bit_of, distinct, play
from engine.players.expert.inference import WALKS, Imagination
from engine.players.expert.native import Array, kernel
from engine.players.expert.networks import SCORES, SHARP, SPARE, play_out, policy_of, score_cards
from engine.players.expert.stakes import outcomes
from engine.rules import Card, Move, SeatView

WORTH, MARGIN, MADE = range(3)
# Before any playout, a card is taken to be worth its logit times this, give or take the doubt.
POINTS_PER_LOGIT, DOUBT = 0.03, 0.4
# An odd card must lead the best plain one by this many standard errors, and these points more.
SURE, TRIFLE = 1.5, 0.03
WHIMS = 0.7
"""How far the other seats stray from their best cards in a playout, in logits."""
# With fewer cards in hand, playouts are shorter and leave time for this many times as many.
_LATE = {2: 2.5, 3: 2.5, 4: 2.5, 5: 2.0, 6: 1.5, 7: 1.3, 8: 1.3, 9: 1.15}
_REACH = {8: 12, 9: 8, 10: 6, 11: 5, 12: 5, 13: 5}
"""By cards in hand, how many logits a card may trail by and still be played out. In an ending the
policy is now and then badly wrong, so every card is."""
_FIRST = 16
"""The first stage has one in this many of the samples, and each later stage twice as many."""
PRICE = 0.14
"""What more playouts must be expected to gain, in points. See `Search._is_open`."""
_SURPRISE = 5.0
"""A few deals can all miss a rare swing, so one of this size, squared, is taken to be lurking."""


class Search:
    """The playouts of one decision."""

    def __init__(self, view: SeatView, seed: int, samples: int) -> None:
        self._effort, samples = samples, int(samples * _LATE.get(len(view.hand), 1))
        self.view, self.size = view, samples
        chance = np.random.default_rng(seed % 2**64)
        # The noise of a softmax, for each card of each deal. Deals overlap in it to save time.
        self._whims = chance.gumbel(0, WHIMS, samples + 64).astype(np.float32)
        self._imagination = Imagination(view, chance)
        self._policy, self._scratch = networks.load()[0], networks.new_scratch()
        self._rows = {move: row for row, move in enumerate(view.legal)}
        self._results, self._done = np.empty((3, len(view.legal), samples)), [0] * len(view.legal)
        self._habits = np.zeros(64)
        if None not in view.public.bids:
            _score(self._imagination.any_deal(), self._policy, self._scratch)
            self._habits = POINTS_PER_LOGIT * self._scratch[SCORES].astype(float)

    def best(self, moves: Sequence[Move], odd: Collection[Move] = ()) -> Move:
        """The move that is worth most. One that is `odd` is taken only if it surely is."""
        field, size = self._likely(moves, odd), max(1, self._effort // _FIRST)
        if len(field) == 1:
            return field[0]
        while True:
            is_odd = np.array([move in odd for move in field])
            gaps, _ = self.compare(field, size, field[int(is_odd.argmin())])
            plain = field[int(np.where(is_odd, -np.inf, gaps).argmax())]
            gaps, errors = self.compare(field, size, plain, _SURPRISE)
            gaps -= is_odd * (SURE * errors * sqrt(size / self._effort) + TRIFLE)
            leader = field[int(gaps.argmax())]
            rivals = [
                move
                for move, gap, error in zip(field, gaps.tolist(), errors.tolist(), strict=True)
                if move != plain and self._is_open(gap, error, size)
            ]
            if not rivals or size == self.size:
                return leader
            field, size = [*dict.fromkeys([plain, leader, *rivals])], min(2 * size, self.size)

    def _likely(self, moves: Sequence[Move], odd: Collection[Move]) -> list[Move]:
        """Without the cards that the policy thinks far worse than its best plain one."""
        habits = {it: self._habits[bit_of(it)] if isinstance(it, Card) else 0 for it in moves}
        best = max(habit for move, habit in habits.items() if move not in odd)
        least = best - POINTS_PER_LOGIT * _REACH.get(len(self.view.hand), inf)
        return [move for move, habit in habits.items() if habit >= least]

    def _is_open(self, gap: float, error: float, size: int) -> bool:
        """Whether knowing the true gap is worth the time of another stage.

        So the search gives up early both on a move that is clearly worse and on one that hardly
        differs, and spends its time where a wrong choice would be costly.
        """
        lead = abs(gap) / error
        gain = error * (exp(-(lead**2) / 2) / sqrt(2 * pi) - lead * erfc(lead / sqrt(2)) / 2)
        public, cards = self.view.public, len(self.view.hand)
        time = size / self._effort * cards
        if None in public.bids:
            time /= 2  # Deals come quickly while there are no cards to explain.
        elif public.rules.scoring == "call_bridge" and cards in _REACH:
            time *= 2  # A playout has far more cards to weigh.
        # Errors fall with the root of the effort, and so must the price.
        return gain > PRICE * time / sqrt(self._effort)

    def compare(
        self, moves: Sequence[Move], size: int, best: Move, surprise: float = 0
    ) -> tuple[Array, Array]:
        """Each move's worth less that of `best`, and the errors."""
        first = moves.index(best)
        gaps, noise = _paired(self.results(moves, size), first)
        noise += surprise / size**2
        if isinstance(best, Card):
            habits = self._habits[[bit_of(move) for move in moves if isinstance(move, Card)]]
            gaps += (habits - habits[first] - gaps) * noise / (noise + DOUBT**2)
        return gaps, np.sqrt(noise)

    def results(self, moves: Sequence[Move], size: int) -> Array:
        """Outcomes on the first `size` deals, by kind, move and deal."""
        rows = [self._rows[move] for move in moves]
        for done in {self._done[row] for row in rows if self._done[row] < size}:
            behind = [row for row in rows if self._done[row] == done]
            boards = self.played_out([self.view.legal[row] for row in behind], size, done)
            more = outcomes(self.view.public, self.view.seat, boards["bids"], boards["won"])
            self._results[:, behind, done:size] = more.reshape(3, len(behind), -1)
            for row in behind:
                self._done[row] = size
        return self._results[:, :, :size].take(rows, axis=1)

    def played_out(self, moves: Sequence[Move], size: int, done: int = 0) -> Array:
        """For each move in turn, the deals from `done` up to `size`, played to their ends."""
        deals, whims = self._imagination.deals(size)[done:], self._whims[done:]
        boards = np.empty(len(moves) * len(deals), BOARD)
        codes = np.array([bit_of(move) if isinstance(move, Card) else -move for move in moves])
        leader = self.view.public.trick.leader
        _finish(boards, deals, codes, leader, whims, self._policy, self._scratch)
        return boards


@kernel
def _score(boards: Array, policy: Array, scratch: Array) -> None:
    score_cards(boards[0], distinct(boards[0]), policy[policy_of(boards[0], SHARP)], scratch)


@kernel
def _finish(
    boards: Array,
    deals: Array,
    moves: Array,
    leader: int,
    whims: Array,
    policy: Array,
    scratch: Array,
) -> None:
    """A move is a card, or minus a bid."""
    for deal in range(len(deals)):
        mine = deals[deal].hands[deals[deal].turn]
        for each in range(64):
            scratch[SPARE, each] = 0 if mine >> each & 1 else whims[deal + each]
        for at in range(len(moves)):
            boards[at * len(deals) + deal] = deals[deal]
            board = boards[at * len(deals) + deal]
            if moves[at] >= 0:
                play(board, moves[at])
            else:
                board.bids[board.turn], board.turn = -moves[at], leader
            play_out(board, scratch[SPARE], policy, scratch)


@kernel
def _paired(results: Array, first: int) -> tuple[Array, Array]:
    """The mean of each move's worth less that of the `first`, and the square of its error."""
    _, moves, size = results.shape
    gaps, noise, by_walk = np.zeros(moves), np.zeros(moves), np.zeros(WALKS)
    for move in range(moves):
        total = squares = by_walk[:] = 0.0
        for deal in range(size):
            gap = results[WORTH, move, deal] - results[WORTH, first, deal]
            total, squares = total + gap, squares + gap * gap
            if deal < size - size % WALKS:
                by_walk[deal % WALKS] += gap / (size // WALKS)
        gaps[move] = total / size
        noise[move] = max(squares / size - gaps[move] ** 2, 0.0) / size
        if size >= 2 * WALKS:
            # Deals from one walk are alike, which shows in how the walks disagree.
            noise[move] = max(noise[move], by_walk.var() / (WALKS - 1))
    return gaps, noise
