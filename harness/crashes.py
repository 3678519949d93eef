"""Kills the bot with SIGKILL at random moments under load, and audits what each death leaves."""

import asyncio
import logging
import multiprocessing
import random
import shutil
import sqlite3
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

from cogs.client import load_fonts_and_words
from engine.competition.contest import Contest, State
from engine.store.document_format import from_json
from engine.tables.results import is_rated
from engine.tables.state import Kind, Status
from harness.audit import Broken, audit, expect
from harness.club import Club

_MOST_MOVES = 40
_DURING_START = 0.15
_STUCK_SECONDS = 60


class _Reporter(logging.Handler):
    def __init__(self, pipe):
        super().__init__(logging.ERROR)
        self.pipe = pipe

    def emit(self, record):
        self.pipe.send(("failed", self.format(record)))


def _life(pipe, path, number, seed, channel_ids, last):
    async def live():
        club = Club(seed, lambda move: pipe.send(("move", move)), winding_down=last)
        await club.build(10 * (number + 1), channel_ids)
        pipe.send(("starting", None))
        await club.start(path)
        pipe.send(("started", None))
        await club.play()
        club.world.env.raise_errors()
        await club.bot.shut_down()
        pipe.send(("done", None))

    logging.root.handlers = [_Reporter(pipe)]
    try:
        asyncio.run(live())
    except Exception:
        pipe.send(("failed", traceback.format_exc()))


class Trial:
    def __init__(self, folder, seed):
        self.path, self.copy = folder / "bot.db", folder / "copy.db"
        self.chance = random.Random(seed)
        self.acknowledged, self.tables, self.counts = set(), {}, Counter()
        self.start_seconds = 0

    def run(self, kills):
        load_fonts_and_words()
        for number in range(kills + 1):
            self._one_life(number, last=number == kills)
            self._audit()
        self._audit_the_end()

    def _one_life(self, number, last):
        fork = multiprocessing.get_context("fork")
        self.pipe, theirs = fork.Pipe(duplex=False)
        channel_ids = {it.setup.channel_id for it in self.tables.values()} - {0}
        seed = self.chance.getrandbits(32)
        child = fork.Process(
            target=_life, args=(theirs, self.path, number, seed, channel_ids, last)
        )
        child.start()
        theirs.close()
        try:
            self._wait_for("starting")
            if last:
                self._wait_for("done")
            else:
                self._wait_for_a_moment()
        finally:
            child.kill()
            child.join()
        with self.pipe:
            self._wait_for("gone")

    def _wait_for_a_moment(self):
        self.counts["kills"] += 1
        if self.start_seconds and self.chance.random() < _DURING_START:
            time.sleep(self.chance.uniform(0, self.start_seconds))
            self.counts["kills aimed at start-up"] += 1
            return
        began = time.monotonic()
        self._wait_for("started")
        self.start_seconds = time.monotonic() - began
        for _move in range(self.chance.randint(1, _MOST_MOVES)):
            self._wait_for("move")
        time.sleep(self.chance.uniform(0, 0.02))

    def _wait_for(self, wanted):
        kind = None
        while kind != wanted:
            if not self.pipe.poll(_STUCK_SECONDS):
                raise Broken(f"Play is stuck: nothing for {_STUCK_SECONDS} s, waiting for {wanted}")
            try:
                kind, what = self.pipe.recv()
            except EOFError:
                kind, what = "gone" if wanted == "gone" else "failed", "it died by itself"
            if kind == "failed":
                raise Broken(f"The bot failed: {what}")
            if kind == "move":
                self.acknowledged.add(what)

    def _audit(self):
        """On a copy, so that the next start has to recover the write-ahead log for itself."""
        for suffix in ("", "-wal"):
            if Path(f"{self.path}{suffix}").exists():
                shutil.copyfile(f"{self.path}{suffix}", f"{self.copy}{suffix}")
        self.tables = audit(self.copy, self.acknowledged)

    def _audit_the_end(self):
        tables = self.tables.values()
        unfinished = [it.id for it in tables if it.status is not Status.FINISHED]
        expect("Every table finishes", unfinished, [])
        with closing(sqlite3.connect(self.copy)) as db:
            expect("Every rated table is rated", db.execute("SELECT * FROM to_rate").fetchall(), [])
            stored = db.execute("SELECT data FROM documents WHERE kind = 'contest'").fetchall()
        contests = [from_json(data, Contest) for (data,) in stored]
        expect("Every event ends", [it.id for it in contests if it.state != State.FINISHED], [])
        fixtures = [it for event in contests for stage in event.stages for it in stage.fixtures]
        expect(
            "Each fixture is played once, and has its table's score",
            [(leg.table_id, *leg.outcome.points) for it in fixtures for leg in it.legs],
            [(it.id, *it.match.totals) for it in tables if it.setup.kind is Kind.FIXTURE],
        )
        self.counts["acknowledged moves"] = len(self.acknowledged)
        self.counts.update(f"{it.setup.kind} tables" for it in tables)
        self.counts["rated tables"] = sum(map(is_rated, tables))
        self.counts["tournaments"] = len(contests)
