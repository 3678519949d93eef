"""Lists of guests as organisers paste them, and the other things that they type."""

import pytest

from cogs.commands.contests.guests import read_guests
from engine.competition import entries
from engine.competition.contest import Contest, Entrant
from engine.competition.players import Guest
from engine.refusals import Refused, Why
from engine.rules import Rules
from words import ENGLISH

THREE = ["Ram Thapa", "सीता", "Om"]


def event(*names, pairs=False):
    entrants = [Entrant([Guest(it)]) for it in names]
    return Contest(1, 1, 1, 1, "Cup", "swiss", Rules(partners=pairs), entrants=entrants)


def read(text, *names, pairs=False):
    guests = read_guests(ENGLISH, text, event(*names, pairs=pairs))
    return [" & ".join(it.name for it in group) for group in guests]


def refusal(text, *names, pairs=False):
    """Its code, its line, the value at fault, and whom each button adds."""
    with pytest.raises(Refused) as raised:
        read(text, *names, pairs=pairs)
    facts = raised.value.facts
    ways = [read(it, *names, pairs=pairs) for _label, it in facts.get("answers", ())]
    return raised.value.code, facts["line"], facts["typed"], ways


@pytest.mark.parametrize(
    "text",
    [
        *("Ram Thapa, सीता; Om,", "Ram Thapa\tसीता\tOm", "\ufeffRam Thapa,\r\nसीता,\r\n\r\nOm\r\n"),
        *("1\tRam Thapa\n2\tसीता\n3\tOm", "1,Ram Thapa\n2,सीता\n3,Om", "1 Ram Thapa\n2 सीता\n3 Om"),
        *(
            "1. Ram Thapa\n2) सीता\n(3) Om",
            "१. Ram Thapa\n२.सीता\n३ - Om",
            "- Ram Thapa\n* सीता\n•Om",
        ),
        *("1. Ram Thapa 2. सीता 3. Om", "1 Ram Thapa 2 सीता 3 Om", "• Ram Thapa • सीता • Om"),
        *("Name\nRam Thapa\nसीता\nOm", "Name\tRam Thapa\tसीता\tOm", '"Ram Thapa"\n"सीता"\n"Om"'),
        "S.N.\tनाम\tPhone\n1\tRam Thapa\t+977 9841-000000\n2\tसीता\t\n3\tOm\t9800000000\n\t\t",
        "No,Name\n1,Ram Thapa\n2,सीता\n3,Om",
        "No,,Name\n1,,Ram Thapa\n2,,सीता\n3,,Om",
        "Name;Email\nRam Thapa;ram@example.org\nसीता;\nOm;om@example.org",
        "1\tRam Thapa\n2\tसीता\n3\tOm\n4\t\n5\t",
    ],
)
def test_a_list_is_read_however_it_was_laid_out(text):
    assert read(text) == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["50 Cent", "007", "1-2", "May 5", "*Uma*"],
        ["Player 1", "Player 2", "Player 3"],
        ["Gurung, Hari", "Ram", '"Bobby" Rai'],
        ["1-2", "2-1"],
        ["007", "008"],
    ],
)
def test_a_name_that_only_looks_like_layout_is_kept(names):
    assert read("\n".join(names)) == names


@pytest.mark.parametrize(
    "text",
    [
        *("A & B, C&D", "A\tB\nC & D", "A, B\nC, D", "1. A & B 2. C & D", "A & B\tC & D"),
        "No\tPlayer 1\tPlayer 2\n1\tA\tB\n2\tC\tD",
    ],
)
def test_pairs_are_joined_by_an_ampersand_or_are_in_two_columns(text):
    assert read(text, pairs=True) == ["A & B", "C & D"]


def test_a_blank_sign_up_sheet_has_no_guests():
    assert read("No,Name\n1,\n2,") == read("1.\n2.") == []


def test_columns_of_words_are_asked_about():
    ways = [["A B", "C D"], ["A", "B", "C", "D"], ["A", "C"], ["B", "D"]]
    for text in ("A\tB\nC\tD", "A, B\nC, D"):
        assert refusal(text) == (Why.DOUBTFUL_LIST, 1, "A B", ways)
    assert refusal("A\tB")[3] == [["A B"], ["A", "B"], ["A"], ["B"]]
    assert refusal("A\tB\tC\tD\nE\tF\tG\tH", pairs=True)[3][0] == ["A B & C D", "E F & G H"]


def test_a_title_or_a_total_is_asked_about():
    assert refusal("Tihar Cup\n1. A\n2. B") == (
        *(Why.DOUBTFUL_LINE, 1, "Tihar Cup"),
        [["A", "B"], ["Tihar Cup", "A", "B"]],
    )
    for text in (
        "Cup\nName\nA\nB",
        "Guest\nA\nB",
        "Group 1:\nA\nGroup 2:\nB",
        "1\tA\n2\tB\nTotal\t2",
    ):
        assert refusal(text)[3][0] == ["A", "B"]


def test_half_a_pair_is_named_and_moves_nobody_along():
    assert refusal("A & B\nC\nD & E\nF", pairs=True) == (Why.GUESTS_IN_PAIRS, 2, "C", [])
    assert refusal("A\nB\nC\nD", pairs=True)[3] == [["A & B", "C & D"]]
    assert refusal("A\nB & C") == (Why.GUESTS_ALONE, 2, "B & C", [["A", "B", "C"]])


def test_the_name_at_fault_is_given_with_its_line():
    assert refusal("Ram\n\nOm\nram\u200b") == (Why.NAME_REPEATED, 4, "ram\u200b", [["Ram", "Om"]])
    assert refusal("Om\nজ\u09df", "জ\u09af\u09bc") == (Why.NAME_TAKEN, 2, "জ\u09df", [["Om"]])
    assert refusal("A & B\nA & C", pairs=True) == (Why.NAME_REPEATED, 2, "A", [])
    assert refusal(f"Om\n{'x' * 33}") == (Why.NAME_TOO_LONG, 2, "x" * 33, [])
    assert refusal("Om\n\u3164") == (Why.INVISIBLE_NAME, 2, "\u3164", [])


def test_an_entrant_is_found_by_any_spelling_and_stored_twins_can_still_be_picked():
    contest = event("Ram", "Ram\u200b", "জ\u09df")
    with pytest.raises(Refused, match=Why.DOUBTFUL_NAME):
        entries.withdraw(contest, "ram")
    with pytest.raises(Refused, match=Why.NAME_TAKEN):
        entries.substitute(contest, "জ\u09df", Guest("RAM"))
    entries.substitute(contest, Guest("Ram\u200b"), Guest("Om"))
    entries.withdraw(contest, "জ\u09af\u09bc")
    assert [it.members for it in contest.entrants] == [[Guest("Ram")], [Guest("Om")]]


async def test_an_organiser_never_types_anything_twice(world):
    asha = world.person("Asha", manage_guild=True)
    asked = await asha.slash("tournament create", name="Cup", duplicate=True, target=30)
    assert asked.text.startswith("**target**: 30\nA duplicate event cannot have a target")
    await asha.tap("Create it without a target", asked)
    assert (await world.bot.app.contests.get(1)).duplicate
    asked = await asha.slash("tournament create", name="\u3164", real_cards=True, target=30)
    await asha.fill_in("Change what I typed", asked, name="Tihar")

    pasted = "1. Ram\n2. Sita\n3. Hari\n4. RAM\n5. Gita\n6. Om"
    form = await asha.actor.slash(world.channel, "tournament add")
    asked = asha.answer(await asha.actor.submit_modal(form, {"names": pasted}))
    assert asked.text.startswith("**One name on each line**, line 4: RAM\nThat name is in the list")
    form = await asha.actor.click(asked.message, custom_id=asked.buttons["Change what I typed"])
    assert form.modal["components"][0]["component"]["value"] == pasted
    assert "Added (5)" in (await asha.tap("Leave out repeated names", asked)).text
    asked = await asha.slash("tournament add", names="Uma, om")
    assert "Added (1): Uma." in (await asha.tap("Leave out repeated names", asked)).text

    asked = await asha.slash("tournament withdraw", who="Haari")
    assert asked.text == "**who**: Haari\nThat person is not in this event."
    await asha.tap("Hari", asked)
    asked = await asha.slash("tournament substitute", who="Uma", guest="sita")
    assert asked.text.startswith("**guest**: sita\n")
    await asha.fill_in("Change what I typed", asked, guest="Sita R")
    await asha.slash("tournament withdraw", who="Om")
    await asha.slash("tournament start")

    asked = await asha.slash("tournament result", round=1, table=7, points="9,1,-3,6,2,4")
    asked = await asha.tap("9.1 · -3 · 6.2 · 4", asked)
    assert asked.text.startswith("**table**: 7\n")
    asked = await asha.fill_in("Change what I typed", asked, table="one")
    assert asked.text.startswith("**table**: one\nGive a whole number from 1")
    await asha.fill_in("Change what I typed", asked, table="१")
    contest = await world.bot.app.contests.get(2)
    assert contest.stages[0].fixtures[0].legs[0].outcome.points == [91, -30, 62, 40]
    assert [it.members[0].name for it in contest.entrants] == ["Ram", "Sita", "Gita", "Sita R"]

    for command, option, value in (
        ("tournament cancel", "event", 9),
        ("moderate void", "table", 9),
        ("challenge", "code", "BCDF"),
    ):
        asked = await asha.slash(command, **{option: value})
        assert asked.text.startswith(f"**{option}**: {value}\n")
        assert "Change what I typed" in asked.buttons


@pytest.mark.parametrize(
    "heading", ["No,Name", "Name", "S.N.\tनाम\tPhone", "#; Name; Email", "First name, Surname"]
)
def test_a_heading_on_its_own_line_or_before_the_names_is_no_guest(heading):
    assert read(heading) == []
    between = "\t" if "\t" in heading else ","
    assert read(between.join([heading, *THREE])) == THREE


def test_a_name_that_could_head_a_column_is_kept_where_there_is_no_heading():
    assert read("No, Om") == ["No", "Om"]
    assert read("Name, Player 1, Player 2") == ["Player 1", "Player 2"]
