"""Ratings under leaving, erasing and voiding."""

import asyncio

from engine.competition.ratings import is_provisional
from engine.store.audit import audit
from engine.tables.results import Board
from harness.callers import ADMIN, caller, play_until


async def begin(app, host, guest):
    table = await app.seating.open(host, host.rules(None))
    await app.seating.sit(guest, table.id, 1)
    return (await app.seating.start(host, table.id)).id


async def finish(app, *people):
    await play_until(app, people, lambda: not app.tables.views())
    await app._ratings.catch_up()


async def skill(app, person):
    return await app._ratings.of(person.id, 1, Board.PEOPLE)


async def test_a_second_account_that_leaves_and_is_erased_is_worth_little(app):
    farmer, second = await caller(app, 1), await caller(app, 2)
    for _match in range(8):
        table_id = await begin(app, farmer, second)
        await play_until(app, [farmer, second], lambda n=table_id: app.tables.view(n).game.tricks)
        await app.seating.leave(second, table_id)
        await app.privacy.erase(second)
        await finish(app, farmer)
    farmed = await skill(app, farmer)
    assert farmed.matches == 8 and farmed.weight < 1 and is_provisional(farmed.weight)
    assert farmed.rating < 1035


async def test_a_loser_who_is_erased_does_not_deny_the_winner_a_rating(app):
    pairs = [(await caller(app, n), await caller(app, n + 1)) for n in (1, 3)]
    for erased, (winner, loser) in enumerate(pairs):
        table_id = await begin(app, winner, loser)
        await play_until(
            app, [winner, loser], lambda n=table_id: len(app.tables.view(n).game.sheet) == 3
        )
        await app.seating.leave(loser, table_id)
        if erased:
            await app.privacy.erase(loser)
        await finish(app, winner)
    kept, erased = [await skill(app, winner) for winner, _loser in pairs]
    assert kept == erased and kept.rating > 1020
    await app.privacy.erase(pairs[0][1])
    assert all(it.ok for it in await asyncio.to_thread(list, audit(app.config.database)))


async def test_after_a_void_ratings_are_as_if_the_match_had_not_been_played(app):
    asha, bikram, chandra = [await caller(app, number) for number in (1, 2, 3)]
    for guest in (bikram, chandra, bikram):
        await begin(app, asha, guest)
        await finish(app, asha, guest)
    await app.moderation.void(await caller(app, 9, ADMIN), 2)
    await app._ratings.catch_up()
    after = (
        await app.db.rows("SELECT * FROM ratings"),
        await app.db.rows("SELECT * FROM rating_history"),
    )
    assert [(row[0], row[6]) for row in after[0]] == [(1, 2), (2, 2)]
    await app._ratings.rebuild()
    assert after == (
        await app.db.rows("SELECT * FROM ratings"),
        await app.db.rows("SELECT * FROM rating_history"),
    )
    assert all(it.ok for it in await asyncio.to_thread(list, audit(app.config.database)))


async def test_an_ending_has_the_stored_ratings_change_or_none(app):
    asha, bikram = [await caller(app, number) for number in (1, 2)]

    async def changes(table_id):
        return {it.seat: it[1:] for it in (await app.tables.look_up(table_id)).ratings}

    ratings = []
    for _match in range(3):
        async with app._ratings.lock:
            table_id = await begin(app, asha, bikram)
            await play_until(app, [asha, bikram], lambda: not app.tables.views())
            assert not await changes(table_id)
        await app._ratings.catch_up()
        ratings.append((await skill(app, asha)).rating)
    assert (await changes(3))[0] == (ratings[2], ratings[2] - ratings[1])
    assert not await changes(2)

    await app.moderation.void(await caller(app, 9, ADMIN), 3)
    assert not await changes(3)
    await app._ratings.catch_up()
    assert not await changes(3)
    assert (await changes(2))[0] == (ratings[1], ratings[1] - ratings[0])
