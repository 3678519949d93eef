import pytest

from engine.rules import STANDARD, score_round
from renderers import Look, Plate, draw_sheet

LONG = "Krishna Bahadur Shrestha"


def drawn(*names):
    sheet = (score_round([5, 6, 5], [10, 2, 5], STANDARD),)
    return draw_sheet(sheet, STANDARD, tuple(map(Plate, names)), (), Look("en", False))


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ((f"{LONG} Dai", f"{LONG} Bhai", "Om Rai"), ("Dai", "Bhai", "Om Rai")),
        (("Ram", "Ramツ", "Om"), ("1 Ram", "2 Ram", "3 Om")),
    ],
)
def test_no_two_columns_have_the_same_heading(names, shown):
    assert drawn(*names) == drawn(*shown)
