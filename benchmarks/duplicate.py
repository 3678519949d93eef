"""Duplicate sets: one match's deals, played again with the players moved round the table."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.contestants import NoContest, Player
from engine.players import normal
from engine.rules import (
    SEATS,
    Card,
    Match,
    Phase,
    Rules,
    SeatView,
    Suit,
    apply,
    beats,
    deal,
    is_made,
    pooled,
    seat_view,
    shuffled_hands,
)

MAX_DEALS_A_ROUND = 1000


@dataclass
class Tally:
    """What one camp did in a set, with an entry for each seat that it held."""

    points: list[float] = field(default_factory=list)
    bids: list[int] = field(default_factory=list)
    made: list[bool] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    milliseconds: list[float] = field(default_factory=list)
    passed_over: list[bool] = field(default_factory=list)
    illegal: int = 0


def play_set(
    ours: Sequence[Player], theirs: Sequence[Player], rules: Rules, seed: str, until: float
) -> tuple[Tally, Tally]:
    """Two of `ours`, or partners, sit opposite each other.

    Raises TimeoutError if time.monotonic() passes `until` first.
    """
    us, them, is_even = Tally(), Tally(), rules.partners or len(ours) == 2
    if is_even:
        table = [(ours[0], us), (theirs[0], them), (ours[-1], us), (theirs[-1], them)]
    else:
        table = [(ours[0], us), *((theirs[at % len(theirs)], them) for at in range(3))]
    for shift in range(2 if is_even else 4):
        seated = [table[(seat - shift) % 4] for seat in SEATS]
        match = play_match(seated, rules, seed, until)
        winning_sides = len(match.winners) / (2 if rules.partners else 1)
        for seat, (_, tally) in enumerate(seated):
            tally.wins.append((seat in match.winners) / winning_sides)
            for line in match.sheet:
                bid = pooled(line.bids, seat, rules)
                tally.points.append(line.points[seat] / 10)
                tally.bids.append(bid)
                tally.made.append(is_made(bid, pooled(line.won, seat, rules), rules))
    return us, them


def play_match(
    seated: Sequence[tuple[Player, Tally]], rules: Rules, seed: str, until: float
) -> Match:
    match, deals = Match(rules), [0] * rules.rounds
    first_dealer, luck = random.Random(seed).randrange(4), random.Random(f"{seed}/moves")
    while match.phase is not Phase.OVER:
        if time.monotonic() > until:
            raise TimeoutError
        if match.turn is None:
            # Each deal has its own seed, so a redeal at one table shifts no later round's cards.
            number = len(match.sheet)
            deals[number] += 1
            if deals[number] > MAX_DEALS_A_ROUND:
                raise NoContest(f"The players threw in {MAX_DEALS_A_ROUND} deals in a row.")
            hands = shuffled_hands(random.Random(f"{seed}/{number}/{deals[number]}"))
            match = deal(match, (first_dealer + number) % 4, hands)
            continue
        view, (player, tally) = seat_view(match, match.turn), seated[match.turn]
        start = time.thread_time()
        move = player(view, luck.getrandbits(31))
        if len(view.legal) > 1:
            tally.milliseconds.append(1000 * (time.thread_time() - start))
        if move not in view.legal:
            tally.illegal += 1
            move = normal.choose(view)
        if isinstance(move, Card) and len(losers := _losers(view, move.suit)) > 1:
            tally.passed_over.append(move != min(losers))
        match = apply(match, view.seat, move)
    return match


def _losers(view: SeatView, suit: Suit) -> list[Card]:
    """The seat's legal cards of a suit, if it cannot win the trick and is not shunning tricks."""
    trick, legal = view.public.trick, [move for move in view.legal if isinstance(move, Card)]
    if not trick.cards or normal.has_enough(view) or any(beats(c, trick.best) for c in legal):
        return []
    return [card for card in legal if card.suit == suit]
