import pytest

from engine.competition.matchmaking import CHOOSY_SECONDS, Ticket, next_four
from engine.competition.ratings import NEW_RATING, Finish, Skill, is_provisional, rate
from harness.tables import person


def test_places_order_the_ratings_and_a_leaver_is_last_whatever_their_score():
    skills = rate([Finish(Skill(), seat, seat + 1, left=seat == 0) for seat in range(4)])
    leaver, *rest = (skill.rating for skill in skills)
    assert rest[0] > rest[1] > rest[2] > leaver < NEW_RATING


def test_a_leaver_does_not_cost_their_partner_the_win():
    finishes = [Finish(Skill(), seat % 2, seat % 2 + 1, left=seat == 0) for seat in range(4)]
    leaver, _rival, partner, _other = rate(finishes)
    assert leaver.rating < NEW_RATING < partner.rating


def test_beating_the_same_accounts_over_and_over_gains_little():
    def after(wins, same):
        skill = Skill()
        for n in range(wins):
            meetings = (n * same,) * 4
            rivals = [Finish(Skill(), seat, seat + 1, meetings=meetings) for seat in (1, 2, 3)]
            skill = rate([Finish(skill, 0, 1, meetings=meetings), *rivals])[0]
        return skill

    assert after(100, same=True).rating < after(7, same=False).rating
    assert is_provisional(after(100, same=True).weight)
    assert not is_provisional(after(10, same=False).weight)


@pytest.mark.parametrize(
    ("ratings", "now", "seated"),
    [
        ([1000, 1900, 1050, 950], 0, []),
        ([1000, 1900, 1050, 950], CHOOSY_SECONDS, [0, 1, 2, 3]),
        ([1000, 1900, 1050, 950, 1100], 0, [0, 2, 3, 4]),
    ],
)
def test_the_queue_prefers_close_ratings_but_not_for_long(ratings, now, seated):
    waiting = [Ticket(person(n), False, 0, 300, rating) for n, rating in enumerate(ratings)]
    assert sorted(ticket.person.id for ticket in next_four(waiting, now)) == seated
