"""The coach's words are true and plain."""

import re

from engine.players.coach.accuracy import Bidding
from engine.players.coach.hint import Count, Hint
from engine.players.coach.ideas import Facts, Grounds, Idea
from engine.rules import card, seat_view
from harness.positions import NAMES, dealt, position
from words import translator
from words.coach import hint_text
from words.ideas import IDEAS, idea_text
from words.review import HABITS, lean_text, memory_lines, trend_text

_ = translator("en")


def test_it_uses_no_jargon_and_never_forgets_the_players_own_higher_cards():
    unplain = re.compile(r"\b(cash|guard|void|break|nobody holds)", re.IGNORECASE)
    assert [it for it in (*IDEAS.values(), *HABITS.values()) if unplain.search(it)] == []


def test_with_no_idea_it_gives_the_figure_or_says_that_the_cards_are_about_equal():
    def told(tenths):
        grounds = Grounds(Idea.SEARCH, card("KH"), Facts(number=tenths))
        return idea_text(_, seat_view(dealt(), 0), card("2C"), grounds, NAMES)

    assert told(3) == "On average it scores 0.3 more than the K♥."
    assert told(0) == "It and the K♥ are about equal."


def test_each_chance_is_tied_to_its_bid():
    match = dealt()
    view = seat_view(match, match.turn)
    chances = {1: 1, 2: 0.99, 3: 0.93, 4: 0.4, 5: 0.01}
    told = hint_text(_, view, Hint(3, Count((2, 2, 2, 0)), chances), NAMES)
    assert "bid **2** (over 97%), bid **3** (93%), bid **4** (40%), bid **5** (under 3%)" in told


def test_a_trend_sets_the_newer_matches_beside_the_older():
    assert trend_text(_, [80]) == "Recent accuracy: 80%"
    assert "90% in the last 2 matches, up from 80%" in trend_text(_, [78, 80, 82, 88, 92])
    assert "80% in the last 2 matches, down from 90%" in trend_text(_, [90, 90, 80, 80])
    assert "steady at 85% over 4" in trend_text(_, [84, 85, 86, 85])
    assert "overbid: 5 of 10" in lean_text(_, Bidding(10, 5, 1))
    assert "underbid: 5 of 10" in lean_text(_, Bidding(10, 1, 5))


def test_a_position_comes_with_what_the_earlier_tricks_had_shown():
    view = seat_view(position("AS 2H", gone="KH 3H 2C 4S"), 0)
    assert memory_lines(_, view, NAMES) == [
        "Already played: spades 4; hearts K, 3; clubs 2.",
        "Out of a suit: Chandra (hearts); Dipa (hearts).",
    ]
    assert memory_lines(_, seat_view(dealt(), 0), NAMES) == []
