"""The coach's claims, checked against the whole deal and the referee."""

import random
from collections import Counter

import pytest

from engine.players.coach.hint import Because, grounds_for
from engine.players.coach.puzzle import puzzle
from engine.players.coach.review import Verdict, decisions_of, review, steps_in
from engine.players.levels import Level, choose
from engine.rules import (
    PRESETS,
    STANDARD,
    Card,
    Match,
    Round,
    Suit,
    apply,
    legal_moves,
    of_suit,
    pooled,
    seat_view,
)
from harness.positions import finished, random_rules, states
from words import ENGLISH
from words.coach import grounds_text


def is_true(match, seat, move, grounds):
    now, rules = match.rounds[-1], match.rules
    mine, trick = now.hands[seat], now.trick
    if not isinstance(move, Card):
        tops = {card for card in mine if card.face in "AK"}
        return (set(grounds.cards), grounds.number) == (tops, len(of_suit(mine, Suit.SPADES)))

    def leads(card):
        return trick._replace(cards=(*trick.cards, card)).winner == seat

    winners = [card for card in legal_moves(match) if leads(card)]
    rivals = [card for other in range(4) if other != seat for card in now.hands[other]]
    out = sum(card.rank > move.rank for card in of_suit(rivals, move.suit))
    higher = {Card(move.suit, rank) for rank in range(move.rank + 1, 15)}
    last = len(trick.cards) == 3
    claims = {
        Because.ONLY_CARD: lambda: legal_moves(match) == (move,),
        Because.PARTNER_WINNING: lambda: (
            rules.partners and trick.winner == seat ^ 2 and not leads(move)
        ),
        Because.CANNOT_WIN: lambda: not winners,
        Because.ENOUGH_TRICKS: lambda: (
            rules.scoring == "call_bridge"
            and not leads(move)
            and pooled(now.won, seat, rules) >= pooled(now.bids, seat, rules)
        ),
        Because.HOLD_BACK: lambda: not leads(move) and set(grounds.cards) == set(winners) != set(),
        Because.CHEAPEST_WINNER: lambda: (
            last and leads(move) and move.rank == min(c.rank for c in winners)
        ),
        Because.TAKES_IT: lambda: last and leads(move),
        Because.TRUMPS: lambda: leads(move) and not of_suit(mine, trick.cards[0].suit),
        Because.HIGHER_GONE: lambda: set(grounds.cards) == higher <= set(now.plays) and leads(move),
        Because.HIGHEST_OUT: lambda: out == 0 and leads(move),
        Because.TAKES_THE_LEAD: lambda: leads(move) and grounds.number == out > 0,
        Because.EMPTIES_SUIT: lambda: (
            of_suit(mine, move.suit) == (move,)
            and move.suit != Suit.SPADES
            and bool(of_suit(mine, Suit.SPADES))
        ),
        Because.GIVES_UP_LEAD: lambda: not trick.cards and grounds.number == out > 0,
    }
    return claims[grounds.because]()


def test_every_reason_is_true_whichever_move_the_expert_picks():
    given = Counter()
    for seed in range(40):
        rules = random_rules(random.Random(seed)).changed(
            {"rounds": 1, "min_total_bid": 0, "min_bid": 1, "max_bid": 3}
        )
        for match in states(rules, seed):
            for move in legal_moves(match):
                view = seat_view(match, match.turn)
                grounds = grounds_for(view, move)
                assert is_true(match, match.turn, move, grounds), (seed, move, grounds)
                assert "{" not in grounds_text(ENGLISH, view, move, grounds)
                given[grounds.because] += 1
    assert set(given) == set(Because)


def sure_tricks(match, seat, known):
    """Plain minimax through the referee, sharing nothing with the puzzle's own search."""
    if match.turn is None:
        return match.rounds[0].won[seat]
    now = match.rounds[0]
    key = now.hands, now.trick, now.won[seat]
    if key not in known:
        after = (apply(match, match.turn, it) for it in legal_moves(match))
        known[key] = (max if match.turn == seat else min)(
            sure_tricks(it, seat, known) for it in after
        )
    return known[key]


@pytest.mark.parametrize("seed", range(3))
def test_a_puzzle_has_exactly_one_right_card(seed):
    ending = puzzle(seed)
    public, hands = ending.view
    now = Round(public.dealer, hands, hands, public.trick, public.bids, public.tricks, public.won)
    match, seat = Match(public.rules, (now,)), ending.seat
    proved = {
        card: sure_tricks(apply(match, seat, card), seat, {}) - public.won[seat]
        for card in legal_moves(match)
    }
    assert proved == ending.tricks == puzzle.__wrapped__(seed).tricks
    assert list(proved.values()).count(max(proved.values())) == 1
    assert sum(trick.winner == seat for trick in ending.line) == proved[ending.answer]


async def test_a_review_keeps_only_costs_that_survive_a_second_look():
    decisions = decisions_of(finished(STANDARD.changed({"rounds": 1}), 3), 0)
    calls = []

    async def judge(decision, seed, effort):
        calls.append(seed)
        at = decisions.index(decision)
        cost = {1: 9, 2: 0.5, 3: 0.4} if effort == 1 else {2: 0.1, 3: 0.6}
        return Verdict(decision.view, decision.played, 0, None, cost.get(at, 0), 0.1)

    found = await review(decisions, judge)
    assert [(it.cost, it.sure) for it in found.costliest] == [(0.6, True), (0.1, False)]
    assert len(set(calls)) == steps_in(decisions)


@pytest.mark.parametrize("seed", range(8))
def test_the_easy_computer_finishes_a_match_under_any_rules(seed):
    rules = [*PRESETS.values(), *[random_rules(random.Random(seed))] * 5][seed]
    seeds = iter(range(10**6))
    *_, match = states(rules, seed, lambda view: choose(Level.EASY, view, next(seeds)))
    assert match.winners
