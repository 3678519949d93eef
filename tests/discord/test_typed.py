import pytest

from cogs.kit import typed
from cogs.screens.export import as_text


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("12.1 -3 x 8", [121, -30, None, 80]),
        ("12,1, −3", [121, -30]),
        ("5,4,1,1", [50, 40, 10, 10]),
        ("1.25 3", []),
        ("nan", []),
    ],
)
def test_points_are_read_as_typed(text, points):
    assert typed.points(text) == points


@pytest.mark.parametrize("name", ["=1+1", "+91 98", "-x", "@SUM(A1)", "007", "1/2", "true"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    ("start", "seconds"),
    [
        ("90m", 5400),
        ("2 Hours", 7200),
        ("2026-01-01 18:30 +05:45", 45900),
        ("2026-01-02 00:00 utc", 86400),
    ],
)
async def test_a_start_is_read_as_typed(world, start, seconds):
    made = await world.person("O", manage_events=True).slash(
        "tournament create", name="x", start=start
    )
    assert f"<t:{round(world.env.now().timestamp()) + seconds}:R>" in made.text


@pytest.mark.parametrize("start", ["2026-01-01 18:30", "soon", "999d", "0001-01-01 00:00 +05:00"])
async def test_a_start_that_would_be_a_guess_is_refused(world, start):
    made = await world.person("O", manage_events=True).slash(
        "tournament create", name="x", start=start
    )
    assert made.private and "offset from UTC" in made.text
