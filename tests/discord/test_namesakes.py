"""No two seats, and no two lines of an event, look the same."""

import re

import pytest

from cogs.screens.leaderboard import ranked_names
from cogs.screens.seats import plates
from engine.competition.boards import Standing
from renderers.clipping import at_a_seat
from renderers.text import label
from words import ENGLISH
from words.namesakes import told_apart


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ram", "Om", "ram\u200b"], ["#1 Ram", "Om", "#3 ram\u200b"]),
        (["Ram", "Ramツ"], ["#1 Ram", "#2 Ramツ"]),
        (["Ian", "lan"], ["#1 Ian", "#2 lan"]),
        (["Ram", "Ram", "#2 Ram"], ["#1 Ram", "#2 Ram", "#3 #2 Ram"]),
        (["Ram Bahadur Thapa", "Ram Bahadur Rai"], ["R.B. Thapa", "R.B. Rai"]),
        (["Chandrashekhar1", "Chandrashekhar2"], ["#1 Chandrashekhar1", "#2 Chandrashekhar2"]),
        (["श्रीराम बहादुर थापा", "श्रीराम बहादुर राई"], ["श्री.ब. थापा", "श्री.ब. राई"]),
        (["Ram Thapa", "Ram Rai", "Rama", "", ""], ["Ram Thapa", "Ram Rai", "Rama", "", ""]),
    ],
)
def test_only_names_that_would_look_alike_are_changed(names, shown):
    assert told_apart(names, at_a_seat) == shown
    for size, room in ((18, 85), (22, 136), (24, 105)):
        drawn = [label(it, size, room).ink.image.tobytes() for it in shown if it]
        assert len(set(drawn)) == len(drawn)


async def test_a_person_cannot_pass_for_a_computer_or_for_the_reader(world):
    people = [world.person(it) for it in ("Rhino 🤖", "You", "\u3164")]
    for person in people:
        await world.bot.app.preferences.change(person.id, text_only=True)
    await world.table(*people)
    shown = [it.name for it in plates(ENGLISH, world.view(people[0]))]
    assert shown == ["#1 Rhino 🤖", "#2 You", "Player 3", "#4 Rhino"]


async def test_two_faces_of_one_letter_and_one_colour_show_their_seats(world):
    people = [world.person(it) for it in ("Ram", "Rma", "Om")]
    await world.table(*people, start=False)
    assert [it.face for it in plates(ENGLISH, world.view(people[0]))] == ["1", "2", "", ""]


async def test_an_events_lines_differ_in_text_and_in_its_bracket(world):
    asha = world.person("Asha", manage_events=True)
    await asha.slash("tournament create", name="Cup", real_cards=True)
    await asha.slash("tournament add", names="Ram Bahadur Thapa, Ram Bahadur Rai, Kiran")
    await world.person("kiran").tap("Join")
    listed = (await asha.slash("tournament show")).text
    assert r"Ram Bahadur Thapa, Ram Bahadur Rai, \#3 Kiran, \#4 kiran" in listed
    asked = await asha.slash("tournament withdraw", who="#4 kiran")
    assert list(asked.buttons)[:2] == ["Kiran · entrant 3", "kiran · entrant 4"]
    await asha.slash("tournament start")
    drawn = (await asha.slash("tournament show")).alt
    assert all(it in drawn for it in ("R.B. Thapa", "R.B. Rai", "#3 Kiran", "#4 kiran"))


def test_a_ranking_numbers_its_namesakes_even_in_a_tie_but_not_the_anonymous():
    rows = [(4, "Kiran"), (4, "kiran"), (6, ""), (7, ""), (8, "Anonymous"), (40, "Kiran")]
    standings = [Standing(place, at, name, 0, ()) for at, (place, name) in enumerate(rows)]
    assert ranked_names(ENGLISH, standings) == [
        *("#4 Kiran", "#5 kiran", "Anonymous", "Anonymous", "#8 Anonymous", "#40 Kiran")
    ]


async def test_a_challenges_result_tells_its_namesakes_apart(world):
    one, other = world.person("Kiran"), world.person("kiran")
    for person in (one, other):
        await world.bot.app.preferences.change(person.id, text_only=True)
    post = await one.tap("Challenge anyone here", await one.slash("challenge", rounds=1))
    for person in (one, other):
        await person.tap("Play now", post)
        await world.play(person)
    result = await one.tap("Result", post)
    assert {"#1", "#2"} == set(re.findall(r"(#\d) [Kk]iran", result.text))
