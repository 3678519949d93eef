import pytest

from engine.competition.boards import GLOBAL
from engine.competition.ratings import ABSENCE
from engine.rules import PRESETS, STANDARD
from engine.store.log import MoveLog
from engine.store.profiles import profile_of
from engine.store.ratings import Ratings
from engine.tables.results import Board, is_rated
from engine.tables.state import Kind
from harness.tables import GUILD, person, played

FOUR = [person(n) for n in range(1, 5)]


@pytest.mark.parametrize(
    ("people", "rules", "rated"),
    [
        (FOUR[:2], PRESETS["nepal"], True),
        (FOUR[:1], STANDARD, False),
        (FOUR, STANDARD.changed({"rounds": 1}), False),
        (FOUR, STANDARD.changed({"must_beat": "never"}), False),
        (FOUR, STANDARD.changed({"partners": True}), True),
        (FOUR[:3], STANDARD.changed({"partners": True}), False),
    ],
)
def test_only_a_presets_own_rules_between_people_are_rated(people, rules, rated):
    assert is_rated(played(1, people, rules=rules)[0]) is rated


async def test_ratings_follow_results_once_can_be_rebuilt_and_lapse(db):
    ratings, firsts = Ratings(db), []
    for table_id in range(1, 7):
        kind = Kind.PUBLIC if table_id > 4 else Kind.FRIENDLY
        table, events = played(table_id, FOUR, seed=table_id, rounds=5, kind=kind)
        await MoveLog(db).append(table, events, 1000 + table_id)
        firsts.append(table.match.totals)
        await ratings.catch_up()
    await ratings.catch_up()
    stored = await db.rows("SELECT * FROM ratings")
    await ratings.rebuild()
    assert await db.rows("SELECT * FROM ratings") == stored

    here = await ratings.of(1, GUILD, Board.PEOPLE)
    assert (here.matches, here.weight) == (6, pytest.approx(3 + 0.7 + 0.49 + 0.343))
    assert (await ratings.of(1, GLOBAL, Board.PEOPLE)).matches == 2
    assert (await ratings.of(1, GUILD, Board.PARTNERS)).matches == 0
    assert (await ratings.page(GUILD, Board.PEOPLE, 2000, 1, 1)).size == 4
    assert (await ratings.page(GUILD, Board.PEOPLE, 2000 + ABSENCE, 1, 1)).size == 0

    profile = await profile_of(db, 1, GUILD, Board.PEOPLE, asker=2)
    assert profile.wins == sum(totals[0] == max(totals) for totals in firsts)
    assert profile.against_asker[0] == sum(totals[0] > totals[1] for totals in firsts)
    assert (profile.rounds, profile.history[-1]) == (30, here.rating)
    assert [it.table_id for it in profile.recent] == [6, 5, 4, 3, 2]


async def test_someone_whose_rating_a_removal_left_alone_holds_up_no_other(db):
    ratings = Ratings(db)
    for table_id in (1, 2):
        table, events = played(table_id, FOUR, seed=table_id, rounds=5)
        await MoveLog(db).append(table, events, 1000 + table_id)
    await db.change("UPDATE results SET removed = 1 WHERE table_id = 2 AND place = 4")
    for count in (ratings.catch_up, ratings.rebuild):
        await count()
        assert sorted(await db.rows("SELECT matches FROM ratings")) == [(1,), (2,), (2,), (2,)]
    await db.change("INSERT INTO to_rate_again VALUES (?, 'people')", GUILD)
    await ratings.catch_up()
