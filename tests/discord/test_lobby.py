import discord
import pytest

from engine.tables.commands import HOST_GRACE
from engine.tables.state import Pace
from engine.tables.steps import WAITS

NORMAL = WAITS[Pace.NORMAL]


async def test_people_claim_move_and_stand_up(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, bikram, start=False)
    await bikram.tap("Seat 4", lobby)
    assert asha.again(lobby).alt == "Seat 1: Asha.\nSeat 2: free.\nSeat 3: free.\nSeat 4: Bikram."
    await asha.tap("Stand up", lobby)
    assert "Bikram starts the match" in asha.again(lobby).text
    await bikram.tap("Stand up", lobby)
    assert "nobody was left" in asha.again(lobby).text


async def test_a_hand_opened_before_the_deal_fills_itself(world):
    asha, bikram, spectator = world.people(3)
    lobby = await world.table(asha, bikram, start=False)
    hand = await bikram.slash("hand")
    assert "Your cards will appear here" in hand.text
    await asha.tap("Start", lobby)
    assert "Your cards: " in bikram.again(hand).alt
    answer = await spectator.tap("My hand", lobby)
    assert answer.private and "You have no seat" in answer.text and not answer.files


async def test_a_vanished_host_holds_nobody_up(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, bikram, start=False)
    assert "The host starts" in (await bikram.tap("Start", lobby)).text
    await world.env.advance_time(HOST_GRACE)
    assert "Your cards: " in (await bikram.tap("Start", lobby)).alt


async def test_a_lobby_that_never_starts_closes(world):
    asha = world.person("Asha")
    lobby = await world.table(asha, start=False)
    await world.env.advance_time(NORMAL.lobby)
    assert "never started" in asha.again(lobby).text
    assert list(asha.again(lobby).buttons) == ["More to play"]
    assert "No match has counted" in (await asha.slash("leaderboard", board="computers")).text


async def test_a_missing_permission_is_named_before_a_table_opens(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    world.env.backend.guilds[world.guild.id].members[world.bot.user.id].role_ids.clear()
    channel = world.guild.create_text_channel("plain", overwrites=denied)
    asha = world.person("Asha", channel)
    answer = await asha.slash("callbreak")
    assert answer.private and "**Attach Files**" in answer.text
    assert world.bot.app.tables.views() == []


async def test_a_table_opens_in_a_thread(world):
    thread = await world.bot.get_channel(world.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    asha = world.person("Asha", world.channel.threads[0])
    await asha.slash("practice", rounds=1)
    await world.play(asha)
    assert asha.channel.id == thread.id and "🏆" in world.public(asha.channel)[0].text


async def test_a_moderator_can_end_any_table(world):
    asha, bikram = world.people(2)
    moderator = world.person("Mod", manage_messages=True)
    first, _second = await world.table(asha), await world.table(bikram)
    assert "needs Manage Messages" in (await bikram.slash("end", table=1)).text
    assert "Give the number" in (await moderator.slash("end")).text
    outsider = world.person("Other", world.server("Dhaka"), manage_messages=True)
    assert "No table is open" in (await outsider.slash("end", table=1)).text
    await moderator.slash("end", table=1)
    assert "A moderator ended" in asha.again(first).text
    assert [view.id for view in world.bot.app.tables.views()] == [2]
    assert "No match has counted" in (await asha.slash("leaderboard", board="computers")).text


@pytest.mark.parametrize(
    ("name", "shown"),
    [("@everyone", "@\u200beveryone"), ("**x**", r"\*\*x\*\*"), ("<@1>", "\\<@\u200b1\\>")],
)
async def test_a_name_stays_text(world, name, shown):
    host = world.person(name)
    lobby = await world.table(host, start=False)
    assert f"{shown} starts the match" in lobby.text
    await host.tap("Start", lobby)
    await host.move()
    bodies = [request.json for request in world.env.http_requests if isinstance(request.json, dict)]
    sent = [body.get("data") or body for body in bodies]
    policies = [body["allowed_mentions"] for body in sent if "components" in body]
    assert len(policies) > 3 and all(policy == {"parse": []} for policy in policies)


async def test_help_and_rules_are_private_and_short(world):
    asha = world.person("Asha")
    guide = await asha.slash("help")
    assert guide.private and "/play" in guide.text
    rules = await asha.tap("Rules", guide)
    assert rules.text == (await asha.slash("rules")).text
    assert "spades are always trumps" in rules.text and len(rules.text.split()) < 200


async def test_commands_are_synced_only_when_they_change(world):
    def syncs():
        return sum(it.method == "PUT" and "commands" in it.path for it in world.env.http_requests)

    await world.restart()
    assert syncs() == 1
    await world.bot.app.db.change("UPDATE meta SET value = 'older' WHERE key GLOB 'commands:*'")
    await world.restart()
    assert syncs() == 2
