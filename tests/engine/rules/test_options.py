import json
from pathlib import Path

import pytest

from engine.rules import CHOICES, PRESETS, STANDARD, BadRules, ClashingRules, Rules


@pytest.mark.parametrize("option", CHOICES)
def test_the_presets_are_as_the_manual_lists_them(option):
    manual = (Path(__file__).parents[3] / "docs/contributors/formats.md").read_text("utf-8")
    options = manual.partition("### Options")[2]
    row = next(line for line in options.splitlines() if line.startswith(f"| `{option}` |"))
    listed = [cell.strip() for cell in row.split("|")[3:6]]
    assert listed == [json.dumps(getattr(each, option)).strip('"') for each in PRESETS.values()]


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 0},
        {"rounds": 31},
        {"target": 4},
        {"rounds": True},
        {"rounds": 5.0},
        {"partners": 1},
        {"direction": "left"},
        {"must_beat": ["always"]},
        {"min_total_bid": 14},
        {"nil": True},
    ],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        STANDARD.changed(options)


@pytest.mark.parametrize(("option", "most"), [("min_bid", 3), ("min_total_bid", 12)])
def test_options_under_which_no_deal_could_stand_are_refused(option, most):
    assert getattr(Rules(max_bid=3, **{option: most}), option) == most
    with pytest.raises(ClashingRules) as refused:
        Rules(max_bid=3, **{option: most + 1})
    assert refused.value.option == option


def test_a_preset_keeps_its_name_at_any_length_but_not_with_another_rule():
    assert PRESETS["nepal"].changed({"rounds": 2, "partners": True}).preset == "nepal"
    assert PRESETS["nepal"].changed({"max_bid": 9}).preset is None
