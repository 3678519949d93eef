"""Positions and seeded matches for tests."""

import random
from collections import deque

from engine.rules import (
    CHOICES,
    DECK,
    STANDARD,
    BadRules,
    Match,
    Phase,
    Round,
    Trick,
    apply,
    cards,
    deal,
    seat_view,
    shuffled_hands,
    sort_hand,
)

NAMES = ("Asha", "Bikram", "Chandra", "Dipa")
HANDS = (
    "AS 9S 4S KH 8H 2H QD 7D 3D JC TC 6C 2C",
    "KS 8S 3S AH 9H 5H JD 8D 2D QC 9C 5C 3C",
    "QS 7S 2S QH JH 4H AD TD 6D 4D KC 8C 4C",
    "JS TS 6S 5S TH 7H 6H 3H KD 9D 5D AC 7C",
)


def example_record(rules=None, **changes):
    """A record as a dict, with Bikram to play to Asha's 8H. `changes` go into its one round."""
    listed = {"dealer": 3, "hands": list(HANDS), "bids": [2, 3, 3, 4], "plays": "8H"}
    return {
        "format": "callbreak/1",
        "rules": {"preset": "standard", **(rules or {})},
        "players": list(NAMES),
        "rounds": [listed | changes],
    }


def dealt(hand=None, rules=STANDARD, **options):
    """A fresh deal with seat 0 to bid: HANDS, or `hand` and the other cards dealt in turn."""
    hands = [cards(each) for each in HANDS]
    if hand:
        rest = [card for card in DECK if card not in cards(hand)]
        hands = [cards(hand), *(tuple(rest[at::3]) for at in range(3))]
    return deal(Match(rules.changed(options)), 3, hands)


def position(hand, trick="", *, gone="", bids=(3,) * 4, won=(0,) * 4, rules=STANDARD, **options):
    """Seat 0 to play from `hand`, after the cards of `trick` and the finished tricks in `gone`.

    Only the pieces that matter are set out: the other hands are empty.
    """
    played, earlier = cards(trick), cards(gone)
    hands = (sort_hand(cards(hand)), (), (), ())
    tricks = tuple(Trick(0, earlier[at : at + 4]) for at in range(0, len(earlier), 4))
    now = Round(3, hands, hands, Trick(-len(played) % 4, played), tuple(bids), tricks, tuple(won))
    return Match(rules.changed(options), (now,), next_dealer=3)


def after(match, *moves):
    """The match after some bids and cards, each from the seat on turn: `after(m, 3, 4, "8H")`."""
    for move in moves:
        for one in cards(move) if isinstance(move, str) else (move,):
            match = apply(match, match.turn, one)
    return match


def random_rules(chance, **fixed):
    """Any options under which a deal can stand."""
    while True:
        try:
            return STANDARD.changed({k: chance.choice(v) for k, v in CHOICES.items()} | fixed)
        except BadRules:
            continue


def states(rules, seed, choose=None):
    """Every state of a seeded match, to its end. Moves are random unless `choose` makes them."""
    chance, match = random.Random(seed), Match(rules)
    yield match
    while match.phase is not Phase.OVER:
        if match.turn is None:
            dealer = chance.randrange(4) if match.next_dealer is None else match.next_dealer
            match = deal(match, dealer, shuffled_hands(chance))
        else:
            view = seat_view(match, match.turn)
            match = apply(match, match.turn, choose(view) if choose else chance.choice(view.legal))
        yield match


def finished(rules=STANDARD, seed=0, choose=None):
    return deque(states(rules, seed, choose), maxlen=1)[0]


def redealt(match, viewer, chance):
    """The match with the cards that `viewer` cannot see shuffled; None is a spectator."""
    now = match.rounds[-1]
    others = [seat for seat in range(4) if seat != viewer]
    unseen = [card for seat in others for card in now.hands[seat]]
    chance.shuffle(unseen)
    hands, whole = list(now.hands), list(now.dealt)
    for seat in others:
        played = set(now.dealt[seat]) - set(now.hands[seat])
        hands[seat] = sort_hand(unseen.pop() for _ in now.hands[seat])
        whole[seat] = sort_hand((*hands[seat], *played))
    now = now._replace(hands=tuple(hands), dealt=tuple(whole))
    return match._replace(rounds=(*match.rounds[:-1], now))
