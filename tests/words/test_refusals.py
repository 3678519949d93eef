from engine.refusals import Why
from words.refusals import SENTENCES


def test_every_refusal_has_a_sentence():
    assert SENTENCES.keys() == set(Why)
