"""Random walks towards the hands, and the styles of play, that explain the evidence.

They are Metropolis's: make a change, and keep it with a chance that follows the evidence.
"""

import numpy as np

from engine.players.expert.board import Board
from engine.players.expert.evidence import (
    Evidence,
    fit_of_bid,
    fit_of_cards,
    fit_of_sequences,
    guess_bids,
)
from engine.players.expert.native import Array, count, inner, kernel, lowest
from engine.players.expert.networks import SPARE, STYLES

LUCK = 8
"""Random numbers for each step."""
# Where the spare row holds each seat's fits, for the present deal and then for the trial.
_BIDS, _CARDS, _TRIAL = 0, 4, 8


@inner
def _any_of(cards: int, luck: float) -> int:
    for _ in range(int(luck * count(cards))):
        cards &= cards - 1
    return 1 << lowest(cards)


@inner
def _propose(board: Board, me: int, luck: Array) -> None:
    """Swap a card or two between two seats, or change the style of one or of all."""
    pick = int(luck[0] * 3)
    one, other = (me + 1 + pick) & 3, (me + 1 + (pick + 1) % 3) & 3
    if luck[1] < 0.09:
        step = 1 + int(luck[2] * (STYLES - 1))
        for seat in range(4):
            if seat == one or (seat != me and luck[1] < 0.04):
                board.styles[seat] = (board.styles[seat] + step) % STYLES
        return
    for at in range(2, 6 if luck[1] > 0.5 else 4, 2):
        given, taken = (
            board.hands[one] & ~board.lacks[other],
            board.hands[other] & ~board.lacks[one],
        )
        if given and taken:
            swap = _any_of(given, luck[at]) | _any_of(taken, luck[at + 1])
            board.hands[one] ^= swap
            board.hands[other] ^= swap


@inner
def _odds_of(board: Board, odds: Array) -> float:
    chance: float = odds[board.styles[0], board.styles[1], board.styles[2], board.styles[3]]
    return chance


@inner
def _changed(now: Board, new: Board) -> int:
    """A bit for each seat whose hand or style differs."""
    seats = 0
    for seat in range(4):
        is_same = new.hands[seat] == now.hands[seat] and new.styles[seat] == now.styles[seat]
        seats |= (not is_same) << seat
    return seats


@inner
def _passes(
    now: Board,
    new: Board,
    changed: int,
    bars: tuple[float, float],
    evidence: Evidence,
    odds: Array,
    policy: Array,
    strength: Array,
    scratch: Array,
) -> bool:
    """Whether the fit of `new`, over that of `now`, clears both bars. If so, its fits are kept.

    The first bar is for the bids and sequences, which are far quicker to judge than the cards.
    """
    gone, fits, ratio = evidence[2], scratch[SPARE], _odds_of(new, odds) / _odds_of(now, odds)
    for kind in (_BIDS, _CARDS):
        for seat in range(4):
            fit, hand = fits[kind + seat], new.hands[seat] | gone[seat]
            if changed >> seat & 1:
                if kind == _BIDS:
                    fit = fit_of_bid(new, seat, hand, strength, scratch)
                    fit *= fit_of_sequences(evidence, seat, hand, new.styles[seat])
                else:
                    # What this seat needs, even if those still to be judged fit perfectly.
                    least = bars[1] / ratio
                    for other in range(seat, 4):
                        least *= fits[_CARDS + other] if changed >> other & 1 else 1.0
                    style = new.styles[seat]
                    fit = fit_of_cards(evidence, seat, hand, style, least, policy, scratch)
                    if fit < least:
                        return False
                ratio *= fit / fits[kind + seat]
            fits[_TRIAL + kind + seat] = fit
        if ratio < bars[kind // _CARDS]:
            return False
        ratio = 1.0
    for each in range(_TRIAL):
        fits[each] = fits[_TRIAL + each]
    return True


@kernel
def walk(
    deals: Array,
    walkers: Array,
    me: int,
    luck: Array,
    evidence: Evidence,
    odds: Array,
    trial: Array,
    policy: Array,
    strength: Array,
    scratch: Array,
) -> None:
    """Move `walkers` on, and put the places that they pass into `deals`, taking turns.

    `deals` starts with evenly drawn hands. Each is tried as one long step, since swaps alone
    cannot reach every deal. Seats that have yet to bid are given bids.
    """
    now, new = trial[0], trial[1]
    for first in range(len(walkers)):
        trial[0] = trial[1] = walkers[first]
        _passes(now, new, 15 ^ 1 << me, (0.0, 0.0), evidence, odds, policy, strength, scratch)
        for at in range(first, len(deals), len(walkers)):
            for step in range(luck.shape[1]):
                trial[1], chances = now, luck[at, step]
                if step:
                    _propose(new, me, chances)
                else:
                    for seat in range(4):
                        new.hands[seat] = deals[at].hands[seat]
                bars, changed = (np.float64(chances[6]), np.float64(chances[7])), _changed(now, new)
                if _passes(now, new, changed, bars, evidence, odds, policy, strength, scratch):
                    trial[0] = new
            deals[at] = now
            guess_bids(deals[at], luck[at, 0], strength, scratch)
        walkers[first] = now
