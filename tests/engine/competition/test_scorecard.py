import random
from contextlib import suppress
from copy import deepcopy

import pytest

from engine.competition import claims
from engine.competition.players import Guest, Member
from engine.competition.scorecard import Act, Scorecard, outcome_of, seated
from engine.names import name_key
from engine.refusals import Refused, Why
from engine.rules import PRESETS, STANDARD
from engine.store.document_format import from_json, to_json
from engine.tables.state import ERASED
from words import ENGLISH
from words.length import length
from words.scorecards import seat_names, seat_order

KEEPER = 1


def card_of(names="ABCD", rules=STANDARD, **options):
    return Scorecard(1, 1, KEEPER, rules.changed(options), [*map(Guest, names)])


@pytest.mark.parametrize(
    ("names", "preset", "bids"),
    [("ABC", "standard", (1, 17)), ("ABC", "nepal", (1, 8)), ("ABCDE", "call_bridge", (2, 10))],
)
def test_no_bid_is_above_the_hand_or_the_rules(names, preset, bids):
    allowed = card_of(names, PRESETS[preset]).bid_range
    assert (allowed[0], allowed[-1]) == bids


def test_three_share_17_tricks_and_five_10_with_no_redeal_for_low_bids():
    three, five = card_of("ABC", PRESETS["nepal"]), card_of("ABCDE", miss="shortfall")
    with pytest.raises(Refused, match=Why.TRICKS_TOTAL):
        three.enter(1, [1, 2, 3], [4, 4, 5])
    three.enter(1, [1, 2, 3], [10, 2, 5])
    five.enter(1, [4, 1, 2, 2, 1], [3, 2, 0, 2, 3])
    assert (three.totals, five.totals) == ((19, 20, 32), (-10, 11, -20, 20, 12))


def test_a_target_ends_the_match_as_one_that_was_played_out():
    card = card_of(rounds=30, target=8)
    for number in (1, 2):
        assert not card.complete
        card.enter(number, [2, 3, 4, 4], [2, 4, 5, 2])
    assert card.winners == (2,) and outcome_of(card.sheet, card.rules, [], []).played
    card.go_on()
    card.enter(3, [2, 3, 4, 4], [2, 9, 0, 2])
    assert card.winners == (1,)


@pytest.mark.parametrize("seed", range(5))
def test_undo_walks_back_through_everything_that_was_done(seed):
    chance, card, states = random.Random(seed), card_of("ABC", rounds=4, target=12), []
    for _ in range(60):
        before, now = deepcopy((card.entries, card.rules)), len(card.rounds) + 1
        bids, tricks = chance.choices((4, 5, 6), k=3), chance.sample((10, 2, 5), 3)
        with suppress(Refused):
            match chance.randrange(6):
                case 0:
                    card.finish()
                case 1:
                    card.go_on()
                case 2:
                    card.correct(chance.randint(1, now), bids, tricks)
                case 3:
                    card.enter(now, bids, None)
                case _:
                    card.enter(now, card.bids or bids, card.bids and tricks)
        if (card.entries, card.rules) != before:
            states.append(before)
    assert {step.act for step in card.steps} == set(Act)
    for state in reversed(states):
        card = from_json(to_json(card), Scorecard)
        card.undo()
        assert (card.entries, card.rules) == state
    assert card.last_step is None


def test_a_card_that_has_no_steps_stored_is_undone_entry_by_entry():
    card = card_of()
    card.rounds = [([2, 3, 4, 4], [2, 4, 5, 2])]
    card.undo()
    assert card.entries == ([2, 3, 4, 4],) and card.undone.tricks == [2, 4, 5, 2]
    card.undo()
    assert card.entries == (None,)


def test_a_card_holds_30_rounds_and_an_events_keeps_its_length():
    card = card_of(rounds=30)
    card.rounds = [([2, 3, 4, 4], [2, 4, 5, 2])] * 30
    assert not card.can_go_on
    card.rounds, card.contest_id = card.rounds[:5], 1
    assert not card.can_finish and not claims.free_seats(card)


@pytest.mark.parametrize("twin", [Guest("র\u09af\u09bc\u200b"), Member(5, "র\u09df")])
def test_a_name_that_looks_like_another_is_refused(twin):
    with pytest.raises(Refused, match=Why.NAMED_TWICE):
        seated([[Guest("র\u09df")], [Guest("Om")], [twin]], False)


def test_seats_that_cannot_be_renamed_are_numbered():
    card = card_of()
    card.players = seated([[Member(5, "Om")], [Member(6, "OM")], [Guest("Tek")]], False)
    card.players += [ERASED, ERASED]
    assert seat_names(ENGLISH, card) == [
        *("(1) Om", "(2) OM", "Tek", "(4) Anonymous", "(5) Anonymous")
    ]


@pytest.mark.parametrize(
    "names",
    [
        [f"Krishna Bahadur Shrestha {it}" for it in ("Dai", "Bhai", "Kaka", "Mama", "Baje")],
        [f"{'a' * 15}{n}{'a' * 15}" for n in range(5)],
        [f"{'🂡' * 31}{n}" for n in range(5)],
    ],
)
def test_five_long_names_fit_a_forms_hint_and_stay_apart(names):
    order = seat_order(ENGLISH, card_of(names), 100)
    assert length(order) <= 100 and len({*map(name_key, order.split(", "))}) == 5


def test_a_name_is_trusted_until_a_claim_has_proved_wrong():
    card, om = card_of(["Om", "Tek", "Mum"]), Member(5, "om")
    claims.claim(card, 0, om)
    with pytest.raises(Refused, match=Why.ON_THE_CARD):
        claims.claim(card, 1, om)
    with pytest.raises(Refused, match=Why.NOT_YOURS_TO_FREE):
        claims.free(card, 0, om.id, 6)
    claims.free(card, 0, om.id, KEEPER)
    claims.claim(card, 0, om)
    assert not card.is_kept_by(om.id) and card.asking == {0: om.id}
    claims.claim(card, 2, Member(KEEPER, "Sita"))
    card.forget(om.id)
    assert card.players == [Guest("Om"), Guest("Tek"), Member(KEEPER, "Mum")]
    assert card.user_ids == {KEEPER}
