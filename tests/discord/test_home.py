"""The front door: /play, and the panel that an admin posts."""

import pytest
from simcord.backend.models import Overwrite

from engine.app.servers.planning import SETTLING_SECONDS, WAITING_SECONDS
from terminal.demo.visitor import Visitor

YES, NO = "Yes, as in most apps (Nepal rules)", "No, you may play any card (Standard rules)"


async def home(person):
    shown = await person.slash("play")
    return await person.tap(NO, shown) if NO in shown.buttons else shown


def label(seen, word):
    return next(it for it in seen.buttons if word in it)


@pytest.mark.parametrize(
    ("answer", "preset"), [(YES, "nepal"), (NO, "standard"), ("I am new to the game", "standard")]
)
async def test_the_first_answer_sets_the_rules_for_playing_alone_only(world, answer, preset):
    asha = world.person("Asha")
    door = await asha.tap(answer, await asha.slash("play"))
    await world.restart()
    assert door.private and YES not in (await asha.slash("play")).buttons

    await asha.tap("Easy", await asha.tap("🤖 Practice", door))
    assert (world.view(asha).setup.rules.preset, world.view(asha).setup.levels[1]) == (
        preset,
        "easy",
    )
    await asha.tap("👥 With friends", await home(asha))
    assert world.view(asha).setup.rules.preset == "standard"


async def test_a_named_preset_and_a_place_that_agrees_outrank_the_answer(world):
    asha = world.person("Asha", administrator=True)
    await asha.tap(YES, await asha.slash("play"))
    await asha.slash("practice", preset="standard")
    assert world.view(asha).setup.rules.preset == "standard"
    await asha.pick(await asha.slash("preferences"), "prefer_trump", "False")
    settings = world.bot.app.settings
    house = (await settings.of(world.guild.id)).rules.changed({"max_bid": 9})
    await settings.change(world.guild.id, rules=house)
    await asha.slash("practice")
    assert world.view(asha).setup.rules == house


async def test_help_starts_a_guided_round_that_the_door_picks_up_and_whose_end_leads_on(world):
    asha = world.person("Asha")
    hand = await asha.tap("🎓 Learn in one round", await asha.slash("help"))
    assert "🎓" in hand.text and world.view(asha).setup.rules.rounds == 1
    door = await home(asha)
    assert (await asha.tap(label(door, "Practice · Your turn"), door)).moves
    await world.play(asha)
    door = await asha.tap("More to play")
    assert door.private and not any("Learn" in it or "Table" in it for it in door.buttons)


async def test_the_panel_follows_who_is_waiting_and_who_has_played(world):
    await world.restart(simulated=True)
    admin, (asha, bikram, chandra) = world.person("Admin", administrator=True), world.people(3)
    assert not any("Admins" in it for it in (await home(asha)).buttons)
    await admin.tap("Admins: post this for everyone", await home(admin))
    await world.env.advance_time(1)
    (panel,) = world.public()

    async def later(seconds=WAITING_SECONDS + 1):
        await world.env.advance_time(seconds)
        return asha.again(panel).text

    assert "Nobody is waiting" in panel.text and "Be the first" in panel.text
    await asha.slash("callbreak", rounds=1)
    await world.prefer(chandra, "Hide my name")
    await chandra.tap("🌍 With anyone", panel)
    await world.restart(simulated=True)
    told = await later()
    assert "Asha has a table with 3 free seats" in told
    assert "Waiting for a public table: 1 player." in told and "Chandra" not in told

    await chandra.tap("Cancel")
    await bikram.tap("Join Asha", panel)
    await asha.tap("Start")
    assert "Nobody is waiting" in await later()
    await world.play(asha, bikram)
    assert "2 people have played here today" in await later(SETTLING_SECONDS + 1)
    await admin.tap("Void it", await admin.slash("moderate void", table=1))
    assert "Be the first" in await later(SETTLING_SECONDS + 1)

    await admin.pick(await admin.tap("Posts", await admin.slash("settings")), "setup_panel")
    await world.env.advance_time(1)
    assert panel.id not in [it.id for it in world.public()]


async def test_the_panel_names_no_table_that_its_readers_could_not_join(world):
    await world.restart(simulated=True)
    admin, asha = world.person("Admin", administrator=True), world.person("Asha")
    staff, other = (world.guild.create_text_channel(it) for it in ("staff", "other"))
    world.env.backend.set_overwrite(staff.id, Overwrite(world.guild.id, 0, 0, 1 << 10))
    await admin.tap("Admins: post this for everyone", await home(admin))
    await asha.slash("callbreak", invite_only=True)
    await world.person("Bikram", staff, administrator=True).slash("callbreak")
    await world.person("Chandra", other).slash("callbreak")
    await world.env.advance_time(WAITING_SECONDS + 1)
    told = asha.newest("My games").text
    assert f"Chandra has a table with 3 free seats. <#{other.id}>" in told
    assert "Asha" not in told and "Bikram" not in told


async def test_the_door_and_the_profile_show_what_was_done_alone_even_in_a_dm(world):
    asha, bikram = world.people(2)
    await world.bot.app.preferences.change(asha.id, text_only=True)
    await bikram.slash("challenge", invite=f"<@{asha.id}>", rounds=1)
    await asha.tap("Play a match", await asha.tap("🪜 Ladder", await home(asha)))
    await world.leave(asha)
    door = await home(asha)
    assert "Wood league · Step 1" in door.text and "Today's deals are ready" in door.text
    assert (await asha.tap("⚔️ Play Bikram's challenge", door)).moves

    alone = Visitor(world.env, asha.actor.user, asha.actor.user.dm_channel)
    door = await home(alone)
    assert not {"👥 With friends", "🌍 With anyone"} & door.buttons.keys()
    assert "Wood league" in (await alone.tap("Profile", door)).text
    elsewhere = world.person("Chandra", world.server("Pokhara"))
    assert "No match" in (await elsewhere.slash("profile", player=asha.actor.user)).text
