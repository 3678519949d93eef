"""Keeping a match moving: the clock, absences, and leaving."""

import pytest

from engine.tables.state import Pace
from engine.tables.steps import WAITS

NORMAL = WAITS[Pace.NORMAL]


@pytest.fixture
async def pair(world):
    await world.stack()
    asha, bikram = world.people(2)
    return asha, bikram, await world.table(asha, bikram, rounds=1)


def mentions(world):
    return [seen for seen in world.public() if "it is your turn" in seen.text]


async def test_a_slow_player_is_mentioned_once_and_the_mention_is_tidied(world, pair):
    asha, _bikram, table = pair
    assert f"<t:{round(world.env.now().timestamp()) + NORMAL.turn}:R>" in table.text
    await world.env.advance_time(NORMAL.turn - 10)
    await world.restart()
    await world.env.advance_time(NORMAL.turn - 10)
    (mention,) = mentions(world)
    assert f"<@{asha.id}>" in mention.text
    posts = [it.json for it in world.env.http_requests if "your turn" in str(it.json)]
    assert [post["allowed_mentions"]["users"] for post in posts] == [[asha.id]]
    await asha.tap("3", await asha.tap("My hand", mention))
    assert mentions(world) == []


async def test_a_clock_set_for_one_turn_never_fires_on_a_later_one(world, pair):
    asha, bikram, _table = pair
    await world.env.advance_time(NORMAL.turn - 10)
    await asha.move()
    await bikram.move()
    before = world.view(asha).decision
    await world.env.advance_time(NORMAL.turn - 1)
    assert world.view(asha).decision == before
    await world.env.advance_time(1)
    assert world.view(asha).decision == before + 1


async def test_two_misses_give_the_seat_to_a_computer_until_im_back(world, pair):
    asha, bikram, _table = pair
    for _miss in range(2):
        await world.play(bikram)
        await world.env.advance_time(NORMAL.turn)
    assert "a computer is playing for you" in asha.newest("I'm back").text
    assert await world.play(bikram, moves=3) == 3
    await asha.tap("I'm back")
    await world.play(bikram)
    assert asha.due()


@pytest.mark.parametrize("moves", [0, 2])
async def test_a_leaver_is_replaced_on_their_own_turn_and_still_counts(world, pair, moves):
    asha, bikram, table = pair
    await world.play(asha, bikram, moves=moves)
    assert asha.due()
    assert "you take last place" in (await world.leave(asha)).text
    assert not asha.due() and "You have no seat" in (await asha.tap("My hand", table)).text
    await world.play(bikram)
    # Someone who never played was no rival.
    board = (await bikram.slash("leaderboard", board="people" if moves else "computers")).alt
    assert "Asha" in board and board.count("Matches 1") == 2


async def test_someone_who_leaves_the_server_is_covered_by_the_clock(world, pair):
    asha, bikram, table = pair
    world.guild.remove_member(asha.actor)
    for _miss in range(2):
        await world.env.advance_time(NORMAL.turn)
        await world.play(bikram)
    assert "🏆" in bikram.again(table).text


async def test_when_everyone_walks_away_the_channel_can_start_again(world, pair):
    asha, _bikram, table = pair
    await world.env.advance_time(4 * NORMAL.turn)
    assert "Everyone is away" in asha.again(table).text
    await world.env.advance_time(NORMAL.deserted)
    assert "nobody was left" in asha.again(table).text
    assert mentions(world) == []
    assert (await asha.slash("leaderboard")).alt.count("Wins 0, Matches 1") == 2
    assert "Take a seat" in (await asha.slash("callbreak")).text
