"""The real process, where Discord does less than its replies suggest.

As in `test_hands.py`, all are played at once, and each test then reads its outcome.
"""

import asyncio
import re

import pytest

from harness.standin import Person, sit_together
from tests.sockets.test_first_day import four, organiser_in, saying
from tests.sockets.test_hands import alone, check, on_turn, play

NO_THREADS = "Discord is limiting new threads, so the game is in this channel."


async def next_push(person, seconds=30):
    seen = len(person.pushes)
    return (await person.until(lambda: person.pushes[seen:], seconds))[0]


def button(push, label):
    found = {button.label: button.id for button in push.message.buttons}
    assert label in found
    return push.message, found[label]


def calls_in(discord, channel):
    calls = []
    discord.rest.watchers.append(lambda call: call.channel_id == channel and calls.append(call))
    return calls


async def start_event(discord, organiser, people):
    await organiser.command("tournament create", name="Tihar Cup", format="swiss")
    for person in people:
        await person.press("cb:event_join")
    await organiser.command("tournament start")


async def an_invitation_says_who_invites_and_where(discord):
    host = Person(discord, name="Bikram")
    guest = Person(discord, host.channel_id)
    host.command("callbreak", invite=f"<@{guest.id}>")
    push = await next_push(guest)
    assert "Bikram invites you" in push.text and re.search(r"Table \d+", push.text), push.text
    await guest.tap(*button(push, "Take a seat"))
    await guest.until(lambda: any(message.owner for message in guest.screen.values()))


async def a_call_to_a_role_says_that_seats_are_free_and_where(discord):
    host = organiser_in(discord, discord.channel())
    member = Person(discord, host.channel_id)
    role = discord.role(host.channel_id, member.id)
    await host.command("settings")
    panel, _ = await host.until(lambda: host.find("cb:"))
    await host.pick(panel, "cb:setup_players", str(role))
    await host.command("callbreak")
    host.tap(*await host.until(lambda: host.find("cb:call:")))
    push = await next_push(member)
    assert "3 free seats" in push.text and re.search(r"Table \d+", push.text), push.text
    assert button(push, "Take a seat")


async def a_call_to_an_events_table_names_it_and_seats_its_player(discord):
    organiser = organiser_in(discord, discord.channel())
    asha, *others = (Person(discord, organiser.channel_id, f"Player {n}") for n in range(4))
    await start_event(discord, organiser, [asha, *others])
    (push,) = await asha.until(lambda: asha.pushes)
    assert all(words in push.text for words in ("Tihar Cup", "Take your seat")), push.text
    assert "Tihar Cup" in push.channel
    asha.open_thread(push.message.channel_id)
    await asha.tap(*button(push, "Take my seat"))
    await asha.until(lambda: asha.find("cb:refresh:"))


async def move_after_a_note(player):
    """A change of speed changes the hand's text, and not its picture."""
    person = player.person
    await person.until(lambda: player.moves and player.hand.pictures)
    table_id = player.moves[0].id.split(":")[2]
    await person.pick(player.hand, f"cb:react:{table_id}", "fast")
    await person.until(lambda: "⏱️" in player.hand.text and player.hand.pictures)
    await player.play(turns=1)


async def a_picture_is_kept_as_an_attachment(discord):
    player = alone(discord)
    person, blanks = player.person, []
    calls = calls_in(discord, person.channel_id)
    discord.cdn.failing.add(person.channel_id)
    person.watchers.append(lambda _, message: blanks.append(message.broken_pictures))
    await person.command("practice", guided=False)
    for _ in range(3):
        await move_after_a_note(player)
    assert not any(blanks), "A picture was blank"
    assert not any(call.addresses for call in calls)
    assert {call.status for call in calls if call.keeps_files} == {200}


async def a_picture_that_cannot_be_kept_is_uploaded_again(discord):
    player = alone(discord)
    person = player.person
    refusal = discord.faults.refuse_keeping(lambda call: call.channel_id == person.channel_id)
    await person.command("practice", guided=False)
    for _ in range(4):
        await move_after_a_note(player)
    # Each refusal counts against the host, so the bot must not go on asking.
    assert 1 <= refusal.hits <= 2, refusal.hits
    assert person.failures == 0


async def someone_who_closed_their_hand_is_called_and_waited_for(discord):
    _channel, players = four(discord)
    await sit_together([player.person for player in players], pace="fast")
    player = await on_turn(players)
    person, turn = player.person, player.turns[-1]
    person.restart_app()
    push = await next_push(person, 20)
    assert re.match(rf"<@{person.id}>, it is your turn · Table \d+", push.text), push.text
    # Longer than a whole turn at this table.
    await asyncio.sleep(11)
    assert not any(other.turns for other in players if other is not player)
    await person.tap(*button(push, "My hand"))
    assert await player.turn() is turn
    await person.until(lambda: player.hand.pictures)


async def a_hand_that_cannot_be_edited_does_not_hold_the_table(discord):
    _channel, players = four(discord)
    await sit_together([player.person for player in players], pace="fast")
    first = await on_turn(players)
    # The turn passes to the next seat.
    cut_off, after = (players[(players.index(first) + n) % 4] for n in (1, 2))
    discord.faults.reset(
        lambda call: (call.kind, call.user_id) == ("webhook", cut_off.person.id), times=10**6
    )
    await first.play(turns=1)
    await after.turn(35)
    assert cut_off.person.pushes and not cut_off.turns


async def a_table_opens_in_the_channel_when_threads_are_limited(discord):
    asha = Person(discord)
    limit = discord.faults.limit_threads(lambda call: call.channel_id == asha.channel_id)
    await asha.command("callbreak", thread=True)
    await asha.until(lambda: saying(asha, NO_THREADS)() and asha.find("cb:sit:"), 12)
    assert limit.hits == 1


async def an_events_table_opens_in_the_channel_when_threads_are_limited(discord):
    organiser = organiser_in(discord, discord.channel())
    asha, *others = (Person(discord, organiser.channel_id, f"Player {n}") for n in range(4))
    discord.faults.limit_threads(lambda call: call.channel_id == asha.channel_id)
    await start_event(discord, organiser, [asha, *others])
    await asha.until(lambda: saying(asha, NO_THREADS)() and asha.pushes, 20)
    assert asha.pushes[0].channel == "cards" and button(asha.pushes[0], "Take my seat")


SCENES = (
    an_invitation_says_who_invites_and_where,
    a_call_to_a_role_says_that_seats_are_free_and_where,
    a_call_to_an_events_table_names_it_and_seats_its_player,
    a_picture_is_kept_as_an_attachment,
    a_picture_that_cannot_be_kept_is_uploaded_again,
    someone_who_closed_their_hand_is_called_and_waited_for,
    a_hand_that_cannot_be_edited_does_not_hold_the_table,
    a_table_opens_in_the_channel_when_threads_are_limited,
    an_events_table_opens_in_the_channel_when_threads_are_limited,
)


@pytest.fixture(scope="module")
def played():
    return [asyncio.run(play("0.2", lambda discord, _: {it: it(discord) for it in SCENES}))]


@pytest.mark.parametrize("scene", SCENES)
def test_delivery(played, scene):
    check(played, scene)


def test_none_of_it_gives_a_traceback(played):
    ((_errors, log),) = played
    assert "Traceback" not in log, log
