from engine.refusals import Why
from engine.rules import Reason, Refusal, card
from words import ENGLISH
from words.refusals import SENTENCES, refusal_text


def test_every_refusal_has_a_sentence():
    assert SENTENCES.keys() == set(Why)


def test_every_move_against_the_rules_has_a_sentence():
    for reason in Reason:
        assert refusal_text(ENGLISH, Refusal(reason, (card("AS"),), card("KS")))
