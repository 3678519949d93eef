import pytest

from engine.rules import PRESETS, STANDARD, leaders, pooled, public_view, totals_of
from harness.positions import NAMES, states
from words import ENGLISH
from words.commentary import commentary


@pytest.mark.parametrize("rules", [STANDARD, PRESETS["call_bridge"]])
def test_the_commentary_is_true_and_misses_nothing(rules):
    rules, heard = rules.changed({"max_bid": 4}), set()
    for seed in range(4):
        for match in states(rules, seed):
            view = public_view(match)
            line = commentary(ENGLISH, view, NAMES) or ""
            if not 0 < len(view.tricks) < 13:
                changed = view.sheet and leaders(view.totals) != leaders(totals_of(view.sheet[:-1]))
                assert ("in the lead" in line) == bool(changed and not view.winners)
                continue
            for seat, name in enumerate(NAMES):
                short = view.bids[seat] - pooled(view.won, seat, rules)
                over = rules.scoring == "call_bridge" and short < -1
                if f"{name} can no longer" in line:
                    heard.add("lost")
                    assert short > 13 - len(view.tricks) or over
                if f"reached by {name}" in line:
                    heard.add("made")
                    assert short <= 0
                elif short == 0:
                    assert view.tricks[-1].winner != seat
    assert heard == {"lost", "made"}
