"""Endings with every card open and one right card, proved by searching every line of play."""

import random
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from engine.players import normal
from engine.rules import (
    HAND_SIZE,
    STANDARD,
    Card,
    Hand,
    Match,
    OpenView,
    Rules,
    Trick,
    apply,
    beats,
    deal,
    duty_of,
    open_view,
    seat_view,
    shuffled_hands,
)

GRADES = {1: 3, 2: 4, 3: 5, 4: 6}
"""How many tricks are left, at each."""
_MOST_POSITIONS = 30_000


class Puzzle(NamedTuple):
    view: OpenView
    seat: int
    tricks: dict[Card, int]
    """For each legal card, how many of the remaining tricks it makes sure of."""
    line: tuple[Trick, ...]
    """How play goes after the right card, with both sides at their best."""

    @property
    def answer(self) -> Card:
        return max(self.tricks, key=self.tricks.__getitem__)


class _TooTangled(Exception):
    """An ending that would take seconds to prove is passed over."""


class _Search:
    """One seat takes as many tricks as it can, and the other three join forces against it."""

    def __init__(self, seat: int, rules: Rules) -> None:
        self._seat = seat
        self._rules = rules
        self._positions = 0
        self._sure_of = cache(self._can_take)

    def outcomes(self, hands: tuple[Hand, ...], trick: Trick) -> dict[Card, int]:
        outcomes = dict.fromkeys(self._legal(hands, trick), 0)
        for card in outcomes:
            while self._takes_after(hands, trick, card, outcomes[card] + 1):
                outcomes[card] += 1
        return outcomes

    def can_improve_on(self, hands: tuple[Hand, ...], trick: Trick, usual: Card) -> bool:
        """A quick first sieve, which most endings fail."""
        more = 1
        while self._takes_after(hands, trick, usual, more):
            more += 1
        return any(self._takes_after(hands, trick, it, more) for it in self._legal(hands, trick))

    def _legal(self, hands: tuple[Hand, ...], trick: Trick) -> Hand:
        return duty_of(hands[_turn(trick)], trick, self._rules).cards

    def _can_take(self, hands: tuple[Hand, ...], trick: Trick, tricks: int) -> bool:
        """Asking yes or no lets each side stop at its first card that settles the matter."""
        if tricks <= 0 or tricks > len(hands[_turn(trick)]):
            return tricks <= 0
        self._positions += 1
        if self._positions > _MOST_POSITIONS:
            raise _TooTangled
        choices = _distinct(self._legal(hands, trick), hands, trick)
        if trick.cards:
            # Taking the trick, or else playing low, is likeliest to settle it.
            best = trick.best
            choices.sort(key=lambda it: -it.rank if beats(it, best) else it.rank)
        works = (self._takes_after(hands, trick, it, tricks) for it in choices)
        return any(works) if _turn(trick) == self._seat else all(works)

    def _takes_after(self, hands: tuple[Hand, ...], trick: Trick, card: Card, tricks: int) -> bool:
        hands, trick = _play(hands, trick, card)
        if len(trick.cards) == 4:
            tricks, trick = tricks - (trick.winner == self._seat), Trick(trick.winner)
        return self._sure_of(hands, trick, tricks)

    def _best(self, hands: tuple[Hand, ...], trick: Trick) -> Card:
        outcomes = self.outcomes(hands, trick)
        pick = max if _turn(trick) == self._seat else min
        return pick(reversed(outcomes), key=outcomes.__getitem__)

    def line(self, hands: tuple[Hand, ...], trick: Trick) -> tuple[Trick, ...]:
        tricks = []
        while any(hands):
            hands, trick = _play(hands, trick, self._best(hands, trick))
            if len(trick.cards) == 4:
                tricks.append(trick)
                trick = Trick(trick.winner)
        return tuple(tricks)


def _distinct(legal: Hand, hands: tuple[Hand, ...], trick: Trick) -> list[Card]:
    """One of each run of cards that no live card comes between."""
    if len(legal) == 1:
        return list(legal)
    live = sorted(chain(trick.cards, *hands))
    covered = {low for low, high in pairwise(live) if high in legal and low.suit == high.suit}
    return [card for card in legal if card not in covered]


def _turn(trick: Trick) -> int:
    return (trick.leader + len(trick.cards)) % 4


def _play(hands: tuple[Hand, ...], trick: Trick, card: Card) -> tuple[tuple[Hand, ...], Trick]:
    seat = _turn(trick)
    rest = (*hands[:seat], tuple(it for it in hands[seat] if it != card), *hands[seat + 1 :])
    return rest, Trick(trick.leader, (*trick.cards, card))


@lru_cache(maxsize=256)
def puzzle(seed: int, grade: int) -> Puzzle:
    """The first ending, in deals from this seed, where the rules of thumb pick a wrong card."""
    chance, left = random.Random(seed), GRADES[grade]
    while True:
        match = deal(Match(STANDARD.changed({"rounds": 1})), 3, shuffled_hands(chance))
        while len(match.rounds[0].tricks) <= HAND_SIZE - left:
            now, seat = match.rounds[0], match.turn or 0
            view = seat_view(match, seat)
            usual = normal.choose(view)
            if len(now.tricks) == HAND_SIZE - left and len(view.legal) >= 3:
                with suppress(_TooTangled):
                    if isinstance(usual, Card) and (found := _as_puzzle(match, seat, usual)):
                        return found
            match = apply(match, seat, usual)


def _as_puzzle(match: Match, seat: int, usual: Card) -> Puzzle | None:
    now, search = match.rounds[0], _Search(seat, match.rules)
    if not search.can_improve_on(now.hands, now.trick, usual):
        return None
    tricks = search.outcomes(now.hands, now.trick)
    if list(tricks.values()).count(max(tricks.values())) > 1:
        return None
    return Puzzle(open_view(match), seat, tricks, search.line(now.hands, now.trick))
