"""The real process on an owner's first day, when Discord refuses and servers meddle.

As in `test_hands.py`, all are played at once, and each test then reads its outcome.
"""

import asyncio
import time
from itertools import pairwise

import pytest
from discord import ChannelType, Permissions

from harness.standin import BotProcess, Link, Person, Player, StandIn, payloads, sit_together
from harness.standin.interactions import TOKEN_PREFIX
from tests.sockets.test_hands import THINK, on_turn

QUOTED = "cb:play:1:1:AS"
FIELD = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": f'"{QUOTED}" is too long'}]}


def four(discord, channel=None):
    channel = channel or discord.channel()
    return channel, [Player(Person(discord, channel), lambda: THINK) for _ in range(4)]


def table_in(player):
    public = (it for it in player.person.screen.values() if it.owner is None and it.pictures)
    return next(public, None)


async def play(players, moves):
    await sit_together([it.person for it in players], pace="relaxed")
    for _ in range(moves):
        await (await on_turn(players)).play(turns=1)


async def shows_a_move(players):
    """Whether the channel's table follows the next move."""
    before = await players[0].person.until(lambda: table_in(players[0]))
    await (await on_turn(players)).play(turns=1)
    return bool(await players[0].person.until(lambda: table_in(players[0]) not in (None, before)))


async def refused_picture(discord):
    asha = Person(discord)
    errors = {"components": {"0": {"items": {"0": {"description": FIELD}}}}}
    discord.faults.refuse(
        lambda it: it.channel_id == asha.channel_id and it.files, 400, 50035, errors=errors
    )
    await asha.command("practice", guided=False)
    await Player(asha, lambda: THINK).play(turns=2)


async def shut_out(discord):
    channel, players = four(discord)
    door = discord.faults.refuse(
        lambda it: (it.kind, it.channel_id) == ("channel", channel), 403, 50001
    )
    await play(players, 2)
    return await shows_a_move(players), door.hits


def without(**permissions):
    return str(int(payloads.ALL_PERMISSIONS) & ~Permissions(**permissions).value)


def listed(discord, channel, kind, **fields):
    """Adds the channel to a server of the bot's."""
    server = {"guild_id": str(discord.channel())}
    made = payloads.channel(channel) | server | {"type": kind.value, **fields}
    discord.gateway.dispatch("CHANNEL_CREATE", made)
    return server | {"channel": made}


def voice_chat(discord, channel):
    place = listed(discord, channel, ChannelType.voice, bitrate=64_000, user_limit=0)
    return place | {"app_permissions": without(connect=True)}


def private_thread(discord, channel):
    server = discord.channel()
    thread = payloads.thread(server, {"name": "friends", "type": ChannelType.private_thread.value})
    return {
        "guild_id": str(server),
        "channel": thread | {"id": str(channel), "owner_id": str(payloads.snowflake())},
        "app_permissions": without(manage_threads=True),
    }


def no_bot_user(_discord, _channel):
    return {}


def saying(person, words):
    return lambda: any(words in it.text for it in person.screen.values())


def played_in(place, remedy):
    async def scene(discord):
        channel, players = four(discord, discord.unlisted_channel())
        door = discord.faults.refuse(
            lambda it: (it.kind, it.channel_id) == ("channel", channel), 403, 50001
        )
        fields = place(discord, channel)
        for player in players:
            player.person.place = fields
        host = players[0].person
        await host.command("callbreak", pace="slow")
        await host.until(saying(host, remedy))
        await play(players, 2)
        return await shows_a_move(players), door.hits

    return scene


PLACES = {
    place.__name__: played_in(place, remedy)
    for place, remedy in (
        (voice_chat, "Connect"),
        (private_thread, "Mention me"),
        (no_bot_user, "invite link"),
    )
}


def organiser_in(discord, channel):
    organiser = Person(discord, channel)
    organiser.permissions = payloads.ALL_PERMISSIONS
    return organiser


async def announcement_channel(discord):
    organiser = organiser_in(discord, discord.unlisted_channel())
    organiser.place = listed(discord, organiser.channel_id, ChannelType.news)
    await organiser.command("tournament create", name="Cup", duplicate=True)
    await organiser.until(saying(organiser, "announcement channel"))
    return organiser.find("cb:event_join")


async def thread_refuses_its_players(discord):
    organiser = organiser_in(discord, discord.channel())
    people = [Person(discord, organiser.channel_id, f"Player {n}") for n in range(4)]
    players = [Player(it, lambda: THINK) for it in people]
    refusal = discord.faults.refuse(
        lambda it: (it.kind, it.method) == ("thread", "PUT"), 403, 50001
    )
    await organiser.command("tournament create", name="Cup", format="swiss", duplicate=True)
    for person in people:
        await person.press("cb:event_join")
    await organiser.command("tournament start")
    for person in people:
        await person.press("cb:my_seat")
    for _ in range(4):
        await (await on_turn(players)).play(turns=1)
    return refusal.hits, [bool(it.turns) for it in players]


async def cleaner(discord):
    _channel, players = four(discord)
    await play(players, 1)
    posts = []

    def clean(change, message):
        if change != "DELETE" and message.owner is None and message.id not in posts:
            posts.append(message.id)
            discord.messages.delete(message)

    players[0].person.watchers.append(clean)
    for _ in range(7):
        await (await on_turn(players)).play(turns=1)
    return len(posts)


async def refused_mention(discord):
    channel, players = four(discord)
    refusal = discord.faults.refuse(
        lambda it: it.channel_id == channel and it.body.get("allowed_mentions", {}).get("users"),
        400,
        200000,
    )
    await play(players, 1)
    waiting = next(it for it in players if it.turns and not it.moves)
    discord.messages.delete(discord.messages.get(channel, waiting.hand.id))
    for _ in range(3):
        await (await on_turn(players)).play(turns=1)
    async with asyncio.timeout(30):
        while not refusal.hits:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await waiting.person.command("hand")
    return await shows_a_move(players), refusal.hits


async def deferred(discord):
    """Gives what each deferred answer was followed by."""
    asha, calls = Person(discord), []
    discord.rest.watchers.append(lambda it: it.channel_id == asha.channel_id and calls.append(it))
    for command, button in (("mydata", "cb:"), ("puzzle", "cb:puzzle")):
        await asha.command(command)
        await asha.until(lambda button=button: asha.find(button), 90)
    pairs = pairwise(calls)
    return [then.method for it, then in pairs if it.kind == "answer" and it.body["type"] == 5]


async def wrong_clock(discord):
    """Discord's clock is an hour behind the host's, for every scene here."""
    channel, players = four(discord)
    posts = []
    discord.rest.watchers.append(
        lambda it: (it.kind, it.channel_id) == ("channel", channel) and posts.append(it.method)
    )
    await play(players, 4)
    return await shows_a_move(players), posts


SCENES = (
    refused_picture,
    shut_out,
    *PLACES.values(),
    announcement_channel,
    thread_refuses_its_players,
    cleaner,
    refused_mention,
    deferred,
    wrong_clock,
)


@pytest.fixture(scope="module")
def outcomes():
    async def play_all():
        async with StandIn(Link(delay=0.05)) as discord, BotProcess(discord) as bot:
            scenes = (asyncio.wait_for(it(discord), 95) for it in SCENES)
            found = await asyncio.gather(*scenes, return_exceptions=True)
            return dict(zip(SCENES, found, strict=True)), bot.log

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(payloads, "now", lambda: time.time() - 3600)
        found, log = asyncio.run(play_all())

    def outcome(scene):
        if isinstance(found[scene], BaseException):
            raise found[scene]
        return found[scene]

    return outcome, log


def test_a_refusal_is_logged_with_its_route_and_fields_and_no_secret(outcomes):
    outcome, log = outcomes
    outcome(refused_picture)
    line = (
        "Discord refused PATCH /webhooks/{id}/{token}/messages/{id}: status 400, code 50035,"
        " Refused by the stand-in; components.0.items.0.description BASE_TYPE_MAX_LENGTH"
    )
    assert log.count(line) in (1, 2), log
    assert TOKEN_PREFIX not in log and QUOTED not in log and "Traceback" not in log


def test_a_table_shut_out_of_its_channel_goes_on_by_tokens(outcomes):
    assert outcomes[0](shut_out) == (True, 1)


@pytest.mark.parametrize("place", PLACES)
def test_where_the_bot_cannot_post_a_table_plays_by_tokens_alone(outcomes, place):
    assert outcomes[0](PLACES[place]) == (True, 0)


def test_a_duplicate_event_is_refused_in_an_announcement_channel(outcomes):
    assert outcomes[0](announcement_channel) is None


def test_those_who_cannot_be_added_to_their_thread_still_play(outcomes):
    refused, have_bid = outcomes[0](thread_refuses_its_players)
    assert refused and all(have_bid)


def test_it_backs_off_from_a_bot_that_deletes_its_messages(outcomes):
    assert 2 <= outcomes[0](cleaner) <= 3 and "keeps being deleted" in outcomes[1]


def test_a_refused_mention_does_not_silence_the_table(outcomes):
    assert outcomes[0](refused_mention) == (True, 1)


def test_a_deferred_answer_is_an_edit_of_the_original(outcomes):
    assert set(outcomes[0](deferred)) == {"PATCH"}


def test_a_host_clock_that_is_an_hour_wrong_posts_nothing_again(outcomes):
    shown, requests = outcomes[0](wrong_clock)
    assert shown and "PATCH" in requests and "DELETE" not in requests
