"""After any order of plays, leaves, voids, corrections, bars, erasures and restarts, every view
equals what the verdicts alone give, and no act removes another match's result unannounced."""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest
from msgspec import to_builtins

from engine.calendar import week_of
from engine.competition.contest import all_legs
from engine.competition.corrections import Unconfirmed
from engine.competition.trophies import event_winners
from engine.refusals import Refused
from engine.tables.choices import Title
from engine.tables.evening import EVENING_SECONDS
from engine.tables.results import Board
from engine.tables.state import Kind, Status
from harness.timeline import Timeline, moment

PEOPLE = range(11, 20)
ROLE = 5


class Club:
    def __init__(self, line, chance):
        self.line, self.chance = line, chance
        self.done, self.versions, self.closed = Counter(), {}, {}

    @property
    def app(self):
        return self.line.app

    async def someone(self):
        return await self.line.caller(self.chance.choice(PEOPLE))

    async def contests(self):
        rows = await self.app.db.rows("SELECT id FROM documents WHERE kind = 'contest'")
        return [await self.app.contests.get(number) for (number,) in rows]

    async def open(self):
        free = [it for it in PEOPLE if self.app.tables.seated.has_room(it)]
        people = self.chance.sample(free, min(len(free), self.chance.randint(2, 3)))
        if people:
            await self.line.table(*people, rounds=self.chance.choice([1, 1, 1, 5]))

    async def rematch(self):
        old = self.chance.choice(
            [it for it in self.closed.values() if it.setup.kind is Kind.FRIENDLY]
        )
        for person in old.people:
            await self.app.seating.rematch(await self.line.caller(person.id), old.id)

    async def daily(self):
        await self.app.daily.play(await self.someone())

    async def event(self):
        if all(it.over for it in await self.contests()):
            format = self.chance.choice(["knockout", "knockout", "swiss"])
            barred = [it for it in PEOPLE if (await self.line.caller(it)).barred_until]
            people = [it for it in PEOPLE if it not in barred]
            await self.line.event(format, people, duplicate=self.chance.random() < 0.4, length=2)

    async def play(self):
        await self.line.play(moves=self.chance.choice([3, 10**6, 10**6]))
        await self.line.sit_down(*PEOPLE)

    async def leave(self):
        view = self.chance.choice([it for it in self.app.tables.views() if it.people])
        await self.app.seating.leave(
            await self.line.caller(self.chance.choice(view.people).id), view.id
        )

    async def void(self):
        table_id, admin = self.chance.choice(list(self.closed)), await self.line.admin()
        _view, effects = await self.app.moderation.voidable(admin, table_id)
        at = self.closed[table_id].setup.fixture
        before, trophies = await self.results(), await self.trophies()
        await self.app.moderation.void(admin, table_id, effects.reopening.mark)
        own = [(at.stage, at.fixture)] if at else []
        await self.check_kept(
            before, table_id, at and at.contest, [*own, *effects.reopening.tables]
        )
        after = await self.trophies()
        moved = {key for key in {*trophies, *after} if trophies.get(key) != after.get(key)}
        assert moved == {(it.trophy.title, it.trophy.key) for it in effects.handovers}

    async def correct(self):
        contest = self.chance.choice(await self.contests())
        slot, leg = self.chance.choice([it for it in all_legs(contest) if not it[0].leg])
        points = [self.chance.choice([None, *range(-50, 90, 7)]) for _entrant in leg.entrants]
        asking = (await self.line.admin(), contest.id, slot[:2], points)
        before, listed = await self.results(), ()
        try:
            await self.app.organising.set_result(*asking)
        except Unconfirmed as question:
            assert await self.results() == before
            listed, self.done["asked first"] = question.reopening.tables, 1
            await self.app.organising.set_result(*asking, agreed=question.reopening.mark)
        await self.check_kept(before, leg.table_id, contest.id, [slot[:2], *listed])

    async def bar(self):
        barred = self.chance.choice(PEOPLE)
        await self.app.moderation.bar(
            await self.line.admin(), barred, self.chance.choice([3600, 0])
        )

    async def erase(self):
        await self.app.privacy.erase(await self.someone())
        self.done["erased"] = 1

    async def restart(self):
        await self.line.restart()

    async def wait(self):
        await self.line.play()
        await self.note_closed()
        await self.line.wait(self.chance.choice([400, 400, 4 * 24 * 3600]))

    async def step(self):
        acts = [self.open, self.rematch, self.play] * 3 + [self.void, self.correct] * 2
        acts += [self.event, self.play, self.daily, self.leave, self.bar, self.restart, self.wait]
        act = self.chance.choice([*acts, *[self.erase] * self.erases])
        # An IndexError is a choice among nothing.
        with suppress(Refused, IndexError):
            await act()
            self.done[act.__name__] += 1
        await self.line.wait(2)
        await self.note_closed()

    async def note_closed(self):
        """Each closed table as its log alone replays."""
        await self.line.settle()
        for (number,) in await self.app.db.rows("SELECT id FROM tables WHERE state = 'closed'"):
            ((seq,),) = await self.app.db.rows(
                "SELECT count(*) + count(user_id) FROM log WHERE table_id = ?", number
            )
            if self.versions.get(number) != seq:
                self.versions[number], self.closed[number] = (
                    seq,
                    await self.app.tables.look_up(number),
                )

    async def results(self):
        rows = await self.app.db.rows("SELECT * FROM results")
        fixtures = {
            (contest.id, *slot): to_builtins(leg.outcome)
            for contest in await self.contests()
            for slot, leg in all_legs(contest)
            if leg.outcome
        }
        return rows, fixtures

    async def check_kept(self, before, table_id, number, listed):
        rows, fixtures = await self.results()
        assert {it for it in before[0] if it[0] != table_id} <= set(rows)
        for key, outcome in before[1].items():
            assert fixtures.get(key) == outcome or (key[0] == number and key[1:3] in listed)

    async def trophies(self):
        found = await self.app.boards._trophies.in_server(1, self.line.wall)
        return {(it.title, it.key): it.winners for it in found}

    def finishes(self, view):
        for seat, finish in zip(view.seats, view.verdict, strict=True):
            if seat.owner and seat.owner.id and finish.counts:
                yield seat.owner.id, finish

    async def check_boards_and_weeks(self):
        sealed = {it for (it,) in await self.app.db.rows("SELECT table_id FROM uncounted")}
        days = dict(await self.app.db.rows("SELECT table_id, at FROM results"))
        admin = await self.line.admin()
        totals, weeks = defaultdict(Counter), defaultdict(lambda: defaultdict(Counter))
        for view in (it for it in self.closed.values() if it.id not in sealed):
            for person, finish in self.finishes(view):
                figures = {"points": finish.points, "wins": finish.won, "matches": 1}
                totals[view.board, person].update(figures)
                if view.board is Board.PEOPLE:
                    weeks[week_of(admin.settings.calendar.day(days[view.id]))][person].update(
                        figures
                    )
        for board in (Board.PEOPLE, Board.COMPUTERS):
            page = (await self.app.boards.page(admin, board=board)).page
            assert {it.user_id: (it.score, *it.details) for it in page.standings} == {
                person: (it["points"], it["wins"], it["matches"])
                for (kind, person), it in totals.items()
                if kind is board
            }
        weeks.pop(week_of(admin.settings.calendar.day(self.line.wall)), None)
        champions = {}
        for week, people in weeks.items():
            able = {n: it["points"] for n, it in people.items() if it["points"] > 0 or it["wins"]}
            if able:
                champions[week] = {n for n, points in able.items() if points == max(able.values())}
        held = await self.trophies()
        assert champions == {
            key: {it.id for it in won} for (title, key), won in held.items() if title is Title.WEEK
        }

    def tallies(self):
        lobbies = [it for it in self.app.tables.views() if it.status is Status.LOBBY]
        for view in [*self.closed.values(), *lobbies][-6:]:
            if view.setup.kind is not Kind.FRIENDLY:
                continue
            matches, at = Counter(), view
            while True:
                if at.closed:
                    matches.update(person for person, _finish in self.finishes(at))
                before = self.closed.get(at.setup.rematch_of)
                if before is None or at.opened_at >= before.opened_at + EVENING_SECONDS:
                    break
                at = before
            yield view.id, matches

    async def check_events(self):
        held = await self.trophies()
        for contest in await self.contests():
            for _slot, leg in all_legs(contest):
                if leg.outcome and (view := self.closed.get(leg.table_id)):
                    assert leg.outcome.voided == view.voided
                    for seat, entrant in enumerate(leg.seats):
                        if entrant not in (None, *leg.outcome.forfeits) and not view.voided:
                            assert leg.outcome.points[seat] == view.verdict[seat].points
            assert held.get((Title.EVENT, str(contest.id)), ()) == event_winners(contest)

    async def check(self):
        await self.check_boards_and_weeks()
        await self.check_events()
        for table_id, matches in self.tallies():
            shown = (await self.app.tables.look_up(table_id)).tally
            assert {it.person.id: it.matches for it in shown} == matches

    async def check_ratings_and_role(self):
        await self.line.play()
        await self.line.wait(120)
        events = [
            won for (title, _key), won in (await self.trophies()).items() if title is Title.EVENT
        ]
        assert self.line.discord.holders == {it.id for won in events[:1] for it in won}
        # An erased rival's skill is gone, so only without one can the ratings be worked out again.
        if not self.done["erased"]:
            stored = await self.app.db.rows("SELECT * FROM ratings")
            await self.app._ratings.rebuild()
            assert stored == await self.app.db.rows("SELECT * FROM ratings")


async def run(path, seed, steps=70):
    chance = random.Random(seed)
    async with Timeline(path, moment("2027-03-05 12:00"), seed) as line:
        await line.app.place_settings.set(
            await line.admin(),
            time_zone="Asia/Kathmandu",
            champion_role=ROLE,
            role_goes_with=Title.EVENT,
        )
        club = Club(line, chance)
        club.erases = seed % 2
        await club.event()
        for _step in range(steps):
            await club.step()
            await club.check()
        await club.check_ratings_and_role()
        assert await line.faults() == []
    return club.done


@pytest.mark.parametrize("seed", range(2))
async def test_every_view_follows_the_verdicts(tmp_path, seed):
    done = await run(tmp_path / "bot.db", seed)
    assert done["void"] and done["correct"] and done["play"]
