"""The same cards and replies, who may see what, and what a challenge counts for."""

import asyncio
import json
from contextlib import contextmanager

import pytest

from engine.app.solo.challenges import Deals, Stage, Unfit
from engine.calendar import DAY
from engine.competition.challenge import MOST_OPEN, MOST_PLAYERS, Comparison, partings
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.rules import STANDARD
from engine.store.servers import Servers
from engine.tables.events import Started
from engine.tables.results import Board
from engine.tables.state import Kind, Setup

ONE_ROUND = Deals(rounds=1)


@contextmanager
def refused(why):
    with pytest.raises(Refused) as raised:
        yield
    assert raised.value.code is why


async def practice(line, rounds=2, server=1, level=Level.NORMAL, moves=10**6):
    asha = await line.caller(1, server=server)
    view = await line.app.seating.practice(asha, asha.rules(None, rounds=rounds), level, False)
    await line.play(view.id, moves)
    return view.id


async def issue(line, deals=ONE_ROUND, friends=(2,), by=1, server=1):
    issued = await line.app.challenges.issue(await line.caller(by, server=server), deals, friends)
    return issued.terms.code


async def take(line, user_id, code, bid=None, server=1, moves=10**6):
    """They play as the normal computer would, after their own first bid if they have one."""
    caller = await line.caller(user_id, server=server)
    table_id = (await line.app.challenges.play(caller, code)).id
    await line.settle()
    if bid:
        await line.app.playing.move(caller, table_id, line.app.tables.view(table_id).decision, bid)
    await line.play(table_id, moves)
    return table_id


async def match_at(line, table_id):
    return (await line.app.tables.open_cards(table_id))[1]


async def waiting(line, user_id):
    found = await line.app.challenges.waiting_for(await line.caller(user_id))
    return [(it.stage, it.name) for it in found]


async def test_the_same_play_meets_the_same_cards_and_replies_across_a_restart(line):
    # Easy computers toss a coin at every move.
    source = await practice(line, level=Level.EASY)
    code = await issue(line, Deals(source))
    table_id = await take(line, 2, code, moves=3)
    await line.restart()
    await line.play(table_id)
    assert await match_at(line, table_id) == await match_at(line, source)
    assert await line.app.challenges.head_to_head(1, 2) == (0, 1, 0)
    assert await line.faults() == []


async def test_other_play_gets_the_same_deals_and_is_told_where_it_parted(line):
    source = await practice(line, rounds=1, server=None, level=Level.EASY)
    code = await issue(line, Deals(source), None, server=None)
    tables = [await take(line, it, code.lower(), bid=13, server=it) for it in (2, 3)]
    first, second, third = [await match_at(line, it) for it in (source, *tables)]
    assert second == third
    assert second.rounds[0][:2] == first.rounds[0][:2]
    result = await line.app.challenges.result(await line.caller(2), code, source)
    assert partings(*result.pair) == [(0, 0, 0, (13, first.sheet[0].bids[0]))]
    assert await line.app.challenges.head_to_head(2, 1) == (0, 0, 1)


async def test_a_ladder_match_passes_on_its_computers_but_no_redeal_for_low_bids(line):
    asha, levels = await line.caller(1, server=None), (Level.NORMAL, Level.EASY) * 2
    rules = STANDARD.changed({"rounds": 1, "min_total_bid": 8})
    setup = Setup(None, 5, rules, Kind.LADDER, levels=levels, look_back=False)
    source = (await line.app.tables.open(setup, [asha.person], Started())).id
    await line.play(source)
    table_id = await take(line, 2, await issue(line, Deals(source), None, server=None))
    view, match = await line.app.viewing.open_cards(asha, table_id)
    assert (view.setup.levels, view.setup.look_back, match.rules.min_total_bid) == (
        levels,
        False,
        0,
    )
    assert match.rounds == (await match_at(line, source)).rounds


async def test_only_ones_own_finished_match_without_undo_is_a_source(line):
    app, asha = line.app, await line.caller(1)
    source = await practice(line, rounds=1, moves=1)
    with refused(Why.NOT_A_SOURCE):
        await issue(line, Deals(source))
    await app.playing.undo(asha, source, app.tables.view(source).decision)
    await line.play(source)
    left = await practice(line, moves=1)
    await app.seating.leave(asha, left)
    short = await practice(line, rounds=1)
    for table_id, by in ((source, 1), (left, 1), (short, 1), (short, 3), (99, 1)):
        with refused(Why.NOT_A_SOURCE):
            await issue(line, Deals(table_id), by=by)
    offer = await app.challenges.offer(asha, Deals(short))
    assert (offer.unfit, offer.deals) == (Unfit.ONE_ROUND, ONE_ROUND)
    await line.wait(7 * DAY)
    assert (await app.challenges.offer(asha, Deals(short))).unfit is Unfit.OLD


async def test_a_hint_is_declared(line):
    asha, source = await line.caller(1, server=None), await practice(line, 1, None, moves=0)
    await line.app.hints.hint(asha, source, line.app.tables.view(source).decision, None)
    await line.play(source)
    assert (await line.app.challenges.issue(asha, Deals(source), None)).hinted


async def test_whoever_has_looked_cannot_play_and_whoever_can_play_cannot_look(line):
    app, viewing, source = line.app, line.app.viewing, await practice(line, moves=20)
    watcher, scorer, replayer, passer, player, quitter = [await line.caller(n) for n in range(2, 8)]
    await viewing.watch(watcher, source, 0)
    assert (await viewing.look_at_play(scorer, source)).game.sheet
    await line.play(source)
    await viewing.open_cards(replayer, source)
    # As for Rules, Rematch or Leaderboard.
    glance = await viewing.look(passer, source)
    assert not (glance.game.sheet or glance.game.tricks or glance.earlier_tricks)
    await app.privacy.erase(scorer)
    await line.restart()
    app, viewing, asha = line.app, line.app.viewing, await line.caller(1)
    issued = await app.challenges.issue(asha, Deals(source), range(2, 8))
    assert (issued.have_seen, issued.sent.notified) == ([2, 3, 4], [5, 6, 7])
    code = await issue(line, Deals(source), None)
    for looker in (watcher, scorer, replayer):
        assert isinstance(await app.challenges.play(looker, code), Comparison)

    table_id = await take(line, player.id, code, moves=1)
    for caller, why in ((passer, Why.CAN_STILL_PLAY), (player, Why.TRY_UNDER_WAY)):
        for look in (viewing.look_at_play, viewing.look_back, viewing.open_cards):
            with refused(why):
                await look(caller, source)
        with refused(why):
            await app.challenges.result(caller, code)
        assert [it async for it in (await app.privacy.export(caller)).matches] == []
    with refused(Why.CLOSED):
        await viewing.look(asha, table_id)
    await app.seating.leave(player, table_id)
    with refused(Why.OUT_OF_SIGHT):
        await viewing.open_cards(passer, table_id)
    await app.challenges.give_up(quitter, code)
    assert await viewing.open_cards(quitter, source)
    assert await viewing.open_cards(quitter, table_id)
    assert isinstance(await app.challenges.play(quitter, code), Comparison)
    assert await app.challenges.head_to_head(1, player.id) == (1, 0, 0)
    assert await app.challenges.head_to_head(1, quitter.id) == (0, 0, 0)
    await line.wait(3 * DAY)
    assert await viewing.open_cards(passer, source)
    assert not (await app.challenges.play(passer, code)).is_open


async def test_a_practice_that_was_shown_in_a_channel_is_no_source(line):
    source = await practice(line, rounds=1, moves=0)
    await line.app.viewing.watch_here(await line.caller(3), source, 0, ())
    await line.play(source)
    offer = await line.app.challenges.offer(await line.caller(1), Deals(source))
    assert (offer.unfit, offer.deals.source_id) == (Unfit.SHOWN, 0)


async def test_news_records_and_boards_follow_a_finish_a_void_and_an_erasure(line):
    app, code = line.app, await issue(line, friends=(2, 3))
    asha, chandra = await line.caller(1), await line.caller(3)
    assert await waiting(line, 1) == await waiting(line, 2) == [(Stage.DUE, "Player 1")]
    assert await waiting(line, 4) == []
    with refused(Why.NOT_CHALLENGED):
        await take(line, 4, code)
    await take(line, 1, code)
    assert await waiting(line, 1) == []
    second = await take(line, 2, code, bid=13)
    assert (await waiting(line, 1), await waiting(line, 2)) == ([(Stage.NEWS, "Player 2")], [])
    result = await app.challenges.result(asha, code)
    assert (result.record, result.awaited, await waiting(line, 1)) == ((1, 0, 0), (3,), [])
    assert await app.db.rows("SELECT * FROM totals") == []
    for board in (None, Board.COMPUTERS):
        with refused(Why.NO_MATCHES):
            await app.boards.profile(chandra, 1, "server", board)

    await app.moderation.void(await line.admin(), second)
    assert await app.challenges.head_to_head(1, 2) == (0, 0, 0)
    assert [it.user_id for it in (await app.challenges.result(asha, code)).ranked] == [1]
    assert isinstance(await app.challenges.play(await line.caller(2), code), Comparison)

    await issue(line, friends=None, by=5)
    await take(line, 3, code)
    rows = (await app.privacy.export(chandra)).rows
    assert len(rows["challenge_players"]) == 1
    assert "deal_key" not in json.dumps(rows)
    assert await app.challenges.head_to_head(1, 3) == (0, 1, 0)
    await app.privacy.erase(chandra)
    assert await app.challenges.head_to_head(1, 3) == (0, 0, 0)
    assert await waiting(line, 1) == [(Stage.DUE, "Player 5")]
    assert await line.faults() == []


async def test_there_is_one_try_despite_a_double_tap_and_an_erasure(line):
    app, code, bikram = line.app, await issue(line, friends=None), await line.caller(2)
    one, other = await asyncio.gather(*(app.challenges.play(bikram, code) for _tap in range(2)))
    assert one.id == other.id
    await app.seating.leave(bikram, one.id)
    for caller in (bikram, await line.caller(1)):
        await app.privacy.erase(caller)
    assert isinstance(await app.challenges.play(bikram, code), Comparison)
    assert await waiting(line, 3) == [(Stage.DUE, "")]


async def test_people_are_notified_once_within_the_limits_of_invitations(line):
    app, asha = line.app, await line.caller(1)
    await app.player_preferences.change(await line.caller(3), invitations=False)
    lobby = await app.seating.open(asha, STANDARD)
    await app.invitations.invite(asha, lobby.id, [4])
    first = await app.challenges.issue(asha, ONE_ROUND, [1, 2, 3, 4])
    assert first.sent[:2] == ([2], [3, 4])
    await line.wait(3600)
    again = await app.challenges.issue(asha, ONE_ROUND, [2, 5])
    assert (again.terms.code, again.sent[:2]) == (first.terms.code, ([5], []))
    assert await app.challenges.waiting_for(await line.caller(3, server=2)) == []


async def test_limits_and_bars(line):
    app, code = line.app, await issue(line, friends=range(2, MOST_PLAYERS + 1))
    with refused(Why.CHALLENGE_FULL):
        await issue(line, friends=[50])
    await issue(line, friends=None)
    with refused(Why.CHALLENGE_FULL):
        await take(line, 50, code)
    with refused(Why.NOBODY_TO_CHALLENGE):
        await issue(line, friends=[1])
    with refused(Why.NO_CHALLENGE):
        await take(line, 2, "' OR 1")
    with refused(Why.NOT_A_CHOICE):
        await issue(line, Deals(rounds=11))
    await app.moderation.bar(await line.admin(), 2, 3600)
    with refused(Why.BARRED):
        await take(line, 2, code, server=None)
    for rounds in range(2, MOST_OPEN + 1):
        await issue(line, Deals(rounds=rounds), [3])
    with refused(Why.TOO_MANY_CHALLENGES):
        await issue(line, Deals(level=Level.EASY), [3])
    put_down = await take(line, 3, code, moves=1)
    await line.wait(3 * DAY + 1)
    assert (await app.tables.look_up(put_down)).closed
    assert await issue(line, Deals(level=Level.EASY), [3])


async def test_a_servers_challenges_go_with_its_data(line):
    code = await issue(line)
    await line.app.seating.leave(await line.caller(2), await take(line, 2, code, server=2, moves=1))
    servers = Servers(line.app.db)
    await line.app.db.write(servers.forgetting(1, await servers.traces_of(1)))
    await servers.delete_logs()
    for table in ("challenges", "challenge_players", "tables"):
        assert await line.app.db.rows(f"SELECT * FROM {table}") == []
