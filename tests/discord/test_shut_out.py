"""Channels that take interactions but not the bot, and events whose threads go wrong."""

import asyncio
from types import SimpleNamespace

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite
from simcord.http import FakeHTTPClient

from engine.competition.contest import State
from engine.competition.fixture_tables import NO_SHOW_SECONDS
from harness.events import announced, enter


def forbidden(code):
    return discord.HTTPException(SimpleNamespace(status=403, reason=""), {"code": code})


def before_each_request(monkeypatch, hook):
    request = FakeHTTPClient.request

    async def hooked(client, route, **options):
        await hook(route, options.get("json"))
        return await request(client, route, **options)

    monkeypatch.setattr(FakeHTTPClient, "request", hooked)


async def voice_chat(world, _monkeypatch):
    channel = world.guild.create_voice_channel("lounge")
    denied = discord.Permissions(connect=True).value
    world.env.backend.set_overwrite(channel.id, Overwrite(world.bot.user.id, 1, 0, denied))
    return channel


async def private_thread(world, _monkeypatch):
    made = await world.bot.get_channel(world.channel.id).create_thread(name="friends")
    await world.env.settle()
    denied = discord.Permissions(manage_threads=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.bot.user.id, 1, 0, denied))
    stored = world.env.backend.get_channel(made.id)
    stored.owner_id = world.person("Its maker").id
    world.bot.get_guild(world.guild.id)._remove_thread(made)
    return simcord.ChannelHandle(world.env, world.guild, stored)


async def no_bot_user(world, monkeypatch):
    world.remove_bot_user(monkeypatch)
    return world.channel


@pytest.mark.parametrize(
    ("place", "remedy"),
    [(voice_chat, "Connect"), (private_thread, "Mention me"), (no_bot_user, "invite link")],
)
async def test_a_table_plays_by_tokens_and_the_rest_says_what_to_change(
    world, monkeypatch, place, remedy
):
    channel = await place(world, monkeypatch)
    asha, bikram = (world.person(it, channel, administrator=True) for it in ("Asha", "Bikram"))
    mark = len(world.env.http_requests)
    assert remedy in (await asha.slash("callbreak", pace="slow")).text
    assert remedy in (await asha.slash("tournament create", name="Cup", real_cards=True)).text
    assert remedy in (await asha.slash("quickplay")).text
    table = await world.table(asha, bikram, rounds=1)
    await world.play(asha, bikram)
    assert "Rematch" in asha.again(table).buttons
    assert not [it for it in world.env.http_requests[mark:] if it.path.startswith("/channels")]


async def test_an_announcement_channel_takes_an_event_but_no_duplicate_one(world, monkeypatch):
    kinds = []

    async def note_kind(route, body):
        if route.path.endswith("/threads"):
            kinds.append(body["type"])
            # SimCord has no announcement threads.
            body["type"] = discord.ChannelType.public_thread.value

    before_each_request(monkeypatch, note_kind)
    news = world.guild.create_news_channel("news")
    organiser, people = world.person("Organiser", news, manage_events=True), world.people(4, news)
    refusal = await organiser.slash("tournament create", name="Cup", duplicate=True)
    assert "announcement channel" in refusal.text and not world.bot.app.contests.live
    await enter(world, organiser, people)
    await organiser.slash("tournament start")
    assert kinds == [discord.ChannelType.news_thread.value] and world.bot.app.tables.views()


async def test_someone_who_cannot_be_added_to_their_thread_plays_from_outside(world, monkeypatch):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)

    async def refuse(route, _body):
        if "thread-members" in route.path:
            raise forbidden(50001)

    before_each_request(monkeypatch, refuse)
    await enter(world, organiser, people, format="swiss", duplicate=True, matches=1)
    await organiser.slash("tournament start")
    call = people[0].newest("Take my seat")
    assert all(f"<@{it.id}>" in call.text for it in people)
    assert "Take my seat" in (await people[0].tap("My table")).buttons
    assert not (await organiser.tap("Take my seat", call)).moves
    for person in people:
        await person.tap("Take my seat", call)
    await world.env.advance_time(30)
    assert "your turn" in announced(world)
    await world.play(*people, moves=6)
    await world.env.advance_time(30)
    await world.restart()
    await world.play(*people)
    assert "your turn" not in announced(world)
    await world.env.advance_time(NO_SHOW_SECONDS)
    assert "The winner" in announced(world) and "Forfeits" not in announced(world)
    assert not any("My hand" in it.buttons for it in world.public())


async def test_a_round_opens_side_by_side_even_with_no_channel_in_the_cache(world, monkeypatch):
    organiser, people = world.person("Organiser", manage_events=True), world.people(16)
    under_way, most = set(), []

    async def take_a_moment(route, _body):
        if route.path.endswith("/threads"):
            under_way.add(route)
            await asyncio.sleep(0.05)
            most.append(len(under_way))
            under_way.discard(route)

    before_each_request(monkeypatch, take_a_moment)
    await enter(world, organiser, people, format="swiss", duplicate=True, matches=1)
    monkeypatch.setattr(world.bot, "get_channel", lambda _id: None)
    await organiser.slash("tournament start")
    assert max(most) == len(world.bot.app.tables.views()) == 4
    assert world.bot.app.contests.live[1].state is State.RUNNING


def deny(world, **permissions):
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.bot.user.id, 1, 0, denied))


def delete(world, seen):
    world.env.backend.delete_message(world.channel.id, seen.id)


async def test_a_shut_out_table_stays_in_its_channel_and_returns_unprompted(world, monkeypatch):
    (asha, bikram), other = world.people(2), world.guild.create_text_channel("general")
    await world.table(asha, bikram, rounds=1, pace="slow")
    for person in (asha, bikram):
        person.channel = other
        await person.slash("hand")
    door = [50001]

    async def refuse(route, _body):
        if door and route.channel_id == world.channel.id:
            raise forbidden(*door)

    before_each_request(monkeypatch, refuse)
    await world.play(asha, bikram, moves=4)
    await world.env.advance_time(1500)
    assert not world.public(other)
    door.clear()
    await world.env.advance_time(610)
    (table,) = (it for it in world.public() if it.alt)
    assert "Last trick" in table.alt
    assert not any("stopped" in it.text for it in world.public())


async def test_a_slow_clock_runs_out_though_mentions_are_refused(world, monkeypatch):
    async def refuse(_route, body):
        if (body or {}).get("allowed_mentions", {}).get("users"):
            raise forbidden(200000)

    asha, bikram = world.people(2)
    await world.table(asha, bikram, rounds=1, pace="slow")
    before_each_request(monkeypatch, refuse)
    await world.env.advance_time(3600)
    mover = asha if asha.due() else bikram
    await mover.move()
    decision = world.view(asha).decision
    for _day in range(3):
        await world.env.advance_time(86400)
    assert world.view(asha).decision > decision


async def test_a_buried_table_that_may_not_be_posted_is_edited_to_the_end(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, rounds=1, pace="relaxed")
    deny(world, send_messages=True)
    await world.env.advance_time(46)
    for _line in range(7):
        await asha.actor.send(world.channel, "chat")
    await world.play(asha, bikram)
    assert "Rematch" in asha.again(table).buttons


async def test_the_result_is_posted_even_while_backing_off(world):
    asha, bikram = world.people(2)
    await world.table(asha, bikram, rounds=1)
    for _time in range(2):
        delete(world, world.public()[0])
        await world.env.settle()
    assert not world.public()
    await world.play(asha, bikram)
    assert "Rematch" in world.public()[0].buttons


async def test_a_deleted_game_night_returns_without_calling_the_role_again(world):
    admin = world.person("Admin", administrator=True)
    role = world.guild.create_role("Players", mentionable=True)
    await world.bot.app.settings.change(world.guild.id, players_role=role.id, time_zone="UTC")
    await admin.slash("gamenight", day=str(world.env.now().weekday()), time="11pm")
    for _time in range(3):
        await world.env.advance_time(300)
        delete(world, admin.newest("Join"))
        await world.env.settle()
    await world.env.advance_time(300)
    sent = [str(it.json) for it in world.env.http_requests if it.method == "POST"]
    assert admin.newest("Join") and sum(f"<@&{role.id}>" in it for it in sent) == 1


def shut(world, monkeypatch):
    """The channel refuses the bot until the list that this gives is cleared."""
    door = [50001]

    async def refuse(route, _body):
        if door and route.channel_id == world.channel.id:
            raise forbidden(*door)

    before_each_request(monkeypatch, refuse)
    return door


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_old_mention_goes_when_the_channel_comes_back(world, monkeypatch, restarts):
    asha, bikram = world.people(2)
    await world.table(asha, bikram, rounds=1, pace="relaxed")
    await world.env.advance_time(70)
    old = world.public()[-1]
    assert "your turn" in old.text
    door = shut(world, monkeypatch)
    await world.play(asha, bikram, moves=2)
    if restarts:
        await world.restart()
    door.clear()
    deny(world, add_reactions=True)
    await world.env.advance_time(5)
    assert old.id not in [it.id for it in world.public()]
