import random

import pytest

from engine.players.characters import Character
from engine.players.levels import Level, choose
from engine.rules import STANDARD, Match, Suit, apply, deal, seat_view, shuffled_hands


def first_choices():
    """For each of some deals, the views at the first bid and at the second trick's lead."""
    for seed in range(30):
        match = deal(Match(STANDARD), 3, shuffled_hands(random.Random(seed)))
        bidding = seat_view(match, 0)
        while not match.rounds[0].tricks:
            match = apply(match, match.turn, choose(Level.NORMAL, seat_view(match, match.turn), 0))
        yield seed, bidding, seat_view(match, match.turn)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_each_character_shows_in_its_own_way_and_stays_legal(level):
    bids, leads = {}, {}
    for seed, bidding, leading in first_choices():
        for character in (None, *Character):
            bid, lead = (choose(level, it, seed, character) for it in (bidding, leading))
            assert bid in bidding.legal and lead in leading.legal
            bids[character] = bids.get(character, 0) + bid
            leads.setdefault(character, []).append(lead)
    trumps = {who: sum(it.suit == Suit.SPADES for it in cards) for who, cards in leads.items()}
    ranks = {who: sum(it.rank for it in cards) for who, cards in leads.items()}
    assert bids[Character.CAREFUL] < bids[None] == bids[Character.TRUMPER] < bids[Character.BOLD]
    assert trumps[Character.TRUMPER] > 2 * trumps[None]
    assert 2 * ranks[Character.PATIENT] < ranks[None] == ranks[Character.BOLD]
