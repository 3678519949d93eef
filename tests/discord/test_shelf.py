"""A match that has been put down leaves memory, and is found again by whatever asks for it."""

import pytest

from engine.tables.shelf import IDLE_SECONDS
from engine.tables.state import Ending
from engine.tables.steps import PUT_DOWN_SECONDS


async def put_down(world, restarted):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=2, guided=False)
    await world.play(asha, moves=3)
    hand = asha.due()
    await world.env.advance_time(2 * IDLE_SECONDS + 1)
    if restarted:
        await world.restart()
    assert not (world.bot.app.tables.views() or world.bot.audiences.posts_in(world.channel.id))
    assert world.bot.app.tables.count == 1
    return asha, hand


@pytest.mark.parametrize("restarted", [False, True])
async def test_its_old_buttons_play_on_and_its_message_follows(world, restarted):
    asha, hand = await put_down(world, restarted)
    (post,) = world.public()
    await asha.tap(next(iter(hand.moves)), hand)
    await world.play(asha)
    assert [it.id for it in world.public()] == [post.id]
    assert "win" in asha.again(post).text


@pytest.mark.parametrize("restarted", [False, True])
async def test_it_lapses_on_time(world, restarted):
    asha, _hand = await put_down(world, restarted)
    await world.env.advance_time(PUT_DOWN_SECONDS - 2 * IDLE_SECONDS - 60)
    assert world.bot.app.tables.count == 1
    await world.env.advance_time(180)
    assert "put down" in world.public()[-1].text
    assert (await world.bot.app.tables.look_up(1)).ending is Ending.PUT_DOWN
    assert not world.bot.app.tables.seated.tables_of(asha.id)


async def test_a_moderator_can_end_it_by_its_number(world):
    asha, _hand = await put_down(world, restarted=True)
    assert world.bot.app.tables.seated.tables_of(asha.id) == [1]
    await world.person("Mod", manage_messages=True).slash("end", table=1)
    assert (await world.bot.app.tables.look_up(1)).ending is Ending.MODERATOR


async def test_a_moderator_need_not_number_the_only_table(world):
    await put_down(world, restarted=False)
    await world.person("Mod", manage_messages=True).slash("end")
    assert (await world.bot.app.tables.look_up(1)).ending is Ending.MODERATOR


async def test_a_moderator_can_replace_its_player(world):
    asha, _hand = await put_down(world, restarted=False)
    await world.person("Mod", manage_messages=True).slash("moderate replace", member=asha.actor)
    assert not world.bot.app.tables.seated.tables_of(asha.id)
