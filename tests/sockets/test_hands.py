"""The real process over sockets: what a hand does when the network or the host lets it down.

These take real time, so all of them are played at once, and each test then reads its outcome.
A wait that runs out means that something never happened: none is a measure of speed.
"""

import asyncio
import re

import pytest

from harness.standin import BotProcess, Link, Person, Player, StandIn, sit_together
from harness.standin.interactions import TOKEN_PREFIX
from harness.standin.payloads import BOT_TOKEN

LINK = Link(delay=0.05)
# Faster than anyone reads, a tap would be taken for the second half of a double tap.
THINK = 0.7
GIVE_UP_SECONDS = 90


def alone(discord, link=None):
    return Player(Person(discord, discord.channel(link)), lambda: THINK)


async def practise(discord, link=None):
    """Watching the cards fall, so that the hand is edited between taps."""
    player = alone(discord, link)
    await player.prefer_speed("normal")
    await player.person.command("practice", guided=False)
    return player


async def table_of_four(discord):
    channel = discord.channel()
    players = [Player(Person(discord, channel), lambda: THINK) for _ in range(4)]
    await sit_together([it.person for it in players], pace="relaxed")
    return players


async def on_turn(players):
    """Whichever of them is shown a turn."""
    async with asyncio.timeout(30):
        while not (found := [it for it in players if it.moves]):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found[0]


def about(player, kind):
    return lambda call: call.kind == kind and call.user_id == player.person.id


async def play_goes_on_when_uploads_outlast_the_deadline(discord):
    player = await practise(discord, LINK._replace(upload=3.2))
    await player.play(turns=2)
    await player.person.until(lambda: player.hand and player.hand.pictures)
    assert player.person.failures == 0


async def a_stalled_edit_does_not_freeze_a_hand(discord):
    player = await practise(discord)
    await player.turn()
    stall = discord.faults.stall(about(player, "webhook"))
    await player.play(turns=2)
    await player.turn()
    assert stall.hits


async def a_hand_opened_during_a_stall_works(discord):
    player = await practise(discord)
    await player.turn()
    stall = discord.faults.stall(about(player, "webhook"))
    await player.play(turns=1)
    async with asyncio.timeout(30):
        while not stall.hits:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert await player.person.command("hand")
    await player.play(turns=2)


async def play_goes_on_after_a_reset_edit(discord):
    player = await practise(discord)
    await player.turn()
    reset = discord.faults.reset(about(player, "webhook"))
    await player.play(turns=2)
    assert reset.hits


async def play_goes_on_after_a_reset_answer(discord):
    player = await practise(discord)
    await player.turn()
    reset = discord.faults.reset(about(player, "answer"))
    await player.play(turns=2)
    assert reset.hits


async def play_goes_on_after_an_answer_whose_reply_was_lost(discord):
    player = await practise(discord)
    await player.turn()
    reset = discord.faults.reset(about(player, "answer"), applied=True)
    await player.play(turns=2)
    assert reset.hits


async def a_refused_picture_comes_as_text(discord):
    player = alone(discord)
    person = player.person
    refusal = discord.faults.refuse(
        lambda call: call.files and call.channel_id == person.channel_id, 400, 20009
    )
    await person.command("practice", guided=False)
    await player.turn()
    # The bids' buttons do not name the cards, so only the text can.
    cards = re.compile(r"Your cards.*(spades|hearts|clubs|diamonds) [AKQJ\d]")
    await person.until(lambda: player.hand and cards.search(player.hand.text))
    await player.play(turns=2)
    assert refusal.hits
    assert not player.hand.pictures and not player.hand.broken_pictures


async def hands_carry_on(discord, bot, kill):
    player = alone(discord)
    await player.prefer_speed("normal")
    players, _ = await asyncio.gather(table_of_four(discord), player.person.command("daily"))
    first, _ = await asyncio.gather(on_turn(players), player.turn())
    await asyncio.sleep(THINK)
    # A computer is next, and is still waiting out its pause when the bot stops.
    await player.move()
    await bot.stop(kill=kill)
    turns = len(player.turns)
    await bot.start()
    await first.play(turns=1)
    await on_turn([it for it in players if it is not first])
    await player.turn()
    assert len(player.turns) > turns


ON_A_BAD_NETWORK = (
    play_goes_on_when_uploads_outlast_the_deadline,
    a_stalled_edit_does_not_freeze_a_hand,
    a_hand_opened_during_a_stall_works,
    play_goes_on_after_a_reset_edit,
    play_goes_on_after_a_reset_answer,
    play_goes_on_after_an_answer_whose_reply_was_lost,
    a_refused_picture_comes_as_text,
)


async def play(pause, scenarios):
    """What each scenario raised, if anything, and the bot's log."""
    settings = {"CALLBREAK_PAUSE": pause, "CALLBREAK_LOG_LEVEL": "DEBUG"}
    async with StandIn(LINK) as discord, BotProcess(discord, settings=settings) as bot:
        running = scenarios(discord, bot)
        bounded = (asyncio.wait_for(it, GIVE_UP_SECONDS) for it in running.values())
        errors = await asyncio.gather(*bounded, return_exceptions=True)
        await bot.stop()
        return dict(zip(running, errors, strict=True)), bot.log


@pytest.fixture(scope="module")
def played():
    async def everything():
        return await asyncio.gather(
            play("0.2", lambda discord, _: {it: it(discord) for it in ON_A_BAD_NETWORK}),
            play("1", lambda discord, bot: {"SIGTERM": hands_carry_on(discord, bot, kill=False)}),
            play("1", lambda discord, bot: {"SIGKILL": hands_carry_on(discord, bot, kill=True)}),
        )

    return asyncio.run(everything())


def check(played, scenario):
    errors, log = next(it for it in played if scenario in it[0])
    if error := errors[scenario]:
        print(log)
        raise error


@pytest.mark.parametrize("scenario", ON_A_BAD_NETWORK)
def test_on_a_bad_network(played, scenario):
    check(played, scenario)


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
def test_hands_carry_on_with_no_tap_after_a_restart(played, signal):
    check(played, signal)


def test_none_of_it_gives_a_traceback(played):
    for _errors, log in played:
        assert "Traceback" not in log, log


def test_no_token_is_logged(played):
    for _errors, log in played:
        assert "connected to Gateway" in log
        assert TOKEN_PREFIX not in log and BOT_TOKEN not in log
