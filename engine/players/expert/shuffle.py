"""The unseen cards, shared out evenly among the deals in which nobody has broken a duty."""

import numpy as np

from engine.players.expert.board import PACK, bits_of
from engine.players.expert.native import Array, kernel
from engine.rules import HAND_SIZE, SeatView

# A deal in which someone broke a duty is all but ruled out, so an odd history still gets deals.
BROKEN_DUTY = 1e-7


class Shuffler:
    def __init__(self, view: SeatView, lacks: Array) -> None:
        public, self._hand = view.public, bits_of(view.hand)
        self._rivals = [(view.seat + step) % 4 for step in (1, 2, 3)]
        held = [len(view.hand) - (step + len(public.trick.cards) > 3) for step in (1, 2, 3)]
        gone = bits_of(card for trick in public.tricks for card in trick.cards)
        free = PACK & ~self._hand & ~bits_of(public.trick.cards)
        unseen = [bit for bit in range(64) if (free & ~gone) >> bit & 1]
        tricks = len(view.hand) + len(public.tricks)
        self.is_whole = len(unseen) == sum(held) and tricks == HAND_SIZE
        """Whether the hands and the history make up exactly one pack."""
        spare = [bit for bit in range(64) if (free & gone) >> bit & 1]
        cards = np.array(unseen + spare[: max(0, sum(held) - len(unseen))], np.int64)
        fits = np.where(lacks[self._rivals] >> cards[:, None] & 1, BROKEN_DUTY, 1.0)

        ways = np.zeros((len(cards) + 1, *(cards_held + 2 for cards_held in held)))
        self._tables = cards, np.ascontiguousarray(fits), ways
        _count(*self._tables[1:])

    def hands(self, size: int, chance: np.random.Generator) -> Array:
        """The four hands of each of `size` deals."""
        shares = np.zeros((size, 3), np.int64)
        _deal(shares, *self._tables, chance.random((size, len(self._tables[0]))))
        hands = np.full((size, 4), self._hand, np.int64)
        hands[:, self._rivals] = shares
        return hands


@kernel
def _count(fits: Array, ways: Array) -> None:
    """`ways[i, a, b, c]`: how many ways there are to give a, b and c of the cards from the i-th on.

    Index 0 stands for minus one. Cards left over, in a position set out by hand, go to nobody.
    """
    ways[-1, 1, 1, 1] = 1
    for at in range(len(fits) - 1, -1, -1):
        rest, (first, second, third) = ways[at + 1], fits[at]
        for a in range(1, ways.shape[1]):
            for b in range(1, ways.shape[2]):
                for c in range(1, ways.shape[3]):
                    given = first * rest[a - 1, b, c] + second * rest[a, b - 1, c]
                    ways[at, a, b, c] = given + third * rest[a, b, c - 1] + rest[a, b, c]


@kernel
def _deal(shares: Array, cards: Array, fits: Array, ways: Array, luck: Array) -> None:
    for deal in range(len(shares)):
        a, b, c = ways.shape[1] - 1, ways.shape[2] - 1, ways.shape[3] - 1
        for at in range(len(cards)):
            first = fits[at, 0] * ways[at + 1, a - 1, b, c]
            second = first + fits[at, 1] * ways[at + 1, a, b - 1, c]
            third = second + fits[at, 2] * ways[at + 1, a, b, c - 1]
            point = luck[deal, at] * (third + ways[at + 1, a, b, c])
            to_a, to_b, to_c = point < first, first <= point < second, second <= point < third
            shares[deal, 0] |= to_a << cards[at]
            shares[deal, 1] |= to_b << cards[at]
            shares[deal, 2] |= to_c << cards[at]
            a, b, c = a - to_a, b - to_b, c - to_c
