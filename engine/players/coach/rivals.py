"""Allowing for weak computers. The expert has to find out who they are, and outplays them by more
than its playouts do, so against them a bid is made more often than it thinks."""

from collections.abc import Mapping, Sequence
from math import exp, log

from engine.players.levels import Level
from engine.rules import SEATS, Move, Rules

# Fitted with `benchmarks/coach.py`, to the log odds against three such computers.
_STRETCH, _SHIFT = 0.15, 0.45


def ease_of(levels: Sequence[Level | None], seat: int, rules: Rules) -> float:
    """From 0 against experts or people (None), to 1 against three weak computers."""
    if rules.partners or (rules.scoring, rules.miss) != ("standard", "bid"):
        # A weak partner, or tricks that nobody wants, work the other way. Nor is a cheap
        # miss fitted.
        return 0
    return sum(levels[it] in (Level.EASY, Level.NORMAL) for it in SEATS if it != seat) / 3


def eased(chances: Mapping[Move, float], ease: float) -> dict[Move, float]:
    def one(chance: float) -> float:
        if not (ease and 0 < chance < 1):
            return chance
        odds = log(chance / (1 - chance))
        return 1 / (1 + exp(-odds - ease * (_STRETCH * odds + _SHIFT)))

    return {move: one(chance) for move, chance in chances.items()}


def bid_gains(chances: Mapping[Move, float], ease: float) -> dict[Move, float]:
    """The points that each bid gains by it: one that is made, not missed, gains twice itself."""
    better = eased(chances, ease)
    return {
        move: 2 * move * (better[move] - chance) if isinstance(move, int) else 0
        for move, chance in chances.items()
    }
