"""Events run from their buttons alone: each step is shown, and its people are called once."""

import pytest

from harness.events import announced, enter

DAY = 24 * 3600
CLEAR, TIED = ("2 3 4 4", "2 4 5 2"), ("4 4 2 2", "4 4 3 2")


@pytest.fixture
def organiser(world):
    return world.person("Organiser", manage_events=True)


def calls(world, wanted):
    """The pings that start with these words."""
    return [it for it in world.public() if (it.message.content or "").startswith(wanted)]


def called(call, people):
    return [it for it in people if f"<@{it.id}>" in call.text]


async def fill(person, card, figures):
    await person.fill_in("Enter bids", card, bids=figures[0], tricks=figures[1])


async def test_a_knockout_with_real_cards_through_a_tie_and_a_correction(world, organiser):
    people = world.people(4)
    sign_up = await enter(world, organiser, people, real_cards=True)
    assert f"Waiting for <@{organiser.id}> to start it." in sign_up.text
    assert "for organisers" in (await people[0].tap("Start the event", sign_up)).text
    await organiser.tap("Start the event", sign_up)
    (draw,) = calls(world, "Play your match")
    assert called(draw, people) == people and "Final · Table 1" in draw.text

    scorer, *others = people
    await fill(scorer, await scorer.tap("My scorecard", draw), TIED)
    await world.restart()
    (check,) = calls(world, "Check your table's scorecard")
    assert called(check, people) == others
    shown = await others[2].slash("tournament show")
    assert "Waiting for Dipa, " in shown.text and "to confirm the scorecard" in shown.text
    await others[0].tap("Confirm", await others[0].tap("Scorecard", check))

    _draw, tie = calls(world, "Play your match")
    one, other = called(tie, people)
    assert "It is a tie" in tie.text[:100]
    await organiser.slash("tournament pause")
    assert "paused the event" in (await one.tap("My scorecard", tie)).text
    await organiser.tap("Resume", await organiser.slash("tournament show"))
    assert called(calls(world, "Play your match")[2], people) == [one, other]
    card = await one.tap("My scorecard", await one.slash("tournament show"))
    await fill(one, card, CLEAR)
    await other.tap("Confirm", card)

    await organiser.slash("tournament result", round=1, table=1, points="4 4 1 1")
    assert "has set the result" in announced(world) and announced(world).count("The winner") == 1
    await organiser.slash("tournament result", round=1, table=1, points="1 1 9 2")
    await organiser.tap("Correct it")
    assert announced(world).count("The winner") == 2
    assert "⏳" not in (await one.slash("tournament show")).text


async def test_the_organiser_is_called_to_the_tables_of_guests(world, organiser):
    await enter(world, organiser, [], real_cards=True)
    await organiser.slash("tournament add", names="A, B, C, D, E, F, G, H")
    await organiser.slash("tournament start")
    (call,) = calls(world, "Enter the scores for the guests")
    assert called(call, [organiser])
    card = await organiser.pick(await organiser.tap("Scorecards", call), "event_card_pick", "0_1")
    await fill(organiser, card, CLEAR)
    shown = (await organiser.slash("tournament show")).text
    assert f"Table 2: Waiting for <@{organiser.id}> to confirm" in shown
    assert f"Table 1: Waiting for <@{organiser.id}> to enter" in shown
    assert not calls(world, "Confirm this")


async def test_a_league_calls_its_players_to_each_week_and_to_the_next_season(world, organiser):
    people = world.people(4)
    await enter(world, organiser, people, "league create", weeks=2, days=1)
    await organiser.slash("league start")
    first, second = [await it.slash("league play") for it in people[:2]]
    assert "https://discord.com/channels/" in second.text and first.text == second.text
    await people[1].tap("Take my seat", second)
    await world.env.advance_time(10)
    waiting = next(it for it in world.public()[::-1] if "⏳" in it.text).text
    assert "to sit down" in waiting and "Asha" in waiting and "Bikram" not in waiting

    await world.env.advance_time(0.8 * DAY)
    assert len(calls(world, "Your match is ready")) == 1
    await world.env.advance_time(0.3 * DAY)
    await world.restart()
    _first, week = calls(world, "Your match is ready")
    assert "Week 2" in week.text and called(week, people) == people
    await world.env.advance_time(DAY)
    (over,) = calls(world, "The season is over")
    sign_up = await organiser.tap("Open the next season", over)
    (entered,) = calls(world, "You are entered for season 2")
    assert called(entered, people) == people
    old = await people[0].slash("league show", event=1)
    assert "⏳" not in old.text and "Sign-up is open" in (await people[0].tap("Season 2", old)).text
    await organiser.tap("Start the event", sign_up)
    assert "(#2)" in calls(world, "Your match is ready")[2].text


async def test_an_overdue_card_does_not_keep_its_players_from_the_next_week(world, organiser):
    asha, *_others = people = world.people(4)
    await enter(
        world, organiser, people, "league create", weeks=2, days=1, real_cards=True, rounds=2
    )
    await organiser.slash("league start")
    await world.env.advance_time(0.8 * DAY)
    (reminder,) = calls(world, "Your fixture is due")
    assert "enter the score" in reminder.text and "Sit down" not in reminder.text
    await fill(asha, await asha.tap("My scorecard", reminder), CLEAR)
    await world.env.advance_time(0.3 * DAY)
    assert called(calls(world, "Settle this scorecard")[0], [organiser, *people]) == [organiser]
    which = await asha.tap("My scorecard", calls(world, "Play your match")[1])
    assert "Round 1 of 2" in (await asha.tap("Week 2 · Table 1", which)).text


async def test_whoever_is_let_down_by_a_partner_chooses_another(world, organiser):
    asha, bikram, chandra, dipa = people = world.people(4)
    sign_up = await enter(world, organiser, [], pairs=True)
    for asker in (asha, bikram):
        await asker.pick(await asker.tap("Join", sign_up), "event_partner", chandra.actor)
    shown = await chandra.slash("tournament show")
    assert f"Waiting for <@{chandra.id}> to accept" in shown.text
    await chandra.tap("Accept: Asha", await chandra.tap("Accept", shown))
    (call,) = calls(world, "The partner you asked")
    assert called(call, people) == [bikram]
    await bikram.pick(await bikram.tap("Choose your partner", call), "event_partner", dipa.actor)
    await dipa.tap("Accept", await dipa.slash("tournament show"))
    assert "Asha & Chandra, Bikram & Dipa" in (await dipa.slash("tournament show")).text


async def test_an_ended_table_is_settled_from_its_button(world, organiser):
    people = world.people(4)
    await enter(world, organiser, people)
    await organiser.slash("tournament start")
    await world.person("Mod", manage_messages=True).slash("end", table=1)
    (call,) = calls(world, "Set the result")
    assert called(calls(world, "Your match was ended")[0], people) == people
    assert "for organisers" in (await people[0].tap("Set the result", call)).text
    refused = await organiser.fill_in("Set the result", call, points="4 3 2")
    await organiser.fill_in("Change what I typed", refused, points="4 3 2 x")
    assert "The winner" in announced(world)
    assert "no longer" in (await organiser.tap("Set the result", call)).text


@pytest.mark.parametrize(
    ("board", "needs"),
    [("people", "two people"), ("partners", "All four"), ("computers", "never rated")],
)
async def test_an_empty_ratings_board_says_which_matches_are_rated(world, board, needs):
    text = (await world.person("Asha").slash("leaderboard", board=board, period="rating")).text
    assert "over 5 rounds" in text and "no target" in text and needs in text


async def test_those_called_to_confirm_follow_the_card_to_its_target_and_back(world, organiser):
    asha, bikram, chandra, dipa, spare = people = world.people(5)
    await enter(world, organiser, people[:4], real_cards=True, target=5, rounds=3)
    await organiser.slash("tournament start")
    card = await asha.tap("My scorecard")

    def last_called():
        return called(calls(world, "Check your table's")[-1], people)

    await fill(asha, card, ("5 3 2 2", "5 4 2 2"))
    assert last_called() == [bikram, chandra, dipa]
    await bikram.fill_in("Correct a round", card, round="1", bids="4 3 2 2")
    assert "to play and enter" in (await dipa.slash("tournament show")).text
    assert len(calls(world, "Play your match")) == 1
    await bikram.tap("Undo", card)
    assert last_called() == [asha, chandra, dipa]
    await organiser.slash("tournament substitute", who="Dipa", member=spare.actor)
    assert last_called() == [spare] and len(calls(world, "Check your table's")) == 3
    await spare.tap("Confirm", card)
    assert "The winner" in announced(world)
