import random

import discord

from engine.app.tables.viewing import MOST_SPECTATORS
from engine.rules import read_record, shuffled_hands
from harness.world import Stacked


def listed(seen):
    return [option["value"] for option in next(iter(seen.menus.values()))["options"]]


async def test_a_table_is_mirrored_until_it_is_dismissed_or_ends(world):
    asha = world.person("Asha")
    await world.table(asha, rounds=1)
    lounge = world.guild.create_text_channel("lounge")
    bikram, chandra = world.person("Bikram", lounge), world.person("Chandra", lounge)
    mirror = await bikram.pick(await bikram.slash("watch"), "watch_here", "1")
    private = await chandra.slash("watch", table=1, private=True)
    await world.play(asha, moves=3)
    assert bikram.again(mirror).alt == chandra.again(private).alt == world.public()[0].alt
    assert list(mirror.buttons) == ["Stop watching"] and private.private
    assert "Only whoever asked" in (await chandra.tap("Stop watching", mirror)).text
    await chandra.tap("Stop watching", private)
    await world.restart()
    await asha.slash("hand")
    await world.play(asha)
    assert "🏆" in bikram.again(mirror).text
    assert "stopped watching" in chandra.again(private).text


async def test_tables_that_the_asker_cannot_see_are_neither_listed_nor_shown(world):
    insider, outsider, other = world.people(3)
    doors = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        world.bot.user: discord.PermissionOverwrite(view_channel=True),
        insider.actor: discord.PermissionOverwrite(view_channel=True),
    }
    insider.channel = world.guild.create_text_channel("staff", overwrites=doors)
    await insider.slash("practice")
    await other.slash("practice")
    await world.person("Far", world.server("Dhaka")).slash("practice")
    assert listed(await outsider.slash("watch")) == ["2"]
    for table in (1, 3, 99):
        assert "no live table" in (await outsider.slash("watch", table=table, private=True)).text
    insider.channel = world.channel
    assert "Watch it privately" in (await insider.slash("watch", table=1)).text
    assert (await insider.slash("watch", table=1, private=True)).files


async def test_copies_of_a_table_are_capped(world):
    asha, *fans = world.people(MOST_SPECTATORS + 2)
    await asha.slash("practice")
    answers = [await fan.slash("watch", table=1, private=True) for fan in fans]
    assert [bool(answer.files) for answer in answers] == [True] * MOST_SPECTATORS + [False]


async def test_no_spectators_copy_changes_with_the_hidden_cards(world):
    async def watched(seed):
        await world.restart(Stacked(shuffled_hands(random.Random(seed))))
        people = world.people(4, world.server("Pokhara"))
        await world.table(*people)
        fan = world.person("Fan", people[0].channel.guild.create_text_channel("lounge"))
        table = world.view(people[0]).id
        for private in (False, True):
            await fan.slash("watch", table=table, private=private)
        await world.play(*people, moves=4)
        return [(seen.alt, list(seen.buttons), seen.files) for seen in fan.sees()]

    first = await watched(1)
    assert len(first) == 2 and first == await watched(2)


async def test_anyone_steps_through_a_finished_match_and_downloads_it(world):
    asha, fan = world.people(2)
    await asha.slash("practice", rounds=2)
    table = world.public()[0]
    for early in ("cb:replay:1", "cb:record:1"):
        assert "still being played" in (await world.together((fan, table, early)))[0].text
    await world.play(asha)
    step = await fan.tap("Replay", table)
    assert step.private and "The deal" in step.text and step.alt.count(" holds ") == 4
    step = await fan.tap("Next", step)
    assert "Trick 1" in step.text and "Last trick, taken by" in step.alt
    await fan.pick(step, "replay_round", "1")
    assert "Round 1 of 2 · Trick 13" in (await fan.tap("Previous", step)).text
    record = read_record((await fan.tap("Download", step)).files["table-1.json"])
    assert record.players[0] == "Asha"
    assert record.match.totals == (await world.bot.app.tables.look_up(1)).game.totals
