"""Whole matches, from the first command to the leaderboard."""

from engine.rules import points_text


async def totals_of(world, table_id=1):
    return (await world.bot.app.tables.look_up(table_id)).game.totals


async def test_four_people_play_five_rounds_and_the_points_survive_a_restart(world):
    people = world.people(4)
    table = await world.table(*people)
    # Five bids and twelve cards a round each: the last trick plays itself.
    assert await world.play(*people) == 4 * 5 * 13

    totals = await totals_of(world)
    best = max(range(4), key=totals.__getitem__)
    result = people[0].again(table)
    assert f"{people[best].actor.name} wins with {points_text(totals[best])} points" in result.text
    assert result.alt.startswith(f"1. {people[best].actor.name} (Rating ")
    assert [seen.id for seen in world.public()] == [table.id]

    await world.restart()
    board = await people[0].slash("leaderboard")
    for seat, person in enumerate(people):
        line = f"{person.actor.name}: Points {points_text(totals[seat])}, Wins {int(seat == best)}"
        assert f"{line}, Matches 1" in board.alt
    assert f"1. {people[best].actor.name}" in board.alt


async def test_practice_deals_at_once_and_counts_apart(world):
    asha = world.person("Asha")
    hand = await asha.slash("practice")
    assert hand.private and "Your cards: " in hand.alt
    assert 40 < await world.play(asha) < 5 * 13

    assert "Asha: Points" in (await asha.slash("leaderboard", board="computers")).alt
    assert "No match has counted" in (await asha.slash("leaderboard", board="people")).text
    assert "Against computers" in (await asha.slash("leaderboard")).alt


async def test_partners_sit_opposite_and_share_a_score(world):
    people = world.people(4)
    table = await world.table(*people, partners=True, rounds=2)
    assert "Your partner is Chandra." in (await people[0].slash("hand")).alt
    await world.play(*people)

    totals = await totals_of(world)
    assert totals[0] == totals[2] != totals[1] == totals[3]
    side = "Asha and Chandra" if totals[0] > totals[1] else "Bikram and Dipa"
    assert f"{side} win with" in people[0].again(table).text
    assert (await people[0].slash("leaderboard", board="partners")).alt.count("Matches 1") == 4
    assert "No match has counted" in (await people[0].slash("leaderboard", board="people")).text


async def test_two_partners_against_computers_cannot_farm_the_partners_board(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, partners=True, rounds=1, start=False)
    await bikram.tap("Seat 3", lobby)
    await asha.tap("Start", lobby)
    await world.play(asha, bikram)
    assert (await asha.slash("leaderboard", board="computers")).alt.count("Matches 1") == 2
    assert "No match has counted" in (await asha.slash("leaderboard", board="partners")).text


async def test_a_practice_shows_its_score_sheet_only_to_whoever_asks(world):
    asha = world.person("Asha")
    await asha.slash("practice", rounds=2)
    await world.play(asha, moves=13)
    assert "Round 2 of 2" in world.public()[0].text
    assert "Score sheet." not in world.public()[0].alt
    assert "Score sheet." in (await asha.tap("Scores", world.public()[0])).alt


async def test_a_restart_at_any_point_keeps_the_cards_the_turn_and_the_buttons(world):
    asha, bikram = world.people(2)
    lobby = await world.table(asha, rounds=1, start=False)
    await world.restart()
    await bikram.tap("Seat 2", lobby)
    await asha.tap("Start", lobby)
    for seed in range(26):
        mover = asha if world.view(asha).waiting_on == 0 else bikram
        before = await mover.slash("hand")
        await world.restart(seed)
        if seed % 2:
            after = await mover.tap("Scores", lobby) and await mover.slash("hand")
            assert (after.alt, after.buttons) == (before.alt, before.buttons)
            before = after
        assert "⚠️" not in (await mover.tap(next(iter(before.moves)), before)).text
    assert "🏆" in asha.again(lobby).text
    assert (await asha.slash("leaderboard")).alt.count("Matches 1") == 2
