"""Calling people to a table, without letting anyone pester."""

import pytest

from engine.rules import points_text


def notified(world, person, channel=None):
    """How many of the channel's messages rang for them."""
    stored = world.env.backend.messages.get((channel or world.channel).id, {}).values()
    return sum(person.id in it.ping_user_ids for it in stored if not it.is_ephemeral)


def tag(*people):
    return " ".join(f"<@{person.id}>" for person in people)


async def test_the_invite_option_notifies_and_one_tap_seats_them(world):
    asha, bikram, chandra, dipa = world.people(4)
    text = f"<@!{bikram.id}>, and <@{chandra.id}><@{bikram.id}> {tag(asha)}"
    invitation = await asha.slash("callbreak", invite=text, invite_only=True)
    assert [notified(world, it) for it in (asha, bikram, chandra, dipa)] == [0, 1, 1, 0]
    assert "You are in seat 2" in (await bikram.tap("Take a seat", invitation)).text
    assert "invite-only" in (await dipa.tap("Take a seat", invitation)).text
    await asha.tap("Start")
    assert "next deal" in (await chandra.tap("Take a seat", invitation)).text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Bikram", "pick each one"),
        ("<@12> @chandra", "pick each one"),
        ("<@&12>", "role cannot"),
        ("@everyone", "role cannot"),
        (f"<@{2**63}>", "pick each one"),
        (" ".join(f"<@{n}>" for n in range(1, 12)), "10 people"),
    ],
)
async def test_an_invite_that_cannot_be_read_opens_no_table(world, text, reason):
    answer = await world.person("Asha").slash("callbreak", invite=text)
    assert reason in answer.text and answer.private
    assert world.bot.app.tables.views() == []


async def test_bots_and_those_who_cannot_see_the_channel_are_not_said_to_be_notified(world):
    asha, bikram, chandra = world.people(3)
    music = world.guild.add_member(world.env.create_user("Music", bot=True))
    stranger = world.person("Stranger", world.server("Elsewhere"))
    world.hide(world.channel, chandra)
    await world.env.settle()
    outside = f"Not notified: {tag(chandra)}. They cannot see this channel."
    bots = f"Not invited: {tag(music)}. Bots cannot play."
    told = await asha.slash("callbreak", invite=tag(bikram, chandra, music))
    assert told.text == f"Notified: {tag(bikram)}.\n{outside}\n{bots}"
    menu = await asha.tap("Invite")
    assert (await asha.pick(menu, "invite_now", chandra.actor, music)).text == f"{outside}\n{bots}"
    told = await asha.slash("challenge", invite=tag(stranger, music))
    assert outside.replace(tag(chandra), tag(stranger)) in told.text and bots in told.text
    assert "/challenge code:" in told.text
    assert [notified(world, it) for it in (bikram, chandra, music, stranger)] == [1, 0, 0, 0]


async def test_an_invite_that_cannot_be_read_keeps_the_other_options(world):
    asha = world.person("Asha")
    refusal = await asha.slash("callbreak", invite="Bikram", rounds=2)
    assert refusal.text.startswith("**invite**: Bikram\n")
    lobby = await asha.tap("Open the table, and invite from there", refusal)
    assert "Invite" in lobby.buttons and not lobby.private
    assert world.view(asha).setup.rules.rounds == 2


async def test_an_invitation_to_a_thread_is_posted_in_it(world):
    asha, bikram = world.people(2)
    await asha.slash("callbreak", invite=tag(bikram), thread=True)
    (thread,) = world.channel.threads
    assert (notified(world, bikram, thread), notified(world, bikram)) == (1, 0)
    assert ["Start" in it.buttons for it in world.public(thread)] == [True, False]


async def test_anyone_seated_invites_from_the_lobby_and_the_host_from_options(world):
    asha, bikram, chandra, dipa = world.people(4)
    lobby = await world.table(asha, bikram, start=False)
    assert "Take a seat first" in (await dipa.tap("Invite", lobby)).text
    menu = await bikram.tap("Invite", lobby)
    await bikram.pick(menu, "invite_now", chandra.actor)
    assert bikram.again(menu).text == f"Notified: {tag(chandra)}."
    await asha.pick(await asha.tap("Options", lobby), "invite", dipa.actor, bikram.actor)
    assert [notified(world, it) for it in (bikram, chandra, dipa)] == [0, 1, 1]


async def test_the_right_click_menu_opens_one_table_and_invites_to_it(world):
    asha, bikram, chandra = world.people(3)
    other_bot = world.guild.add_member(world.env.create_user("Music", bot=True))
    refusal = await asha.actor.context_menu(world.channel, "Play Call Break", other_bot)
    assert "That is a bot" in asha.answer(refusal).text
    for person in (bikram, chandra):
        await asha.actor.context_menu(world.channel, "Play Call Break", person.actor)
        await person.tap("Take a seat")
    assert [notified(world, it) for it in (bikram, chandra)] == [1, 1]
    assert [len(it.people) for it in world.bot.app.tables.views()] == [3]


async def test_one_person_cannot_be_pestered(world):
    asha, bikram = world.people(2)
    for _minute in range(0, 120, 4):
        await asha.slash("callbreak", invite=tag(bikram))
        await asha.slash("leave")
        await world.env.advance_time(4 * 60)
    assert notified(world, bikram) == 5
    for sender in [world.person(f"Troll {n}") for n in range(10)]:
        answer = await sender.slash("callbreak", invite=tag(bikram))
    assert notified(world, bikram) == 5 + 8
    assert "Not notified" in answer.text and answer.private


async def test_one_sender_cannot_notify_a_whole_server(world):
    asha, *others = world.people(26)
    for at in range(0, 25, 10):
        answer = await asha.slash("callbreak", invite=tag(*others[at : at + 10]))
        await asha.slash("leave")
    assert sum(notified(world, it) for it in others) == 20
    assert "can again <t:" in answer.text


async def test_someone_who_refuses_invitations_is_not_notified_but_may_sit(world):
    asha, bikram, chandra = world.people(3)
    await bikram.tap("Never invite me", await chandra.slash("callbreak", invite=tag(bikram)))
    answer = await asha.slash("callbreak", invite=tag(bikram), invite_only=True)
    assert notified(world, bikram) == 1 and "Not notified" in answer.text
    assert "You are in seat 2" in (await bikram.tap("Seat 2")).text


async def test_a_rematch_calls_only_those_who_have_not_come_and_only_once(world):
    asha, bikram, chandra, dipa = people = world.people(4)
    table = await world.table(*people, rounds=1)
    await world.play(*people)
    await world.prefer(dipa, "Notify me of invitations")
    await asha.tap("Rematch", table)
    await bikram.tap("Rematch", table)
    assert notified(world, chandra) == 0
    await world.env.advance_time(31)
    assert [notified(world, it) for it in people] == [0, 0, 1, 0]
    await chandra.tap("Take a seat")
    assert world.view(chandra).seat_of(chandra.id) == 2
    for person in (asha, bikram, chandra):
        await person.slash("leave")
    await asha.tap("Rematch", table)
    await world.env.advance_time(31)
    assert [notified(world, it) for it in people] == [0, 1, 1, 0]


async def test_rematches_keep_the_evenings_tally(world):
    asha, bikram = world.people(2)
    table, wins, points = await world.table(asha, bikram, rounds=1), [0, 0], [0, 0]
    for number in (1, 2):
        await world.play(asha, bikram)
        for seat, finish in enumerate((await world.bot.app.tables.look_up(number)).verdict[:2]):
            wins[seat], points[seat] = wins[seat] + finish.won, points[seat] + finish.points
        tally = [
            f"{name} 🏆{wins[seat]} ({points_text(points[seat])})"
            for seat, name in enumerate(("Asha", "Bikram"))
        ]
        closed = asha.again(table).alt
        assert all((line in closed) == (number > 1) for line in tally)
        await asha.tap("Rematch", table)
        table, old = asha.newest("Start"), table
        await world.restart()
        assert all(line in asha.again(table).text for line in tally)
        assert f"after {number} match" in table.text
        await bikram.tap("Rematch", old)
    await world.play(asha, bikram)
    await bikram.tap(
        "Yes, delete everything", await bikram.tap("Delete my data", await bikram.slash("mydata"))
    )
    assert [it.person.name for it in (await world.bot.app.tables.look_up(3)).tally] == ["Asha"]
    await world.env.advance_time(9 * 3600)
    await asha.tap("Rematch", table)
    await world.play(asha)
    assert [it.matches for it in (await world.bot.app.tables.look_up(4)).tally] == [1]


async def test_call_players_mentions_the_chosen_role_and_cools_down(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, start=False, pace="slow")
    assert "/settings" in (await asha.tap("Call players", lobby)).text
    closed, role = (
        world.guild.create_role(n, mentionable=n == "Players") for n in ("No", "Players")
    )
    await world.bot.app.settings.change(world.guild.id, players_role=role.id)

    def calls():
        stored = world.env.backend.messages[world.channel.id].values()
        return sum(role.id in it.ping_role_ids for it in stored)

    call = await asha.tap("Call players", lobby)
    assert "3 free seats" in call.text and calls() == 1
    await bikram.tap("Take a seat", call)
    assert "not long ago" in (await bikram.tap("Call players", lobby)).text
    for _ in range(5):
        await world.env.advance_time(15 * 60 + 1)
        answer = await asha.tap("Call players")
    assert calls() == 4 and "done that a lot" in answer.text
    await world.bot.app.settings.change(world.guild.id, players_role=closed.id + 99)
    assert "cannot mention" in (await bikram.tap("Call players")).text


async def test_the_nepal_queue_is_its_own_and_outlasts_a_restart(world):
    asha, bikram, chandra, dipa, eka = world.strangers(5)
    await eka.slash("quickplay")
    for person in (asha, bikram, chandra):
        waiting = await person.slash("quickplay", preset="nepal")
    assert "Nepal" in waiting.text and "3 of 4" in waiting.text
    await chandra.tap("Keep waiting")
    await world.restart()
    told = await asha.tap("Tell the channel")
    assert not told.private and "Asha is waiting" in told.text
    assert "not long ago" in (await asha.tap("Tell the channel")).text
    neighbour = world.person("Neighbour", asha.channel)
    await neighbour.tap("Join", told)
    assert world.view(neighbour).setup.rules.preset == "nepal"
    assert world.view(eka) is None
    while world.view(neighbour):
        await world.play(neighbour)
        await world.env.advance_time(21)
    assert "Nepal" in (await neighbour.tap("Play again")).text
    assert "Standard" in (await dipa.slash("quickplay")).text


async def test_reactions_cross_servers_in_each_readers_language_and_fade(world):
    asha, bikram, chandra, dipa = people = world.strangers(4)
    await world.prefer(asha, "Hide my name")
    await dipa.pick(await dipa.slash("preferences"), "prefer_language", "bn")
    for person in people:
        await person.slash("quickplay")
    hand, seat = asha.newest("Scores"), world.view(asha).seat_of(asha.id)
    await asha.pick(hand, "react", "well_played")
    assert f"**Player {seat + 1}:** 👏 Well played" in bikram.newest("Refresh").text
    assert "👏" in dipa.sees()[-1].text and "Well played" not in dipa.sees()[-1].text
    assert "done that a lot" in (await asha.pick(hand, "react", "wow")).text
    assert "Wow" not in chandra.newest("Refresh").text
    await world.env.advance_time(13)
    assert "👏" not in bikram.newest("Refresh").text


async def test_help_offers_the_languages_that_discord_cannot_tell_us(world):
    asha = world.person("Asha")
    shown = await asha.slash("help")
    assert {"नेपाली", "বাংলা"} <= set(shown.buttons)
    shown = await asha.tap("नेपाली", shown)
    assert "English" in shown.buttons and "Rules" not in shown.buttons
    assert (await world.bot.app.preferences.of(asha.id)).language == "ne"


async def test_old_tables_give_no_more_rings_than_invitations_do(world):
    asha, bikram = world.people(2)
    old = []
    for _ in range(2):
        old.append(await world.table(asha, bikram, rounds=1))
        await world.play(asha, bikram)
    for table in old:
        await asha.tap("Rematch", table)
        await world.env.advance_time(31)
        await asha.slash("leave")
    assert notified(world, bikram) == 1
