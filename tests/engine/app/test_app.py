import subprocess
import sys
from pathlib import Path

import pytest

from engine.refusals import Refused, Why
from harness.callers import ADMIN, caller, play_until


def test_a_match_a_daily_and_a_knockout_need_no_discord(tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", "tests.engine.app.evening", tmp_path / "bot.db"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    imported = set(run.stdout.split())
    assert "engine" in imported and not imported & {"discord", "cogs", "simcord"}


async def test_an_anonymous_players_name_is_in_no_view(app):
    await app.player_preferences.change(await caller(app, 1), anonymous=True)
    people = [await caller(app, number, server=number) for number in range(1, 5)]
    await app.public_tables.join(people[0], False)
    assert "Player 1" not in repr(app.queue.company(app.queue.ticket(1)))
    for person in people[1:]:
        await app.public_tables.join(person, False)
    assert "Player 2" in (live := repr(await app.viewing.look(people[1], 1)))
    await play_until(app, people, lambda: not app.tables.views())
    assert "Player 1" not in live + repr(await app.viewing.open_cards(people[1], 1))


async def test_a_running_league_is_found_behind_any_number_of_newer_events(app):
    organiser = await caller(app, 9, ADMIN)
    league = await app.organising.create(organiser, "Old", "league", organiser.rules(None))
    for _newer in range(25):
        for format in ("league", "swiss"):
            made = await app.organising.create(organiser, "New", format, organiser.rules(None))
            await app.organising.cancel(organiser, made.id)
    assert (await app.entries.find(organiser, None, seasonal=True)).id == league.id
    assert (await app.entries.find(organiser, None, seasonal=False)).id == made.id


async def test_only_a_season_that_has_begun_can_be_ended(app):
    admin = await caller(app, 9, ADMIN)
    with pytest.raises(Refused) as refused:
        await app.boards.end_season(admin, 3)
    assert refused.value.code is Why.OLD_BUTTON
    for _tap in range(2):
        await app.boards.end_season(admin, 1)
    assert await app.boards.season_to_end(admin) == 2
