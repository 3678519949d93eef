"""Where the ladder, the daily, challenges, reviews and the profile meet."""

import pytest

from cogs.screens.challenge import offer_screen
from cogs.screens.daily import daily_ending, share_screen
from cogs.screens.hand import hand_screen
from cogs.screens.parts import Display, Row
from cogs.screens.profile import profile_screen
from cogs.screens.table import left_screen, table_screen
from engine.app.solo.challenges import Deals
from engine.calendar import DAY
from engine.competition.achievements import Feat
from engine.players.coach.review import decisions_of
from engine.rules import Phase, points_text
from engine.tables.events import Opened
from engine.tables.state import Kind, Spot
from harness.tables import person, played
from harness.timeline import Timeline, moment

WORDS = Display(text_only=True)


@pytest.fixture
async def line(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 1)
    async with Timeline(tmp_path / "bot.db", moment("2027-03-01 08:00")) as line:
        yield line


def text(screen):
    return "\n".join(it for it in screen.blocks if isinstance(it, str))


def labels(screen):
    return [it.label for row in screen.blocks if isinstance(row, Row) for it in row.buttons]


def hand(line, table_id):
    tables = line.app.tables
    return hand_screen(WORDS, tables.view(table_id), tables.hand(table_id, 1), 1)


async def profile(line, asker, public=True, server=1):
    caller = await line.caller(asker, server=server)
    return await line.app.homes.profile(caller, 1, "server", None, public=public)


async def test_a_dailys_feat_is_told_on_its_ending_and_to_others_when_the_day_is_over(
    line, monkeypatch
):
    monkeypatch.setattr("secrets.token_hex", lambda *_size: "key 2")
    asha = await line.caller(1, server=10)
    view = await line.app.daily.play(asha)
    await line.play(view.id)
    ending = text(daily_ending(WORDS, await line.app.tables.look_up(view.id)))
    assert "Achievement! **No aces**" in ending and "6 more days earn a day of grace" in ending
    async with line.app.daily.sharing(asha, view.setup.day) as share:
        assert "\n🟨\n" in text(share_screen(WORDS, "Asha", share))

    record, own = await profile(line, 1, public=False, server=10)
    shown = text(profile_screen(WORDS, "Asha", record, progress=own))
    assert "No aces" in shown and "1 day in a row" in shown
    await line.wait_until("2027-03-02 11:59")
    assert (await profile(line, 1, server=10))[1].feats == ()
    await line.wait(120)
    assert (await profile(line, 1, server=10))[1].feats == (Feat.NO_ACES,)


async def test_a_feat_is_kept_from_others_while_its_cards_are_a_challenge(line):
    moves = line.app.tables._store
    table, events = played(moves.next_id(), [person(1, 1)], 18, 3, kind=Kind.LADDER, league=0)
    opening = Opened(table.setup._replace(guild_id=1), line.wall)
    await moves.append(table._replace(setup=opening.setup), [opening, *events[1:]], line.wall)
    assert Feat.NO_ACES in (await profile(line, 2))[1].feats
    await line.app.challenges.issue(await line.caller(1), Deals(table.id), [2])
    assert (await profile(line, 2))[1].feats == ()
    await line.wait(3 * DAY + 1)
    assert Feat.NO_ACES in (await profile(line, 2))[1].feats


async def test_a_practices_feat_is_told_in_the_hand_and_not_in_the_channel(line):
    moves = line.app.tables._store
    table, events = played(moves.next_id(), [person(1, 1)], 18, 3, kind=Kind.PRACTICE)
    await moves.append(table, events, line.wall)
    view = await line.app.tables.look_up(table.id)
    assert "No aces" in text(hand_screen(WORDS, view, None, 1))
    assert "No aces" not in text(table_screen(WORDS, view))


async def test_shared_deals_name_their_rules_and_only_a_daily_alone_follows_the_answer(line):
    await line.app.preferences.change(1, must_trump=True)
    asha, challenges = await line.caller(1, server=10), line.app.challenges
    offer = text(offer_screen(WORDS, await challenges.offer(asha, Deals()), has_company=True))
    assert "Nepal rules · 3 rounds" in offer and "Redeal" not in offer
    code = (await challenges.issue(asha, Deals(), [2])).terms.code
    for view, rules in (
        (await challenges.play(asha, code), "Nepal"),
        (await line.app.daily.play(asha), "Standard"),
        (await line.app.daily.play(await line.caller(1, server=None)), "Nepal"),
    ):
        await line.settle()
        assert f"{rules} rules · No clock" in text(hand(line, view.id))
        left = await line.app.seating.leave(asha, view.id)
        assert labels(left_screen(WORDS, left, 1)) == ["More to play"]


async def test_playing_on_can_stop_after_its_round_and_compares_it_with_the_match(line):
    table_id, asha = await line.match(1, rounds=2), await line.caller(1)
    _view, match = await line.app.tables.open_cards(table_id)
    view = await line.app.playing_on.play_on(asha, Spot(table_id, *decisions_of(match, 0)[0].spot))
    await line.app.playing.move(asha, view.id, view.decision, 13)
    while (game := line.app.tables.view(view.id).game).phase is not Phase.BIDDING or not game.sheet:
        assert game.sheet or "Stop and compare" not in labels(hand(line, view.id))
        await line.play(view.id, moves=1)
    assert "Stop and compare" in labels(hand(line, view.id))
    ending = left_screen(WORDS, await line.app.seating.leave(asha, view.id), 1)
    before = points_text(match.sheet[0].points[0])
    assert f"**Round 1:** you scored -13 this time, and {before} in the match." in text(ending)
    assert "nobody was left" not in text(ending)
    assert labels(ending) == ["Back to the review", "Scores", "More to play"]
