"""After any edit of a game night, or of its time zone, what its page shows is what happens."""

import random
import re
from datetime import datetime, time

import pytest
from msgspec.structs import asdict

from cogs.screens.game_night import nights_screen
from cogs.screens.parts import Display
from engine.app.servers.game_nights import ThisWeek
from engine.calendar import zone_of
from engine.competition.contest import News, State
from engine.competition.nights import Changes, Start
from engine.refusals import Refused
from engine.rules import PRESETS
from engine.tables.state import Pace
from harness.timeline import Timeline, moment
from words import ENGLISH
from words.contests import FORMAT_WORDS
from words.options import PACES, length_text, rules_name

MINUTE, HOUR, DAY = 60, 3600, 86400
FRIDAY = 4
ZONES = ("UTC", "Asia/Kathmandu", "America/New_York", "Pacific/Kiritimati", "-11:00")
STARTS = [Start(time(*it)) for it in ((19,), (20,), (20, 10), (23, 30), (0,), (9,))]
EDITS = {
    "name": (("Cup", "Adda"), {"name"}),
    "weekday": (range(7), {"weekday"}),
    "start": ([*STARTS, Start(time(0), True), Start(time(2), True)], {"clock", "overnight"}),
    "format": (("swiss", "knockout"), {"format"}),
    "length": ((1, 3), {"length"}),
    "preset": (tuple(PRESETS), {"rules"}),
    "rounds": ((1, 7), {"rules"}),
    "target": ((10, 25), {"rules"}),
    "pace": ((Pace.FAST, Pace.RELAXED), {"pace"}),
}


@pytest.fixture
async def line(tmp_path):
    """Monday noon. The night is on Friday the 5th at 20:00, and New York's clocks change soon."""
    async with Timeline(tmp_path / "bot.db", moment("2027-03-01 12:00")) as line:
        await line.app.place_settings.set(await line.admin(), time_zone="UTC")
        admin = await line.admin()
        rules = admin.rules("nepal", rounds=1)
        await line.app.game_nights.set(admin, "Adda", (FRIDAY, time(20)), "swiss", 1, rules, None)
        yield line
        assert await line.faults() == []


async def edit(line, weekday=FRIDAY, **changes):
    done = await line.app.game_nights.edit(await line.admin(), weekday, Changes(**changes))
    await line.settle()
    return done


async def listed(line):
    (night,) = line.app.game_nights.listed(await line.admin())
    return night


def signing_up(line):
    return [it for it in line.app.contests.live.values() if not (it.started or it.over)]


async def join(line, *people):
    for person in people:
        await line.app.entries.join(await line.caller(person), signing_up(line)[0].id)


async def check_page_comes_true(line):
    """Gives the night that took place."""
    night, zone = await listed(line), (await line.admin()).settings.time_zone
    blocks = nights_screen(Display(), [night], zone, organises=False).blocks
    page = "\n".join(blocks)
    at = int(re.search(r"<t:(\d+):F>", page)[1])
    if "this once" not in page:
        local = datetime.fromtimestamp(at, zone_of(zone))
        assert f"{local:%A at %H:%M}" in page or f"{local:%H:%M on %A}" in page
    await line.wait(at - line.wall - 1)
    (contest,) = signing_up(line)
    assert contest.starts_at == at and f"<#{contest.channel_id}>" in page
    for shown in (
        f"**{contest.name}**",
        FORMAT_WORDS[contest.format].name,
        f"{contest.length} match" if contest.format == "swiss" else "",
        f"{rules_name(ENGLISH, contest.rules)} · {length_text(ENGLISH, contest.rules)}",
        PACES[contest.pace],
    ):
        assert shown in page
    await line.wait(2)
    assert signing_up(line) == []
    return contest


@pytest.mark.parametrize("seed", range(4))
async def test_after_any_edit_the_page_is_what_happens(line, seed):
    chance = random.Random(seed)
    for _week in range(5):
        if (await listed(line)).stopped:
            await line.app.game_nights.resume(await line.admin(), (await listed(line)).plan.weekday)
        lead = chance.choice((2 * DAY, 20 * HOUR, 40 * MINUTE, 2 * MINUTE, -MINUTE))
        await line.wait(max((await listed(line)).starts_at - lead - line.wall, 0))
        if signing_up(line):
            await join(line, 1)
            if chance.random() < 0.3:
                await line.app.organising.cancel(await line.admin(), signing_up(line)[0].id)
        for _edit in range(chance.randint(1, 4)):
            before, entered = await listed(line), [it.user_ids for it in signing_up(line)]
            field, touched = (
                chance.choice([*EDITS, "start", "start", "zone", "zone", "here"]),
                set(),
            )
            if field == "zone":
                await line.app.place_settings.set(
                    await line.admin(), time_zone=chance.choice(ZONES)
                )
            elif field == "here":
                admin = await line.admin()
                admin = admin._replace(
                    person=admin.person._replace(channel_id=before.channel_id + 1)
                )
                await line.app.game_nights.edit(admin, before.plan.weekday, Changes(), here=True)
            else:
                values, touched = EDITS[field]
                changes = Changes(**{field: chance.choice(values)})
                await line.app.game_nights.edit(await line.admin(), before.plan.weekday, changes)
            await line.settle()
            after = await listed(line)
            was, now = asdict(before.plan), asdict(after.plan)
            changed = {it for it in was if was[it] != now[it]}
            assert changed - {"contest_id", "empty_weeks"} <= touched
            if entered:
                assert [it.user_ids for it in signing_up(line)] == entered
            if before.starts_at and after.starts_at and field not in ("weekday", "start", "zone"):
                assert after.starts_at == before.starts_at
            if before.starts_at and after.starts_at and field in ("start", "zone") and _week:
                # No week comes back, or comes twice.
                assert after.starts_at > before.starts_at - 2 * DAY
        if chance.random() < 0.3:
            await line.restart()
        # One that has been empty for weeks pauses when sign-up would open.
        night = await listed(line)
        await line.wait(max((night.starts_at or 0) - DAY + 1 - line.wall, 0))
        if not (await listed(line)).stopped:
            assert (await check_page_comes_true(line)).starts_at == night.starts_at


async def test_ten_minutes_later_at_the_last_moment_keeps_everyone_checked_in(line):
    await line.wait_until("2027-03-05 19:58")
    await join(line, 1, 2)
    await edit(line, start=Start(time(20, 10)))
    contest = await check_page_comes_true(line)
    assert contest.starts_at == moment("2027-03-05 20:10")
    played = await line.app.contests.get(contest.id)
    assert played.started and len(played.entrants) == 2
    assert [it.news for it in played.notices].count(News.CHECK_IN) == 0


async def test_hours_later_asks_for_a_new_check_in(line):
    await line.wait_until("2027-03-05 19:58")
    await join(line, 1, 2)
    await edit(line, start=Start(time(23)))
    (contest,) = signing_up(line)
    assert contest.state is State.SIGN_UP
    assert [it.checked_in for it in contest.entrants] == [False, False]


@pytest.mark.parametrize("hour", [time(19), time(19, 40)])
async def test_a_time_that_leaves_no_check_in_holds_from_next_week(line, hour):
    await line.wait_until("2027-03-05 19:30")
    await join(line, 1)
    assert (await edit(line, start=Start(hour))).after.off_schedule
    assert (await check_page_comes_true(line)).starts_at == moment("2027-03-05 20:00")
    assert (await check_page_comes_true(line)).starts_at == moment(f"2027-03-12 {hour}")


async def test_an_edit_after_the_start_opens_no_second_night(line):
    await line.wait_until("2027-03-05 19:58")
    await join(line, 1, 2)
    await line.wait_until("2027-03-05 20:01")
    done = await edit(line, start=Start(time(21)), rounds=3)
    assert (done.this_week, done.after.starts_at) == (ThisWeek.STARTED, moment("2027-03-12 21:00"))
    (tonight,) = line.app.contests.live.values()
    assert tonight.state is State.RUNNING and tonight.rules.rounds == 1


@pytest.mark.parametrize(
    ("changes", "next_one"),
    [
        ({"name": "Cup"}, "12 20:00"),
        ({"start": Start(time(1), True)}, "13 01:00"),
        ({"weekday": 6}, "14 20:00"),
        ({"weekday": 0}, "08 20:00"),
    ],
)
async def test_a_skipped_week_stays_skipped(line, changes, next_one):
    await line.wait_until("2027-03-04 21:00")
    await line.app.organising.cancel(await line.admin(), 1)
    done = await line.app.game_nights.edit(await line.admin(), FRIDAY, Changes(**changes))
    assert done.this_week is ThisWeek.OFF
    assert (await check_page_comes_true(line)).starts_at == moment(f"2027-03-{next_one}")


async def test_sign_up_follows_the_time_zone_which_cannot_be_cleared(line):
    await line.wait_until("2027-03-05 12:00")
    await join(line, 1)
    with pytest.raises(Refused, match="zone_in_use"):
        await line.app.place_settings.set_time_zone(await line.admin(), "")
    await line.app.place_settings.set_time_zone(await line.admin(), "America/New_York")
    contest = await check_page_comes_true(line)
    assert contest.starts_at == moment("2027-03-05 20:00", "America/New_York")
    assert contest.user_ids == {1}


async def test_a_target_lifts_the_rounds_and_a_preset_keeps_both(line):
    async def length(**changes):
        rules = (await edit(line, **changes)).after.plan.rules
        return rules.preset, rules.target, rules.rounds

    assert await length(target=20) == ("nepal", 20, 30)
    assert await length(target=20, rounds=9) == ("nepal", 20, 9)
    assert await length(preset="call_bridge") == ("call_bridge", 20, 9)
    assert await length(target=25) == ("call_bridge", 25, 9)
    assert await length(rounds=3) == ("call_bridge", 0, 3)
