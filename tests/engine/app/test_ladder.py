import asyncio
import sqlite3
from contextlib import closing

import pytest

from engine.calendar import DAY
from engine.competition.ladder import FEET, LEAGUES, RULES, TOP, Standing, climbed
from engine.refusals import Refused, Why
from engine.rules import PRESETS
from engine.tables.events import Opened
from engine.tables.state import Kind
from harness.callers import ADMIN
from harness.tables import person, played


async def start(line, user_id=1, server=1):
    view = await line.app.ladder.play(await line.caller(user_id, server=server))
    await line.settle()
    return view.id


async def finish(line, place, league=0, user_id=1, server=1):
    """Stores a one-round ladder match in which they took that place. Gives its id."""
    moves = line.app.tables._store
    for seed in range(100):
        people = [person(user_id, server)]
        table, events = played(0, people, seed, kind=Kind.LADDER, league=league)
        if 1 + sum(it > table.match.totals[0] for it in table.match.totals) == place:
            break
    opening = Opened(table.setup._replace(guild_id=server), 0)
    table = table._replace(id=moves.next_id(), setup=opening.setup)
    await moves.append(table, [opening, *events[1:]], line.wall)
    return table.id


async def height(line, user_id=1):
    standing = await line.app.ladder.standing(user_id)
    return standing and standing.height


async def refusal(call):
    with pytest.raises(Refused) as raised:
        await call
    return raised.value.code


def test_a_league_is_lost_only_from_its_first_step_and_nobody_returns_to_the_lowest():
    assert climbed(FEET[3] + 1, 3, 4) == FEET[3]
    assert Standing(climbed(FEET[3], 3, 4)).league == 2
    assert climbed(FEET[1], 1, 4) == FEET[1] and climbed(TOP, 5, 1) == TOP


def test_a_better_place_or_a_higher_start_never_ends_lower():
    """So no void of a gain can lift anyone."""
    for league in range(len(LEAGUES)):
        ends = [[climbed(at, league, place) for place in (4, 3, 2, 1)] for at in range(TOP + 1)]
        assert all(list(it) == sorted(it) for it in (*ends, *zip(*ends, strict=True)))


async def test_a_person_has_one_match_on_fixed_terms_wherever_they_ask(line):
    await line.app.settings.change(1, rules=PRESETS["call_bridge"], look_back=False)
    await line.app.preferences.change(1, must_trump=True)
    here, there = await line.caller(1), await line.caller(1, server=None)
    one, other = await asyncio.gather(line.app.ladder.play(here), line.app.ladder.play(there))
    assert one.id == other.id and await line.app.ladder.standing(1) is None
    assert one.setup.rules == PRESETS["nepal"].in_form_of(RULES)
    assert one.setup.look_back and not one.allows_hints
    assert await refusal(line.app.playing.undo(here, one.id, 0)) is Why.NO_UNDO

    await line.restart()
    assert (await line.app.ladder.play(there)).setup == one.setup
    await line.play()
    ended = await line.app.viewing.look(here, one.id)
    gained = LEAGUES[0].gains[ended.verdict[0].place - 1]
    assert ended.afterword.after == Standing(gained, 1) == await line.app.ladder.standing(1)
    assert await line.faults() == []


@pytest.mark.parametrize("way_out", ["leave", "lapse"])
async def test_giving_up_is_last_place_even_before_a_bid(line, way_out):
    await finish(line, 1), await finish(line, 1)
    table_id, asha = await start(line), await line.caller(1)
    assert line.app.tables.view(table_id).game.bids[0] is None
    assert not (await line.app.seating.leave_if_free(asha, table_id)).closed
    await (line.app.seating.leave(asha, table_id) if way_out == "leave" else line.wait(9 * DAY))
    assert await height(line) == 6 - 1 and (await line.app.ladder.look(asha)).gave_up_last
    assert await line.faults() == []


async def test_an_outage_or_a_table_set_aside_costs_nothing(line):
    table_id = await start(line)
    line.app.go_offline()
    await line.wait(20 * DAY)
    await line.restart(line.wall + 20 * DAY)
    await line.wait(DAY)
    assert not (await line.app.tables.look_up(table_id)).closed
    await line.app.db.change("UPDATE log SET data = '?' WHERE kind = 'dealt'")
    await line.restart()
    assert await line.app.ladder.standing(1) is None and await start(line) != table_id


async def test_no_moderator_is_a_way_out_of_a_match_or_a_loss(line):
    won, _more, lost = [await finish(line, *it) for it in ((1, 0), (1, 0), (4, 1))]
    table_id, friend, moderation = await start(line), await line.admin(), line.app.moderation
    assert await refusal(moderation.end(friend, table_id)) is Why.LADDER_LEFT_ALONE
    assert await refusal(moderation.replace(friend, 1, None)) is Why.LADDER_LEFT_ALONE
    assert await refusal(moderation.void(friend, lost)) is Why.LADDER_SETBACK
    assert await refusal(moderation.void(await line.caller(1, ADMIN), won)) is Why.OWN_MATCH
    assert await refusal(moderation.void(await line.caller(9, ADMIN, 2), won)) is Why.CANNOT_VOID
    assert lost not in [it.table_id for it in (await line.app.ladder.members(friend)).voidable]

    other = await line.table(2)
    assert (await moderation.end(friend, None))[0].id == other


async def test_a_void_takes_back_its_steps_from_under_later_matches(line):
    ids = [await finish(line, *it) for it in ((1, 0), (2, 0), (1, 1), (4, 1))]
    assert await height(line) == 3 + 2 + 3 - 1
    await line.app.moderation.void(await line.admin(), ids[1])
    assert await line.app.ladder.standing(1) == Standing(3 + 3 - 1, 3)
    assert (await line.app.tables.look_up(ids[1])).afterword is None
    assert await line.faults() == []

    with closing(sqlite3.connect(line.path)) as db, db:
        db.execute("UPDATE climbs SET height = 40 WHERE table_id = ?", (ids[-1],))
    assert [it.check for it in await line.faults()] == ["results"]


async def test_a_ladder_outlasts_a_server_and_goes_with_an_erasure(line):
    await finish(line, 1), await finish(line, 2, server=2)
    await line.app.departures.joined(5, 1)
    await line.app.departures.removed(5, 1)
    await line.wait(33 * DAY)
    assert await line.app.db.rows("SELECT * FROM results WHERE guild_id = 1") == []
    assert await height(line) == 5 and await line.faults() == []

    asha = await line.caller(1, server=2)
    assert len((await line.app.privacy.export(asha)).rows["climbs"]) == 2
    await line.app.privacy.erase(asha)
    assert await height(line) is None and await line.faults() == []


async def test_a_server_sees_those_who_have_played_there_but_no_anonymous_visitor(line):
    await finish(line, 2, user_id=1)
    for user_id in (2, 3, 4):
        await finish(line, 1, user_id=user_id, server=2)
    await line.match(2, 3, 5)
    for user_id in (1, 3):
        await line.app.preferences.change(user_id, anonymous=True)
    page = (await line.app.ladder.members(await line.caller(1))).page
    assert [(it.place, it.user_id, it.score) for it in page.standings] == [(1, 2, 3), (2, 1, 2)]
    assert page.mine.user_id == 1


async def test_an_achievement_is_announced_once_and_lasts_while_any_match_earns_it(line):
    moves, ids = line.app.tables._store, []
    for _match in range(2):
        table, events = played(moves.next_id(), [person(it) for it in (1, 2, 3, 4)], rounds=3)
        await moves.append(table, events, line.wall)
        ids.append(table.id)
    winner = table.match.winners[0] + 1
    first, second = [(await line.app.tables.look_up(it)).afterword for it in ids]
    assert (winner, "beat_people") in first.feats and second is None
    admin = await line.caller(99, ADMIN, table.setup.guild_id)
    for table_id in ids:
        assert "beat_people" in await line.app.ladder.achievements(winner)
        await line.app.moderation.void(admin, table_id)
    assert await line.app.ladder.achievements(winner) == () and await line.faults() == []


async def test_reaching_gold_is_an_achievement_the_first_time(line):
    endings = []
    for place, league in [(1, 0)] * 6 + [(4, 3), (1, 2)]:
        endings.append((await line.app.tables.look_up(await finish(line, place, league))).afterword)
    assert [it.after.league for it in endings[-4:]] == [2, 3, 2, 3]
    assert ["gold_league" in it.feats for it in endings[-4:]] == [False, True, False, False]
    assert "gold_league" in await line.app.ladder.achievements(1)
