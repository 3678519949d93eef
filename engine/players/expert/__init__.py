"""The expert: it imagines the unseen hands, plays each move out, and weighs it for the match."""

import random
from collections.abc import Collection
from typing import NamedTuple

from engine.players.expert.candidates import lowest_equals, odd_cards, sensible_bids, sensible_cards
from engine.players.expert.native import Array
from engine.players.expert.search import MADE, MARGIN, Search
from engine.rules import (
    STANDARD,
    Match,
    Move,
    Phase,
    SeatView,
    apply,
    deal,
    seat_view,
    shuffled_hands,
)

__all__ = ["SAMPLES", "Weighing", "choose", "warm_up", "weigh"]

SAMPLES = 256
"""The default effort: how many imagined deals a move gets at most, in the early tricks."""


class Weighing(NamedTuple):
    """Cards that no live card comes between have the same figures."""

    best: Move
    points: dict[Move, float]
    """For `best`, the expected round score less the rivals' mean. Each other legal move is lower
    by what it costs in the match, in points. None is higher."""
    errors: dict[Move, float]
    """The standard error of each move's difference from `best`."""
    chances: dict[Move, float]
    """The chance of making that bid, or of making the side's bid after that card."""
    margins: dict[Move, float]
    """Each move's expected round score less the rivals' mean, with no thought for the match."""


def choose(view: SeatView, seed: int, samples: int = SAMPLES) -> Move:
    """The bid or card for the seat on turn. The same view and seed give the same move."""
    _, candidates, odd = _moves(view, samples)
    if len(candidates) == 1:
        return candidates[0]
    return Search(view, seed, samples).best(candidates, odd)


def weigh(view: SeatView, seed: int, samples: int = SAMPLES) -> Weighing:
    """`choose`, with every legal move then played out on every deal: several times slower."""
    equals, candidates, odd = _moves(view, samples)
    search = Search(view, seed, samples)
    best, moves = search.best(candidates, odd), list(dict.fromkeys(equals.values()))
    gaps, errors = search.compare(moves, search.size, best)
    means = search.results(moves, search.size).mean(axis=2)
    points = means[MARGIN, moves.index(best)] + gaps.clip(max=0)

    def by_move(figures: Array) -> dict[Move, float]:
        return {move: float(figures[moves.index(equals[move])]) for move in view.legal}

    return Weighing(
        best, by_move(points), by_move(errors), by_move(means[MADE]), by_move(means[MARGIN])
    )


def warm_up() -> None:
    """Load the weights, and compile the kernels or load them from the cache."""
    match, hands = Match(STANDARD), shuffled_hands(random.Random(0))
    for dealer in (3, 0):  # The second round reads the first.
        match = deal(match, dealer, hands)
        while match.turn is not None:
            view = seat_view(match, match.turn)
            is_early = len(view.hand) == len(hands[0])
            match = apply(match, view.seat, weigh(view, 0, 2).best if is_early else view.legal[0])


def _moves(view: SeatView, samples: int) -> tuple[dict[Move, Move], list[Move], Collection[Move]]:
    """The move that stands for each legal move, those worth a thought, and the odd ones."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    if samples < 1:
        raise ValueError("samples must be 1 or more")
    if view.public.phase is Phase.BIDDING:
        return {bid: bid for bid in view.legal}, [*sensible_bids(view)], ()
    equals = lowest_equals(view)
    cards = list(dict.fromkeys(equals[card] for card in sensible_cards(view)))
    return dict(equals.items()), [*cards], odd_cards(view, cards)
