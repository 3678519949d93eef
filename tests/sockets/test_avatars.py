"""The real process over sockets: whose avatar is fetched and shown, and what a bad one costs."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from cogs.delivery.avatars import MOST_BYTES, MOST_SECONDS
from harness.standin import Avatar, BotProcess, Person, Player, StandIn
from harness.standin.players import erase

MAGENTA = 250, 20, 250


def png(side=128):
    file = BytesIO()
    Image.new("RGB", (side, side), MAGENTA).save(file, "PNG")
    return file.getvalue()


def has_face(message):
    colours = (
        each
        for picture in message.pictures
        for each in Image.open(BytesIO(picture.data)).convert("RGB").getcolors()
    )
    return any(n > 1000 and min(red, blue) > 190 > 90 > green for n, (red, green, blue) in colours)


def sees_face(person):
    return any(map(has_face, person.screen.values()))


def wearing(discord, avatar):
    """Someone, and every message with a picture that they are ever shown."""
    person, pictured = Person(discord), []
    person.wear(avatar)
    person.watchers.append(lambda _change, it: it.pictures and pictured.append(it))
    return person, pictured


async def practise(person):
    player = Player(person, lambda: 0.7)
    await person.command("practice", guided=False)
    return player


async def it_is_fetched_once_and_a_new_one_once_more(discord):
    person, _ = wearing(discord, avatar := Avatar(png()))
    player = await practise(person)
    await player.play(turns=2)
    await person.until(lambda: any(it.owner and has_face(it) for it in person.screen.values()))
    newer = person.wear(Avatar(png()))
    await player.play(turns=2)
    assert (avatar.requests, newer.requests) == (1, 1)


async def a_lobby_does_not_wait_for_it_and_is_drawn_again(discord):
    person, pictured = wearing(discord, Avatar(png(), seconds=3))
    await person.command("callbreak")
    await person.until(lambda: sees_face(person))
    assert not has_face(pictured[0])


async def bad_ones_change_nothing(discord):
    async def check(avatar):
        person, pictured = wearing(discord, avatar)
        player = await practise(person)
        await asyncio.gather(player.play(turns=2), asyncio.sleep(avatar.seconds + 1))
        await player.play(turns=1)
        assert person.failures == 0
        assert avatar.requests == 1, avatar
        assert pictured and not any(map(has_face, pictured)), avatar

    elsewhere = discord.cdn.avatars["elsewhere"] = Avatar(png())
    bad = (
        Avatar(png(), seconds=MOST_SECONDS + 2),
        Avatar(png() + bytes(MOST_BYTES)),
        Avatar(png(2000)),
        Avatar(png()[:150]),
        Avatar(png(), moved_to="/avatars/1/elsewhere.png"),
    )
    await asyncio.gather(*map(check, bad))
    assert elsewhere.requests == 0


async def none_is_fetched_or_shown_at_a_public_table(discord):
    avatar = Avatar(png())
    everyone = [wearing(discord, avatar) for _seat in range(4)]
    hidden, _ = everyone[0]
    await hidden.command("preferences")
    await hidden.press("cb:prefer:anonymous:1")
    # Their face is at hand, from a table in their own server.
    known, seen = everyone[1]
    await known.command("callbreak")
    await known.until(lambda: sees_face(known))
    await known.press("cb:stand:")
    await known.until(lambda: not sees_face(known))
    seen.clear()
    for person, _ in everyone:
        await person.command("quickplay")
    for person, pictured in everyone:
        await person.until(lambda pictured=pictured: any(it.owner for it in pictured))
        assert not any(map(has_face, pictured))
    assert avatar.requests == 1


async def erasure_drops_it(discord):
    person, _ = wearing(discord, avatar := Avatar(png()))
    await person.command("callbreak")
    await person.until(lambda: sees_face(person))
    await person.press("cb:stand:")
    await erase(person)
    await person.command("callbreak")
    await person.until(lambda: avatar.requests == 2 and sees_face(person))


SCENARIOS = (
    it_is_fetched_once_and_a_new_one_once_more,
    a_lobby_does_not_wait_for_it_and_is_drawn_again,
    bad_ones_change_nothing,
    none_is_fetched_or_shown_at_a_public_table,
    erasure_drops_it,
)


@pytest.fixture(scope="module")
def played():
    async def everything():
        settings = {"CALLBREAK_PAUSE": "0.2"}
        async with StandIn() as discord, BotProcess(discord, settings=settings) as bot:
            running = (asyncio.wait_for(it(discord), 90) for it in SCENARIOS)
            errors = await asyncio.gather(*running, return_exceptions=True)
            return dict(zip(SCENARIOS, errors, strict=True)), bot.log

    return asyncio.run(everything())


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_avatars(played, scenario):
    errors, log = played
    if error := errors[scenario]:
        raise error
    assert "Traceback" not in log, log
