"""A timer that fires a moment early must not lose what it was set for."""

import random

import pytest

from engine.competition.contest import Contest, Entrant, State
from engine.competition.contests import Contests
from engine.competition.matchmaking import TICKET_SECONDS, Queue
from engine.competition.players import Member
from engine.store.database import Database
from engine.store.documents import Documents
from engine.store.log import MoveLog
from engine.store.queue import StoredQueue
from engine.tables.service import Tables
from harness.stopwatch import Stopwatch
from harness.tables import person

EARLY = 0.001


class Hasty(Stopwatch):
    """Each look at the clock takes longer than a timer is early."""

    def __init__(self):
        super().__init__()
        self.now = self._look

    def _look(self):
        self.time += 2 * EARLY
        return self.time

    async def run_out(self):
        for _timer in range(300):
            await self.ring(early=self.lead)


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "bot.db")
    await db.open()
    yield db
    await db.close()


@pytest.fixture(params=range(1, 10))
def watch(request):
    """Whichever look at the clock is the first to be past the moment."""
    watch = Hasty()
    watch.lead = request.param * EARLY
    return watch


@pytest.mark.parametrize(
    ("format", "state"), [("swiss", State.RUNNING), ("league", State.FINISHED)]
)
async def test_a_contest_starts_and_meets_its_deadlines(db, watch, format, state):
    contests = Contests(store=Documents(db, Contest), background=watch, chance=random.Random(1))
    contests.release()
    entrants = [Entrant([Member(n, "x")], checked_in=True) for n in range(1, 5)]
    async with db.transaction() as transaction:
        contest = Contest(1, 1, 1, 9, "Cup", format, starts_at=3600, entrants=entrants, length=1)
        contests.add_in(transaction, contest)
    await watch.run_out()
    assert (await contests.get(1)).state is state


async def test_a_place_in_the_queue_lapses(db, watch):
    queue = Queue(
        store=StoredQueue(db),
        tables=Tables(MoveLog(db), watch, None, 1, {}.get),
        background=watch,
        chance=random.Random(1),
    )
    await queue.join(person(1), False, 1000)
    await watch.run_out()
    assert queue.ticket(1) is None and watch.time < TICKET_SECONDS + 1
