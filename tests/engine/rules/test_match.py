import random

import pytest

from engine.rules import (
    DECK,
    PRESETS,
    STANDARD,
    Match,
    Misdeal,
    Phase,
    Reason,
    Refusal,
    Rules,
    ThrownIn,
    apply,
    card,
    cards,
    deal,
    legal_moves,
    public_view,
    seat_view,
)
from harness.positions import HANDS, after, dealt, finished, random_rules, redealt, states

NO_SPADE = "AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
NO_HONOUR = "2S 3S 4S TH 9H 8H 7H 6H 5H 4H 3H 2H 2C"


def refusal(match, seat, move):
    with pytest.raises(Refusal) as refused:
        apply(match, seat, move)
    return refused.value.reason


def test_the_seat_after_the_dealer_bids_first_and_leads_first():
    match = deal(Match(STANDARD), 1, [cards(hand) for hand in HANDS])
    assert [after(match, *[3] * made).turn for made in range(5)] == [2, 3, 0, 1, 2]
    assert after(match, 1, 2, 3, 4).rounds[0].bids == (3, 4, 1, 2)


def test_the_winner_of_a_trick_leads_the_next():
    match = after(dealt(), 2, 3, 3, 4, "8H AH 4H 3H")
    assert (match.turn, match.rounds[0].won) == (1, (0, 1, 0, 0))
    assert public_view(match).last_trick.cards == cards("8H AH 4H 3H")


def test_moves_out_of_turn_or_phase_are_refused():
    assert refusal(dealt(), 1, 3) is Reason.NOT_YOUR_TURN
    assert refusal(dealt(), 0, card("8H")) is Reason.BID_FIRST
    assert refusal(after(dealt(), 2, 3, 3, 4), 0, 3) is Reason.BIDDING_OVER
    for idle in (Match(STANDARD), finished(Rules(rounds=1))):
        assert refusal(idle, 0, 3) is refusal(idle, idle.turn, 3) is Reason.NO_DECISION


@pytest.mark.parametrize("bid", [0, 14, -1, True, 2.0])
def test_a_bid_is_a_whole_number_from_1_to_13(bid):
    assert legal_moves(dealt()) == tuple(range(1, 14))
    assert refusal(dealt(), 0, bid) is Reason.BID_OUT_OF_RANGE


def test_min_bid_and_max_bid():
    assert legal_moves(dealt(min_bid=2, max_bid=4)) == (2, 3, 4)


@pytest.mark.parametrize(("hand", "why"), [(NO_SPADE, "no_spade"), (NO_HONOUR, "no_honour")])
def test_redeal_weak_hand(hand, why):
    assert dealt(hand).phase is Phase.BIDDING
    match = dealt(hand, redeal_weak_hand=True)
    assert (match.phase, match.next_dealer, match.thrown_in) == (Phase.DEALING, 3, ThrownIn(why, 0))


def test_a_jack_is_honour_enough():
    assert dealt(NO_HONOUR.replace("TH", "JH"), redeal_weak_hand=True).phase is Phase.BIDDING


def test_min_total_bid():
    assert after(dealt(min_total_bid=8), 2, 2, 2, 2).phase is Phase.PLAYING
    view = public_view(after(dealt(min_total_bid=8), 2, 2, 2, 1))
    assert (view.phase, view.dealer, view.round_number) == (Phase.DEALING, 3, 1)
    assert view.thrown_in == ThrownIn("low_bids", total=7)


def test_a_match_is_five_rounds_and_the_deal_passes_on():
    match = finished()
    first = match.rounds[0].dealer
    assert [each.dealer for each in match.rounds] == [(first + n) % 4 for n in range(5)]
    with pytest.raises(Misdeal, match="ended"):
        deal(match, match.next_dealer, match.rounds[0].dealt)


def test_direction_changes_nothing_but_the_drawing():
    assert (
        finished(Rules(rounds=2, direction="counterclockwise")).rounds
        == finished(Rules(rounds=2)).rounds
    )


@pytest.mark.parametrize("seed", range(25))
def test_random_matches_keep_their_invariants(seed):
    rules = random_rules(random.Random(seed), rounds=2)
    for match in states(rules, seed):
        assert bool(legal_moves(match)) == (match.turn is not None)
        assert bool(match.winners) == (match.phase is Phase.OVER)
        for now in match.rounds[-1:]:
            assert sorted(sum(now.hands, now.plays)) == sorted(DECK)
            assert sum(now.won) == len(now.tricks)
    assert [sum(line.won) for line in match.sheet] == [13, 13]
    assert all(sum(line.bids) >= rules.min_total_bid for line in match.sheet)
    assert {match.totals[seat] for seat in match.winners} == {max(match.totals)}
    if rules.partners:
        assert match.totals[:2] == match.totals[2:]


@pytest.mark.parametrize("preset", PRESETS)
def test_exactly_the_legal_moves_are_accepted(preset):
    for match in states(PRESETS[preset].changed({"rounds": 1}), 1):
        accepted = set()
        for move in (*DECK, *range(15)):
            try:
                apply(match, match.turn, move)
            except Refusal:
                continue
            accepted.add(move)
        assert accepted == set(legal_moves(match))


@pytest.mark.parametrize("seed", range(4))
def test_redealing_unseen_cards_changes_no_view(seed):
    chance = random.Random(seed)
    for match in states(random_rules(chance, rounds=2, partners=seed % 2 == 0), seed):
        if match.turn is not None:
            assert public_view(redealt(match, None, chance)) == public_view(match)
            for seat in range(4):
                assert seat_view(redealt(match, seat, chance), seat) == seat_view(match, seat)
