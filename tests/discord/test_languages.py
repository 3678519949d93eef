import re

import discord
import pytest
from discord.app_commands.commands import validate_name

from words import translator
from words.extract import TRANSLATED

DEVANAGARI = re.compile("[\u0900-\u097f]")


def english_in(seen):
    shown = " ".join([seen.text, seen.alt, *seen.buttons])
    return re.findall("[A-Za-z]{2,}", re.sub(r"<[^>]*>|/[a-z]+|Asha|UTC", "", shown))


def check_hindi(siblings):
    names = [it["name_localizations"]["hi"] for it in siblings]
    assert len(set(names)) == len(names)
    for it, name in zip(siblings, names, strict=True):
        assert DEVANAGARI.match(validate_name(name))
        choices = [choice["name_localizations"]["hi"] for choice in it.get("choices") or []]
        for text in (it["description_localizations"]["hi"], *choices):
            assert DEVANAGARI.search(text)
            assert len(text) <= 100
        check_hindi(it.get("options") or [])


async def test_the_synced_commands_have_valid_hindi(world):
    names = [it.name for it in world.bot.tree.get_commands(type=discord.AppCommandType.chat_input)]
    synced = {name: world.env.backend.find_command(name, None, type=1) for name in names}
    assert synced["callbreak"]["name_localizations"] == {"hi": "कॉलब्रेक"}
    check_hindi(list(synced.values()))
    menu = world.env.backend.find_command("Play Call Break", None, type=2)
    assert menu["name_localizations"] == {"hi": "कॉल ब्रेक खेलें"}


async def test_a_hindi_client_gets_hindi(world):
    asha = world.person("Asha")
    result = world.fire_command(asha, "rules", locale="hi")
    await world.env.settle()
    assert "हुकुम हमेशा तुरुप" in asha.answer(result).text


@pytest.mark.parametrize(("language", "words"), [("ne", "सधैँ तुरुप"), ("bn", "সবসময় তুরুপ")])
async def test_a_preference_beats_the_clients_language(world, language, words):
    asha = world.person("Asha")
    await asha.pick(await asha.slash("preferences"), "prefer_language", language)
    result = world.fire_command(asha, "rules", locale="hi")
    await world.env.settle()
    assert words in asha.answer(result).text


async def test_the_server_chooses_the_language_of_its_table(world):
    asha = world.person("Asha", manage_guild=True)
    await asha.pick(await asha.slash("settings"), "server_language", "bn")
    await asha.pick(await asha.slash("preferences"), "prefer_language", "ne")
    await asha.slash("callbreak")
    await asha.tap("শুরু")
    assert "আমার তাস" in world.public()[-1].buttons
    assert "तपाईंको तास" in asha.due().alt


@pytest.mark.parametrize("language", TRANSLATED)
async def test_a_round_leaves_no_english(world, language):
    asha = world.person("Asha", manage_guild=True)
    await asha.pick(await asha.slash("settings"), "server_language", language)
    assert english_in(await asha.slash("callbreak", rounds=1)) == []
    await asha.tap(translator(language)("Start"))
    while await asha.move():
        assert [word for seen in asha.sees() for word in english_in(seen)] == []
    assert translator(language)("Rematch") in world.public()[-1].buttons
