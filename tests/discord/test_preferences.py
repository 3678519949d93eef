import io
import json
import zipfile

from engine.rules import read_record
from terminal.demo.visitor import Visitor


async def test_a_whole_match_in_text_alone(world):
    asha = world.person("Asha")
    await world.prefer(asha, "Text only")
    hand = await asha.slash("practice")
    assert "Your cards" in hand.text and "no bid yet" in hand.text
    await asha.move()
    assert all(" of " in label for label in asha.due().moves)
    await world.play(asha)
    assert "Asha" in (await asha.slash("leaderboard")).text
    assert " holds " in (await asha.tap("Replay")).text
    assert "Score sheet." in (await asha.tap("Scores", world.public()[0])).text
    own = [it for it in world.env.http_requests if "/channels/" not in it.path]
    assert not any("attachment://" in str(it.json) for it in own)


async def test_the_four_colour_deck_is_the_players_own(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram)
    before = await asha.slash("hand")
    await world.prefer(asha, "Four-colour")
    after = await asha.slash("hand")
    assert after.alt == before.alt and after.files != before.files
    assert asha.again(table).files == table.files


async def test_a_forced_card_is_played_only_for_those_who_ask(world):
    asha, bikram = world.people(2)
    await world.prefer(asha, "Play my only")
    await world.table(asha, bikram, rounds=2)
    choices = {asha: [], bikram: []}
    while mover := next((it for it in choices if it.due()), None):
        choices[mover].append(len(mover.due().moves))
        await mover.move()
    assert min(choices[asha]) > 1 and len(choices[asha]) < 26
    assert min(choices[bikram]) == 1 and len(choices[bikram]) == 26


async def test_mentions_can_be_turned_off(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.prefer(asha, "Mention me")
    await world.table(asha, bikram)
    await world.env.advance_time(30)
    assert len(world.public()) == 1


async def test_a_first_practice_in_a_dm_is_guided_for_one_round(world):
    user = world.env.create_user("Asha")
    asha = Visitor(world.env, user, user.dm_channel)
    assert "How many of the 13 will you take?" in (await asha.slash("practice", rounds=2)).text
    await asha.move()
    assert "🎓" in asha.due().text
    await world.play(asha, moves=12)
    assert "🎓" not in asha.due().text
    await world.play(asha)
    assert "🏆" in world.public(asha.channel)[0].text
    assert "🎓" not in (await asha.slash("practice")).text


async def test_mydata_exports_then_deletes_and_others_matches_stay_whole(world):
    asha, leaver = world.person("Asha"), world.person("Zubaida")
    await world.prefer(leaver, "Four-colour")
    first = await world.table(asha, leaver, rounds=1)
    await world.play(asha, leaver)
    await world.table(asha, leaver, rounds=1)
    await world.play(asha, leaver, moves=2)

    export = await leaver.slash("mydata")
    archive = zipfile.ZipFile(io.BytesIO(export.files["callbreak-data.zip"]))
    assert len(json.loads(archive.read("data.json"))["results"]) == 1
    totals = read_record(archive.read("matches/table-1.json")).match.totals
    asking = await leaver.tap("Delete my data", export)
    assert "leave your table first" in (await leaver.tap("Yes, delete everything", asking)).text
    await world.leave(leaver)
    assert "has been deleted" in (await leaver.tap("Yes, delete everything", asking)).text

    await world.play(asha)
    board = (await asha.slash("leaderboard")).alt
    assert "Matches 2" in board and "Zubaida" not in board
    saved = await asha.tap("Download", await asha.tap("Replay", first))
    record = read_record(saved.files["table-1.json"])
    assert record.players[:2] == ("Asha", "Player 2") and record.match.totals == totals
    database = world.bot.config.database
    on_disk = b"".join(file.read_bytes() for file in database.parent.glob("bot.db*"))
    assert b"Zubaida" not in on_disk and leaver.id.to_bytes(8) not in on_disk
    assert b"Asha" in on_disk
