"""Discord failing: the game goes on or waits, nobody loses a turn, and each screen catches up."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from engine.tables.state import Pace
from engine.tables.steps import WAITS

TURN = WAITS[Pace.NORMAL].turn


@pytest.fixture
async def pair(world):
    await world.stack()
    asha, bikram = world.people(2)
    return asha, bikram, await world.table(asha, bikram, rounds=1)


def requests_to(world, where, since=0):
    return [it for it in world.env.http_requests[since:] if where in it.path]


def token_of(world, person):
    return world.bot.audiences.of(world.view(person)).hand(person.id).message.transport.handle.token


@pytest.mark.parametrize("status", [429, 500])
async def test_a_table_catches_up_after_errors_with_growing_waits(world, pair, status):
    asha, bikram, table = pair
    world.bot.app.tables.clocks.hold()
    world.env.inject_error("*", "/channels/*", status=status, times=None)
    mark = len(world.env.http_requests)
    assert await world.play(asha, bikram, moves=4) == 4
    await world.env.advance_time(600)
    assert len(requests_to(world, "/channels/", mark)) <= 10
    world.env.backend.faults.clear()
    await world.env.advance_time(120)
    assert "Last trick" in asha.again(table).alt


async def test_someone_whose_edits_all_fail_is_called_and_holds_the_table_for_one_turn(world, pair):
    asha, bikram, _table = pair
    await world.restart(simulated=True)
    world.env.inject_error("PATCH", "/webhooks/*", status=500, times=None)
    began, called_at = world.now, None
    await asha.move()
    while not world.view(asha).seats[1].misses:
        is_called = f"<@{bikram.id}>, it is your turn" in world.public()[-1].text
        called_at = called_at or (is_called and world.now)
        await world.env.advance_time(1)
    assert called_at and called_at + TURN - 3 <= world.now <= began + 2 * TURN


async def test_nobody_loses_a_turn_that_they_could_be_neither_shown_nor_called_to(world, pair):
    asha, bikram, _table = pair
    world.env.inject_error("PATCH", "/webhooks/*", status=500, times=None)
    world.env.inject_error("POST", "/channels/*", status=500, times=None)
    await asha.move()
    await world.env.advance_time(10 * TURN)
    assert (world.view(asha).waiting_on, bikram.due()) == (1, None)
    world.env.backend.faults.clear()
    while not (bikram.due() or "it is your turn" in world.public()[-1].text):
        await world.env.advance_time(5)
    await world.env.advance_time(TURN - 10)
    assert world.view(asha).waiting_on == 1
    await world.env.advance_time(2 * TURN)
    assert world.view(asha).seats[1].misses == 1


async def test_a_slow_channel_delays_no_tap_and_an_old_frame_never_lands_last(
    world, pair, monkeypatch
):
    asha, bikram, table = pair
    request = FakeHTTPClient.request

    async def slowly(self, route, **options):
        await asyncio.sleep(8)
        return await request(self, route, **options)

    monkeypatch.setattr(FakeHTTPClient, "request", slowly)
    mark = len(world.env.http_requests)
    assert await world.play(asha, bikram, moves=6) == 6
    await world.env.advance_time(17)
    assert len(requests_to(world, "/channels/", mark)) == 2
    assert "Asha: bid 3" in asha.again(table).alt and "Last trick" in asha.again(table).alt


async def test_a_tap_is_answered_while_an_older_edit_of_the_hand_is_stuck(world, pair, monkeypatch):
    asha, bikram, _table = pair
    request = FakeWebhookAdapter.request

    async def slowly(self, route, session, **options):
        await asyncio.sleep(8 if route.method == "PATCH" else 0)
        return await request(self, route, session, **options)

    monkeypatch.setattr(FakeWebhookAdapter, "request", slowly)
    hand = bikram.newest("Refresh")
    await asha.move()
    await world.together((bikram, hand, f"cb:bid:1:{world.view(asha).decision}:5"))
    await world.env.advance_time(17)
    assert "bid 5" in bikram.again(hand).text and not bikram.again(hand).moves
    await world.env.advance_time(18)
    assert "bid 5" in bikram.again(hand).text and not bikram.again(hand).moves


async def test_a_dead_token_is_used_once_and_a_tap_brings_the_hand_back(world, pair):
    asha, bikram, table = pair
    world.bot.app.tables.clocks.hold()
    world.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    token, mark = token_of(world, bikram), len(world.env.http_requests)
    await asha.move()
    await world.env.advance_time(600)
    assert len(requests_to(world, token, mark)) == 1
    world.env.backend.faults.clear()
    assert (await bikram.tap("My hand", table)).moves


async def test_an_expired_token_is_not_tried(world, pair):
    asha, bikram, _table = pair
    token = token_of(world, bikram)
    world.bot.app.tables.clocks.hold()
    await world.env.advance_time(16 * 60)
    mark = len(world.env.http_requests)
    await asha.move()
    assert requests_to(world, token, mark) == []


async def test_a_deleted_table_is_posted_again(world, pair):
    _asha, _bikram, table = pair
    await world.person("Mod", manage_messages=True).actor.delete(table.message)
    (again,) = world.public()
    assert again.id != table.id and again.alt == table.alt


@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_message_that_cannot_be_edited_is_replaced(world, pair, code):
    """Deleted unnoticed, too old, or in an archived thread. SimCord needs each one injected."""
    asha, _bikram, table = pair
    world.env.inject_error("PATCH", "/channels/*", status=400, code=code)
    await asha.move()
    (again,) = world.public()[code == 10008 :]
    assert again.id != table.id and "Asha: bid 3" in again.alt


async def test_a_lost_permission_is_not_retried_and_the_table_returns_with_it(world, pair):
    asha, bikram, table = pair
    backend, me = world.env.backend, world.bot.user.id
    denied = Overwrite(me, 1, 0, discord.Permissions(view_channel=True).value)
    backend.set_overwrite(world.channel.id, denied)
    mark = len(world.env.http_requests)
    assert await world.play(asha, bikram, moves=6) == 6
    await world.env.advance_time(TURN - 1)
    assert len(requests_to(world, "/channels/", mark)) == 1
    backend.delete_overwrite(world.channel.id, me)
    await world.env.settle()
    assert "Last trick" in asha.again(table).alt


@pytest.mark.parametrize("lost", ["channel", "thread", "server"])
async def test_a_table_whose_place_is_gone_closes_quietly(world, lost):
    await world.stack()
    asha, bikram = world.people(2)
    await asha.slash("callbreak", thread=lost == "thread")
    asha.channel = bikram.channel = (world.channel.threads or [world.channel])[0]
    await bikram.tap("Seat 2")
    await asha.tap("Start")
    if lost == "server":
        world.env.backend.remove_guild(world.guild.id)
    else:
        world.env.backend.delete_channel(asha.channel.id)
    mark = len(world.env.http_requests)
    await world.env.advance_time(3600)
    assert world.bot.app.tables.views() == []
    assert len(world.env.http_requests[mark:]) <= 3
    assert await world.bot.app.db.rows("SELECT * FROM copies") == []


async def outage(world, seconds):
    for event, wait in (("shard_disconnect", seconds), ("shard_resumed", 0)):
        with world.env._bot_scope():
            world.bot.dispatch(event, 0)
        await world.env.advance_time(wait)


async def test_a_blink_of_the_gateway_does_not_post_a_slow_table_again(world):
    await world.stack()
    await world.table(*world.people(2), pace="slow")
    await world.env.advance_time(7200)
    mark = len(world.env.http_requests)
    await outage(world, 10)
    assert world.env.http_requests[mark:] == []


async def test_clocks_stand_still_through_a_gateway_outage(world, pair):
    asha, _bikram, table = pair
    await world.env.advance_time(TURN - 5)
    await outage(world, 1800)
    assert f"<t:{round(world.env.now().timestamp()) + TURN}:R>" in asha.again(table).text
    assert world.view(asha).decision == 1


async def test_a_hand_that_is_untouched_since_a_restart_says_when_it_stops(world, pair):
    asha, bikram, table = pair
    for person in (asha, bikram):
        await person.tap("Pause", table)
    await world.restart()
    await world.env.advance_time(900)
    assert "stopped updating" in bikram.newest("Refresh").text
    with closing(sqlite3.connect(world.bot.config.database)) as db:
        assert db.execute("SELECT count(*) FROM hands").fetchone() == (0,)
