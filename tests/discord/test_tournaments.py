import csv
import io

import pytest

from engine.competition.contest import State
from engine.competition.fixture_tables import NO_SHOW_SECONDS
from engine.competition.formats import FORMATS, format_of
from harness.events import announced, enter, go_to_table, play_tables, sit_down


@pytest.fixture
def organiser(world):
    world.env.settle_timeout = 15
    return world.person("Organiser", manage_events=True)


async def test_a_knockout_of_13_with_a_no_show_and_a_restart(world, organiser):
    people = world.people(14)
    assert "for organisers" in (await people[0].slash("tournament create", name="x")).text
    notice = await enter(world, organiser, people, start="1h")
    await world.env.advance_time(45 * 60)
    assert f"<@{people[13].id}>" in announced(world)
    for person in people[:13]:
        await person.tap("Check in", notice)
    await world.env.advance_time(15 * 60)
    assert len(world.channel.threads) == len(world.bot.app.tables.views()) == 4

    players = people[1:13]
    await sit_down(world, players[:5])
    await world.restart()
    assert len(world.channel.threads) == 4
    await sit_down(world, players)
    for person in players[:5]:
        await person.slash("hand")
    await play_tables(world, players)
    await world.env.advance_time(NO_SHOW_SECONDS)
    while world.bot.app.tables.views():
        await sit_down(world, players)
        await play_tables(world, players)

    contest = await world.bot.app.contests.get(1)
    assert [len(stage.fixtures) for stage in contest.stages] == [4, 2, 1]
    champion = contest.entrants[format_of(contest).winners(contest)[0]].members[0]
    assert f"The winner: {champion.name}!" in announced(world)
    assert all(0 not in it.legs[0].seats for it in contest.stages[1].fixtures)
    bracket = world.public()[-1]
    assert bracket.files and "Asha ✖" in bracket.alt and "Final:" in bracket.alt


async def test_a_duplicate_swiss_keeps_its_deals_secret(world, organiser):
    people = world.people(12)
    await enter(world, organiser, people, format="swiss", duplicate=True, matches=2)
    await organiser.slash("tournament start")
    assert all(thread.is_private() for thread in world.bot.get_channel(world.channel.id).threads)
    await sit_down(world, people)
    assert len({world.bot.app.tables.hand(world.view(it).id, it.id).hand for it in people}) == 4

    first = [it for it in people if world.view(it).id == 1]
    await play_tables(world, first)
    assert "No table is being played" in (await organiser.slash("watch")).text
    assert "no live table" in (await organiser.slash("watch", table=2, private=True)).text
    assert "cannot be shown yet" in (await first[0].tap("Replay")).text
    assert "cannot be shown yet" in (await first[0].slash("review")).text
    assert b"matches/" not in (await first[0].slash("mydata")).files["callbreak-data.zip"]
    assert (await organiser.slash("tournament export")).files["results.csv"].count(b"\n") == 1

    await play_tables(world, people)
    assert " holds " in (await first[0].tap("Replay")).text
    while world.bot.app.tables.views():
        await sit_down(world, people)
        await play_tables(world, people)
    contest = await world.bot.app.contests.get(1)
    assert contest.state is State.FINISHED and len(contest.stages) == 2
    # Each seat is measured against its like, so the field sums to nothing but for rounding.
    assert abs(sum(line.points for line in format_of(contest).standings(contest))) <= len(people)


async def test_pausing_substituting_withdrawing_settling_and_cancelling(world, organiser):
    *people, reserve = world.people(9)
    await enter(world, organiser, people, format="swiss")
    await organiser.slash("tournament start")
    await organiser.slash(
        "tournament substitute", who=people[0].actor.mention, member=reserve.actor
    )
    assert not go_to_table(world, people[0])
    assert "Player 9 takes the place of Asha." in announced(world)
    await sit_down(world, people[1:])
    reserve.channel = next(it.channel for it in people[1:] if world.view(it).status == "lobby")
    assert "Your cards" in (await reserve.tap("Take my seat")).alt

    await organiser.slash("tournament pause")
    before = [view.decision for view in world.bot.app.tables.views()]
    await world.env.advance_time(3600)
    assert [view.decision for view in world.bot.app.tables.views()] == before
    assert not any(person.due() for person in people)
    await organiser.slash("tournament resume")

    await organiser.slash("tournament withdraw", who="bikram")
    assert (
        "Give 4 numbers"
        in (await organiser.slash("tournament result", round=1, table=1, points="1 2")).text
    )
    for table in (1, 2):
        await organiser.slash("tournament result", round=1, table=table, points="12.1 -3 x 8")
    assert "Organiser has set the result of Round 1 · Table 2." in announced(world)
    assert [view.id for view in world.bot.app.tables.views()] == [3, 4]
    assert not go_to_table(world, people[1])
    await organiser.slash("tournament cancel", event=1)
    assert world.bot.app.tables.views() == [] and "cancelled" in announced(world)


async def test_pairs_enter_by_invitation_and_the_winning_pair_goes_on(world, organiser):
    people = world.people(8)
    notice = await enter(world, organiser, [], pairs=True)
    for one, other in zip(people[::2], people[1::2], strict=True):
        await one.pick(await one.tap("Join", notice), "event_partner", other.actor)
        assert "not in this event" in (await organiser.tap("Accept")).text
        await other.tap("Accept")
    await organiser.slash("tournament start")
    await sit_down(world, people)
    assert "Your partner is Bikram" in (await people[0].slash("hand")).alt
    while world.bot.app.tables.views():
        await sit_down(world, people)
        await play_tables(world, people)
    assert " & " in announced(world).split("The winner: ")[1]


async def test_a_league_season_on_a_simulated_clock(world, organiser):
    people = world.people(8)
    await enter(world, organiser, people, "league create", weeks=2, division_size=4)
    await organiser.slash("league start")
    upper, lower = people[:4], people[4:]
    for opener in (upper[0], lower[0]):
        assert "Week 1" in (await opener.slash("league play")).text
    assert "Take my seat" in (await upper[1].slash("league play")).buttons
    await sit_down(world, [*upper, lower[0]])
    await play_tables(world, upper)

    await world.env.advance_time(6 * 24 * 3600)
    reminder = next(it.text for it in world.public() if "fixture is due" in it.text)
    assert [f"<@{it.id}>" in reminder for it in people] == [False] * 5 + [True] * 3
    await world.restart()
    await world.env.advance_time(26 * 3600)
    assert "Week 1 is over. Forfeits: " in announced(world)
    await world.env.advance_time(7 * 24 * 3600)
    assert "The winner: " in announced(world)

    relegated = FORMATS["league"].standings(await world.bot.app.contests.get(1))[-1].entrant
    await organiser.slash("league next_season")
    await organiser.slash("league start")
    contest = await world.bot.app.contests.get(2)
    top = {it.members[0].id for it in contest.entrants if it.division == 0}
    assert top == {it.id for it in (*upper, lower[0])} - {people[relegated].id}


async def test_a_scorecard_checks_tricks_and_undoes_mistakes(world):
    asha, stranger = world.people(2)
    card = await asha.slash("scorecard", players="Asha, Ram, सीता, Hari", rounds=1)
    assert (
        "add up to 12"
        in (await asha.fill_in("Enter bids", card, bids="2,3,4,4", tricks="2 4 5 1")).text
    )
    assert "Bids: Asha 2, Ram 3" in asha.again(card).text
    await asha.fill_in("Enter tricks", card, bids="2 3 4 4", tricks="2 4 2 5")
    assert "Only its keeper" in (await stranger.tap("Undo", card)).text
    await world.restart()
    await asha.tap("Undo", card)
    await asha.fill_in("Enter tricks", card, bids="२३४४", tricks="2 4 5 2")
    assert "सीता wins with 4.1 points" in asha.again(card).text
    assert "Hari: -4. Total -4." in asha.again(card).alt


async def test_an_event_on_scorecards_alone_with_guests_and_its_export(world, organiser):
    asha, bikram = world.people(2)
    await enter(world, organiser, [asha, bikram], real_cards=True, format="swiss", matches=2)
    await organiser.slash("tournament add", names="=1+1, सीता")
    await organiser.slash("tournament start")
    card = await asha.tap("Keep score", await asha.tap("My table"))
    await asha.fill_in("Enter bids", card, bids="2 3 4 4", tricks="2 4 5 2")
    await asha.tap("Confirm", card)
    assert "Confirm" in asha.again(card).buttons
    await bikram.tap("Confirm", card)
    card = await organiser.slash("tournament score", round=2, table=1)
    await organiser.fill_in("Enter bids", card, bids="1 1 1 1", tricks="1 2 3 7")
    await organiser.tap("Confirm", card)
    assert "The winner: " in announced(world)

    data = (await asha.slash("tournament export")).files["standings.csv"]
    assert data.startswith(b"\xef\xbb\xbf")
    table = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert {row["name"] for row in table} == {"Asha", "Bikram", "'=1+1", "सीता"}
    assert sum(float(row["points"]) for row in table) == pytest.approx(5.2 + 4.9)
    assert await world.bot.app.db.rows("SELECT * FROM results") == []

    await bikram.tap(
        "Yes, delete everything", await bikram.tap("Delete my data", await bikram.slash("mydata"))
    )
    assert "Bikram" not in str(await world.bot.app.db.rows("SELECT data FROM documents"))


async def test_a_withdrawn_entrant_gives_up_their_seat_and_cannot_win(world, organiser):
    people = world.people(4)
    await enter(world, organiser, people)
    await organiser.slash("tournament start")
    await sit_down(world, people[1:])
    await organiser.slash("tournament withdraw", who="Asha")
    assert world.view(people[1]).status == "playing"
    await organiser.slash("tournament withdraw", who="Bikram")
    assert world.bot.app.tables.table_of(people[1].id) is None
    while world.bot.app.tables.views():
        await sit_down(world, people[2:])
        await play_tables(world, people[2:])
    assert FORMATS["knockout"].winners(await world.bot.app.contests.get(1)) in ([2], [3])


async def test_a_table_that_a_moderator_ends_is_no_result(world, organiser):
    people = world.people(4)
    await enter(world, organiser, people)
    await organiser.slash("tournament start")
    await sit_down(world, people[:1])
    await world.person("Mod", manage_messages=True).slash("end", table=1)
    assert "A moderator ended Final · Table 1" in announced(world)
    assert world.bot.app.tables.views() == [] and "winner" not in announced(world)
    await people[1].tap("Open the table", await people[1].tap("My table"))
    assert len(world.bot.app.tables.views()) == 1
