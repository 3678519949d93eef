"""Every tip of the guided round is true under the rules that are being played."""

import random

import pytest

from engine.rules import PRESETS, Phase, Suit, Trick, points_text, pooled, seat_view
from harness.positions import NAMES, after, dealt, position, random_rules, states
from words import translator
from words.guide import tip

RULES = [
    *(
        it.changed({"rounds": 1, "partners": sides})
        for it in PRESETS.values()
        for sides in (False, True)
    ),
    *(random_rules(random.Random(seed), rounds=1) for seed in range(40)),
]


def told(match, seat=0):
    return tip(translator("en"), seat_view(match, seat), None, NAMES)


def check_turn(text, view):
    trick = view.public.trick
    is_free = set(view.legal) == set(view.hand)
    if "any card is allowed" in text.lower() or "pick any card" in text:
        assert is_free
    else:
        assert "you must" in text.lower() or "but a spade" in text
    if "You have no " in text:
        assert all(card.suit != trick.cards[0].suit for card in view.hand)
    can_win = any(Trick(0, (*trick.cards, card)).best == card for card in view.legal)
    if "cannot" in text:
        assert not can_win
    elif "beat" in text or "must trump" in text:
        assert can_win
    if "must trump" in text:
        assert all(card.suit == Suit.SPADES for card in view.legal)


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_every_tip_of_a_round_is_true(seed):
    rules = RULES[seed]
    for match in states(rules, seed):
        for seat in range(4):
            view, text = seat_view(match, seat), told(match, seat)
            game = view.public
            if game.sheet:
                assert f"That scores {points_text(game.totals[seat])}." in text
            elif len(game.tricks) == 12:
                assert text.startswith("The last trick plays itself.") and "must" not in text
            elif view.legal and game.phase is Phase.BIDDING:
                assert "spades are trumps" in text
                assert ("partner" in text) == rules.partners
                assert ("Two extra" in text) == (rules.scoring == "call_bridge")
            elif view.legal:
                check_turn(text, view)
            if (game.phase is Phase.PLAYING and not view.legal) or game.sheet:
                assert f"bid {pooled(game.bids, seat, rules)}" in text
                assert f"taken {pooled(game.won, seat, rules)}." in text
                assert ("partner" in text) == rules.partners


def test_partners_are_told_their_joint_bid():
    assert told(after(dealt(partners=True), 2, 3, 4, 1), seat=2) == (
        "You and your partner bid 6 in all, and have taken 0."
        " A bid scores if it is reached, and is taken off the score if not."
    )


def test_a_deal_that_is_thrown_in_is_explained():
    assert told(after(dealt(min_total_bid=8), 1, 1, 1, 1)).startswith("New deal: the bids added")


def test_a_spade_that_must_be_wasted_is_not_said_to_win():
    assert told(position("2S 5D", "8H KS", must_trump="always")) == (
        "You have no hearts, so you must trump with a spade. Even so, you cannot beat the K♠."
    )
