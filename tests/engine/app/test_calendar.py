"""Days and weeks are those of a place's zone, whatever the host's clock or its disk does."""

from datetime import date, time

import pytest

from engine.app.servers.outlet import Morning
from engine.app.solo.daily import DailyRanking
from engine.calendar import Calendar, days_of, week_of, zone_of
from engine.competition.contest import State
from engine.competition.trophies import Trophy
from engine.rules import PRESETS
from engine.transaction import StoreError
from harness.timeline import moment
from tests.faults.storage import full, locked

HOUR, DAY = 3600, 24 * 3600
NEW_YORK, KATHMANDU, SYDNEY = "America/New_York", "Asia/Kathmandu", "Australia/Sydney"


async def set_up(line, zone, **changes):
    await line.app.place_settings.set(await line.admin(), time_zone=zone, home_channel=101)
    await line.app.place_settings.set(await line.admin(), **changes)


async def daily(line, person=1, server=1):
    """Plays it if there is a try to be had. Gives whether there was, and the ranking."""
    found = await line.app.daily.play(await line.caller(person, server=server))
    if isinstance(found, DailyRanking):
        return False, found
    await line.play(found.id)
    return True, await line.app.daily.play(await line.caller(person, server=server))


async def champions(line):
    hall = await line.app.boards.hall_of_fame(await line.caller(1), None, 1)
    return {it.key: it.holders for it in hall.trophies}


def posted(line, kind):
    return [(at, post) for at, post in line.discord.posts if isinstance(post, kind)]


def test_a_week_starts_on_monday_and_may_span_the_new_year():
    assert days_of(week_of(date(2027, 1, 3))) == (date(2026, 12, 28), date(2027, 1, 4))
    assert days_of("2026-12") == (date(2026, 12, 1), date(2027, 1, 1))


def test_a_day_on_which_the_clocks_change_ends_at_its_own_midnight():
    at = moment("2027-03-14 00:30", NEW_YORK)
    assert Calendar(zone_of(NEW_YORK)).day_ends(at) - at == 22.5 * HOUR


async def test_two_evenings_in_new_york_are_a_streak(line):
    await set_up(line, NEW_YORK)
    for evening in ("2027-03-01 18:00", "2027-03-02 22:30"):
        await line.wait_until(evening, NEW_YORK)
        _played, ranking = await daily(line)
    assert (ranking.day, ranking.streak) == (date(2027, 3, 2), 2)


async def test_sunday_evenings_winner_is_that_weeks_champion(line):
    await set_up(line, NEW_YORK, champions=True)
    await line.wait_until("2027-03-07 21:00", NEW_YORK)
    await line.match(1, 2, 3, 4)
    assert await champions(line) == {}
    await line.wait(DAY)
    ((at, trophy),) = posted(line, Trophy)
    assert (round(at), trophy.key) == (moment("2027-03-08 09:00", NEW_YORK), "2027-W09")


async def test_ten_past_midnight_in_kathmandu_is_a_new_day(line):
    await set_up(line, KATHMANDU)
    await daily(line)
    await line.wait_until("2027-03-01 23:55", KATHMANDU)
    assert not (await daily(line))[0]
    await line.wait(15 * 60)
    assert (await daily(line))[0]


async def test_sydneys_morning_post_is_about_yesterday(line):
    await set_up(line, SYDNEY, morning=True)
    await line.wait_until("2027-03-02 20:00", SYDNEY)
    await daily(line)
    await line.wait_until("2027-03-03 10:00", SYDNEY)
    _at, morning = posted(line, Morning)[-1]
    assert (morning.day, morning.page.size) == (date(2027, 3, 2), 1)


@pytest.mark.parametrize(("old", "new"), [(KATHMANDU, NEW_YORK), (NEW_YORK, KATHMANDU)])
async def test_a_change_of_zone_keeps_champions_and_streaks_and_gives_no_second_try(line, old, new):
    await set_up(line, old)
    await line.match(1, 2, 3, 4)
    # Monday in Kathmandu, and Sunday in New York.
    await line.wait_until("2027-03-08 01:00")
    _played, ranking = await daily(line)
    closed = await champions(line)
    await set_up(line, new)
    assert (await daily(line))[1][:5] == ranking[:5]
    for _match in range(3):
        await line.match(5, 6, 7, 8)
    assert await champions(line) == closed
    await line.wait((await daily(line))[1].next_deals_at - line.wall + 1)
    assert (await daily(line))[1].streak == 2 and await line.faults() == []


async def test_a_streak_runs_across_places_which_each_have_their_own_rules_and_midnight(line):
    own = await line.caller(7, server=None)
    await line.app.place_settings.set(own, time_zone=KATHMANDU, rules=PRESETS["nepal"])
    assert (await daily(line, 7))[1].rules.preset == "standard"
    await line.wait_until("2027-03-02 00:10", KATHMANDU)
    _played, ranking = await daily(line, 7, server=None)
    assert (ranking.rules.preset, ranking.streak, ranking.page.size) == ("nepal", 2, 1)
    await line.app.privacy.erase(own)
    for table, column in (("server_settings", "id"), ("deal_sets", "guild_id")):
        assert await line.app.db.rows(f"SELECT * FROM {table} WHERE {column} = 7") == []


async def test_a_days_rules_are_those_of_its_first_try(line):
    await daily(line)
    await line.app.place_settings.set(await line.admin(), rules=PRESETS["nepal"])
    one, other = (await daily(line, 2))[1].page.standings
    assert one.score == other.score


async def test_a_step_over_midnight_and_back_gives_no_second_try(line):
    await line.wait_until("2027-03-01 23:55")
    await daily(line)
    line.wall += 600
    await daily(line, 2)
    line.wall -= 600
    assert not (await daily(line))[0]


@pytest.mark.parametrize("restarts", [True, False])
async def test_posts_and_game_nights_go_on_after_the_date_was_a_month_ahead(line, restarts):
    await set_up(line, "UTC", morning=True, champions=True)
    admin = await line.admin()
    await line.app.game_nights.set(
        admin, "Night", (3, time(20)), "swiss", 1, admin.rules(None), None
    )
    for step in (30.5 * DAY, -30.5 * DAY):
        if restarts:
            await line.restart(line.wall + step)
        else:
            line.wall += step
            line.app.availability.check_clock()
        await line.wait(60)
    line.discord.posts.clear()
    await daily(line)
    await line.match(1, 2, 3, 4)
    await line.wait_until("2027-03-04 12:00")
    coming = [it.starts_at for it in line.app.contests.live.values() if not it.over]
    assert coming == [moment("2027-03-04 20:00")]
    await line.wait_until("2027-03-08 12:00")
    assert posted(line, Morning)[0][1].day == date(2027, 3, 1)
    assert [trophy.key for _at, trophy in posted(line, Trophy)] == ["2027-W09"]


@pytest.mark.parametrize("fault", [full, locked])
async def test_a_storage_fault_through_check_in_drops_nobody(line, fault):
    await line.event("knockout", range(1, 5), start=False, starts_at=line.wall + HOUR)
    await line.wait(46 * 60)
    with fault(line.path):
        with pytest.raises(StoreError):
            await line.app.entries.check_in(await line.caller(1), 1)
        await line.wait(30 * 60)
    await line.wait(60)
    for person in range(1, 5):
        await line.app.entries.check_in(await line.caller(person), 1)
    await line.wait(14 * 60)
    cup = await line.app.contests.get(1)
    assert (cup.state, len(cup.entrants)) == (State.RUNNING, 4)


async def test_a_full_disk_over_a_leagues_deadline_forfeits_nothing(line):
    await line.event("league", range(1, 5), length=1, week_seconds=DAY)
    await line.wait(DAY - HOUR)
    with full(line.path):
        await line.wait(2 * HOUR)
    await line.wait(60)
    (week,) = (await line.app.contests.get(1)).stages
    assert week.fixtures[0].legs[0].outcome is None and week.deadline > line.wall + HOUR / 2


@pytest.mark.parametrize("real_cards", [True, False])
async def test_a_deadline_that_has_passed_stays_put_through_a_restart(line, real_cards):
    await line.event("league", range(1, 5), length=1, week_seconds=DAY, real_cards=real_cards)
    await line.wait(DAY - 5)
    who = await line.caller(1)
    fixture = (await line.app.entries.whereabouts(who, 1)).fixture
    if real_cards:
        card = await line.app.scorecards.for_fixture(who, *fixture[:2])
        await line.app.scorecards.enter(who, card.id, 0, [2, 3, 4, 4], [2, 4, 5, 2])
    else:
        await line.app.entries.open_table(who, fixture)
        await line.sit_down(1, 2, 3, 4)
    await line.wait(10)
    before = await line.app.contests.get(1)
    await line.restart(line.wall + HOUR)
    after = await line.app.contests.get(1)
    assert not after.over and (after.stages, after.notices) == (before.stages, before.notices)


@pytest.mark.parametrize("restarts", [True, False])
@pytest.mark.parametrize("zone", [NEW_YORK, KATHMANDU])
async def test_a_try_under_way_closes_with_its_day_after_a_change_of_zone(line, zone, restarts):
    table_id = (await line.app.daily.play(await line.caller(1))).id
    await line.play(table_id, moves=5)
    await set_up(line, zone)
    if restarts:
        await line.restart()
    await line.wait_until("2027-03-01 23:59", zone)
    assert line.app.tables.view(table_id)
    await line.wait(120)
    assert line.app.tables.view(table_id) is None and await line.faults() == []
