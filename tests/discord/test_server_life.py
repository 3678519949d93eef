"""A server that runs itself: its welcome, game nights, posts, trophies and roles."""

import asyncio
import io
import json
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.models import Overwrite

from engine.store.audit import audit
from harness.events import play_tables, sit_down

HOUR, DAY = 3600, 86400
NEW_YORK = ZoneInfo("America/New_York")


def at(month, day, hour, minute=0):
    return datetime(2026, month, day, hour, minute, tzinfo=NEW_YORK).timestamp()


async def until(world, *moment):
    while (left := at(*moment) - world.now) > 0:
        await world.env.advance_time(min(left, 2 * DAY))


async def down_for(world, seconds):
    await world.env.settle()
    await world.bot.shut_down()
    await world.env.advance_time(seconds)
    await world.restart()


def posts(world, text, channel=None):
    return [it for it in world.public(channel) if text in it.text]


def when(seen):
    return f"{discord.utils.snowflake_time(seen.id).astimezone(NEW_YORK):%d %H:%M}"


def holders(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    return {user_id for user_id, it in members.items() if role.id in it.role_ids}


def refuse(world, channel, **permissions):
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(channel.id, Overwrite(world.bot.user.id, 1, 0, denied))


@pytest.fixture
async def admin(world):
    world.env.settle_timeout = 10
    return world.person("Admin", administrator=True)


async def players(world, count):
    people = world.people(count)
    for person in people:
        await world.bot.app.preferences.change(person.id, text_only=True)
    return people


async def page(admin, name):
    return await admin.tap(name, await admin.slash("settings"))


async def set_up(world, admin):
    await admin.pick(await admin.slash("settings"), "server_zone", "America/New_York")
    panel = await page(admin, "Posts")
    await admin.pick(panel, "setup_home", world.channel)
    await admin.tap("Morning post: off", panel)
    return await admin.tap("Champions: off", panel)


async def match(world, one, other):
    """Gives the table's number. They bid 1, since a minus score wins no trophy."""
    await world.table(one, other, rounds=1)
    number = world.view(one).id
    for _bid in range(2):
        bidder = one if one.due() else other
        await bidder.tap("1")
    await world.play(one, other)
    return number


async def play_night(world, people):
    while world.bot.app.tables.views():
        await sit_down(world, people)
        await play_tables(world, people)
    for person in people:
        person.channel = world.channel


async def test_four_weeks_with_a_clock_change_and_a_days_outage(world, admin):
    await until(world, 2, 23, 12)
    asha, bikram, chandra = people = await players(world, 3)
    scores, crown = world.guild.create_text_channel("scores"), world.guild.create_role("Champion")
    await admin.pick(await set_up(world, admin), "setup_board", scores)
    await admin.pick(await page(admin, "Roles"), "setup_crown", crown)
    listed = await admin.slash("gamenight", day="4", time="8pm", matches=1, rounds=1)
    assert f"<t:{at(2, 27, 20):.0f}:F>" in listed.text
    (board,) = world.public(scores)
    assert "No match has counted" in board.text

    # Week 1: two days of the daily contest, and three come to game night.
    await asha.slash("daily")
    await world.play(asha)
    await until(world, 2, 24, 12)
    await asha.tap("Play now", posts(world, "Good morning")[0])
    await world.play(asha)
    await until(world, 2, 26, 21)
    for person in people:
        await person.tap("Join")
    await world.restart()
    await until(world, 2, 27, 19, 50)
    (reminder,) = posts(world, "Game night starts")
    assert when(reminder) == "27 19:00" and f"<@{chandra.id}>" in reminder.text
    for person in people:
        await person.tap("Check in")
    await until(world, 2, 27, 20)
    await play_night(world, people)
    (won,) = posts(world, "The winner")
    assert won.files and "Game night: " in won.alt
    await until(world, 3, 2, 10)
    (board,) = world.public(scores)
    first = next(it for it in people if f"1. {it.actor.name}:" in board.alt)
    (week,) = posts(world, "Champion of the week")
    assert when(week) == "02 09:00" and week.files and f"<@{first.id}>" in week.text
    assert holders(world, crown) == {first.id}
    mornings = posts(world, "Good morning")
    assert [when(it) for it in mornings] == ["24 09:00", "25 09:00", "26 09:00", "27 09:00"]
    assert "2 days in a row" in mornings[1].text and "1. Asha" in mornings[1].alt

    # Week 2: nobody comes. The clocks go forward on Sunday the 8th, and the bot is then down.
    await until(world, 3, 7, 12)
    assert [when(it) for it in posts(world, "game night is off")] == ["06 20:00"]
    others = [it for it in people if it is not first]
    await match(world, *others)
    await asha.slash("daily")
    await world.play(asha)
    await until(world, 3, 8, 16)
    await down_for(world, DAY)
    assert [when(it) for it in posts(world, "Champion of the week")] == ["02 09:00", "09 16:00"]
    assert holders(world, crown) and holders(world, crown) <= {it.id for it in others}

    # Week 3: still at eight by the server's clock, and two are enough.
    await until(world, 3, 13, 19, 50)
    assert [when(it) for it in posts(world, "Good morning")[4:]] == ["08 09:00", "10 09:00"]
    for person in (asha, bikram):
        await person.tap("Join")
    await until(world, 3, 13, 19, 59)
    assert world.bot.app.tables.views() == []
    await until(world, 3, 13, 20)
    await play_night(world, [asha, bikram])

    # Week 4: one comes, and is told kindly.
    await until(world, 3, 20, 19, 50)
    await chandra.tap("Join")
    await until(world, 3, 23, 12)
    assert f"<@{chandra.id}>" in posts(world, "game night is off")[1].text
    assert len(posts(world, "Game night starts")) == 4 and len(posts(world, ")\n### 🏆")) == 2
    assert len(posts(world, "Champion of the week")) == 3 and len(world.public(scores)) == 1
    hall = (await chandra.tap("Hall of fame", week)).text
    assert (hall.count("🥇"), hall.count("🏆")) == (3, 2) and "Week of 23 February 2026" in hall
    assert "Week of 23 February" in (await first.slash("profile")).text
    findings = await asyncio.to_thread(list, audit(world.bot.config.database))
    assert all(it.ok for it in findings)


async def test_the_welcome_comes_once_and_sets_a_server_up(world, admin):
    await world.env.advance_time(60)
    await world.bot.app.db.remember("welcomes since", str(world.now))
    await world.restart(welcomes=True)
    home = world.server("Pokhara")
    await world.env.settle()
    await world.restart(welcomes=True)
    (welcome,) = world.public(home)
    assert world.public() == [] and "Call me for games" not in welcome.buttons

    owner, asha = world.person("Owner", home, administrator=True), world.person("Asha", home)
    assert "Manage Server" in (await asha.tap("Set up this server")).text
    panel = await owner.tap("Set up this server")
    await owner.pick(panel, "setup_trump", "nepal")
    await owner.fill_in("Another time zone", panel, zone="NPT")
    assert (
        "cannot post"
        in (await owner.pick(panel, "setup_home", home.guild.create_forum_channel("f"))).text
    )
    await owner.pick(panel, "setup_home", home)
    assert "Nepal rules" in (await asha.tap("Open a table", welcome)).text
    await owner.pick(panel, "setup_language", "ne")
    assert "Rules" not in asha.again(welcome).buttons
    assert (await asha.tap("English", welcome)).private and "Rules" in asha.sees()[-1].buttons
    settings = await world.bot.app.settings.of(home.guild.id)
    assert (settings.time_zone, settings.home_channel) == ("Asia/Kathmandu", home.id)


async def test_roles_are_checked_when_chosen_and_each_time_they_are_given(world, admin):
    asha, guild, backend = world.person("Asha"), world.guild, world.env.backend
    manager = world.person("Manager", manage_guild=True)
    note, panel = await asha.slash("help"), await page(admin, "Roles")

    async def switch():
        return (await world.together((asha, note, "cb:players_role")))[0].text

    assert "no players' role" in await switch()
    role, local = guild.create_role("Players"), guild.create_role("Helpers")
    mods = guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    allowed = discord.Permissions(manage_messages=True).value
    backend.set_overwrite(world.channel.id, Overwrite(local.id, 0, allowed, 0))
    for strong in (mods, local):
        assert "has a moderator's powers" in (await admin.pick(panel, "setup_crown", strong)).text
    theirs = await page(manager, "Roles")
    assert "give yourself" in (await manager.pick(theirs, "setup_players", role)).text
    assert "⚠️" not in (await admin.pick(panel, "setup_players", role)).text
    assert "different roles" in (await admin.pick(panel, "setup_crown", role)).text
    assert "You are in" in await switch() and holders(world, role) == {asha.id}
    assert "You have left" in await switch() and holders(world, role) == set()

    backend.edit_role(guild.id, role.id, {"permissions": allowed})
    assert "moderator's powers" in await switch() and holders(world, role) == set()
    backend.edit_role(guild.id, role.id, {"permissions": 0})
    for it in backend.get_guild(guild.id).roles.values():
        if it.managed or it.id == guild.id:
            lost = discord.Permissions(manage_roles=True, mention_everyone=True).value
            backend.edit_role(guild.id, it.id, {"permissions": it.permissions & ~lost})
    warned = (await page(admin, "Roles")).text
    assert "I need Manage Roles" in warned and "cannot notify" in warned


async def test_trophies_and_the_role_follow_a_void_and_an_erasure(world, admin):
    asha, bikram, chandra, dipa = people = await players(world, 4)
    crown, office = world.guild.create_role("Champion"), world.guild.create_text_channel("office")
    await admin.pick(await set_up(world, admin), "setup_board", office)
    panel = await admin.pick(await page(admin, "Roles"), "setup_crown", crown)
    await admin.pick(panel, "setup_title", "season")
    tables = [await match(world, asha, bikram), await match(world, chandra, dipa)]
    await world.env.advance_time(60)
    admin.channel = office
    asked = await admin.slash("season")
    await world.together(*[(admin, asked, asked.buttons["Start a new season"])] * 2)
    await world.env.advance_time(60)
    (news,) = posts(world, "Season 2 has begun")
    (first,) = (it for it in people if f"<@{it.id}>" in news.text)
    assert news.files and holders(world, crown) == {first.id}

    table = tables[people.index(first) // 2]
    asked = await admin.slash("moderate void", table=table)
    await admin.tap(next(iter(asked.buttons)), asked)
    await world.env.advance_time(60)
    second = next(it for it in people if it.id in holders(world, crown))
    assert first.id not in holders(world, crown)
    assert "Seasons: 1" in (await second.slash("profile")).text

    data = await second.slash("mydata")
    rows = json.loads(
        zipfile.ZipFile(io.BytesIO(data.files["callbreak-data.zip"])).read("data.json")
    )
    assert [it["title"] for it in rows["trophies"]] == ["season"] and rows["role_holders"]
    await second.tap("Yes, delete everything", await second.tap("Delete my data", data))
    assert second.id not in holders(world, crown)
    assert second.actor.name not in (await first.tap("Hall of fame", news)).text


async def test_an_events_trophy_follows_a_correction(world, admin):
    asha, *_others = people = await players(world, 4)
    await admin.slash("tournament create", name="*Cup*", real_cards=True)
    for person in people:
        await person.tap("Join")
    await admin.slash("tournament start")
    seats = (await world.bot.app.contests.get(1)).stages[0].fixtures[0].legs[0].seats
    for points, seat in ("9 1 2 3", 0), ("1 9 2 3", 1):
        await admin.slash("tournament result", round=1, table=1, points=points)
        hall = await asha.tap("Hall of fame", await asha.slash("leaderboard"))
        assert hall.text.count("🏆") == 1 and f"**{people[seats[seat]].actor.name}**" in hall.text
    assert r"\*Cup\*" in (await people[seats[1]].slash("profile")).text
    assert not any(it.files for it in posts(world, "The winner"))
    # As after an upgrade from a release that had no trophies.
    await world.bot.app.db.change("DELETE FROM event_winners")
    await world.bot.app.db.remember("upgrade 9", "due")
    await world.restart()
    assert (await asha.tap("Hall of fame", await asha.slash("leaderboard"))).text == hall.text


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_post_in_doubt_at_a_crash_is_made_once(world, admin, arrived):
    await until(world, 1, 5, 8)
    await set_up(world, admin)
    if arrived:
        # The post is made, but the note that it was is never stored.
        await world.bot.app.db.change(
            "CREATE TRIGGER crash BEFORE INSERT ON jobs WHEN NEW.name = 'morning 0' AND"
            " json_extract(CAST(NEW.data AS TEXT), '$.tried_at') IS NULL"
            " BEGIN SELECT RAISE(ABORT, 'crash'); END"
        )
    else:
        world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.env.advance_time(HOUR + 10)
    assert len(posts(world, "Good morning")) == arrived
    await world.bot.app.db.change("DROP TRIGGER IF EXISTS crash")
    await down_for(world, HOUR)
    assert len(posts(world, "Good morning")) == 1


async def test_posts_stop_without_a_channel_and_go_on_with_permission(world, admin):
    await until(world, 1, 5, 8)
    scores = world.guild.create_text_channel("scores")
    await admin.pick(await set_up(world, admin), "setup_board", scores)
    refuse(world, world.channel, send_messages=True)
    panel = await page(admin, "Posts")
    world.env.backend.delete_channel(scores.id)
    await admin.pick(panel, "setup_period", "week")
    sent = len(world.env.http_requests)
    await world.env.advance_time(9 * DAY)
    assert len(world.env.http_requests) == sent
    told = (await page(admin, "Posts")).text
    assert "refused me" in told and "channel is gone" in told
    refuse(world, world.channel)
    await world.env.advance_time(DAY)
    assert len(posts(world, "Good morning")) == 1


async def test_a_game_night_that_nobody_comes_to_pauses_itself(world, admin):
    asha = world.person("Asha")
    assert "for organisers" in (await asha.slash("gamenight", day="4", time="8pm")).text
    assert "time zone" in (await admin.slash("gamenight", day="4", time="8pm")).text
    await admin.pick(await admin.slash("settings"), "server_zone", "America/New_York")
    assert "`08:00` or `20:00`" in (await admin.slash("gamenight", day="4", time="8")).text
    assert "just an hour" in (await admin.slash("gamenight", day="4", time="8pm IST")).text
    role = world.guild.create_role("Players")
    await admin.pick(await page(admin, "Roles"), "setup_players", role)
    await until(world, 1, 5, 8)
    await admin.slash("gamenight", day="4", time="रात 8 बजे")
    await until(world, 1, 9, 12)
    assert len(posts(world, f"<@&{role.id}>")) == 1
    await asha.tap("Join")
    await down_for(world, DAY)
    assert len(posts(world, "missed game night")) == 1 and not posts(world, "Game night starts")

    await until(world, 2, 21, 12)
    assert len(posts(world, "game night is off")) == 3 and len(posts(world, "a break")) == 1
    assert (await asha.slash("gamenight")).buttons == {}
    listed = await admin.tap("Resume", await admin.slash("gamenight"))
    await until(world, 2, 27, 12)
    assert "no game night" in (await admin.tap("Stop this game night", listed)).text
    assert world.bot.app.contests.live == {}


async def test_points_a_round_and_one_share_a_day(world):
    (asha,) = await players(world, 1)
    await asha.slash("practice", rounds=2)
    await world.play(asha)
    for period in ("all", "month", "week", "season"):
        line = (await asha.slash("leaderboard", period=period)).text.split("Points ")[1]
        average = float(line.split("Per round ")[1].split()[0])
        assert average == pytest.approx(float(line.split(",")[0]) / 2, abs=0.051)

    await asha.slash("daily")
    await world.play(asha)
    ranking = await asha.slash("daily")
    assert "You have used today's try." in ranking.text
    await world.together(*[(asha, ranking, ranking.buttons["Share"])] * 2)
    await world.restart()
    assert "already shared" in (await asha.tap("Share", ranking)).text
    assert len(posts(world, "Only Asha has finished")) == 1
    assert "Share" not in (await asha.slash("daily")).buttons


@pytest.mark.parametrize("upset", ["permission", "zone"])
async def test_the_weeks_champion_is_announced_after_an_upset_at_the_hour(world, admin, upset):
    await until(world, 1, 6, 12)
    await set_up(world, admin)
    await match(world, *await players(world, 2))
    await until(world, 1, 12, 8, 55)
    if upset == "zone":
        await admin.pick(await admin.slash("settings"), "server_zone", "Asia/Kathmandu")
    else:
        refuse(world, world.channel, send_messages=True)
        await until(world, 1, 12, 9, 5)
        refuse(world, world.channel)
    await until(world, 1, 14, 12)
    assert len(posts(world, "Champion of the week")) == 1


async def test_leaving_before_a_score_wins_no_trophy(world, admin):
    asha, bikram = await players(world, 2)
    await world.table(asha, bikram, rounds=1)
    await world.leave(bikram)
    await asha.tap("13")
    await world.play(asha)
    await admin.tap("Start a new season", await admin.slash("season"))
    assert "no champion" in world.public()[-1].text


async def test_moving_a_game_night_keeps_its_entrants_and_rings_the_role_once(world, admin):
    await until(world, 1, 9, 12)
    await set_up(world, admin)
    role, people = world.guild.create_role("Players", mentionable=True), await players(world, 2)
    await admin.pick(await page(admin, "Roles"), "setup_players", role)
    await admin.slash("gamenight", day="4", time="7pm")
    await world.env.advance_time(5)
    await admin.tap("Stop this game night", await admin.slash("gamenight"))
    await admin.slash("gamenight", day="4", time="8pm")
    for person in people:
        await person.tap("Join")
    for hour in ("9pm", "10pm", "8pm", "9pm"):
        await admin.slash("gamenight", day="4", time=hour, rounds=1)
    (night,) = world.bot.app.contests.live.values()
    assert (night.starts_at, len(night.entrants), night.rules.rounds) == (at(1, 9, 21), 2, 1)
    sent = [str(it.json) for it in world.env.http_requests if it.method == "POST"]
    assert sum(f"<@&{role.id}>" in it and "Sign-up" in it for it in sent) == 1
    stored = world.env.backend.messages[world.channel.id].values()
    assert sum(people[0].id in it.ping_user_ids for it in stored) == 2


async def test_a_role_that_opens_a_private_channel_gets_a_warning(world, admin):
    staff, role = world.guild.create_text_channel("staff"), world.guild.create_role("Staff")
    panel, view = await page(admin, "Roles"), discord.Permissions(view_channel=True).value
    assert "private channel" not in (await admin.pick(panel, "setup_players", role)).text
    world.env.backend.set_overwrite(staff.id, Overwrite(world.guild.id, 0, 0, view))
    world.env.backend.set_overwrite(staff.id, Overwrite(role.id, 0, view, 0))
    assert "private channel" in (await page(admin, "Roles")).text


async def test_a_deleted_role_is_never_mentioned(world, admin):
    await until(world, 1, 9, 12)
    await set_up(world, admin)
    role = world.guild.create_role("Players", mentionable=True)
    await admin.pick(await page(admin, "Roles"), "setup_players", role)
    lobby = await world.table(admin, start=False)
    world.env.backend.delete_role(world.guild.id, role.id)
    await world.env.settle()
    assert "/settings" in (await admin.tap("Call players", lobby)).text
    await admin.slash("gamenight", day="4", time="8pm")
    await world.env.advance_time(5)
    assert posts(world, "Sign-up") and not posts(world, "<@&")


async def crown_one(world, admin):
    """Gives the champion's role, an event's winner, and someone else."""
    crown, people = world.guild.create_role("Champion"), await players(world, 4)
    panel = await admin.pick(await page(admin, "Roles"), "setup_crown", crown)
    await admin.pick(panel, "setup_title", "event")
    await admin.slash("tournament create", name="Cup", real_cards=True)
    for person in people:
        await person.tap("Join")
    await admin.slash("tournament start")
    seats = (await world.bot.app.contests.get(1)).stages[0].fixtures[0].legs[0].seats
    await admin.slash("tournament result", round=1, table=1, points="9 1 2 3")
    await world.env.advance_time(60)
    return crown, people[seats[0]], people[seats[1]]


async def test_a_champion_who_rejoins_gets_the_role_back(world, admin):
    crown, champion, other = await crown_one(world, admin)
    for _time in range(2):
        for person in (champion, other):
            world.leave_and_rejoin(person)
        assert holders(world, crown) == set()
        for person in (champion, other):
            await person.slash("help")
        await world.env.advance_time(60)
        assert holders(world, crown) == {champion.id}


async def test_a_role_that_a_moderator_took_away_is_not_given_back(world, admin):
    crown, champion, _other = await crown_one(world, admin)
    world.env.backend.remove_member_role(world.guild.id, champion.id, crown.id)
    await world.restart()
    await champion.slash("help")
    await world.env.advance_time(2 * DAY)
    assert holders(world, crown) == set()


async def test_two_factor_sign_in_is_named_and_not_asked_about_again(world, admin, monkeypatch):
    refused, role = world.require_two_factor(monkeypatch), world.guild.create_role("Players")
    panel = await admin.pick(await page(admin, "Roles"), "setup_players", role)
    for person in world.people(3):
        (told,) = await world.together((person, await person.slash("help"), "cb:players_role"))
        assert "two-factor" in told.text
    assert len(refused) == 1 and "two-factor" in panel.text


async def test_the_champions_role_waits_for_two_factor_sign_in(world, admin, monkeypatch):
    with monkeypatch.context() as until_the_owner_has_it:
        refused = world.require_two_factor(until_the_owner_has_it)
        crown, champion, _other = await crown_one(world, admin)
        for name in ("Winner", "Victor", "Best"):
            world.env.backend.edit_role(world.guild.id, crown.id, {"name": name})
            await champion.slash("help")
            await world.env.advance_time(60)
        assert len(refused) == 1
    await world.env.advance_time(DAY)
    assert holders(world, crown) == {champion.id}
