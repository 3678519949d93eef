import random

import pytest

from engine.competition.boards import GLOBAL
from engine.competition.ratings import ABSENCE
from engine.rules import PRESETS, STANDARD
from engine.store.log import MoveLog
from engine.store.profiles import profile_of
from engine.store.ratings import Ratings
from engine.tables.events import Voided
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
    await db.change("INSERT INTO to_rate_again VALUES (?, 'people', 0)", GUILD)
    await ratings.catch_up()


@pytest.mark.parametrize("unknown", [0, 20])
async def test_a_recount_from_a_void_onwards_equals_one_from_the_start(db, monkeypatch, unknown):
    """`unknown` matches are from before steps were kept. Voids and matches land in mid-recount."""
    monkeypatch.setattr("engine.store.ratings._TABLES_AT_ONCE", 4)
    ratings, log, chance, tables = Ratings(db), MoveLog(db), random.Random(unknown), {}
    people = [person(n) for n in range(1, 10)]

    async def play():
        number = len(tables) + 1
        seated = chance.sample(people[:-2], 3) if number % 13 else people[-2:]
        tables[number], events = played(number, seated, seed=number, rounds=5)
        await log.append(tables[number], events, 1000 + number)
        await ratings.rate_new_matches()

    for _match in range(28):
        await play()
    await db.change("UPDATE rating_steps SET mu = NULL WHERE table_id <= ?", unknown)
    for number in (28, 22, 13, 26, 2):
        await db.write(await log.amending(tables[number], Voided(), 5000))
        for due in await db.rows("SELECT * FROM to_rate_again"):
            await db.write(await ratings._rating_again(*due))
        await play()
    await ratings.catch_up()
    stored = [await db.rows(f"SELECT * FROM {it}") for it in ("ratings", "rating_history")]
    await ratings.rebuild()
    assert stored == [await db.rows(f"SELECT * FROM {it}") for it in ("ratings", "rating_history")]
