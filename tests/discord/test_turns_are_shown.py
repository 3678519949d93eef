"""Nobody loses a turn that they were never shown, and nobody can use that to stall."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest
from simcord.http import FakeWebhookAdapter

from engine.calendar import DAY
from engine.store.backup import back_up
from engine.tables.state import Status
from engine.tables.steps import WAITS
from engine.tables.turns import COME_BACK_SECONDS

TURN = WAITS["normal"].turn


@pytest.fixture
async def pair(world):
    await world.stack()
    asha, bikram = world.people(2)
    return asha, bikram, await world.table(asha, bikram, rounds=1)


def calls(world, person):
    return [it for it in world.public() if f"<@{person.id}>, it is your turn" in it.text]


def stored_tokens(path):
    with closing(sqlite3.connect(path)) as db:
        return [token for (token,) in db.execute("SELECT token FROM hands")]


def kill_tokens(world, person):
    hand = world.bot.audiences.of(world.view(person)).hand(person.id)
    if handle := hand.message.transport.handle:
        world.env.inject_error("PATCH", f"*/{handle.token}/*", status=401, code=50027, times=None)


class Link:
    """What happens to edits of private messages: nothing, or they are slow, stall or are reset."""

    def __init__(self, world, monkeypatch):
        self.fault, request = None, FakeWebhookAdapter.request

        async def faulty(adapter, route, session, **options):
            fault = self.fault if route.method == "PATCH" else None
            if fault == "reset":
                raise ConnectionResetError
            if fault == "stall" or (fault == "slow" and options.get("files")):
                wait = asyncio.sleep(300 if fault == "stall" else 7)
                await world.env.external_wait(wait, reason="the link")
            return await request(adapter, route, session, **options)

        monkeypatch.setattr(FakeWebhookAdapter, "request", faulty)


@pytest.mark.parametrize("seed", range(4))
async def test_over_any_faults_a_lost_turn_was_shown_or_called_for_a_whole_turn(
    world, monkeypatch, seed
):
    chance, people = random.Random(seed), world.people(3)
    await world.restart(seed, simulated=True)
    await world.table(*people)
    link = Link(world, monkeypatch)
    known_since, lost = {}, 0

    async def tick(seconds):
        nonlocal lost
        before = world.view(people[0])
        if before.waiting_on is not None:
            person = people[before.waiting_on]
            hand = person.due()
            shown = hand and f":{before.decision}:" in next(iter(hand.moves.values()))
            if shown or calls(world, person):
                known_since.setdefault(before.decision, world.now)
        await world.env.advance_time(seconds)
        after = world.view(people[0])
        if any(new.misses > old.misses for old, new in zip(before.seats, after.seats, strict=True)):
            lost += 1
            # Less the two seconds that count as prompt, and the time between two looks.
            assert world.now - known_since.get(before.decision, 1e99) >= TURN - 2 - seconds

    for _event in range(30):
        view, event = (
            world.view(people[0]),
            chance.choice(["move", "idle"] * 2 + ["restart", "pause", "dead", "link", "link"]),
        )
        table = people[0].newest("Rules")
        for seat, person in enumerate(people):
            if view.seats[seat].away:
                await world.together((person, table, "cb:back:1"))
        if event == "move" and view.waiting_on is not None:
            person = people[view.waiting_on]
            move = world.bot.app.tables.hand(1, person.id).legal[0]
            await world.together((person, table, "cb:hand:1"))
            hand = [seen for seen in person.sees() if seen.private][-1]
            kind = "bid" if isinstance(move, int) else "play"
            await world.together((person, hand, f"cb:{kind}:1:{view.decision}:{move}"))
        elif event == "restart":
            await world.restart(seed, simulated=True)
        elif event == "pause":
            await world.together(*((person, table, "cb:vote:1:1") for person in people[:2]))
            known_since.clear()
            await world.env.advance_time(WAITS["normal"].paused)
        elif event == "dead":
            kill_tokens(world, chance.choice(people))
        elif event == "link":
            link.fault = chance.choice([None, None, "slow", "stall", "reset"])
        for _look in range(12 if event == "idle" else 1):
            await tick(4)
    link.fault = None
    assert lost and world.view(people[0]).decision > 5


async def test_hands_carry_on_after_a_restart_with_no_tap(world, pair):
    asha, bikram, _table = pair
    await world.restart()
    await asha.move()
    assert bikram.due().files and not calls(world, bikram)
    assert await world.play(asha, bikram) == 25


async def test_tokens_are_in_no_export_or_backup_and_go_when_they_expire(world, tmp_path):
    asha, path = world.person("Asha"), world.bot.config.database
    await asha.slash("practice")
    (token,) = stored_tokens(path)
    back_up(path, tmp_path / "copy")
    assert token.encode() not in (tmp_path / "copy").read_bytes()
    assert token not in repr(await world.bot.app.privacy._personal.export(asha.id))
    await world.env.advance_time(15 * 60)
    assert stored_tokens(path) == []
    await asha.move()
    assert len(stored_tokens(path)) == 1
    await world.leave(asha)
    assert stored_tokens(path) == []


async def test_a_slow_tables_deadline_survives_daily_restarts(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace="slow")
    deadline = world.view(asha).deadline
    for _restart in range(2):
        await world.env.advance_time(0.4 * DAY)
        await world.restart()
        assert world.view(asha).deadline == pytest.approx(deadline, abs=1)
    assert len([it for it in world.env.http_requests if "it is your turn" in str(it.json)]) == 1
    await world.env.advance_time(0.2 * DAY + 1)
    assert world.view(asha).seats[0].misses == 1


async def test_after_a_pause_that_ends_by_itself_no_hand_says_paused_and_the_player_is_called(
    world, pair
):
    asha, bikram, _table = pair
    hands = [person.newest("Refresh") for person in (asha, bikram)]
    for person, hand in zip((asha, bikram), hands, strict=True):
        await person.tap("Pause", hand)
    await world.env.advance_time(WAITS["normal"].paused)
    assert world.view(asha).status is Status.PLAYING
    for person, hand in zip((asha, bikram), hands, strict=True):
        assert "Paused" not in person.again(hand).text and "Tap Refresh" in person.again(hand).text
    await world.env.advance_time(TURN - 5)
    await asha.tap("My hand", calls(world, asha)[0])
    assert world.view(asha).deadline == pytest.approx(world.now + TURN, abs=1)


async def test_closing_the_hand_every_turn_buys_one_fresh_turn_only(world, pair):
    asha, bikram, table = pair
    fresh = []
    for _turn in range(3):
        await world.play(asha)
        kill_tokens(world, asha)
        while world.view(asha).waiting_on == 1:
            await bikram.move()
        assert calls(world, asha)
        await world.env.advance_time(TURN - 5)
        await asha.tap("My hand", table)
        fresh.append(world.view(asha).deadline - world.now > 5)
    assert fresh == [True, False, False]


@pytest.mark.parametrize(("wait", "has_hand"), [(150, True), (900, False)])
async def test_a_host_whose_guest_starts_the_match_gets_a_hand_or_a_call(world, wait, has_hand):
    await world.stack()
    asha, bikram = world.people(2)
    lobby = await world.table(asha, bikram, start=False)
    await world.env.advance_time(wait / 2)
    await bikram.tap("Seat 3", lobby)
    await world.restart(world.bot.app.contests.chance)
    await world.env.advance_time(wait / 2)
    await bikram.tap("Start", lobby)
    assert (bool(asha.due()), bool(calls(world, asha))) == (has_hand, not has_hand)


async def test_someone_who_keeps_up_at_a_fast_table_is_not_mentioned(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace="fast")
    for _move in range(6):
        await world.env.advance_time(9)
        await world.play(asha, bikram, moves=1)
    assert not any("it is your turn" in str(it.json) for it in world.env.http_requests)


async def test_a_refused_picture_comes_as_text(world, pair, monkeypatch):
    asha, bikram, table = pair
    world.refuse_files(monkeypatch)
    await asha.move()
    assert not bikram.due().files and "Your cards\\: spades" in bikram.due().text
    assert "Asha\\: bid 3" in asha.again(table).text
    await world.play(asha, bikram)
    assert "Points" in (await asha.slash("leaderboard")).text


async def test_only_a_tap_on_a_hand_is_answered_with_an_upload(world, pair):
    asha, bikram, table = pair
    await world.play(asha, bikram)
    for shown in (
        await asha.slash("leaderboard"),
        await asha.slash("profile"),
        await asha.slash("mydata"),
    ):
        assert shown.files
    assert (await asha.tap("Next", await asha.tap("Replay", table))).files
    firsts = [str(it.json) for it in world.env.http_requests if it.path.endswith("/callback")]
    uploads = [it for it in firsts if "{'id': 0, 'filename'" in it]
    assert (
        len(firsts) > 30 and uploads and all("'type': 7" in it and "cb:re" in it for it in uploads)
    )


@pytest.mark.parametrize("public", [False, True])
async def test_a_command_that_waits_for_a_lock_is_answered_meanwhile(world, public):
    asha, app = world.person("Asha"), world.bot.app

    write, waits = app.db.write, [20]

    async def behind_a_long_write(statements):
        while waits:
            await world.env.external_wait(asyncio.sleep(waits.pop()), reason="the disk")
        await write(statements)

    app.db.write = behind_a_long_write
    result = world.fire_command(asha, "callbreak" if public else "quickplay")
    await world.env.advance_time(2)
    assert result.acknowledged and not any(seen.buttons for seen in asha.sees())
    await world.env.advance_time(20)
    (answer,) = asha.sees()
    assert answer.private != public and ("Start" if public else "Cancel") in answer.buttons


async def test_a_bid_is_never_asked_for_under_the_picture_of_a_deal_that_was_thrown_in(
    world, monkeypatch
):
    await world.restart(simulated=True)
    people = world.people(4)
    await world.table(*people, preset="nepal")
    link = Link(world, monkeypatch)
    for bid in range(4):
        link.fault = "slow" if bid else None
        await people[world.view(people[0]).waiting_on].tap("1")
        await world.env.advance_time(0 if bid == 3 else 15)
    bidder = people[world.view(people[0]).waiting_on]
    while not bidder.due():
        await world.env.advance_time(1)
    assert not bidder.due().files and "Your cards" in bidder.due().text
    await world.env.advance_time(30)
    assert bidder.due().files


@pytest.mark.parametrize("pace", ["fast", "normal"])
async def test_a_hand_that_was_closed_unseen_costs_no_turn_before_a_call_and_time_to_return(
    world, pace
):
    """Edits of a dismissed message succeed, so to the bot Asha is only slow."""
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace=pace)
    called_at = None
    while not world.view(asha).seats[0].misses:
        called_at = called_at or (calls(world, asha) and world.now)
        await world.env.advance_time(1)
    assert called_at and world.now - called_at >= COME_BACK_SECONDS - 1


async def test_time_to_return_cannot_be_had_on_every_turn(world):
    await world.stack()
    asha, bikram = world.people(2)
    await world.table(asha, bikram, pace="fast")
    await world.env.advance_time(WAITS["fast"].turn + 5)
    await asha.move()
    await world.play(bikram)
    assert asha.due() and not world.view(asha).seats[0].misses
    await world.env.advance_time(WAITS["fast"].turn + 1)
    assert world.view(asha).seats[0].misses == 1
