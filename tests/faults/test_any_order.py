"""The table service, with its real clocks, dealer and store, under any order of events."""

import asyncio
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.refusals import Refused
from engine.rules import STANDARD, legal_moves
from engine.store.database import Database
from engine.store.log import MoveLog
from engine.tables import commands
from engine.tables.choices import Preferences, Speed
from engine.tables.dealer import Dealer
from engine.tables.events import Started
from engine.tables.service import Tables
from engine.tables.state import Setup, Status
from harness.audit import audit
from harness.stopwatch import Stopwatch
from harness.tables import GUILD, person

USERS = range(1, 7)
users, picks = st.sampled_from(USERS), st.integers(0, 12)


async def think(_level, view, seed, _character):
    await asyncio.sleep(0)
    return random.Random(seed).choice(view.legal)


def preferences_of(user_id):
    return Preferences(plays_forced=user_id == 1, speed=list(Speed)[user_id % 3])


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.db = Database(Path(self.folder.name) / "bot.db")
        self.chance = random.Random(1)
        self.sent, self.accepted = [], {}
        self.runner.run(self._start())

    async def _start(self):
        await self.db.close()
        await self.db.open()
        self.watch = Stopwatch()
        dealer = Dealer(think, self.chance)
        self.tables = Tables(MoveLog(self.db), self.watch, dealer, 1, preferences_of)
        await self.tables.restore()
        self.tables.clocks.release()

    def teardown(self):
        self.runner.run(self.db.close())
        self.runner.close()
        self.folder.cleanup()

    def together(self, *jobs):
        async def refusable(job):
            with suppress(Refused):
                await job

        async def run():
            await asyncio.gather(*map(refusable, jobs))

        self.runner.run(run())

    def table(self, pick):
        live = sorted(self.tables._live)
        return live[pick % len(live)] if live else 1

    def opening(self, user_ids, rounds, *more):
        setup = Setup(GUILD, 7, STANDARD.changed({"rounds": rounds}))
        return self.tables.open(setup, [person(it) for it in user_ids], *more)

    def ask(self, user_id, command, *args):
        return self.tables.submit(self.tables.table_of(user_id) or 1, command, user_id, *args)

    async def tap(self, table_id, user_id, decision, move):
        await self.tables.submit(table_id, commands.move, user_id, decision, move)
        assert (table_id, decision) not in self.accepted, "two moves for one decision"
        self.accepted[table_id, decision] = str(move)

    def buttons(self, pick):
        table = self.tables._live.get(self.table(pick))
        seat = table.match.turn if table else None
        if seat is None or not table.seats[seat].sitter:
            return []
        sitter = table.seats[seat].sitter.id
        found = [(table.id, sitter, table.decision, it) for it in legal_moves(table.match)]
        self.sent.append(found[pick % len(found)])
        return [self.sent[-1], found[0]]

    @initialize(people=st.integers(1, 4), rounds=st.integers(1, 2))
    def a_match_is_on(self, people, rounds):
        self.together(self.opening(USERS[:people], rounds, Started()))

    @rule(user=users, rounds=st.integers(1, 2))
    def open(self, user, rounds):
        self.together(self.opening([user], rounds))

    @rule(user=users, pick=picks, seat=st.integers(0, 3), elsewhere=st.booleans())
    def join(self, user, pick, seat, elsewhere):
        sitting = self.tables.submit(self.table(pick), commands.sit, person(user), seat)
        self.together(sitting, *([self.opening([user], 1)] if elsewhere else []))

    @rule(user=users, pick=picks)
    def take_over(self, user, pick):
        tables = self.table(pick), self.table(pick + 1)
        self.together(*(self.tables.submit(it, commands.take_over, person(user)) for it in tables))

    @rule(user=users)
    def start(self, user):
        self.together(self.ask(user, commands.start, self.watch.time))

    @rule(user=users, command=st.sampled_from([commands.leave, commands.come_back]))
    def leave_or_come_back(self, user, command):
        self.together(self.watch.ring(), self.ask(user, command))

    @rule(user=users, pause=st.booleans())
    def vote(self, user, pause):
        self.together(self.ask(user, commands.vote, pause))

    @rule(pick=picks, clock_first=st.booleans())
    def two_taps_race_the_clock(self, pick, clock_first):
        jobs = [*(self.tap(*it) for it in self.buttons(pick)), self.watch.ring()]
        self.together(*(reversed(jobs) if clock_first else jobs))

    @rule(pick=picks)
    def stale_tap(self, pick):
        if self.sent:
            self.together(self.tap(*self.sent[-1 - pick % len(self.sent)]))

    @rule(pick=picks, behind=st.integers(1, 8))
    def old_button_for_a_move_that_is_legal_now(self, pick, behind):
        for table_id, user_id, decision, move in self.buttons(pick)[:1]:
            self.together(self.tap(table_id, user_id, decision - behind, move))
            assert self.tables.view(table_id).decision == decision

    @rule(pick=picks, moves=st.sampled_from([1, 5, 30, 60]))
    def play(self, pick, moves):
        for _move in range(moves):
            view = self.tables.view(self.table(pick))
            due = view and view.waiting_on is not None
            self.together(self.tap(*self.buttons(pick)[0]) if due else self.watch.ring())

    @rule(times=st.integers(1, 12))
    def clocks_ring(self, times):
        for _time in range(times):
            self.together(self.watch.ring())

    @rule()
    def restart(self):
        self.runner.run(self._start())

    @invariant()
    def memory_is_the_log(self):
        stored = audit(self.db.path, {(*key, move) for key, move in self.accepted.items()})
        live = {number: it for number, it in stored.items() if not it.closed}
        assert self.tables._live == live
        for user in USERS:
            own = [it.id for it in live.values() if user in it.user_ids]
            assert sorted(self.tables.seated.tables_of(user)) == own
        assert all(self.tables.clocks.of(number) for number in live), "a table could hang"
        for table in stored.values():
            assert table.status is not Status.FINISHED or table.match.winners
            for now in table.match.rounds:
                played = [card for trick in now.tricks for card in trick.cards]
                cards = [*played, *now.trick.cards, *(card for hand in now.hands for card in hand)]
                assert len(cards) == len(set(cards)) == 52


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(
    max_examples=25,
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
