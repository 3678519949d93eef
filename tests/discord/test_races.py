"""Two things at once: one takes effect, and the other is given the current state."""

from engine.tables.state import Pace
from engine.tables.steps import WAITS

NORMAL = WAITS[Pace.NORMAL]


async def test_two_people_take_the_last_seat_at_once(world):
    people = world.people(5)
    lobby = await world.table(*people[:3], start=False)
    seat = lobby.buttons["Seat 4"]
    first, second = await world.together((people[3], lobby, seat), (people[4], lobby, seat))
    assert "You are in seat 4" in first.text
    assert "Someone took that seat first, and the table is full." in second.text
    assert world.bot.app.tables.table_of(people[4].id) is None
    assert "Seat 4: Dipa." in people[0].again(lobby).alt


async def test_one_person_cannot_sit_at_two_tables_at_once(world):
    asha, bikram, chandra = world.people(3)
    one, two = await world.table(asha, start=False), await world.table(bikram, start=False)
    answers = await world.together(*((chandra, it, it.buttons["Seat 2"]) for it in (one, two)))
    assert "You are in seat 2" in answers[0].text
    assert "already have a seat at another table" in answers[1].text
    await chandra.tap("Leave that table", answers[1])
    assert "You are in seat 2" in (await chandra.tap("Seat 2", two)).text


async def test_start_pressed_twice_deals_once(world):
    await world.stack()
    asha = world.person("Asha")
    lobby = await world.table(asha, start=False)
    taps = [world.fire(asha, lobby, lobby.buttons["Start"]) for _ in range(2)]
    await world.env.settle()
    assert all(tap.acknowledged for tap in taps)
    assert world.view(asha).decision == 1
    hands = [seen for seen in asha.sees() if seen.private]
    assert len(hands) == 1 and hands[0].moves


async def test_a_card_tapped_twice_is_played_once(world):
    await world.stack()
    people = world.people(4)
    await world.table(*people)
    await world.play(*people, moves=4)
    hand = people[0].due()
    one, another = list(hand.moves.values())[:2]
    answers = await world.together(*((people[0], hand, it) for it in (one, one, another)))
    assert len(world.view(people[0]).game.trick.cards) == 1
    assert "That turn has already been played" in answers[-1].text
    assert "**Bikram** to play" in answers[-1].text and not answers[-1].moves


async def test_a_tap_that_races_the_clock_makes_one_move(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    hand = asha.due()
    clock = world.bot.app.tables.clocks.of(1)
    with world.env._bot_scope():
        world.bot.app.background.start(lambda: world.bot.app.tables.clocks._expire(clock))
    await world.together((asha, hand, hand.moves["13"]))
    view = world.view(asha)
    assert (view.decision, view.waiting_on) == (2, 1)
    assert (view.game.bids[0] == 13) == (view.seats[0].misses == 0)


async def test_a_tap_just_after_the_clock_gets_the_current_hand(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram)
    hand = asha.due()
    await world.env.advance_time(NORMAL.turn)
    (answer,) = await world.together((asha, hand, hand.moves["13"]))
    assert "already been played" in answer.text and "Your cards" in answer.alt
    assert world.view(asha).game.bids[0] not in (None, 13)


async def test_buttons_from_an_earlier_trick_round_or_match_change_nothing(world):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=2)
    await asha.move()
    old = asha.due()
    stale = (
        asha,
        old,
        old.rows[0][0] if old.rows[0][0] not in old.moves.values() else old.rows[3][0],
    )
    for moves in (1, 12):
        await world.play(asha, moves=moves)
        before = world.view(asha).decision
        (answer,) = await world.together(stale)
        assert "already been played" in answer.text and answer.moves
        assert world.view(asha).decision == before
    await world.play(asha)
    await asha.slash("practice")
    before = world.view(asha).decision
    (answer,) = await world.together(stale)
    assert "That table has closed" in answer.text and "🏆" in answer.text
    assert world.view(asha).decision == before


async def test_an_unknown_button_is_answered(world):
    asha = world.person("Asha")
    hand = await asha.slash("practice")
    for bad in ("cb:nothing", "cb:play:1:1:ZZ", "cb:bid:1:x:1", "cb:hand:" + "9" * 30, "other"):
        (answer,) = await world.together((asha, hand, bad))
        assert "no longer does anything" in answer.text
