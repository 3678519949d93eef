import asyncio
import hashlib
import json
import math
import random

import numpy as np
import pytest
from aiohttp.test_utils import TestServer

from benchmarks import arena, montecarlo
from benchmarks.contestants import MEMORIES, player, remembering
from benchmarks.duplicate import Tally, play_match, play_set
from engine.players import normal
from engine.players.levels import Level
from engine.players.protocol import read_request, write_request
from engine.rules import PRESETS, STANDARD, Phase, of_suit, seat_view
from harness.positions import finished, random_rules, states
from terminal.serve_ai import application

BASELINE = player("baseline")


def test_the_baseline_moves_as_it_always_has():
    """Every published lead is measured against these moves."""
    moves = [
        each.moves
        for rules in PRESETS.values()
        for partners in (False, True)
        for each in finished(rules.changed({"partners": partners}), 7, normal.choose).rounds
    ]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:16] == "24a9ac9c9f32b340"


@pytest.mark.parametrize(("partners", "share"), [(False, 0.25), (True, 0.5)])
def test_the_luck_of_the_deal_cancels_between_equals(partners, share):
    rules = STANDARD.changed({"partners": partners, "rounds": 2})
    us, them = play_set([BASELINE], [BASELINE], rules, "1", math.inf)
    assert np.mean(us.points) == pytest.approx(np.mean(them.points))
    assert np.mean(us.wins) == pytest.approx(share)


def test_two_seats_a_side_need_not_be_partners():
    rules = STANDARD.changed({"rounds": 1})
    us, them = play_set([BASELINE] * 2, [BASELINE], rules, "1", math.inf)
    assert len(us.points) == 4 and sorted(us.points) == sorted(them.points)


def test_a_lower_card_kept_in_a_lost_trick_is_counted():
    def playing(pick):
        return lambda view, seed: pick(view.legal) if view.public.bids[view.seat] else 3

    rules = STANDARD.changed({"rounds": 1})
    us, them = play_set([playing(max)], [playing(min)], rules, "1", math.inf)
    assert (set(us.passed_over), set(them.passed_over)) == ({True}, {False})


def test_a_redeal_leaves_later_rounds_the_same_cards():
    def deals(bids):
        def bidder(view, seed):
            return next(bids, 3) if view.public.phase is Phase.BIDDING else view.legal[0]

        rules = PRESETS["nepal"].changed({"rounds": 2})
        return [r.dealt for r in play_match([(bidder, Tally())] * 4, rules, "", math.inf).rounds]

    plain, redealt = deals(iter([])), deals(iter([1] * 4))
    assert plain[0] != redealt[0] and plain[1] == redealt[1]


def test_illegal_answers_are_counted_and_replaced():
    rules = STANDARD.changed({"rounds": 1})
    us, them = play_set([lambda view, seed: None], [BASELINE], rules, "1", math.inf)
    assert (us.illegal, them.illegal) == (4 * 14, 0)


@pytest.mark.parametrize("memory", ["totals", "none"])
def test_without_memory_a_player_sees_what_serve_ai_would(memory):
    shown = []
    forgetful = remembering(memory, lambda view, seed: shown.append(view))
    for match in states(STANDARD.changed({"rounds": 2, "max_bid": 8}), 3, normal.choose):
        if match.turn is not None:
            view = seat_view(match, match.turn)
            forgetful(view, 0)
            body = write_request(view, 0)
            if memory == "none":
                body["context"]["round"] = 1
                for each in body["context"]["players"].values():
                    each["totalPoints"] = 0
            assert shown[-1] == read_request(json.dumps(body).encode(), match.phase, match.rules)


def test_intervals_are_students():
    assert arena.interval([0, 2]) == pytest.approx(12.706)
    assert arena.interval([-1, 1] * 5) == pytest.approx(2.262 / 3, abs=0.001)


def test_a_run_prints_its_report_or_says_why_not(capsys):
    assert arena.main(["normal", "baseline", "--sets", "2", "--rounds", "1"]) == 0
    out = capsys.readouterr().out
    assert "25.0 ± 0.0" in out and out.count("lead per round") == 2
    assert [title in out for title in MEMORIES.values()] == [True, False, True]
    assert arena.main(["normal", "baseline", "--seconds", "1e-9"]) == 1
    assert "No set finished" in capsys.readouterr().err


def test_monte_carlo_knows_the_duties_of_every_rule():
    for seed in range(30):
        rules = random_rules(random.Random(seed), rounds=1, min_total_bid=0)
        for match in states(rules, seed):
            if match.phase is Phase.PLAYING:
                view, trick = seat_view(match, match.turn), match.rounds[-1].trick
                top = best = 0
                if trick.cards:
                    top = montecarlo.bit(max(of_suit(trick.cards, trick.cards[0].suit)))
                    best = montecarlo.bit(trick.best)
                hand, legal = (sum(map(montecarlo.bit, some)) for some in (view.hand, view.legal))
                first, duties = len(view.hand) == 13, montecarlo.duties(rules)
                assert montecarlo.allowed(hand, top, best, first, duties) == legal


def test_monte_carlo_deals_no_suit_to_a_seat_that_is_out_of_it():
    hands, spades, hearts = np.zeros(4, np.int64), 0b111, 0b111 << 13
    voids = np.array([0, 0, montecarlo.SPADES, montecarlo.SPADES << 13])
    for _ in range(50):
        montecarlo.deal_unseen(hands, spades | hearts, np.array([0, 2, 2, 2]), voids)
        assert [int(hand).bit_count() for hand in hands] == [0, 2, 2, 2]
        assert hands.sum() == spades | hearts and not (hands & voids).any()


async def test_a_served_player_scores_as_it_does_at_home():
    rules = PRESETS["nepal"].changed({"rounds": 1})
    async with TestServer(application(Level.NORMAL, rules)) as server:
        served, home = [
            await asyncio.to_thread(play_set, [player(name)], [BASELINE], rules, "2", math.inf)
            for name in (str(server.make_url("/")), "baseline")
        ]
    assert (served[0].points, served[0].illegal) == (home[0].points, 0)
