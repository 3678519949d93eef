"""Whatever has happened, an event says whom it waits for, and each of them was called once."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import product

import pytest

from cogs.screens.contest import contest_screen
from cogs.screens.notices import notice_screens
from cogs.screens.parts import Display, Row
from engine.competition import corrections, entries, progress
from engine.competition.contest import (
    MOST_ENTRANTS,
    Contest,
    Entrant,
    Need,
    News,
    Outcome,
    State,
    all_legs,
    copy_of,
    unplayed,
)
from engine.competition.formats import FORMATS
from engine.competition.players import Guest, Member
from engine.competition.waiting import call_awaited, waits_of
from engine.refusals import Refused
from engine.rules import STANDARD
from engine.store.document_format import from_json, to_json
from harness.timeline import Timeline

DAY, ORGANISER, IN_WORDS = 24 * 3600, Member(900, "Organiser"), Display(text_only=True)
# Nobody can do anything about these.
BY_ITSELF = {Need.TIME, Need.ROOM, Need.FINISH, Need.BAR}
BUTTONS = {
    "event_start": {Need.START},
    "event_check_in": {Need.CHECK_IN},
    "event_invitation": {Need.ACCEPT},
    "event_choose": {Need.PARTNER},
    "event_play": {Need.OPEN, Need.SEAT, Need.REPLAY, Need.SCORE, Need.CONFIRM},
    "event_cards": {Need.KEEP, Need.APPROVE, Need.SETTLE},
    "event_rule": {Need.RULE},
    "event_resume": {Need.RESUME},
    "event_season": {Need.NEXT_SEASON},
}


def changed(before, change, now, chance):
    """As `Contests` makes a change."""
    contest = copy_of(before)
    change(contest)
    progress.advance(contest, now, chance)
    progress.crown_once(before, contest)
    call_awaited(before, contest)
    return contest


def sign_up(chance, now, contest):
    one, other = (Member(n, f"P{n}") for n in chance.sample(range(1, 25), 2))
    if chance.random() < 0.15 and contest.real_cards:
        entries.enter(contest, [Guest(f"G{it.id}") for it in (one, other)[: 1 + contest.pairs]])
    elif asked := [it for it in contest.entrants if it.asked and chance.random() < 0.7]:
        entries.accept(contest, Member(asked[0].asked, "Partner"), asked[0].members[0].id)
    else:
        entries.enter(contest, [one], other.id if contest.pairs else None)


def play(chance, now, contest):
    if contest.state is State.CHECK_IN:
        for entrant in contest.entrants:
            entrant.checked_in |= chance.random() < 0.7
    elif contest.state is State.SIGN_UP and not contest.starts_at:
        progress.start(contest, now, chance)
    elif contest.state is State.PAUSED:
        entries.pause(contest, False)
        entries.extend_deadlines(contest, now)
    elif contest.state is State.RUNNING:
        leg = chance.choice([leg for _slot, leg in unplayed(contest)][:3])
        if contest.real_cards and leg.witnesses is None:
            leg.begun, leg.witnesses = True, chance.choice([leg.entrants[1:], [], None])
        elif not (contest.real_cards or leg.table_id):
            leg.table_id, leg.stopped = chance.getrandbits(40), False
        elif not contest.real_cards and chance.random() < 0.2:
            leg.table_id, leg.stopped = None, True
        else:
            points = [chance.randrange(3) for _seat in range(4)]
            leg.outcome = Outcome(points[:2] * 2 if contest.pairs else points)
            leg.outcome.took_part = leg.entrants


def upset(chance, now, contest):
    who = chance.choice([it.id for e in contest.entrants for it in e.members if it.id] or [1])
    played = [(slot, leg) for slot, leg in all_legs(contest) if leg.outcome and not slot.leg]
    match chance.randrange(8):
        case 0:
            entries.pause(contest, True)
        case 1:
            entries.withdraw(contest, who)
        case 2:
            entries.substitute(contest, who, Member(chance.randrange(30, 900), "Reserve"))
        case 3:
            entries.follow_bar(contest, who, lambda it: now + DAY if it == who else None)
        case 4:
            entries.forget(contest, who)
        case 5 if played and (table := chance.choice(played)[1].table_id):
            corrections.void(contest, table, now)
        case 6 | 7 if played:
            slot, leg = chance.choice(played)
            points = [chance.randrange(3) for _it in leg.entrants]
            outcome = corrections.typed_outcome(contest, slot, points)
            corrections.correct(contest, slot, outcome, ORGANISER, now)


def history(seed, format, real_cards, pairs):
    chance, now = random.Random(seed), 0
    contest = Contest(1, 1, 1, ORGANISER.id, "Cup", format, STANDARD.changed({"partners": pairs}))
    contest.real_cards, contest.duplicate = real_cards, not real_cards and seed % 3 == 0
    contest.length, contest.week_seconds = 3, 2 * DAY
    contest.starts_at = 1000 * (seed % 2) or None
    for step in range(70):
        act = sign_up if step < 9 + 7 * pairs else chance.choice([play] * 4 + [upset])
        if act is not sign_up:
            now += chance.choice([200] * 5 + [DAY * contest.started])
        with suppress(Refused):
            before, contest = contest, changed(contest, partial(act, chance, now), now, chance)
            yield before, contest, now


def wants(contest):
    """Who is wanted for what, and at which sitting of which table."""
    found = set()
    for it in waits_of(contest):
        stage = it.slot and contest.stages[it.slot.stage]
        sitting = it.slot and (it.slot, stage.key, stage.fixtures[it.slot.fixture].reopened)
        seats = it.slot and tuple(it.slot.of(contest).seats)
        found |= {(who, it.need, sitting, seats, it.asker) for who in it.called}
    return found


def check_shown(contest):
    waits, shown = waits_of(contest), contest_screen(IN_WORDS, contest)
    text = "\n".join(it for it in shown.blocks if isinstance(it, str))
    ids = [it.id for row in shown.blocks if isinstance(row, Row) for it in row.buttons]
    assert len(ids) == len(set(ids))
    assert bool(waits) == ("⏳" in text) == (not contest.over or contest.format == "league")
    offered = {need for it in ids for need in BUTTONS.get(it.split(":")[1], ())}
    assert {it.need for it in waits} <= offered | BY_ITSELF
    for wait in waits:
        assert wait.called or wait.need in {*BY_ITSELF, Need.APPROVE} or not wait.people[0].id
        for who in (it for it in wait.people[-1:] if it.id and it.name):
            mine = contest_screen(IN_WORDS, contest, asker=who.id, waits=[wait]).blocks
            assert any(f" {who.name}" in it for it in mine if isinstance(it, str) and "⏳" in it)
    if contest.state is State.RUNNING:
        # No table of a week that is under way is forgotten.
        first = next(unplayed(contest))[0].stage
        due = {slot for slot, _leg in unplayed(contest) if slot.stage == first}
        assert due <= {it.slot for it in waits}


def check_told(before, contest):
    heard = Counter()
    for notice in contest.notices[len(before.notices) :]:
        for shown in notice_screens(IN_WORDS, contest, notice) if notice.need else ():
            assert "Cup" in shown.blocks[0] and isinstance(shown.blocks[-1], Row)
            heard.update((who, notice.need) for who in shown.mentions)
    new = Counter(it[:2] for it in wants(contest) - wants(before))
    # One message may cover several tables.
    assert heard.keys() == new.keys() and heard <= new


def test_at_every_state_those_awaited_are_shown_and_have_been_called_once():
    seen = set()
    for seed, kind in enumerate([*product(FORMATS, (False, True), (False, True))] * 2):
        for before, contest, now in history(seed, *kind):
            if (waits_of(before), before.state) != (waits_of(contest), contest.state):
                check_shown(contest)
                restarted = from_json(to_json(contest), Contest)
                assert changed(restarted, id, now, random.Random()).notices == contest.notices
            check_told(before, contest)
            seen |= {it.need for it in waits_of(contest)}
    # That one needs a live table.
    assert seen >= set(Need) - {Need.FINISH}


def test_256_pairs_are_each_called_once_in_messages_that_discord_takes():
    entrants = [
        Entrant([Member(10**18 + n + half, "x") for half in (0, 1)])
        for n in range(0, 2 * MOST_ENTRANTS, 2)
    ]
    rules, chance = STANDARD.changed({"partners": True}), random.Random(1)
    contest = Contest(1, 1, 1, 9, "*" * 60, "league", rules, entrants=entrants, length=1)
    contest = changed(contest, lambda it: progress.start(it, 0, chance), 0, chance)
    (notice,) = contest.notices
    posts = notice_screens(Display(), contest, notice)
    assert sorted(who for it in posts for who in it.mentions) == sorted(contest.user_ids - {9})
    for post in posts:
        assert len(post.mentions) <= 100 and len("\n".join(post.blocks[:2])) <= 2000


@pytest.fixture
async def line(tmp_path):
    async with Timeline(tmp_path / "bot.db", 1_800_000_000) as line:
        yield line


async def test_a_match_that_reaches_its_target_counts_as_played(line):
    admin = await line.admin()
    made = await line.app.organising.create(
        admin, "Cup", "swiss", admin.rules(None, target=5), length=1
    )
    for person in range(1, 5):
        await line.app.entries.join(await line.caller(person), made.id)
    await line.app.organising.start(admin, made.id)
    await line.sit_down(1, 2, 3, 4)
    assert [it.need for it in line.app.entries.waits(line.app.contests.live[1])] == [Need.FINISH]
    await line.play()
    contest = await line.app.contests.get(made.id)
    assert [it.played for it in FORMATS["swiss"].standings(contest)] == [1] * 4
    assert contest.notices[-1].news is News.WINNER
    assert "Each match: to 5 points" in contest_screen(IN_WORDS, contest).blocks[0]


async def test_a_week_is_announced_once_and_an_erased_player_is_in_no_call(line):
    await line.event("league", range(1, 6), real_cards=True, length=2, week_seconds=3600)
    await line.restart()
    await line.wait(4000)
    await line.restart()
    await line.app.privacy.erase(await line.caller(5))
    contest = await line.app.contests.get(1)
    calls = [(it.stage, sorted(it.called)) for it in contest.notices if it.need]
    assert calls == [(0, [1, 2, 3, 4]), (1, [1, 2, 3, 4])] and await line.faults() == []


async def test_a_real_table_is_told_of_a_bar_and_is_called_when_it_ends(line):
    await line.event("league", range(1, 5), real_cards=True, length=1)
    await line.app.moderation.bar(await line.admin(), 1, DAY)
    shown = contest_screen(IN_WORDS, line.app.contests.live[1]).blocks
    assert any("waits for a player who is barred" in it for it in shown)
    await line.app.moderation.bar(await line.admin(), 1, 0)
    calls = [(it.need, sorted(it.called)) for it in line.app.contests.live[1].notices[1:]]
    assert calls == [(Need.BAR, [2, 3, 4]), (Need.SCORE, [1, 2, 3, 4])]
