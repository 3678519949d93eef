import pytest

from engine.rules import Reason, Refusal, Trick, card, cards, legal_moves, written
from harness.positions import HANDS, after, position


def legal(hand, trick="", **options):
    return written(legal_moves(position(hand, trick, **options)))


def test_the_first_trick_is_not_led_with_a_spade():
    assert legal(HANDS[0]) == "KH 8H 2H JC TC 6C 2C QD 7D 3D"


def test_thirteen_spades_may_lead_one():
    spades = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    assert legal(spades) == spades


def test_a_later_trick_is_led_with_any_card():
    assert legal("AS 2H") == "AS 2H"


def test_spade_lead_any_allows_a_spade_at_once():
    assert set(cards(legal(HANDS[0], spade_lead="any"))) == set(cards(HANDS[0]))


@pytest.mark.parametrize(
    ("trick", "always", "until_trumped", "never"),
    [
        ("9H", "KH JH", "KH JH", "KH JH 4H"),
        ("9H QH", "KH", "KH", "KH JH 4H"),
        ("9H AH", "KH JH 4H", "KH JH 4H", "KH JH 4H"),
        ("9H AD", "KH JH", "KH JH", "KH JH 4H"),
        ("9H 2S", "KH JH", "KH JH 4H", "KH JH 4H"),
        ("9S", "QS", "QS", "QS 3S"),
    ],
)
def test_must_beat(trick, always, until_trumped, never):
    hand = "QS 3S KH JH 4H 2C"
    assert legal(hand, trick) == always
    assert legal(hand, trick, must_beat="until_trumped") == until_trumped
    assert legal(hand, trick, must_beat="never") == never


@pytest.mark.parametrize(
    ("hand", "trick", "if_winning", "always"),
    [
        ("QS 3S 2C", "9H", "QS 3S", "QS 3S"),
        ("QS 3S 2C", "9H 5S", "QS", "QS"),
        ("QS 3S 2C", "9H 5S KS", "QS 3S 2C", "QS 3S"),
        ("2C 2D", "9H", "2C 2D", "2C 2D"),
    ],
)
def test_must_trump(hand, trick, if_winning, always):
    assert legal(hand, trick) == hand
    assert legal(hand, trick, must_trump="if_winning") == if_winning
    assert legal(hand, trick, must_trump="always") == always


def test_the_duties_apply_over_a_partners_card():
    assert legal("KH 4H", "QH 2H", partners=True) == "KH"
    assert legal("3S 2C", "AH 2H", partners=True, must_trump="if_winning") == "3S"


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("9H KH AH 2H", 3), ("2H AD AC KD", 1), ("AH 2S KH QH", 2), ("AH 2S KH 3S", 0)],
)
def test_the_highest_spade_or_else_the_highest_of_the_led_suit_wins(trick, winner):
    assert Trick(1, cards(trick)).winner == winner


@pytest.mark.parametrize(
    ("hand", "trick", "played", "reason", "allowed", "against"),
    [
        ("KH 4H AS", "9H JH", "4H", Reason.MUST_BEAT, "KH", "JH"),
        ("KH 4H AS", "9H JH", "AS", Reason.MUST_FOLLOW, "KH", "JH"),
        ("KH 4H AS", "AH", "AS", Reason.MUST_FOLLOW, "KH 4H", None),
        ("KH 4H AS", "9H", "QH", Reason.NOT_IN_HAND, "KH", None),
        ("3S 2C", "9H", "2C", Reason.MUST_TRUMP, "3S", None),
        ("QS 3S", "9H 5S", "3S", Reason.MUST_OVERTRUMP, "QS", "5S"),
        ("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2H", "", "AS", Reason.NO_SPADE_LEAD, "2H", None),
    ],
)
def test_a_refusal_says_why_and_what_would_do(hand, trick, played, reason, allowed, against):
    with pytest.raises(Refusal) as refused:
        after(position(hand, trick, must_trump="if_winning"), played)
    assert (refused.value.reason, refused.value.allowed) == (reason, cards(allowed))
    assert refused.value.against == (against and card(against))
