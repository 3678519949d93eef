"""What people type for a scorecard."""

import pytest

from cogs.kit.card_entries import numbers, players, round_number
from engine.competition.players import Guest
from engine.refusals import Refused, Why


def refusal_of(read, *args):
    with pytest.raises(Refused) as raised:
        read(*args)
    return raised.value


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, [3, 4, 3]) for text in ("343", "३४३", "৩ ৪ ৩", "۳،۴،۳", "３，４，３", "3️⃣4️⃣3️⃣")),
        *((text, [3, 4, 3]) for text in ("3-4-3", "3 – 4 – 3", "3.4.3.", "3. 4. 3", "3+4+3")),
        *((text, [3, 4, 3]) for text in ("3/4/3", "३। ४। ३।", "3,4 3,", "3\u200b 04\u00a03")),
        ("10 2 5", [10, 2, 5]),
        ("10-2-5", [10, 2, 5]),
        ("3 -4 3", [3, -4, 3]),
        ("20413", [2, 0, 4, 1, 3]),
    ],
)
def test_numbers_are_read_as_people_type_them(text, meant):
    assert numbers(text, len(meant), 52 // len(meant)) == meant


@pytest.mark.parametrize(
    ("text", "count", "readings"),
    [
        ("1025", 3, ["10 2 5"]),
        ("1115", 3, ["1 1 15", "1 11 5", "11 1 5"]),
        ("10 2 5", 4, ["1 0 2 5"]),
        ("23 221", 5, ["2 3 2 2 1"]),
    ],
)
def test_digits_that_run_together_are_asked_about(text, count, readings):
    refusal = refusal_of(numbers, text, count, 52 // count)
    assert [text for _label, text in refusal.facts["answers"]] == readings


@pytest.mark.parametrize(
    ("text", "word"),
    [("3.1 4", "3.1"), ("3/4 2", "3/4"), ("3 O 4", "O"), ("Om 3, Tek 4", "Om"), ("3-4.3", "3-4.3")],
)
def test_what_is_no_whole_number_is_named(text, word):
    assert refusal_of(numbers, text, 3, 17).facts == {"typed": word}


@pytest.mark.parametrize(("text", "found"), [("3 4", 2), ("3 4 3 3", 4), ("3443", 1), (",", 0)])
def test_too_many_or_too_few_numbers_are_counted(text, found):
    assert refusal_of(numbers, text, 3, 17).facts == {"n": 3, "found": found}


def test_a_round_is_a_number_in_any_script():
    assert [*map(round_number, (" १२", "3.", "one", "1 2"))] == [12, 3, 0, 0]


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Ram Rai\r\nA & B,\n\nC &", [[Guest("Ram Rai")], [Guest("A"), Guest("B")], [Guest("C")]]),
        ("<@1> <@!2><@3>, <@4>", [[1], [2], [3], [4]]),
        ("<@1>&<@2> <@3> & Om", [[1, 2], [3, Guest("Om")]]),
        ("Ram Rai <@1> Sita, Om", [[Guest("Ram Rai")], [1], [Guest("Sita")], [Guest("Om")]]),
        (f"<@1> <@2>  {'n' * 32} ", [[1], [2], [Guest("n" * 32)]]),
    ],
)
def test_players_are_parted_by_commas_lines_or_mentions(text, groups):
    assert players(text) == groups


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Asha Ram Om", ["Asha, Ram, Om"]),
        ("A, B, C and D", ["A, B, C, D", "A, B, C + D"]),
        ("आशा, राम र ओम", ["आशा, राम, ओम"]),
        ("A and B, C and D", ["A & B, C & D", "A, B, C, D"]),
    ],
)
def test_players_who_run_together_are_asked_about(text, readings):
    assert [text for _label, text in refusal_of(players, text).facts["answers"]] == readings


def test_a_name_is_never_cut_short_or_blank():
    refusal = refusal_of(players, f"A, B,{'n' * 33}")
    assert (refusal.code, refusal.facts["typed"]) == (Why.NAME_TOO_LONG, "n" * 33)
    assert refusal_of(players, "A, B, \u200b").code is Why.BLANK_PLAYER


@pytest.mark.parametrize(
    "text",
    [
        "1. Ram Rai 2. Sita 3. Om",
        "1) Ram Rai, 2) Sita, 3) Om",
        "१.Ram Rai\n२.Sita\n३.Om",
        "Ram Rai\tSita\tOm",
    ],
)
def test_a_numbered_list_or_a_spreadsheets_row_gives_its_names(text):
    assert players(text) == [[Guest("Ram Rai")], [Guest("Sita")], [Guest("Om")]]
