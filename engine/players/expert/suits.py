"""Where a hand's tricks come from, for explaining a bid."""

import numpy as np

from engine.players.expert.board import bits_of
from engine.players.expert.search import Search
from engine.rules import SeatView, Suit, of_suit

_DEALS = 192


def tricks_by_suit(view: SeatView, seed: int, bid: int) -> list[float]:
    """The mean number of tricks that this seat's cards of each suit take, after that bid."""
    boards = Search(view, seed, _DEALS).played_out([bid], _DEALS)
    own = (boards["takers"] & bits_of(of_suit(view.hand, suit)) for suit in Suit)
    return [float(np.bitwise_count(takers).mean()) for takers in own]
