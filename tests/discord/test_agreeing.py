"""What the host has changed in a lobby, and who has agreed to it."""

import pytest

from cogs.screens.lobby import changes_text, terms_text
from engine.players.levels import Level
from engine.rules import CHOICES, PRESETS, STANDARD
from engine.tables import commands
from engine.tables.events import Configured, Held, Hosted, Opened, Sat, Stood, after, replay
from engine.tables.state import Pace, Person, Setup
from engine.tables.views import table_view
from words import translator
from words.options import OPTION_NAMES

ASHA, BIKRAM = Person(1, "Asha", 1, 1), Person(2, "Bikram", 1, 1)
SETUP = Setup(1, 1)
FAST = SETUP._replace(pace=Pace.FAST)


def lobby(*events):
    return replay(1, [Opened(SETUP, 0), Sat(0, ASHA), Hosted(0), *events])


def named(text):
    return [line.strip(">* ") for line in text.splitlines() if line.startswith(">")]


def changes(table):
    return named(changes_text(translator("en"), table_view(table)))


@pytest.mark.parametrize("option", CHOICES)
def test_a_changed_rule_is_named_and_no_other(option):
    value = next(it for it in CHOICES[option] if it != getattr(STANDARD, option))
    setup = SETUP._replace(rules=STANDARD.changed({option: value}))
    (told,) = changes(lobby(Sat(1, BIKRAM), Configured(setup)))
    assert told.startswith(f"{OPTION_NAMES[option]}: ")
    assert terms_text(translator("en"), setup) != terms_text(translator("en"), SETUP)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"pace": Pace.FAST}, "Pace · Fast: 10 seconds a turn"),
        ({"look_back": False}, "Looking back at earlier tricks: no"),
        ({"levels": (Level.EASY,) * 4}, "Computers' levels · Seat 3: Easy · Seat 4: Easy"),
    ],
)
def test_every_other_term_is_named(change, told):
    assert changes(lobby(Sat(1, BIKRAM), Configured(SETUP._replace(**change)))) == [told]


def test_a_presets_own_direction_goes_without_saying():
    assert "Direction" not in terms_text(translator("en"), SETUP._replace(rules=PRESETS["nepal"]))


def test_a_change_that_is_taken_back_is_still_named():
    table = lobby(Sat(1, BIKRAM), Configured(FAST), Configured(SETUP))
    assert changes(table) == ["Pace · Normal: 40 seconds a turn"]


def test_a_latecomer_to_a_rematch_is_told_every_change():
    both = FAST._replace(look_back=False)
    table = lobby(Held(1, BIKRAM), Configured(FAST), Configured(both), Sat(1, BIKRAM))
    assert not table.seats[1].agreed and len(changes(table)) == 2


def test_moving_back_to_a_kept_seat_takes_no_agreement_back():
    table = lobby(Held(0, ASHA), Configured(FAST))
    for seat in (2, 0):
        table = after(table, commands.sit(table, ASHA, seat))
    assert table.seats[0].agreed and table.host == 0


def test_a_move_in_an_older_log_still_replays_as_agreeing():
    assert lobby(Sat(1, BIKRAM), Configured(FAST), Stood(1), Sat(2, BIKRAM)).seats[2].agreed


async def test_the_lobby_and_the_hand_name_what_is_new_and_moving_agrees_to_nothing(world):
    asha, bikram = world.people(2)
    table = await world.table(asha, bikram, start=False)
    panel = await asha.pick(await asha.tap("Options", table), "option:1:option", "direction")
    await asha.pick(panel, "option:1:direction", "counterclockwise")
    await asha.pick(panel, "option:1:pace", "fast")
    await bikram.tap("Seat 3", table)
    await world.restart()
    hand = bikram.newest("Agree")
    both = ["Direction of play: counterclockwise", "Pace · Fast: 10 seconds a turn"]
    assert hand.private and named(hand.text) == named(asha.again(table).text) == both
    assert "not everyone seated" in (await asha.tap("Start", table)).text
    await bikram.tap("Agree", hand)
    assert not named(asha.again(table).text)
    await asha.pick(panel, "option:1:pace", "relaxed")
    assert named(bikram.again(hand).text) == ["Pace · Relaxed: 2 minutes a turn"]
