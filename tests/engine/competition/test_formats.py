import random

import pytest

from engine.competition.contest import Contest
from engine.competition.formats import FORMATS
from engine.competition.progress import advance
from words.contests import FORMAT_WORDS


def test_every_format_has_its_words():
    assert FORMAT_WORDS.keys() == FORMATS.keys()


def test_a_format_that_is_not_registered_gets_no_others_rules():
    with pytest.raises(KeyError):
        advance(Contest(1, 1, 1, 9, "Cup", "ladder"), 0, random.Random(0))
