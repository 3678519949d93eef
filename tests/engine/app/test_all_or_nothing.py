"""A use case that writes several things and fails has changed none of them, and can be repeated."""

import asyncio
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from engine.competition.contest import Slot
from engine.competition.players import Guest
from engine.transaction import StoreError
from harness.callers import ADMIN, caller
from tests.faults.storage import refusing


def everything(app):
    with closing(sqlite3.connect(app.config.database)) as db:
        stored = [line for line in db.iterdump() if line.startswith("INSERT")]
    caches = dict(app.preferences.cache), dict(app.settings.cache)
    return stored, deepcopy(app.contests.live), app.queue.waiting(False), app.tables.views(), caches


async def fails_whole(app, use_case, *fault):
    before = everything(app)
    with refusing(app.config.database, *fault), pytest.raises(StoreError):
        await use_case()
    assert everything(app) == before
    result = await use_case()
    assert everything(app) != before
    return result


async def real_league(app, organiser, *members):
    rules = organiser.rules(None, rounds=1)
    league = await app.organising.create(organiser, "L", "league", rules, real_cards=True, length=1)
    for member in members:
        await app.entries.join(member, league.id)
    guests = [[Guest(name)] for name in "ABCD"[len(members) :]]
    await app.organising.add_guests(organiser, league.id, guests)
    return await app.organising.start(organiser, league.id)


async def test_the_next_season(app):
    organiser = await caller(app, 9, ADMIN)
    await real_league(app, organiser)
    await app.organising.set_result(organiser, 1, (0, 0), [40, 30, 20, 10], False)
    new = await fails_whole(
        app, lambda: app.organising.next_season(organiser, 1), "documents", "INSERT", "NEW.id > 1"
    )
    assert (new.season, (await app.contests.get(1)).next_season) == (2, new.id)


async def test_deleting_my_data(app):
    organiser, asha = await caller(app, 9, ADMIN), await caller(app, 1)
    league = await real_league(app, organiser, asha)
    await app.scorecards.for_fixture(asha, league, Slot(0, 0, 0))
    await app.invitations.invite(
        organiser, (await app.seating.open(organiser, league.rules)).id, [1]
    )
    await app.public_tables.join(asha, False)
    await fails_whole(app, lambda: app.privacy.erase(asha), "named_in", "DELETE")
    assert "Player 1" not in repr(everything(app))
    assert (await app.contests.get(1)).entrants[0].withdrawn


async def test_going_anonymous_in_the_queue(app):
    asha = await caller(app, 1)
    await app.public_tables.join(asha, False)
    await fails_whole(
        app, lambda: app.player_preferences.change(asha, anonymous=True), "preferences"
    )
    assert app.queue.ticket(1).person.anonymous


async def test_a_server_leaving_public_tables(app):
    admin = await caller(app, 9, ADMIN)
    await app.public_tables.join(admin, False)
    await fails_whole(
        app, lambda: app.place_settings.set(admin, public_tables=False), "queue", "DELETE"
    )
    assert app.queue.ticket(9) is None


@pytest.mark.parametrize("kind", ["contest", "scorecard"])
async def test_opening_and_confirming_a_fixtures_scorecard(app, kind):
    organiser, fault = await caller(app, 9, ADMIN), ("documents", "INSERT", f"NEW.kind = '{kind}'")
    league, keeping = await real_league(app, organiser), app.scorecards
    card = await fails_whole(
        app, lambda: keeping.for_fixture(organiser, league, Slot(0, 0, 0)), *fault
    )
    await keeping.enter(organiser, card.id, 0, [3, 3, 3, 3], [3, 3, 3, 4])
    confirmed = await fails_whole(app, lambda: keeping.confirm(organiser, card.id, 1), *fault)
    assert (await app.scorecards.ruling(confirmed.card)).outcome and (
        await app.contests.get(1)
    ).over


async def test_ending_a_public_table_in_one_server(app):
    admin = await caller(app, 9, ADMIN)
    for number in range(1, 5):
        await app.public_tables.join(await caller(app, number, server=1 + number // 3), False)
    app.go_offline()
    await app.background.stop()
    second = "NEW.kind = 'stood' AND (SELECT count(*) FROM log WHERE kind = 'stood')"
    view, _act = await fails_whole(
        app, lambda: app.moderation.end(admin, 1), "log", "INSERT", second
    )
    assert {person.id for person in view.people} == {3, 4}


@pytest.mark.parametrize("head_start", range(0, 40, 4))
async def test_a_scorecard_opened_during_an_erasure_does_not_keep_the_name(app, head_start):
    organiser, asha = await caller(app, 9, ADMIN), await caller(app, 1)
    league = await real_league(app, organiser, asha)
    erasing = asyncio.create_task(app.privacy.erase(asha))
    for _step in range(head_start):
        await asyncio.sleep(0)
    await asyncio.gather(erasing, app.scorecards.for_fixture(organiser, league, Slot(0, 0, 0)))
    assert "Player 1" not in repr(await app.db.rows("SELECT data FROM documents"))
