"""Time in which the bot was down or cut off counts against nobody."""

import random

import pytest

from engine.competition import entries
from engine.competition.contest import Contest, Entrant, News, State
from engine.competition.contests import Contests
from engine.competition.players import Member
from engine.store.database import Database
from engine.store.documents import Documents
from harness.stopwatch import Stopwatch

MINUTE, HOUR, DAY = 60, 3600, 86400
START = 10 * HOUR


class Host:
    """Runs one contest, in a process that can be killed."""

    def __init__(self, db):
        self.db, self.stored = db, Documents(db, Contest)

    async def boot(self, at):
        self.watch = Stopwatch()
        self.watch.time = at
        self.contests = Contests(store=self.stored, background=self.watch, chance=random.Random(1))
        await self.contests.restore()
        return await self.online()

    async def online(self):
        self.contests.release()
        while self.watch._tasks:
            await next(iter(self.watch._tasks))
            self.watch._tasks = {it for it in self.watch._tasks if not it.done()}
        return self.contests.live.get(1)

    async def add(self, style, **details):
        await self.boot(1)
        people = [Entrant([Member(n, "x")], checked_in=n <= 5) for n in range(1, 17)]
        contest = Contest(1, 1, 1, 9, "Cup", style, entrants=people, starts_at=START, **details)
        async with self.db.transaction() as transaction:
            self.contests.add_in(transaction, contest)

    async def run_to(self, at):
        while any(it[0] <= at and not it[1].cancelled() for it in self.watch.timers):
            await self.watch.ring()
        self.watch.time = at
        return self.contests.live[1]


@pytest.fixture
async def host(tmp_path):
    db = Database(tmp_path / "bot.db")
    await db.open()
    yield Host(db)
    await db.close()


def deadlines(contest):
    return [it.deadline - START for it in contest.stages]


def news(contest):
    return [it.news for it in contest.notices]


async def test_killed_before_check_in_it_is_given_in_full(host):
    await host.add("knockout")
    contest = await host.boot(START + 10 * MINUTE)
    assert (contest.state, contest.starts_at) == (State.CHECK_IN, START + 25 * MINUTE)
    assert len(contest.entrants) == 16 and news(contest) == [News.START_MOVED]
    assert len((await host.run_to(START + 25 * MINUTE)).entrants) == 5


async def test_down_before_check_in_moves_nothing(host):
    await host.add("knockout")
    assert (await host.boot(START - 16 * MINUTE)).starts_at == START


async def test_long_after_its_start_a_tournament_waits_for_its_organiser(host):
    await host.add("knockout")
    await host.run_to(START - MINUTE)
    contest = await host.boot(START + DAY)
    assert (contest.state, contest.starts_at, len(contest.entrants)) == (State.SIGN_UP, None, 16)


async def test_cut_off_during_check_in_nothing_falls_and_the_rest_is_given_back(host):
    await host.add("knockout")
    await host.run_to(START - 10 * MINUTE)
    host.contests.hold()
    await host.run_to(START + 20 * MINUTE)
    # Another shard may still bring taps.
    assert not (await host.contests.change(1, lambda it: entries.check_in(it, 6))).started
    assert (await host.online()).starts_at == START + 30 * MINUTE


async def test_a_league_that_was_killed_loses_no_time_and_gains_at_most_an_hour(host):
    await host.add("league", length=4, week_seconds=DAY)
    await host.run_to(START + 7.5 * HOUR)
    contest = await host.boot(START + 7.5 * HOUR + 3 * DAY)
    assert deadlines(contest) == [(4 + week) * DAY + HOUR / 2 for week in range(4)]
    assert news(contest) == [News.STAGE, News.DEADLINES_MOVED]
    assert deadlines(await host.boot(host.watch.time + 5)) == deadlines(contest)


async def test_a_clean_stop_gives_back_exactly_what_was_lost(host):
    await host.add("league", length=2, week_seconds=DAY)
    await host.run_to(START + 7.5 * HOUR)
    await host.contests.stop()
    assert deadlines(await host.boot(START + 9.5 * HOUR)) == [DAY + 2 * HOUR, 2 * DAY + 2 * HOUR]


@pytest.mark.parametrize(("left", "moved"), [(HOUR, 0), (5, 125)])
async def test_a_blink_moves_only_a_deadline_that_is_about_to_fall(host, left, moved):
    await host.add("league", length=1, week_seconds=DAY)
    await host.run_to(START + DAY - left)
    host.contests.hold()
    host.watch.time += 10
    contest = await host.online()
    assert deadlines(contest) == [DAY + moved] and News.DEADLINES_MOVED not in news(contest)


async def test_a_start_with_the_date_a_month_ahead_leaves_a_league_its_weeks(host):
    await host.add("league", length=2, week_seconds=DAY)
    await host.run_to(START + HOUR)
    await host.contests.stop()
    await host.boot(START + HOUR + 30 * DAY)
    await host.contests.stop()
    assert deadlines(await host.boot(START + HOUR)) == [DAY, 2 * DAY]
