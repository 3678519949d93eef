from harness.events import enter


async def test_an_empty_seat_never_wins_a_scorecard(world):
    organiser = world.person("Organiser", manage_events=True)
    await enter(world, organiser, [], real_cards=True)
    await organiser.slash("tournament add", names="A, B, C, D, E, F")
    await organiser.slash("tournament start")
    contest = world.bot.app.contests.live[1]
    seats = contest.stages[0].fixtures[0].legs[0].seats
    best = next(it for it in seats if it is not None)
    tricks = " ".join({None: "8", best: "3"}.get(it, "1") for it in seats)
    card = await organiser.slash("tournament score", round=1, table=1)
    await organiser.fill_in("Enter bids", card, bids="1 1 1 1", tricks=tricks)
    winner = contest.entrants[best].members[0].name
    assert f"{winner} wins with 1.2 points" in organiser.again(card).text
