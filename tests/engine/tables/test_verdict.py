"""Nobody gains from anything but their own play."""

import random
from contextlib import suppress

import pytest

from engine.competition.ratings import Finish, Skill, rate
from engine.players import normal
from engine.refusals import Refused
from engine.rules import (
    PRESETS,
    SEATS,
    places,
    pooled,
    score_bid,
    seat_view,
    shuffled_hands,
    totals_of,
)
from engine.tables import commands
from engine.tables.events import (
    By,
    Dealt,
    Ended,
    Hosted,
    Moved,
    Opened,
    Sat,
    Started,
    after,
    replay,
)
from engine.tables.results import Board, results_of
from engine.tables.state import Ending, Setup
from engine.tables.verdict import verdict_of
from harness.tables import GUILD, person


class Match:
    """A table that is driven by hand, beside a plain account of who made which moves."""

    def __init__(self, people, seed=0, rules=PRESETS["standard"], **setup):
        self.chance = random.Random(seed)
        seated = [Sat(seat, person(seat + 1)) for seat in range(people)]
        self.table = replay(
            1, [Opened(Setup(GUILD, 7, rules, **setup), 0), *seated, Hosted(0), Started()]
        )
        self.own_moves, self.made_at_removal = {}, {}

    def do(self, command, *args):
        before, rules = self.table, self.table.setup.rules
        self.table = after(before, command(before, *args))
        for seat, _rounds in set(self.table.removed_after) - set(before.removed_after):
            if before.match.turn is not None and (now := before.match.rounds[-1]).bids[seat]:
                bid = pooled([it or 0 for it in now.bids], seat, rules)
                # A partner's own tricks go on counting for both.
                won = 13 if rules.partners else now.won[seat]
                best = max(score_bid(bid, tricks, rules) for tricks in range(won + 1))
                self.made_at_removal[seat] = max(best, 0)

    def step(self, times=1, timing_out=()):
        for _time in range(times):
            table, seat = self.table, self.table.match.turn
            if table.closed:
                return
            if seat is None:
                event = Dealt(table.match.next_dealer or 0, shuffled_hands(self.chance))
            else:
                by = (
                    By.COMPUTER
                    if not table.seats[seat].present
                    else By.CLOCK
                    if seat in timing_out
                    else By.PLAYER
                )
                event = Moved(seat, normal.choose(seat_view(table.match, seat)), by)
                if by is By.PLAYER and table.seats[seat].sitter == table.seats[seat].owner:
                    key = (len(table.match.sheet), seat)
                    self.own_moves[key] = self.own_moves.get(key, 0) + 1
            self.table = after(table, [event])

    def stall(self, seat):
        """Play goes on until this seat has let a turn run out."""
        while not self.table.seats[seat].misses:
            self.step(timing_out=[seat])

    def rounds(self, count):
        self.step(57 * count)
        return self


def test_a_leaver_is_last_and_the_computers_gains_are_not_theirs():
    match = Match(2).rounds(1)
    match.do(commands.leave, 1)
    sheet, (leaver, *others) = match.rounds(4).table.match.sheet, verdict_of(match.table)
    assert leaver.points == sheet[0].points[0] + sum(min(it.points[0], 0) for it in sheet[1:])
    assert (leaver.place, leaver.won, leaver.own_rounds) == (4, False, (0,))
    best = max(others, key=lambda it: it.points)
    assert best.won and best.place == 1


def test_the_last_to_leave_loses_the_bid_that_is_under_way():
    match = Match(1).rounds(1)
    match.step(9)
    match.do(commands.leave, 1)
    game = match.table.match
    assert verdict_of(match.table)[0].points == game.totals[0] - 10 * game.rounds[-1].bids[0]


@pytest.mark.parametrize(
    ("moves", "command", "counts"),
    [(1, commands.leave, False), (6, commands.leave, True), (50, None, False)],
)
def test_nothing_played_counts_for_nobody(moves, command, counts):
    match = Match(1)
    match.step(moves)
    match.do(*((command, 1) if command else (commands.end, Ending.MODERATOR)))
    assert [(it.place, it.won) for it in results_of(match.table)] == [(4, False)] * counts


def test_nobody_can_be_voted_out_until_they_stall_nor_once_they_play_again():
    match = Match(3).rounds(1)
    with pytest.raises(Refused, match="not_stalled"):
        match.do(commands.vote_out, 1, 2)
    match.stall(2)
    match.do(commands.vote_out, 1, 2)
    match.step(8)
    with pytest.raises(Refused, match="not_stalled"):
        match.do(commands.vote_out, 2, 2)


def test_a_leader_who_is_voted_out_wins_only_if_their_seat_does():
    seen = set()
    for seed in range(12):
        match = Match(2, seed).rounds(2)
        totals = match.table.match.totals
        if (leader := totals.index(max(totals))) > 1:
            continue
        match.stall(leader)
        match.do(commands.vote_out, 2 - leader, leader)
        result = results_of(match.rounds(3).table)[leader]
        assert result.won == (leader in match.table.match.winners)
        assert result.rated and not result.left
        seen.add(result.won)
    assert seen == {True, False}


@pytest.mark.parametrize("then_leave", [False, True])
def test_a_leader_whom_a_moderator_replaces_still_wins(then_leave):
    match = Match(4).rounds(2)
    totals = match.table.match.totals
    leader = totals.index(max(totals))
    match.do(commands.remove, leader + 1)
    for other in [seat + 1 for seat in SEATS if seat != leader] if then_leave else ():
        match.do(commands.leave, other)
    results = results_of(match.rounds(3).table)
    assert [it.seat for it in results if it.won] == [leader] and results[leader].rated
    assert not results[leader].left


def test_someone_who_never_played_gives_no_rating_and_still_loses_their_own():
    rivals = [Finish(Skill(), 0, 1), Finish(Skill(), 1, 2)]
    *others, dodger = rate([*rivals, Finish(Skill(), 2, 4, left=True, played=False)])
    assert others == rate(rivals) and dodger.mu < Skill().mu


def test_removing_someone_neither_takes_their_rating_nor_escapes_a_defeat():
    def after_removal(place, voters_place):
        return rate([Finish(Skill(), 0, place, removed=True), Finish(Skill(), 1, voters_place)])

    assert [it.rating for it in after_removal(3, 2)] == [1000, 1000]
    removed, voter = after_removal(2, 3)
    assert removed.rating > 1000 > voter.rating


def test_a_bid_that_was_made_before_a_removal_is_kept():
    match = Match(2, seed=1, rules=PRESETS["standard"].changed({"rounds": 1}))
    match.step(1 + 4 + 4 * 12)
    now = match.table.match.rounds[0]
    seat = next(seat for seat in (0, 1) if now.won[seat] >= now.bids[seat])
    match.do(commands.remove, seat + 1)
    kept = results_of(match.rounds(1).table)[seat]
    assert kept.points == 9 * now.bids[seat] + now.won[seat]


def test_a_leaver_cannot_charge_the_computers_bid_to_someone_who_was_removed():
    match = Match(2).rounds(1)
    match.do(commands.remove, 1)
    match.step(9)
    match.do(commands.leave, 2)
    points = [it.points for it in verdict_of(match.table)]
    assert [points[seat] == match.table.match.totals[seat] for seat in SEATS] == [1, 0, 1, 1]


def test_voting_out_the_only_rival_at_once_is_a_match_against_computers():
    match = Match(2)
    match.stall(1)
    match.do(commands.vote_out, 1, 1)
    assert [(it.board, it.rated) for it in results_of(match.rounds(5).table)] == [
        (Board.COMPUTERS, False)
    ]


def disturbed(seed):
    chance = random.Random(seed)
    rules = chance.choice(list(PRESETS.values())).changed(
        {"rounds": 3, "partners": chance.random() < 0.3}
    )
    match = Match(chance.randint(1, 4), seed, rules)
    while not match.table.closed:
        match.step(chance.randint(1, 40), chance.sample(SEATS, chance.choice([0, 0, 0, 1])))
        user = chance.randint(1, 5)
        actions = [
            (commands.leave, user),
            (commands.take_over, person(user)),
            (commands.take_over, person(user)),
            (commands.come_back, user),
            (commands.come_back, user),
            (commands.vote_out, user, chance.randrange(4)),
        ]
        if chance.random() < 0.05:
            actions = [(commands.end, Ending.MODERATOR), (commands.remove, user)]
        if not match.table.closed:
            with suppress(Refused):
                match.do(*chance.choice(actions))
        if not match.table.closed and not any(it.present or it.waiting for it in match.table.seats):
            match.table = after(match.table, [Ended(Ending.DESERTED)])
    return match


def test_over_any_order_of_events_nobody_ends_better_off_than_by_their_own_rounds():
    seen = set()
    for seed in range(250):
        match = disturbed(seed)
        table, results = match.table, results_of(match.table)
        sheet, last = table.match.sheet, 2 if table.setup.rules.partners else 4
        for result in results:
            seat, removed_after = result.seat, dict(table.removed_after).get(result.seat)
            played = [n for n in range(len(sheet)) if match.own_moves.get((n, seat), 0) > 7]
            # Someone who is removed keeps a bid that they had made already.
            made = match.made_at_removal.get(seat, 0)
            earned = [n for n in played if n != removed_after or sheet[n].points[seat] < 0]
            assert result.points <= sum(sheet[n].points[seat] for n in earned) + made
            if removed_after is not None:
                held = places(totals_of(sheet[:removed_after]), table.setup.rules)[seat]
                if seat in table.voted_out:
                    held = max(held, places(table.match.totals, table.setup.rules)[seat])
                assert made or (removed_after and result.place == held)
            elif table.seats[seat].sitter != table.seats[seat].owner:
                assert (result.place, result.won, result.left) == (last, False, True)
            else:
                # Every loss is theirs, whoever played it.
                assert result.points <= table.match.totals[seat]
            assert result.won <= (result.place == 1 and not result.left)
            seen.add(
                (result.left, removed_after is not None, result.won, len(played) == len(sheet))
            )
        for erased in {it.person.id for it in results}:
            assert [it[2:] for it in results_of(table.without(erased))] == [
                it[2:] for it in results
            ]
    assert len(seen) >= 8
