import pytest

from cogs.kit import typed
from cogs.screens.export import as_text
from engine.refusals import Refused, Why


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("12.1 -3 x 8", [121, -30, None, 80]),
        ("12,1, −3", [121, -30]),
        ("5,4,1,1", [50, 40, 10, 10]),
        ("9,1;-3;6,2;4", [91, -30, 62, 40]),
        ("9,1; -3; 6,2; 4;", [91, -30, 62, 40]),
        ("9,1\t–3\tX\t4.10", [91, -30, None, 41]),
        ("9.1,-3,6.2,4", [91, -30, 62, 40]),
        ("९.१ -৩", [91, -30]),
        ("1.25 3", []),
        ("nan", []),
    ],
)
def test_points_are_read_as_typed(text, points):
    assert typed.points(text) == points


@pytest.mark.parametrize("name", ["=1+1", "+91 98", "-x", "@SUM(A1)", "007", "1/2", "true"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("text", ["9,1,-3,6,2,4", "5,4,1 1", "1,000 2", "9,15;3"])
def test_commas_that_could_be_either_are_asked_about(text):
    with pytest.raises(Refused, match=Why.DOUBTFUL_POINTS):
        typed.points(text)
