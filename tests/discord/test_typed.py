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


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+91 98", "-x", "@SUM(A1)", "007", "1/2", "true", "1-2", "TRUE", "#N/A", "'Ram"),
        *("May 5", "sept-2", "March 2027", "Mon, Jan 5", "मई ५", "$5", "Rs 20", "\u200b=1", "＝1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "Maya 5", "Ram 2", "सीता", "May & June", "R2D2"])
def test_any_other_name_is_exported_as_it_is(name):
    assert as_text(name) == name


def test_doubtful_commas_are_offered_in_the_ways_that_give_a_table_its_points():
    with pytest.raises(Refused) as asked:
        typed.points("9,1,-3,6,2,4")
    assert {it for _label, it in asked.value.facts["answers"] if it.count(" ") == 3} == {
        *("9.1 -3 6.2 4", "9.1 -3 6 2.4", "9.1 -3.6 2 4", "9 1 -3.6 2.4")
    }


@pytest.mark.parametrize("text", ["9,1,-3,6,2,4", "5,4,1 1", "1,000 2", "9,15;3"])
def test_commas_that_could_be_either_are_asked_about(text):
    with pytest.raises(Refused, match=Why.DOUBTFUL_POINTS):
        typed.points(text)
