import simcord

from harness.world import World, build_bot

DAY = 24 * 3600


async def test_everyone_in_a_place_gets_the_same_deals_and_replies_once_a_day(world):
    asha, bikram = world.people(2)
    stranger = world.person("Eka", world.server("Dhaka"))
    hands = [await person.slash("daily") for person in (asha, bikram, stranger)]
    assert hands[0].alt == hands[1].alt != hands[2].alt and world.public(asha.channel) == []
    assert "Hint" not in hands[0].buttons
    await world.play(asha)
    assert (
        " holds " in (await asha.tap("Replay")).alt and "Review" in asha.newest("Ranking").buttons
    )
    assert "not finished: Bikram." in (await asha.slash("daily")).text
    await world.restart(seed=99)
    await bikram.slash("daily")
    await world.play(bikram, stranger)
    one, other = [(await world.bot.app.tables.look_up(n)).game.sheet for n in (1, 2)]
    assert one == other

    ranking = await asha.slash("daily")
    assert "1. Bikram" in ranking.alt and "Eka" not in ranking.alt
    assert "1 day in a row" in ranking.text and "not finished:" not in ranking.text
    assert await world.bot.app.db.rows("SELECT * FROM totals WHERE guild_id = 0") == []
    shared = await asha.tap("Share", ranking)
    assert not shared.private and not shared.files and "shares place 1 of 2" in shared.text

    await world.env.advance_time(DAY)
    assert (await asha.slash("daily")).alt != hands[0].alt
    await world.play(asha)
    assert "2 days in a row" in (await asha.slash("daily")).text


async def test_there_is_no_second_try(world):
    asha = world.person("Asha")
    await asha.slash("daily")
    await world.leave(asha)
    await asha.tap(
        "Yes, delete everything", await asha.tap("Delete my data", await asha.slash("mydata"))
    )
    assert "not finished is not ranked" in (await asha.slash("daily")).text
    assert world.bot.app.tables.views() == []


async def test_a_moderator_voids_a_try_from_the_ranking(world):
    asha, mod = world.person("Asha"), world.person("Mod", manage_messages=True)
    for person in (asha, mod):
        await world.bot.app.preferences.change(person.id, text_only=True)
        await person.slash("daily")
        await world.play(person)
    assert not (await asha.slash("daily")).menus
    question = await mod.pick(await mod.slash("daily"), "void_pick", "1")
    assert "match of Asha," in question.text and "no second try" in question.text
    assert not (await mod.tap("Void it", question)).private
    ranking = (await asha.slash("daily")).text
    assert "used today's try" in ranking and "Asha" not in ranking and "in a row" not in ranking


async def test_the_date_and_the_code_do_not_give_the_deals(tmp_path):
    hands = []
    for name in ("one.db", "two.db"):
        async with simcord.run(build_bot(tmp_path / name), shard_count=1) as env:
            hands.append((await World(env).person("Asha").slash("daily")).alt)
            await env.bot.shut_down()
    assert hands[0] != hands[1]


async def test_ratings_profiles_and_seasons(world):
    asha, bikram = world.people(2)
    admin = world.person("Admin", manage_guild=True)
    await world.table(asha, bikram)
    await world.play(asha, bikram, moves=4)
    await world.leave(bikram)
    await world.play(asha)

    board = (await asha.slash("leaderboard", period="rating")).alt
    assert "1. Asha: Rating 10" in board and "2. Bikram: Rating 9" in board and "*" in board
    profile = await asha.slash("profile", player=bikram.actor)
    assert profile.files and "Matches: 1" in profile.alt and "Finished above you" in profile.alt
    assert "The deal" in (await asha.pick(profile, "reopen", "1")).text

    await admin.tap("Start a new season", await admin.slash("season"))
    now = await asha.slash("leaderboard", period="season")
    assert "No match has counted" in now.text
    assert "Matches 1" in (await asha.pick(now, "board_period", "s1")).alt
