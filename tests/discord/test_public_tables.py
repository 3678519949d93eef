import random

from engine.competition.matchmaking import COMPUTERS_AFTER, TICKET_SECONDS
from engine.tables.steps import FIRST_TURN_SECONDS
from engine.tables.turns import COME_BACK_SECONDS


async def queue(*people, **options):
    return [await person.slash("quickplay", **options) for person in people]


async def test_four_servers_finish_a_match_through_a_restart_and_a_lost_channel(world):
    people = world.strangers(4)
    await world.prefer(people[1], "Hide my name")
    waits = await queue(*people[:3])
    assert "Waiting (3 of 4): Asha, Anonymous and Chandra." in people[0].again(waits[0]).text
    await world.restart()
    await queue(people[3])
    for person in people:
        await person.slash("hand")
    assert await world.play(*people, moves=60) == 60
    await people[0].actor.send(people[0].channel, "a secret")
    await world.restart()
    for person in people:
        await person.slash("hand")

    lost = people.pop()
    world.env.backend.delete_channel(lost.channel.id)
    asked = len(world.env.http_requests)
    # Someone who cannot be reached at all is given each turn twice.
    for _turn in range(4):
        await world.play(*people)
        await world.env.advance_time(40)
    await world.play(*people)
    assert sum(str(lost.channel.id) in it.path for it in world.env.http_requests[asked:]) <= 2

    for person in people:
        assert "🏆" in world.public(person.channel)[0].text
        own = await person.slash("leaderboard")
        assert own.alt.count("Matches 1") == 1 and person.actor.name in own.alt
    board = (await people[0].slash("leaderboard", scope="global")).alt
    assert board.count("Matches 1") == 4 and "Anonymous" in board
    crossed = str([(it.text, it.alt) for it in people[2].sees()]) + board
    assert "Bikram" not in crossed and "secret" not in crossed


async def test_a_match_opens_each_hand_beneath_its_table(world):
    people = world.strangers(4)
    await queue(*people, partners=True)
    for person in people:
        table, hand = [seen for seen in person.sees() if seen.files]
        assert not table.private and "Your partner is" in hand.alt


async def test_40_people_queue_and_cancel_at_once(world):
    """SimCord slows with the square of the requests in flight; the App's own test has 200."""
    channels = [world.server(f"Server {n}") for n in range(20)]
    people = [world.person(f"P{n}", channels[n % 20]) for n in range(40)]
    anchors = {it.id: await it.slash("help") for it in people[::3]}
    world.bot.app.tables.clocks.hold()
    acts = [(it, "join") for it in people + people[::7]] + [(it, "cancel") for it in people[::3]]
    random.Random(3).shuffle(acts)
    # Three are already waiting, so that their cancels have a place to give up.
    early = people[:9:3]
    await queue(*early)
    acts = [(it, "cancel") for it in early] + [act for act in acts if act[0] not in early]
    results = [
        world.fire_command(it, "quickplay")
        if act == "join"
        else world.fire(it, anchors[it.id], "cb:queue_cancel")
        for it, act in acts
    ]
    world.env.settle_timeout = 9
    await world.answered(results)
    seated = [seat.sitter.id for view in world.bot.app.tables.views() for seat in view.seats]
    waiting = [ticket.person.id for ticket in world.bot.app.queue.waiting(False)]
    assert len(seated + waiting) == len(set(seated + waiting)) and len(waiting) < 4
    assert {it.id for it in people} - set(seated + waiting) <= set(anchors)
    assert not {it.id for it in early} & set(seated + waiting)
    assert sorted(waiting) == [row[0] for row in await world.bot.app.db.rows("SELECT * FROM queue")]


async def test_the_wait_can_be_cancelled_and_offers_computers(world):
    asha, bikram, chandra = world.strangers(3)
    waits = await queue(asha, bikram, chandra)
    assert "no longer in the queue" in (await chandra.tap("Cancel", waits[2])).text
    assert "Finding a table" in (await asha.tap("Play with computers", waits[0])).text
    await world.env.advance_time(COMPUTERS_AFTER)
    await asha.tap("Play with computers", waits[0])
    sitters = {seat.sitter.name for seat in world.view(asha).seats if seat.sitter}
    assert sitters == {"Asha", "Bikram"}


async def test_those_who_have_gone_hold_nobody_up(world):
    lapsed, busy, *people = world.strangers(5)
    (wait,) = await queue(lapsed)
    await world.env.advance_time(TICKET_SECONDS)
    assert "no longer in the queue" in lapsed.again(wait).text
    await queue(busy)
    await busy.slash("practice")
    await queue(*people)
    assert world.bot.app.tables.table_of(people[0].id) is None
    await queue(lapsed)
    await world.play(*people)
    await world.env.advance_time(FIRST_TURN_SECONDS + COME_BACK_SECONDS)
    assert await world.play(*people, moves=12) == 12


async def test_a_moderator_ends_a_public_table_only_for_their_own_server(world):
    people = world.strangers(4)
    await queue(*people)
    await world.person("Mod", people[0].channel, manage_messages=True).slash("end")
    assert ["ended table 1" in it.text for it in world.public(people[0].channel)] == [True]
    assert await world.play(*people[1:], moves=6) == 6


async def test_the_queue_follows_what_its_people_do_meanwhile(world):
    asha, bikram, chandra = world.strangers(3)
    waits = await queue(asha, bikram, chandra)
    await world.prefer(asha, "Hide my name")
    await bikram.slash("practice")
    await world.leave(bikram)
    assert "Waiting (2 of 4): Anonymous and Chandra." in chandra.again(waits[2]).text
