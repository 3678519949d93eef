"""How many tables this host could carry, going by how fast it plays and draws a round."""

import random
import time

from engine.app.config import CORES
from engine.players import normal
from engine.rules import STANDARD, Match, apply, deal, seat_view, shuffled_hands
from engine.store.audit import Finding
from renderers import Look, Plate, draw_hand

# Fitted to `benchmarks/load.py`: tables held, times the seconds that a round takes here.
_TABLE_SECONDS = 45
# With one core, pictures are drawn and sent on the event loop, which doubles its work.
_ONE_CORE = 0.55
_TRIES = 3


def round_seconds() -> float:
    """The best of a few tries, the first of which fills the caches."""
    plates, times = tuple(Plate(name) for name in "ABCD"), []
    for _try in range(_TRIES):
        match = deal(Match(STANDARD), 0, shuffled_hands(random.Random(0)))
        began = time.perf_counter()
        while (seat := match.turn) is not None:
            view = seat_view(match, seat)
            draw_hand(view, plates, None, Look())
            match = apply(match, seat, normal.choose(view))
        times.append(time.perf_counter() - began)
    return min(times)


def tables_held(seconds: float, cores: int) -> int:
    return max(10, int(round(_TABLE_SECONDS / seconds * (1 if cores > 1 else _ONE_CORE), -1)))


def capacity() -> Finding:
    tables = tables_held(round_seconds(), CORES)
    told = f"By a rough estimate, {tables} tables of four at once, with a picture on every turn."
    return Finding("capacity", True, told)
