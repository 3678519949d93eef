"""Who is at the table: the odds of each seat's style, from the rounds that have been played."""

from functools import lru_cache, reduce

import numpy as np

from engine.players.expert import networks
from engine.players.expert.evidence import (
    Evidence,
    fit_of_bid,
    fit_of_cards,
    fit_of_sequences,
    gather,
)
from engine.players.expert.native import Array, kernel
from engine.players.expert.networks import SHARP, STYLES
from engine.rules import SEATS, Rules, SeatView, Trick

STRANGER = (0.45, 0.2, 0.35)
"""The chance of each style, for a seat that has yet to be seen."""
ALIKE = 0.6
"""The chance that the other three are all of one style."""
# Nobody is exactly of a style, so an earlier round counts for less than its odds say.
TRUST = 0.8
# A seat can change hands, so no style is ever less likely than this, against the likeliest.
DOUBT = 1e-3


def table_odds(view: SeatView) -> Array:
    """The chance of the four seats' styles, with an axis for each seat. Its own is sharp."""
    public = view.public
    rounds = zip(public.sheet, public.earlier, strict=False)
    return _odds(public.rules, view.seat, tuple((line.bids, tricks) for line, tricks in rounds))


@lru_cache(maxsize=256)
def _odds(
    rules: Rules, me: int, rounds: tuple[tuple[tuple[int, ...], tuple[Trick, ...]], ...]
) -> Array:
    stranger, own, fits = np.array(STRANGER), np.eye(STYLES)[SHARP], np.zeros((4, STYLES))
    for bids, tricks in rounds:
        fits += TRUST * _read(rules, bids, tricks)
    fits = np.exp(fits - fits.max(axis=1, keepdims=True)).clip(min=DOUBT)

    def joint(styles: Array) -> Array:
        seats = [own if seat == me else styles * fits[seat] for seat in SEATS]
        return np.asarray(reduce(np.multiply.outer, seats))

    alike = sum(share * joint(style) for share, style in zip(stranger, np.eye(STYLES), strict=True))
    odds: Array = ALIKE * alike + (1 - ALIKE) * joint(stranger)
    odds /= odds.sum()
    return odds


@lru_cache(maxsize=1024)
def _read(rules: Rules, bids: tuple[int, ...], tricks: tuple[Trick, ...]) -> Array:
    """The log of how well each style explains each seat, in a round whose cards are all known."""
    fits = np.zeros((4, STYLES))
    _fit_styles(fits, gather(rules, bids, tricks), *networks.load(), networks.new_scratch())
    return np.log(fits)


@kernel
def _fit_styles(
    fits: Array, evidence: Evidence, policy: Array, strength: Array, scratch: Array
) -> None:
    board, hands = evidence[0][-1], evidence[2]
    for seat in range(4):
        for style in range(STYLES):
            board.styles[seat] = style
            fit = fit_of_bid(board, seat, hands[seat], strength, scratch)
            fit *= fit_of_sequences(evidence, seat, hands[seat], style)
            fits[seat, style] = fit * fit_of_cards(
                evidence, seat, hands[seat], style, 0.0, policy, scratch
            )
