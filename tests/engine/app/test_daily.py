"""The daily's expert, streaks, week and reminders, through the App."""

import random
from datetime import date, timedelta

import pytest

from engine.app.servers.outlet import Unreachable
from engine.app.solo.daily import Mark
from engine.app.solo.daily_expert import play_alone
from engine.app.solo.reminders import Nudge
from engine.calendar import DAY
from engine.competition.daily import Streak, points_of, rounds_in, streak_on
from engine.competition.jobs import Stop
from engine.players import easy
from engine.players.levels import Level
from engine.players.worker import WorkerFailed
from engine.refusals import Refused, Why
from engine.store.daily import DailyBook
from engine.store.deal_sets import DealSets
from engine.tables.dealer import Dealer
from harness.timeline import Timeline, moment

MONDAY = date(2027, 3, 1)


@pytest.fixture
async def line(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 1)
    async with Timeline(tmp_path / "bot.db", moment("2027-03-01 08:00")) as line:
        yield line


async def finish(line, person=1, server=1):
    view = await line.app.daily.play(await line.caller(person, server=server))
    await line.play(view.id)
    return await line.app.tables.look_up(view.id)


async def refusal(asking):
    with pytest.raises(Refused) as raised:
        await asking
    return raised.value.code


def nudges(line):
    return [(at, it) for at, it in line.discord.posts if isinstance(it, Nudge)]


def wake_expert(line, run):
    """`run` stands in for its worker's process."""
    line.app.study.run, line.app.daily_expert._plays = run, True
    line.app.daily_expert.catch_up_soon()


async def quickly(_seconds, _job, _level, view, seed, _character, key):
    return easy.choose(view, seed)


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("xx.", (2, 0, False)),
        ("xx..", (0, 0, False)),
        ("xxxxxx.x", (1, 0, False)),
        ("xxxxxxx", (7, 1, False)),
        ("xxxxxxx..", (7, 0, True)),
        ("xxxxxxx.x", (8, 0, True)),
        ("xxxxxxx.xx", (9, 0, False)),
        ("xxxxxxx..x", (1, 0, False)),
        ("x" * 28, (28, 2, False)),
        ("x" * 28 + "..x", (29, 0, True)),
        ("x" * 28 + "...x", (1, 0, False)),
    ],
)
def test_a_week_of_play_earns_a_day_of_grace_and_today_is_not_yet_missed(days, streak):
    finished = [MONDAY + timedelta(at) for at, it in enumerate(days) if it == "x"]
    assert streak_on(MONDAY + timedelta(len(days) - 1), finished) == streak


async def test_a_streak_is_read_only_as_far_back_as_a_sure_break():
    history = [MONDAY - timedelta(it) for it in range(5000) if not 250 <= it < 253]
    read = []

    class Book(DailyBook):
        async def days_finished(self, user_id, until, most):
            read.extend(found := [it for it in history if it <= until][:most])
            return found

    assert await Book(None).streak(MONDAY, 1) == Streak(250, 2) and len(read) == 300


async def test_grace_and_the_week_follow_a_void(line):
    tables = []
    for _day in range(7):
        tables.append(await finish(line))
        await line.wait(DAY)
    await line.wait(DAY)
    asha = await line.caller(1)
    assert await line.app.daily.today(asha) == (7, 0, False, None, None)
    week = (await line.app.daily.week(asha, MONDAY)).page.mine
    assert (week.score, week.details) == (sum(it.game.totals[0] for it in tables), (7,))
    assert (await finish(line)).afterword.streak == Streak(8, 0, True)
    await line.app.verdicts.void(tables[0].id, 0, [])
    assert await line.app.daily.today(asha) == (1, 0, True, 1, 1)
    assert (await line.app.daily.week(asha, MONDAY)).page.mine.details == (6,)
    assert (await line.app.tables.look_up(tables[0].id)).afterword is None


async def test_no_figure_reaches_someone_who_can_still_play_even_past_midnight(line):
    daily, first = line.app.daily, await finish(line)
    assert await daily.players_today(1) == 1 and await daily.players_today(2) == 0

    async def is_kept_from_them():
        other = await line.caller(2)
        assert await refusal(daily.ranking(other, MONDAY)) is Why.DAILY_UNPLAYED
        assert await refusal(daily.bids(other, first.id)) is Why.OLD_BUTTON
        return (await daily.week(other, MONDAY)).page.size == 0

    assert await is_kept_from_them()
    await line.wait_until("2027-03-01 23:58")
    own = await daily.play(await line.caller(2))
    await line.wait(300)
    assert await is_kept_from_them()
    assert await refusal(daily.bids(await line.caller(2), own.id)) is Why.DAILY_UNFINISHED
    await line.play(own.id)
    assert (await daily.week(await line.caller(2), MONDAY)).page.size == 2
    bids = await daily.bids(await line.caller(2), own.id)
    assert [rounds for _who, rounds in bids.tries] == [rounds_in(first.game.sheet)] * 2


async def test_the_experts_table_has_a_trys_cards_and_replies(line, monkeypatch):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 3)
    view = await finish(line)
    deals = await DealSets(line.app.db).find(1, str(MONDAY))
    dealer = Dealer(line.app.computers.move, random.Random())
    assert await play_alone(dealer, deals, Level.NORMAL) == rounds_in(view.game.sheet)


async def test_the_experts_score_outlasts_a_dead_worker_and_a_restart_and_is_played_once(line):
    async def dead(*_args, **_options):
        raise WorkerFailed("dead")

    wake_expert(line, dead)
    view = await finish(line)
    assert view.afterword.placing == (1, 1, False) and view.afterword.expert is None
    await line.restart()
    wake_expert(line, dead)
    await line.settle()
    line.app.study.run = quickly
    await line.wait(31)
    expert = (await line.app.tables.look_up(view.id)).afterword.expert
    assert len(expert) == 1
    await line.restart()
    wake_expert(line, None)
    assert (await finish(line, 2)).afterword.expert == expert
    async with line.app.daily.sharing(await line.caller(1), MONDAY) as share:
        assert share.marks[:6] == (Mark.MISSED,) * 6
        assert (share.marks[6] is Mark.FINISHED) == (view.game.totals[0] < points_of(expert))
    left = await line.app.daily.play(leaver := await line.caller(3))
    assert (await line.app.seating.leave(leaver, left.id)).afterword is None
    assert (await line.app.daily.play(leaver)).expert is None


async def test_a_reminder_comes_once_at_the_places_hour_and_stops_when_ignored(line):
    await line.app.settings.change(1, time_zone="Asia/Kathmandu")
    await line.app.reminders.ask(await line.caller(1), "ne")
    await finish(line)
    await line.wait_until("2027-03-02 18:01", "Asia/Kathmandu")
    ((at, nudge),) = nudges(line)
    assert at == pytest.approx(moment("2027-03-02 18:00", "Asia/Kathmandu"), abs=1)
    assert (nudge.streak.days, nudge.reminder.language) == (1, "ne")
    await line.restart(line.wall - 600)
    await line.app.reminders.ask(await line.caller(1), "ne", 20)
    await line.wait(5 * 3600)
    assert len(nudges(line)) == 1
    await line.wait(DAY + 3600 * 12)
    await finish(line, server=2)
    await line.wait(6 * DAY)
    assert [(it.day.day, it.is_last) for _at, it in nudges(line)] == [
        *((2, False), (3, False)),
        *((5, False), (6, False), (7, True)),
    ]
    assert await line.app.reminders.own(await line.caller(1)) is None


async def test_a_reminder_is_not_sent_hours_late_nor_lost_to_a_clock_that_was_ahead(line):
    await line.app.reminders.ask(await line.caller(1), "en")
    await line.restart(moment("2028-03-01 20:00"))
    await line.restart(moment("2027-03-01 09:00"))
    assert nudges(line) == []
    await line.wait(5 * 3600)
    assert len(nudges(line)) == 1


async def test_reminders_end_with_a_bar_an_erasure_or_a_refusal(line):
    remind = line.discord.remind

    async def refusing(nudge):
        if nudge.reminder.user_id == 3:
            raise Unreachable(Stop.REFUSED)
        await remind(nudge)

    line.discord.remind = refusing
    for person in range(1, 24):
        await line.app.reminders.ask(await line.caller(person), "en")
    await line.app.moderation.bar(await line.admin(), 1, DAY)
    await finish(line, 2, server=None)
    assert (await line.app.privacy.export(await line.caller(2))).rows["daily_reminders"]
    await line.app.privacy.erase(await line.caller(2))
    assert await line.app.db.rows("SELECT * FROM daily_experts") == []
    await line.wait(6 * 3600)
    kept = await line.app.db.rows("SELECT user_id FROM daily_reminders ORDER BY 1")
    reminded = sorted(it.reminder.user_id for _at, it in nudges(line))
    assert reminded == [it for (it,) in kept] == [*range(4, 24)]
    assert await line.faults() == []
