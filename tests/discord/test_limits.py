"""Discord's limits, on the payloads that are sent, and the bot's own limits on one person."""

import re
from itertools import product

import pytest

from cogs.delivery.avatars import Avatars
from cogs.delivery.components import parts_of
from cogs.delivery.load import Level, Load
from cogs.delivery.pictures import Pictures
from cogs.screens.parts import Display, Picture, screen
from cogs.sync import Hindi
from engine.app.config import Config
from engine.rules import open_view, seat_view
from terminal.demo.visitor import _walk
from tests.discord import largest
from words import LANGUAGES, translator
from words.describe import describe_hand, describe_open
from words.rulebook import explain_rules

# Doubled by escaping; doubled in UTF-16; followed by a selector in the painter.
LETTERS = ["*", "😀", "♠"]
LONGEST = {"custom_id": 100, "label": 80, "placeholder": 150}


def size(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.fixture
def painters():
    overloaded = Load(True, clock=lambda: 0)
    overloaded.lag = 1
    assert overloaded.level is Level.FULL
    both = [
        Pictures(load=load, avatars=Avatars(background=None), quick=())
        for load in (Load(False, lambda: 0), overloaded)
    ]
    yield both
    for painter in both:
        painter.close()


async def sent(painter, shown):
    """Every text and alt text of the payload, once it has passed Discord's limits."""
    blank = (
        it._replace(draw=bytes, args=()) if isinstance(it, Picture) else it for it in shown.blocks
    )
    painted = await parts_of(painter.frame_of(shown._replace(blocks=tuple(blank))), painter)
    parts = list(_walk(painted.components))
    texts = [it["content"] for it in parts if "content" in it]
    alts = [item["description"] for it in parts for item in it.get("items", ())]
    ids = [it["custom_id"] for it in parts if "custom_id" in it]
    if shown.is_ping:
        texts = [painted.content]
        assert size(painted.content) <= 2000 and "flags" not in painted.edit
        alts = [file.description for file in painted.files]
    assert 1 <= len(parts) + shown.is_ping <= 40 and len(ids) == len(set(ids))
    assert all(texts) and sum(map(size, texts)) <= 4000
    assert all(size(alt) <= 1024 for alt in alts)
    assert len(painted.edit["allowed_mentions"].get("users", ())) <= 100
    assert painted.edit["allowed_mentions"]["parse"] == []
    for part in parts:
        assert all(0 < size(part[key]) <= most for key, most in LONGEST.items() if key in part)
        assert 1 <= len(part.get("components", "x")) <= 5
        assert 1 <= len(part.get("options", "x")) <= 25
        assert len(part.get("default_values", ())) <= part.get("max_values", 1) <= 25
        for option in part.get("options", ()):
            assert 0 < size(option["label"]) <= 100 and 0 < size(option["value"]) <= 100
    return [it.replace("\ufe0e", "") for it in texts + alts]


@pytest.mark.parametrize(
    ("layouts", "letter"),
    [*product([largest.tables, largest.panels], LETTERS), *product([largest.events], LETTERS[:2])],
)
async def test_the_largest_screens_are_sent_whole(painters, layouts, letter):
    calm, overloaded = painters
    for layout in layouts(letter):
        for language in LANGUAGES:
            pictured, text_only = layout(Display(language)), layout(Display(language, False, True))
            for painter, shown in (calm, pictured), (overloaded, pictured), (calm, text_only):
                arrived = await sent(painter, shown)
                for block in shown.blocks:
                    if isinstance(block, Picture):
                        words = block.alt if painter is calm else block.in_words
                        assert words in ("\n".join(arrived) if shown.is_ping else arrived)
                    elif isinstance(block, str):
                        assert block in (arrived[0] if shown.is_ping else arrived)


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_names_give_way_to_every_card_bid_and_total(language):
    _, names = translator(language), [largest.name("😀", n) for n in range(4)]
    for _view, match in largest.positions("😀"):
        for describe, view in (
            (describe_hand, seat_view(match, match.turn)),
            (describe_open, open_view(match)),
        ):
            told = describe(_, view, names)
            assert size(told) <= 1024
            assert len(set(re.findall(r"😀+…?\d*", told))) >= 3 + (describe is describe_open)
            assert re.sub(r"😀+…?\d*", "N", told) == describe(_, view, "NNNN")
    assert size(explain_rules(_, largest.HOUSE)) < 3900


async def test_the_painter_cuts_the_longest_text_at_a_line_and_keeps_the_prompt(painters):
    long = "\n".join(["♠😀 12.1"] * 2000)
    for painter in painters:
        texts = await sent(painter, screen(long, Picture(bytes, (), long), "x" * 5000, "Your turn"))
        assert "Your turn" in texts
        assert sum(it.endswith("♠😀 12.1\n…") for it in texts) == 2


def command_size(part):
    """Discord counts the longest localisation of each field."""
    total = size(str(part.get("value", "")))
    is_choice = "value" in part
    for field, most in ("name", 100 if is_choice else 32), ("description", 100):
        if field in part:
            longest = max(
                map(size, [part[field], *part.get(f"{field}_localizations", {}).values()])
            )
            assert 0 < longest <= most, part[field]
            total += longest
    inside = [*part.get("options", ()), *part.get("choices", ())]
    assert len(inside) <= 25
    return total + sum(map(command_size, inside))


async def test_commands_fit_and_are_offered_only_where_the_bot_is(world):
    tree = world.bot.tree
    commands = [await it.get_translated_payload(tree, Hindi()) for it in tree.get_commands()]
    assert len(commands) <= 100
    assert 1000 < max(map(command_size, commands)) <= 8000
    assert all(it["integration_types"] == [0] for it in commands)


async def test_hammering_buttons_slows_only_the_hammerer(world):
    limit = Config().taps
    await world.restart(taps=limit)
    asha, bikram = world.people(2)
    hers, his = await asha.slash("help"), await bikram.slash("help")
    await world.env.advance_time(10)
    *answers, other = await world.together(
        *[(asha, hers, "cb:rules:0")] * (limit + 5), (bikram, his, "cb:rules:0")
    )
    assert sum("a lot of taps" in it.text for it in answers) == 5
    assert other.text.startswith("### ")
    await world.env.advance_time(10)
    assert (await asha.tap("Rules", hers)).text == other.text


async def test_opening_table_after_table_slows_only_the_opener(world):
    limit = Config().tables_opened
    await world.restart(tables_opened=limit)
    asha, bikram = world.people(2)
    for _ in range(limit):
        assert "Start" in (await asha.slash("callbreak")).buttons
        await asha.slash("leave")
    assert "You have done that a lot" in (await asha.slash("callbreak")).text
    assert "Start" in (await bikram.slash("callbreak")).buttons
    await world.env.advance_time(300)
    assert "Start" in (await asha.slash("callbreak")).buttons


async def test_one_person_cannot_fill_the_coachs_queue(world):
    world.env.settle_timeout = 20
    # Its own worker yields to everything, and would never finish on a busy machine.
    world.bot.app.puzzles._study = world.bot.app.computers.worker
    asha, bikram = world.people(2)
    hers, his = await asha.slash("help"), await bikram.slash("help")
    taps = [(asha, hers, f"cb:puzzle_play:{seed}:2:AS") for seed in range(10)]
    *answers, other = await world.together(*taps, (bikram, his, "cb:puzzle_play:10:2:AS"))
    assert sum("The coach is busy" in it.text for it in answers) == 9
    assert "Another puzzle" in other.buttons and "Another puzzle" in asha.again(hers).buttons
