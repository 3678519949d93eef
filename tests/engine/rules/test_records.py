import json
import random
import re
from pathlib import Path

import pytest

from engine.rules import (
    CHOICES,
    MAX_RECORD_BYTES,
    PRESETS,
    IllegalRecord,
    Phase,
    Record,
    Rules,
    UnreadableRecord,
    cards,
    legal_moves,
    read_record,
    write_record,
    written,
)
from harness.positions import (
    HANDS,
    NAMES,
    after,
    dealt,
    example_record,
    finished,
    random_rules,
    states,
)

TEXT = json.dumps(example_record(), indent=2)


def read(record):
    return read_record(json.dumps(record).encode())


def fault(record):
    with pytest.raises(IllegalRecord) as refused:
        read(record)
    return str(refused.value)


def exported(match):
    return json.loads(write_record(Record(NAMES, match)))


def test_the_manuals_example_is_a_match_in_progress():
    manual = (Path(__file__).parents[3] / "docs/contributors/formats.md").read_text("utf-8")
    record = read_record(re.search("```json(.*?)```", manual, re.DOTALL)[1].encode())
    assert (record.match.turn, legal_moves(record.match)) == (2, cards("KD"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_byte_order_marks_and_windows_line_ends_are_read(encoding):
    record = read_record(TEXT.replace("\n", "\r\n").encode(encoding))
    assert record == Record(NAMES, after(dealt(), 2, 3, 3, 4, "8H"))


def test_cards_may_be_written_loosely():
    hands = [
        hand.replace("T", "10").replace("H", "♥").replace(" ", ",  ").lower() for hand in HANDS
    ]
    assert read(example_record(hands=hands, plays=" 8h, ")) == read(example_record())


def test_an_option_overrides_the_preset():
    rules = read(example_record({"preset": "nepal", "max_bid": 9})).match.rules
    assert rules.differences(PRESETS["nepal"]) == {"max_bid": 9}


def test_a_record_may_stop_before_the_deal_or_among_the_bids():
    assert read(example_record() | {"rounds": []}).match.phase is Phase.DEALING
    assert read(example_record(dealer=1, bids=[None, None, 3, 4], plays="")).match.turn == 0


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"plays": "8H 5H"}, ", trick 1: Bikram played 5H but must beat 8H"),
        ({"plays": "8H 3S"}, ", trick 1: Bikram played 3S but must follow hearts"),
        ({"plays": "AS"}, ", trick 1: Asha played AS but may not lead a spade to the first trick"),
        ({"plays": "8H AH 4H 3H AH"}, ", trick 2: Bikram played AH but does not hold it"),
        ({"bids": [2, 3, 3, None]}, ": 8H is played before Dipa has bid"),
        ({"bids": [2, None, 3, None], "plays": ""}, ": Chandra bid before Bikram"),
        ({"bids": [2, 0, 3, 4]}, ": Bikram bid 0 but must bid 1 to 13"),
        ({"dealer": 4}, ": the dealer must be a seat from 0 to 3"),
        ({"dealer": -1}, ": the dealer must be a seat from 0 to 3"),
        ({"hands": [HANDS[0][3:], *HANDS[1:]]}, ": seat 0 must be dealt 13 cards, not 12"),
        ({"hands": ["KS" + HANDS[0][2:], *HANDS[1:]]}, ": KS is dealt twice"),
    ],
)
def test_a_broken_rule_is_named_with_its_place(changes, error):
    assert fault(example_record(**changes)) == "round 1" + error


def test_a_missed_trump_is_named():
    match = after(dealt("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S AD"), 1, 1, 1, 1)
    record = exported(match)
    record["rules"]["must_trump"] = "always"
    record["rounds"][0] |= {"dealer": 2, "plays": "KH AD"}
    assert fault(record) == "round 1, trick 1: Asha played AD but must play a spade"


def test_a_deal_that_should_have_been_thrown_in_is_refused():
    low = example_record({"preset": "nepal"}, bids=[2, 2, 2, 1], plays="")
    assert fault(low) == "round 1: the bids add up to 7, under 8, so the deal is thrown in"
    hands = dealt("AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H").rounds[0].dealt
    weak = example_record({"preset": "nepal"}, hands=[written(hand) for hand in hands])
    assert fault(weak) == "round 1: Asha has no spade, so the deal is thrown in"


def test_rounds_must_follow_one_another():
    record = exported(finished(Rules(rounds=2)))
    first, second = record["rounds"]

    def fault_of(*rounds):
        return fault(record | {"rounds": rounds})

    assert fault_of(first, first) == f"round 2: the dealer must be seat {second['dealer']}"
    assert fault_of(first | {"plays": ""}, second) == "round 2: round 1 is not finished"
    assert fault_of(first, second, second) == "round 3: the match ended with round 2"
    longer = first | {"plays": first["plays"] + " AS"}
    assert fault_of(longer) == "round 1: AS is played after the last trick"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "one JSON object"),
        (example_record() | {"format": "callbreak/2"}, '"format"'),
        (example_record() | {"rules": "standard"}, '"rules"'),
        (example_record() | {"players": NAMES[:3]}, '"players"'),
        (example_record() | {"players": [1, 2, 3, 4]}, '"players"'),
        (example_record() | {"rounds": {}}, '"rounds"'),
        (example_record() | {"rounds": [None]}, "a round must be"),
        (example_record({"preset": "goa"}), "preset must be"),
        (example_record({"preset": []}), "preset must be"),
        (example_record({"nil": True}), "'nil' is not an option"),
        (example_record({"min_bid": 5, "max_bid": 4}), "min_bid is above"),
        (example_record(dealer=True), '"dealer"'),
        (example_record(dealer=3.0), '"dealer"'),
        (example_record(dealer=float("nan")), "NaN"),
        (example_record(bids=[True, 3, 3, 4]), '"bids"'),
        (example_record(bids=[2.0, 3, 3, 4]), '"bids"'),
        (example_record(bids=[2, 3, 3]), '"bids"'),
        (example_record(hands=HANDS[:3]), '"hands"'),
        (example_record(plays=["8H"]), '"plays"'),
        (example_record(plays="8H 1H"), "round 1, plays: '1H' is not a card"),
    ],
)
def test_a_malformed_record_is_refused_with_its_cause(record, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        read(record)


BROKEN = {
    "empty": b"",
    "not JSON at line 1, column 2": b"{",
    "save it as UTF-8": TEXT.replace("Asha", "Zoë").encode("cp1252"),
    "'dealer' is given twice": TEXT.replace('"dealer"', '"dealer": 0, "dealer"').encode(),
    "nested too deeply": b"[" * 900_000,
    "over 100 digits": b"9" * 900_000,
}


@pytest.mark.parametrize("cause", BROKEN)
def test_broken_json_is_refused_with_its_cause(cause):
    with pytest.raises(UnreadableRecord, match=cause):
        read_record(BROKEN[cause])


def test_the_limit_is_a_million_bytes():
    assert read_record(TEXT.encode().ljust(1_000_000)).players == NAMES
    with pytest.raises(UnreadableRecord, match="over 1 MB"):
        read_record(TEXT.encode().ljust(MAX_RECORD_BYTES + 1))


def test_any_name_survives_except_half_a_surrogate_pair():
    names = ("आशा 👩‍👧", 'a"\n\x00', "", "x\ud800")
    kept = (*names[:3], "x\ufffd")
    assert read(example_record() | {"players": names}).players == kept
    assert read_record(write_record(Record(names, dealt())).encode()).players == kept


def test_an_export_spells_out_every_option_and_lists_no_thrown_in_deal():
    record = exported(after(dealt(rules=PRESETS["nepal"]), 1, 1, 1, 1))
    assert list(record["rules"]) == ["preset", *CHOICES]
    assert (record["rules"]["preset"], record["rounds"]) == ("nepal", [])


@pytest.mark.parametrize("seed", range(20))
def test_a_random_match_reads_back_as_written(seed):
    chance = random.Random(seed)
    every = list(states(random_rules(chance, rounds=2), seed))
    between = next(match for match in every if match.sheet)
    for match in (*every[:6], *chance.sample(every, 4), between, every[-1]):
        again = read_record(write_record(Record(NAMES, match)).encode()).match
        assert (again.rules, again.rounds, again.sheet) == (match.rules, match.rounds, match.sheet)
