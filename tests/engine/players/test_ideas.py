"""Every reason that the coach can give, checked against all four hands and the referee."""

import random
from collections import Counter
from itertools import permutations

import pytest

from engine.players import normal
from engine.players.coach.hint import Count, are_equal, hint, reason
from engine.players.coach.ideas import Idea
from engine.rules import PRESETS, Card, Phase, Suit, legal_moves, of_suit, pooled, seat_view
from harness.positions import NAMES, random_rules, states
from words import LANGUAGES, translator
from words.coach import grounds_text

SPADES = Suit.SPADES


def claims(match, card, other, facts, chances):
    """What each idea's sentence says of playing `card` and not `other`, with all hands in sight."""
    now, rules, seat = match.rounds[-1], match.rules, match.turn
    mine, trick = now.hands[seat], now.trick
    theirs = [it for n in range(4) if n != seat for it in now.hands[n]]
    later = [(seat + step) % 4 for step in range(1, 4 - len(trick.cards))]
    lead, sides = not trick.cards, 2 if rules.partners else 4
    led = (*trick.cards, card)[0].suit

    def heads(one):
        return trick._replace(cards=(*trick.cards, one)).winner == seat

    def over(one):
        return {it for it in of_suit(theirs, one.suit) if it.rank > one.rank}

    def falling(one):
        return {it for it in of_suit(trick.cards, one.suit) if it.rank > one.rank}

    def low(one):
        return one == min(of_suit(legal_moves(match), one.suit))

    def sure(one):
        can_trump = one.suit != SPADES and of_suit(theirs, SPADES)
        return heads(one) and not (later and (over(one) or can_trump))

    def needs(n):
        return pooled(now.bids, n, rules) - pooled(now.won, n, rules)

    def ahead(n):
        return match.totals[n] - max(match.totals[it] for it in range(4) if (it - n) % sides)

    def held(one):
        return of_suit(mine, one.suit)

    def out(one):
        return len(of_suit(theirs, one.suit))

    def has_none(n, one):
        return n is not None and one.suit != SPADES and not of_suit(now.hands[n], one.suit)

    def trumps(one):
        return one.suit == SPADES != led and heads(one)

    def cashes(one):
        return lead and one.suit != SPADES and not over(one) and of_suit(theirs, SPADES)

    def breaks():
        rival = facts.seat
        is_rival = (rival - seat) % sides and facts.number == needs(rival) >= len(mine) - 1
        has_played = not any((it - rival) % sides == 0 for it in later)
        return is_rival and (sure(card) or (has_played and heads(card)))

    enough = rules.scoring == "call_bridge" and needs(seat) in (0, -1)
    ducks, surer = heads(other) and not heads(card), chances[card] > chances[other]
    can_ruff = card.suit != SPADES and of_suit(mine, SPADES) and out(card)
    return {
        Idea.LEAVE_TO_PARTNER: lambda: rules.partners and trick.winner == seat ^ 2 and ducks,
        Idea.STAY_UNDER: lambda: enough and ducks,
        Idea.SHED_HIGH: lambda: enough and card.rank > other.rank and heads(card) <= sure(other),
        Idea.LOSE_THE_LEAD: lambda: (
            enough and later and heads(card) and len(over(card)) > len(over(other))
        ),
        Idea.KEEP_LOSER: lambda: enough and len(over(other)) > len(over(card)),
        Idea.ONE_SPARE: lambda: enough and needs(seat) == 0 and heads(card) and not over(card),
        Idea.MAKE_THE_BID: lambda: needs(seat) == 1 and sure(card),
        Idea.BREAK_LEADER: lambda: breaks() and ahead(facts.seat) > 0,
        Idea.BREAK_BID: breaks,
        Idea.PLAY_SAFE: lambda: facts.number == ahead(seat) > 0 and surer,
        Idea.TAKE_IT: lambda: not later and heads(card),
        Idea.WIN_CHEAPLY: lambda: not later and heads(card) and card.rank < other.rank,
        Idea.TRUMP_IN: lambda: trumps(card) and not of_suit(mine, led),
        Idea.TRUMP_HIGH: lambda: trumps(card) and later and over(card) < over(other),
        Idea.TRUMP_LOW: lambda: trumps(card) and trumps(other) and card < other,
        Idea.DRAW_TRUMPS: lambda: lead and card.suit == SPADES and facts.number == out(card) > 0,
        Idea.CASH: lambda: cashes(card),
        Idea.SURE_TRICK: lambda: sure(card),
        Idea.CASH_SAFER: lambda: cashes(card) and cashes(other) and out(card) > out(other),
        Idea.CASH_SOONER: lambda: cashes(card) and cashes(other) and out(card) < out(other),
        Idea.FORCE_OUT: lambda: (
            facts.kept == max(set(held(card)) - {card}, default=card) != card
            and set() < set(facts.cards) == over(facts.kept) == over(card)
            and heads(card)
        ),
        Idea.PARTNER_TRUMPS: lambda: lead and rules.partners and has_none(seat ^ 2, card),
        Idea.MAKE_VOID: lambda: held(card) == (card,) and can_ruff,
        Idea.KEEP_GUARD: lambda: (
            facts.kept == max(held(other)) != other
            and set(facts.cards) == over(facts.kept)
            and len(held(other)) == len(facts.cards) + 1
        ),
        Idea.AVOID_TRUMP: lambda: facts.seat in later and has_none(facts.seat, other),
        Idea.FORCE_TRUMP: lambda: lead and has_none(facts.seat, card),
        Idea.PLAY_WINNER: lambda: heads(card) and not over(card),
        Idea.KEEP_PROMOTED: lambda: not over(other) and falling(other) == set(facts.cards) != set(),
        Idea.KEEP_WINNER: lambda: not over(other) and not falling(other),
        Idea.KEEP_TRUMPS: lambda: other.suit == SPADES,
        Idea.HOLD_BACK: lambda: ducks and later and not sure(other),
        Idea.TRY_FOR_IT: lambda: heads(card) and not heads(other),
        Idea.DRIVE_OUT: lambda: heads(card) and later and set() < over(card) < over(other),
        Idea.LET_THEM_LEAD: lambda: lead and facts.kept in held(other) and card.suit != other.suit,
        Idea.SHORTEN: lambda: can_ruff and len(held(card)) < len(held(other)),
        Idea.THROW_LOW: lambda: (
            not any(map(heads, legal_moves(match))) and low(card) and card.rank < other.rank
        ),
        Idea.FROM_LENGTH: lambda: len(held(card)) > len(held(other)),
        Idea.PLAY_LOW: lambda: low(card) and card.rank < other.rank,
        Idea.SURER: lambda: surer,
    }


# These claim more than one fact, of which a player cannot know every one for the other card.
HOLD_FOR_BOTH_UNSEEN = {
    *(Idea.CASH, Idea.DRAW_TRUMPS, Idea.PARTNER_TRUMPS, Idea.AVOID_TRUMP, Idea.FORCE_TRUMP),
    *(Idea.KEEP_PROMOTED, Idea.KEEP_WINNER, Idea.MAKE_VOID, Idea.BREAK_BID, Idea.BREAK_LEADER),
}


def check(match, card, other, grounds, chances):
    idea, facts = grounds.idea, grounds.facts
    assert claims(match, card, other, facts, chances)[idea](), (card, other, grounds)
    if idea not in HOLD_FOR_BOTH_UNSEEN:
        assert not claims(match, other, card, facts, chances)[idea](), (card, other, grounds)
    view = seat_view(match, match.turn)
    assert reason(view, other, card, chances).idea != idea, (card, other, grounds)


def test_every_reason_is_true_and_tells_the_two_cards_apart():
    given = Counter()
    for seed in range(24):
        chance = random.Random(seed)
        rules = random_rules(chance, rounds=2, min_total_bid=0, min_bid=1, max_bid=13)
        for match in states(rules, seed, normal.choose):
            if match.phase is not Phase.PLAYING:
                continue
            view = seat_view(match, match.turn)
            chances = {card: chance.choice((0.5, 0.5, 0.5, 0.7)) for card in view.legal}
            pairs = [it for it in permutations(view.legal, 2) if not are_equal(view, *it)]
            for card, other in chance.sample(pairs, min(len(pairs), 6)):
                grounds = reason(view, card, other, chances)
                if grounds.idea is not Idea.SEARCH:
                    check(match, card, other, grounds, chances)
                for language in LANGUAGES if grounds.idea not in given else ():
                    assert "{" not in grounds_text(translator(language), view, card, grounds, NAMES)
                given[grounds.idea] += 1
    assert set(given) == set(Idea) - {Idea.ONLY_CARD, Idea.ALL_EQUAL}


@pytest.mark.parametrize("preset", ["standard", "nepal"])
def test_nine_hints_in_ten_name_an_idea_against_the_next_best_card(preset):
    named = []
    for match in states(PRESETS[preset].changed({"rounds": 3}), 0, normal.choose):
        if len(legal_moves(match)) < 2:
            continue
        view = seat_view(match, match.turn)
        move, grounds, chances = hint(view)
        assert isinstance(grounds, Count) != isinstance(move, Card)
        if isinstance(move, Card) and grounds.idea is Idea.ALL_EQUAL:
            assert all(are_equal(view, move, it) for it in view.legal)
        elif isinstance(move, Card):
            named.append(grounds.idea is not Idea.SEARCH)
            if named[-1]:
                check(match, move, grounds.other, grounds, chances)
    assert sum(named) >= 0.9 * len(named) > 50
