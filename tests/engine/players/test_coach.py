"""The coach's reviews and puzzles, checked against the referee."""

import random

import pytest

from engine.players import normal
from engine.players.coach.accuracy import Bidding, accuracy
from engine.players.coach.bid_puzzle import bid_puzzle
from engine.players.coach.habits import Habit, tendency
from engine.players.coach.hint import are_equal, hint
from engine.players.coach.puzzle import GRADES, puzzle
from engine.players.coach.review import Loss, Mark, Verdict, decisions_of, judge, review
from engine.players.coach.rivals import ease_of
from engine.players.levels import Level, choose
from engine.rules import (
    PRESETS,
    STANDARD,
    Match,
    Round,
    apply,
    deal,
    legal_moves,
    seat_view,
    shuffled_hands,
)
from harness.positions import dealt, finished, random_rules, states


async def judging(decision, effort):
    return judge(decision, effort)


@pytest.mark.parametrize(("preset", "ease"), [("standard", 1), ("nepal", 0), ("call_bridge", 0)])
async def test_following_every_hint_gets_a_clean_review(preset, ease):
    """Even with the highest of equal cards, and after deals that were thrown in."""
    equals = 0

    def follow(view):
        nonlocal equals
        if view.seat or len(view.legal) == 1:
            return normal.choose(view)
        advised = hint(view, ease).move
        move = max(it for it in view.legal if are_equal(view, it, advised))
        equals += move != advised
        return move

    rules = PRESETS[preset].changed({"rounds": 2, "min_total_bid": 11})
    decisions = decisions_of(finished(rules, 1, follow), 0, ease=ease)
    assert [judge(decision, 1) for decision in decisions] == [None] * len(decisions)
    assert len(decisions) > 10 and equals


def test_accuracy_falls_with_cost_and_a_blunder_is_not_lost_among_good_cards():
    assert [accuracy(it) for it in ([], [0, -0.2], [0.1], [0.2, 0])] == [None, 100, 50, 62]
    assert (accuracy([1] + [0] * 9), accuracy([18] + [0] * 9)) == (90, 50)


def test_a_lean_needs_enough_bids_and_more_on_one_side():
    counts = [(5, 5, 0), (12, 6, 1), (12, 1, 6), (12, 5, 4), (12, 0, 3)]
    assert [Bidding(*it).lean for it in counts] == [None, 1, -1, 0, 0]


def test_a_second_try_is_marked_by_its_cost_and_a_puzzle_needs_a_clear_answer():
    decision = decisions_of(finished(STANDARD.changed({"rounds": 1}), 3), 0)[0]._replace(played=4)

    def verdict(*costs):
        losses = {bid: Loss(cost, cost, 0) for bid, cost in enumerate(costs, 1)}
        return Verdict(decision, 1, None, losses, 0.05)

    marks = [verdict(0, 0.05, 0.4, 1, 1, 2).mark(bid) for bid in range(1, 7)]
    assert marks == [Mark.BEST, Mark.AS_GOOD, Mark.BETTER, Mark.SAME, Mark.SAME, Mark.NO_BETTER]
    assert verdict(0, 0.05, 0.4, 1).makes_a_puzzle
    unclear = (0, 0.2, 0.4, 1), (0, -0.3, 0.4, 1), (0, 0.3, 0.3, 0.4)
    assert not any(verdict(*costs).makes_a_puzzle for costs in unclear)


async def test_a_review_prefers_what_the_hint_advised():
    decisions = decisions_of(finished(STANDARD.changed({"rounds": 1}), 3), 0)
    found = await review(decisions, judging)
    assert found.costliest and found.bidding == (1, 1, 0) and found.accuracy < 70
    assert all(it.sure and it.better == hint(it.decision.view).move for it in found.costliest)


def test_against_weak_computers_it_shows_better_chances_and_bids_more():
    deals = (deal(Match(STANDARD), 3, shuffled_hands(random.Random(it))) for it in range(8))
    pairs = [(hint(view), hint(view, 1)) for view in (seat_view(it, 0) for it in deals)]
    assert all(bold.chances[wary.move] >= wary.chances[wary.move] for wary, bold in pairs)
    assert all(bold.move >= wary.move for wary, bold in pairs)
    assert any(bold.move > wary.move for wary, bold in pairs)
    assert ease_of([None, Level.EASY, Level.EXPERT, None], 0, STANDARD) == 1 / 3


def test_a_bid_is_counted_suit_by_suit():
    view = seat_view(dealt("AS 5S 3S KH QH JH TH KC 9D 7D 5D 3D 2D"), 0)
    spades, hearts, clubs, diamonds = hint(view).grounds.halves
    assert spades >= 3 and hearts >= 2 and clubs <= 1 and diamonds <= 1


def test_a_habit_needs_several_matches_and_more_than_one_slip():
    once, twice = {Habit.SPENDS: 9.0, Habit.BIDS_LOW: 1.0}, {Habit.BIDS_LOW: 1.5}
    assert tendency([once, twice]).habit is None
    assert tendency([once, {}, {}]).habit is None
    assert tendency([once, twice, {}]) == (3, Habit.BIDS_LOW, 2, 2.5)


@pytest.mark.parametrize("grade", [1, 3])
def test_a_bidding_puzzle_has_one_clear_answer_which_is_the_hints(grade):
    found = bid_puzzle(5, grade)
    assert found.answer == hint(found.view).move
    assert [bid for bid, cost in found.costs.items() if cost < 0.2] == [found.answer]
    assert (found.answer == normal.choose(found.view)) == (grade == 1)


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


@pytest.mark.parametrize(("seed", "grade"), [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2)])
def test_a_puzzle_has_exactly_one_right_card(seed, grade):
    ending = puzzle(seed, grade)
    assert len(ending.line) == GRADES[grade]
    public, hands = ending.view
    now = Round(public.dealer, hands, hands, public.trick, public.bids, public.tricks, public.won)
    match, seat = Match(public.rules, (now,)), ending.seat
    proved = {
        card: sure_tricks(apply(match, seat, card), seat, {}) - public.won[seat]
        for card in legal_moves(match)
    }
    assert proved == ending.tricks == puzzle.__wrapped__(seed, grade).tricks
    assert list(proved.values()).count(max(proved.values())) == 1
    assert sum(trick.winner == seat for trick in ending.line) == proved[ending.answer]


async def test_a_review_keeps_only_costs_that_survive_a_second_look():
    decisions = decisions_of(finished(STANDARD.changed({"rounds": 1}), 3), 0)

    async def judge(decision, effort):
        cost = {1: 9, 2: 0.5, 3: 0.4, 4: 0.3} if effort == 1 else {2: 0.2, 3: 0.6, 4: 0.7}
        loss = Loss(cost.get(decisions.index(decision), 0), 0, 0)
        return Verdict(decision, 0, None, {decision.played: loss}, 0.1)

    assert {it.loss.cost for it in (await review(decisions, judge)).costliest} == {0.7, 0.6}


async def test_a_review_is_worst_first_by_the_cost_that_it_prints():
    decisions = decisions_of(finished(STANDARD.changed({"rounds": 1}), 3), 0)[:5]
    # (cost, points, chance of winning)
    figures = [(4, 3.4, 0), (3, 0.3, 0.4), (2, 1.4, 0), (1.5, 0, 0.1), (1, 0, 0.2)]

    async def judge(decision, _effort):
        loss = Loss(*figures[decisions.index(decision)])
        return Verdict(decision, 0, None, {decision.played: loss}, 0.1)

    told = (await review(decisions, judge)).costliest
    assert [it.loss.points or it.loss.winning for it in told] == [3.4, 1.4, 0.3, 0.2, 0.1]


@pytest.mark.parametrize("seed", range(8))
def test_the_easy_computer_finishes_a_match_under_any_rules(seed):
    rules = [*PRESETS.values(), *[random_rules(random.Random(seed))] * 5][seed]
    seeds = iter(range(10**6))
    *_, match = states(rules, seed, lambda view: choose(Level.EASY, view, next(seeds)))
    assert match.winners
