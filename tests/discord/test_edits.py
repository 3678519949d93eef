"""Editing changes only what was edited, and a page shows what then happens."""

import random
import re

import pytest

from cogs.screens.lobby import terms_text
from words import ENGLISH

EDITS = ("home", "home", "only", "only", "allowed", "delete", "panel", "term")


@pytest.fixture
async def admin(world):
    await world.bot.app.settings.change(world.guild.id, time_zone="Asia/Kathmandu")
    return world.person("Admin", administrator=True)


async def basics(admin):
    posts = await admin.tap("Posts", await admin.slash("settings"))
    return await admin.tap("Previous", posts)


def changes(reply):
    return [it for it in reply.text.splitlines() if "→" in it]


def picked(page, action):
    (menu,) = (it for key, it in page.menus.items() if key.startswith(f"cb:{action}"))
    return [int(it["id"]) for it in menu.get("default_values") or ()]


async def test_one_option_edits_the_only_night_and_leaves_it_in_its_channel(world, admin):
    options = {"name": "Adda", "format": "knockout", "preset": "nepal", "target": 20}
    await admin.slash("gamenight", day="4", time="8pm", pace="fast", **options)
    admin.channel = office = world.guild.create_text_channel("office")
    reply = await admin.slash("gamenight", time="9pm")
    assert changes(reply) == [
        "- Every Friday at 20:00 (Asia/Kathmandu). → Every Friday at 21:00 (Asia/Kathmandu)."
    ]
    assert f"**Adda** · <#{world.channel.id}>" in reply.text and "Next: <t:" in reply.text
    assert "Knockout · Nepal rules · to 20 points · Fast" in reply.text
    same = await admin.slash("gamenight", time="9pm", matches=3)
    assert "Nothing has changed" in same.text and "only in a Swiss" in same.text
    moved = await admin.tap("Move to this channel", reply)
    assert changes(moved) == [f"- <#{world.channel.id}> → <#{office.id}>"]


async def test_each_question_is_answered_with_a_button_and_nothing_is_typed_twice(world, admin):
    asked = await admin.tap("Friday", await admin.slash("gamenight", name="Adda", rounds=2))
    refused = await admin.fill_in("Change what I typed", asked, time="teatime")
    assert refused.text.startswith("**time**: ") and "teatime" in refused.text
    asked = await admin.fill_in("Change what I typed", refused, time="midnight")
    assert "Thursday night (00:00 on Friday)" in asked.buttons
    reply = await admin.tap("Friday night (00:00 on Saturday)", asked)
    assert "Every Friday night (00:00 on Saturday)" in reply.text
    assert "**Adda**" in reply.text and "2 rounds" in reply.text

    await admin.slash("gamenight", day="5", time="8pm")
    asked = await admin.slash("gamenight", time="11pm")
    assert list(asked.buttons) == ["Friday · Adda", "Saturday · Game night"]
    assert "→ Every Friday at 23:00" in (await admin.tap("Friday · Adda", asked)).text
    asked = await admin.slash("gamenight", day="0")
    assert (
        "→ Every Monday at 23:00" in (await admin.tap("Move it from Friday to Monday", asked)).text
    )
    asked = await admin.tap("Add another game night", await admin.slash("gamenight", day="2"))
    await admin.fill_in("Change what I typed", asked, time="6pm")
    listed = (await admin.slash("gamenight")).text
    assert re.findall(r"Every (\w+)", listed) == ["Monday", "Wednesday", "Saturday"]


async def test_a_night_that_waits_for_a_time_zone_is_set_with_one_tap(world):
    admin = world.person("Admin", administrator=True)
    refused = await admin.slash("gamenight", day="4", time="8pm", name="Adda")
    panel = await admin.pick(await admin.slash("settings"), "server_zone", "UTC")
    assert "**Adda**" in (await admin.tap("Try again", refused)).text
    assert "needs a time zone" in (await admin.pick(panel, "server_zone", "none")).text
    assert "timed, in UTC.\nGame night keeps to this time zone. Next:" in admin.again(panel).text


async def test_sign_up_leaves_a_deleted_channel_with_its_entrants(world, admin):
    await world.bot.app.settings.change(world.guild.id, time_zone="UTC")
    asha, lounge = world.person("Asha"), world.guild.create_text_channel("lounge")
    await admin.slash("gamenight", day=str(world.env.now().weekday()), time="11pm")
    await world.env.advance_time(5)
    await asha.tap("Join")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    admin.channel = asha.channel = lounge
    listed = await admin.slash("gamenight")
    assert "channel is gone" in listed.text and "Next" not in listed.text
    assert len(changes(await admin.slash("gamenight", name="Adda"))) == 2
    await world.env.advance_time(30)
    texts = [it.text for it in world.public(lounge)]
    assert any("1 entrant.\n" in it and "Adda" in it for it in texts)
    assert sum(f"<@{asha.id}>" in it for it in texts) == 1


@pytest.mark.parametrize("fate", ["changed", "cleared", "deleted"])
async def test_games_only_in_that_channel_follows_the_channel(world, admin, fate):
    old, new = (world.guild.create_text_channel(it) for it in ("old", "new"))
    page = await admin.pick(await basics(admin), "setup_home", old)
    await admin.tap("Games only in that channel: off", page)
    if fate == "deleted":
        world.env.backend.delete_channel(old.id)
        await world.restart()
    else:
        await admin.pick(page, "setup_home", *[new] * (fate == "changed"))
    page, answer = await basics(admin), await admin.slash("callbreak")
    if fate == "changed":
        assert "Games only in that channel: on" in page.buttons and f"<#{new.id}>" in answer.text
    else:
        assert "any channel" in page.text and "Start" in answer.buttons
        page = await admin.pick(page, "setup_home", new)
        assert "Games only in that channel: off" in page.buttons


async def test_must_you_trump_keeps_a_servers_own_house_rules(world, admin):
    panel = await admin.pick(await admin.slash("settings"), "server_rules:option", "miss")
    await admin.pick(panel, "server_rules:miss", "shortfall")
    await admin.pick(await basics(admin), "setup_trump", "if_winning")
    rules = (await world.bot.app.settings.of(world.guild.id)).rules
    assert (rules.miss, rules.must_trump, rules.max_bid) == ("shortfall", "if_winning", 13)


async def test_a_panel_says_when_it_cannot_work_and_can_be_posted_again(world, admin):
    await world.bot.app.preferences.change(admin.id, was_asked=True)
    hall = world.guild.create_text_channel("hall")
    offers = set((await admin.slash("play")).buttons)
    panel = await admin.pick(await admin.slash("settings"), "server_channels", world.channel)
    page = await admin.pick(await admin.tap("Posts", panel), "setup_panel", hall)
    assert "Games are not allowed in that channel" in page.text
    assert set((await admin.slash("play")).buttons) < offers
    world.env.backend.delete_channel(hall.id)
    page = await admin.tap("Posts", await admin.slash("settings"))
    assert "channel is gone" in page.text and picked(page, "setup_panel") == []
    assert set((await admin.slash("play")).buttons) == offers


async def test_a_refused_pick_is_taken_off_its_menu(world, admin):
    page = await basics(admin)
    sent = len(world.env.http_requests)
    forum = world.guild.create_forum_channel("forum")
    assert "cannot post" in (await admin.pick(page, "setup_home", forum)).text
    redrawn, _refusal = world.env.http_requests[sent:]
    assert "cb:setup_home" in str(redrawn.json) and picked(admin.again(page), "setup_home") == []


async def edit_a_term(chance, person, panel, action):
    """Picks anything in the rules' menus. Gives the fields that this may change."""

    async def pick_any(field):
        menus = person.again(panel).menus
        key = chance.choice([it for it in menus if it.split(":")[-1].split(".")[0] == field])
        value = chance.choice(menus[key]["options"])["value"]
        await person.pick(panel, key.removeprefix("cb:"), value)
        return value

    field = chance.choice(("preset", "pace", "rounds", "target", "any"))
    if field == "any":
        field = await pick_any("option")
    elif field in ("rounds", "target"):
        await person.pick(panel, f"{action}:option", field)
    await pick_any(field)
    return field


def check_only_that_changed(field, before, after):
    changed = set(after.rules.differences(before.rules))
    changed |= {it for it in ("pace", "look_back") if getattr(before, it) != getattr(after, it)}
    if field == "preset":
        assert not changed & {"rounds", "target", "partners", "pace", "look_back"}
    else:
        assert changed <= ({"target", "rounds"} if field == "target" else {field})


async def test_after_any_edit_of_a_lobby_its_options_show_what_is_dealt(world, admin):
    chance, lobby = random.Random(1), await world.table(admin, start=False)
    panel = await admin.tap("Options", lobby)
    for _edit in range(12):
        before = world.view(admin).setup
        field = await edit_a_term(chance, admin, panel, f"option:{world.view(admin).id}")
        check_only_that_changed(field, before, world.view(admin).setup)
        assert terms_text(ENGLISH, world.view(admin).setup) in admin.again(panel).text
    shown = admin.again(panel).text
    await admin.tap("Start", lobby)
    assert terms_text(ENGLISH, world.view(admin).setup) in shown


@pytest.mark.parametrize("seed", [1])
async def test_after_any_edit_of_the_settings_the_pages_are_what_happens(world, admin, seed):
    await world.restart(simulated=True)
    chance, app = random.Random(seed), world.bot.app
    rooms = [world.guild.create_text_channel(f"room-{n}") for n in range(2)]
    asha, panel = world.person("Asha"), await admin.slash("settings")
    page = await basics(admin)
    for step, kind in enumerate(chance.sample(EDITS * 2, 2 * len(EDITS))):
        some = chance.sample(rooms, chance.choice((0, 1, 1, 1)))
        before = await app.settings.of(world.guild.id)
        match kind:
            case "home":
                await admin.pick(page, "setup_home", *some)
            case "only":
                for label in (it for it in page.buttons if it.startswith("Games only")):
                    await admin.tap(label, page)
            case "allowed":
                await admin.pick(panel, "server_channels", *chance.sample(rooms, step % 3))
            case "delete":
                world.env.backend.delete_channel(rooms.pop(chance.randrange(2)).id)
                rooms.append(world.guild.create_text_channel(f"new-{step}"))
            case "panel":
                await admin.pick(await admin.tap("Next", page), "setup_panel", *some)
                await admin.tap("Previous", page)
            case "term":
                field = await edit_a_term(chance, admin, panel, "server_rules")
                check_only_that_changed(field, before, await app.settings.of(world.guild.id))
        panel = await admin.slash("settings")
        posts = await admin.tap("Next", page)
        page = await admin.tap("Previous", page)
        allowed, home = picked(panel, "server_channels"), picked(page, "setup_home")
        assert [int(it) for it in re.findall(r"<#(\d+)>", page.text)] == allowed
        assert ("Games only in that channel: on" in page.buttons) == (allowed == home != [])
        assert [it.id for it in rooms if has_panel(world, it)] == picked(posts, "setup_panel")
        asha.channel = room = chance.choice(rooms)
        answer = await asha.slash("callbreak")
        assert ("Start" in answer.buttons) == (room.id in allowed or not allowed)
        if "Start" in answer.buttons:
            assert terms_text(ENGLISH, world.view(asha).setup) in panel.text
            await world.leave(asha)


def has_panel(world, channel):
    return any("cb:welcome_table" in it.buttons.values() for it in world.public(channel))


async def test_the_old_channel_and_its_buttons_say_where_a_night_has_moved(world, admin):
    await world.bot.app.settings.change(world.guild.id, time_zone="UTC")
    await admin.slash("gamenight", day=str(world.env.now().weekday()), time="6am")
    await world.env.advance_time(5)
    await (asha := world.person("Asha")).tap("Join")
    await world.env.advance_time(6 * 3600 - 600)
    (call,) = (it for it in world.public() if it.text.startswith("Check-in is open"))
    admin.channel = lounge = world.guild.create_text_channel("lounge")
    await admin.tap("Move to this channel", await admin.slash("gamenight"))
    await world.env.advance_time(30)
    for seen in (*world.public()[-2:], await asha.tap("Check in", call), await asha.tap("Join")):
        assert f"moved to <#{lounge.id}>" in seen.text and "ancelled" not in seen.text
    asha.channel = lounge
    (told,) = (it for it in world.public(lounge) if f"<@{asha.id}>" in it.text)
    assert "You are checked in" in (await asha.tap("Check in", told)).text
