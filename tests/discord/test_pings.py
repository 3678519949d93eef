"""What a ping says on a locked phone, and that none calls people to what has passed."""

import re

from harness.events import announced, enter
from tests.discord.test_shut_out import before_each_request, forbidden, shut


def on_locked_phone(seen):
    """Each mention stands for a name of the greatest length."""
    return re.sub(r"<@&?\d+>", "@" + "n" * 32, seen.message.content)[:100]


async def test_an_invitation_to_many_starts_with_who_asks_and_where(world):
    asha, *guests = world.people(6)
    invitation = await asha.slash("callbreak", invite=" ".join(f"<@{it.id}>" for it in guests))
    assert on_locked_phone(invitation).startswith("Asha invites you to play Call Break.\nTable 1")
    assert all(f"<@{it.id}>" in invitation.text for it in guests)


async def test_a_game_nights_call_says_what_to_do_and_then_becomes_the_sign_up(world):
    admin = world.person("Admin", administrator=True)
    role = world.guild.create_role("Players", mentionable=True)
    await world.bot.app.settings.change(world.guild.id, players_role=role.id, time_zone="UTC")
    await admin.slash("gamenight", day=str(world.env.now().weekday()), time="11pm")
    await world.env.advance_time(300)
    (call,) = world.public()
    assert "Game night is coming. Tap Join to play." in on_locked_phone(call)
    await admin.tap("Join", call)
    await world.env.advance_time(10)
    (sign_up,) = world.public()
    assert sign_up.id == call.id and "1 entrant" in sign_up.text and not sign_up.message.content


async def test_a_call_from_outside_a_thread_starts_with_what_to_do(world, monkeypatch):
    async def refuse(route, _body):
        if "thread-members" in route.path:
            raise forbidden(50001)

    before_each_request(monkeypatch, refuse)
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    await enter(world, organiser, people, format="swiss", duplicate=True, matches=1)
    await organiser.slash("tournament start")
    assert "Take your seat and play from here" in on_locked_phone(people[0].newest("Take my seat"))


async def test_a_channel_that_comes_back_calls_nobody_to_what_has_passed(world, monkeypatch):
    organiser, people = world.person("Organiser", manage_events=True), world.people(4)
    sign_up = await enter(world, organiser, people, start="in 2 hours")
    door = shut(world, monkeypatch)
    await world.env.advance_time(7100)
    for person in people:
        await world.together((person, sign_up, "cb:event_check_in:1"))
    await world.env.advance_time(110)
    assert world.bot.app.tables.views()
    door.clear()
    await organiser.slash("help")
    await world.env.advance_time(10)
    assert "The draw is made" in announced(world) and "Take your seat" in announced(world)
    assert "tap Check in" not in announced(world)
