from engine.competition.fixture_tables import NO_SHOW_SECONDS
from harness.events import announced, enter
from tests.discord.test_outages import outage


async def test_cut_off_through_check_in_and_grace_nobody_is_dropped(world):
    people = world.people(5)
    notice = await enter(world, world.person("Organiser", manage_events=True), people, start="20m")
    await outage(world, 30 * 60)
    (call,) = (it for it in world.public() if "the start has moved" in it.text)
    assert f"<@{people[4].id}>" in call.text and "Check in" in call.buttons
    for person in people:
        await person.tap("Check in", notice)
    await world.env.advance_time(15 * 60)
    contest = world.bot.app.contests.live[1]
    assert contest.started and len(contest.entrants) == 5

    await outage(world, 3600)
    await world.env.advance_time(NO_SHOW_SECONDS - 30)
    assert "Forfeits" not in announced(world)
    await world.env.advance_time(30)
    assert "Forfeits" in announced(world)
