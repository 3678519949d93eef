"""Kills the bot with SIGKILL at random moments under load, and audits what each death leaves."""

import asyncio
import logging
import multiprocessing
import os
import random
import shutil
import sqlite3
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

from cogs.client import load_fonts_and_words
from engine.calendar import DAY
from engine.players import levels
from engine.tables.results import is_rated
from harness.audit import Broken
from harness.club import Club
from harness.promises import (
    Promises,
    audit_by_doctor,
    audit_promises,
    audit_ratings,
    audit_the_end,
)

_MOST_MOVES, _MOST_MOVES_IF_SMALL = 200, 40
_DURING_START = 0.15
# These are over in milliseconds, and too rare for a blind kill to land in. By chance of a kill.
_AIMED_AT = {"void": 0.8, "erasure": 0.3, "daily": 0.1, "challenge try": 0.1, "undo": 0.03}
_LIVES_A_DAY = 12
_THOROUGH_EVERY = 20
_STUCK_SECONDS = 60
_LEFT_BEHIND = {
    "a rating due": "to_rate",
    "a recount unfinished": "to_rate_again",
    # A recount's first commit takes away the void match's steps.
    "a recount half done": "to_rate_again WHERE NOT EXISTS"
    " (SELECT 1 FROM rating_steps JOIN acts USING (table_id))",
    "a table on the shelf": "shelf",
    "the expert's daily unfinished": "daily_experts WHERE rounds IS NULL",
    "erased data still to clear": "meta WHERE key = 'scrub owed'",
}


class _Reporter(logging.Handler):
    def __init__(self, pipe):
        super().__init__(logging.ERROR)
        self.pipe = pipe

    def emit(self, record):
        self.pipe.send(("failed", self.format(record)))


def _life(pipe, path, number, seed, channel_ids, last, small):
    async def live():
        club = Club(seed, lambda *news: pipe.send(news), winding_down=last, small=small)
        await club.build(100 * (number + 1) + DAY * (number // _LIVES_A_DAY), channel_ids)
        pipe.send(("starting", None))
        await club.start(path)
        pipe.send(("started", None))
        await club.play()
        club.world.env.raise_errors()
        await club.bot.shut_down()
        pipe.send(("done", None))

    # A kill leaves the expert's semaphores to Python's tracker, which clears them with a warning.
    os.environ["PYTHONWARNINGS"] = "ignore:::multiprocessing.resource_tracker"
    logging.root.handlers = [_Reporter(pipe)]
    try:
        asyncio.run(live())
    except Exception:
        pipe.send(("failed", traceback.format_exc()))


class Trial:
    def __init__(self, folder, seed, small=False):
        """A `small` club has fewer people, and no expert."""
        self.path, self.copy = folder / "bot.db", folder / "copy.db"
        self.chance, self.small = random.Random(seed), small
        self.promises, self.tables, self.counts = Promises(), {}, Counter()
        self.start_seconds = 0

    def run(self, kills):
        load_fonts_and_words()
        if not self.small:
            _compile_the_expert()
        for number in range(kills):
            self._one_life(number, last=False)
            self._audit()
            left = [name for name, rows in _LEFT_BEHIND.items() if self._how_many(rows)]
            self.counts.update(f"kills that left {name}" for name in left)
            if (number + 1) % _THOROUGH_EVERY == 0 or "a recount unfinished" in left:
                self._audit_thoroughly()
        self._one_life(kills, last=True)
        self._audit()
        self._audit_thoroughly()
        audit_the_end(self.copy, self.tables, expert_plays=not self.small)
        self._count()

    def _one_life(self, number, last):
        fork = multiprocessing.get_context("fork")
        self.pipe, theirs = fork.Pipe(duplex=False)
        channel_ids = {it.setup.channel_id for it in self.tables.values()} - {0}
        seed = self.chance.getrandbits(32)
        child = fork.Process(
            target=_life, args=(theirs, self.path, number, seed, channel_ids, last, self.small)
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
        # Its own, so that what a life happens to hold does not change the later lives' seeds.
        chance = random.Random(self.chance.getrandbits(32))
        if self.start_seconds and chance.random() < _DURING_START:
            time.sleep(chance.uniform(0, self.start_seconds))
            self.counts["kills aimed at start-up"] += 1
            return
        began = time.monotonic()
        self._wait_for("started")
        # The quickest, since a start that waits for the expert is far longer than most.
        self.start_seconds = min(self.start_seconds or _STUCK_SECONDS, time.monotonic() - began)
        moves = chance.randint(1, _MOST_MOVES_IF_SMALL if self.small else _MOST_MOVES)
        while moves:
            kind, *_facts = self._wait_for("asked")
            moves -= kind == "move"
            if chance.random() < _AIMED_AT.get(kind, 0):
                self.counts[f"kills aimed at {kind}"] += 1
                break
        time.sleep(chance.uniform(0, 0.15))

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
            if kind == "seen":
                self.counts[f"tables {what[0]}"] += 1
            if kind in ("asked", "told"):
                getattr(self.promises, kind).add(what)
        return what

    def _audit(self):
        """On a copy, so that the next start has to recover the write-ahead log for itself."""
        for suffix in ("", "-wal"):
            if Path(f"{self.path}{suffix}").exists():
                shutil.copyfile(f"{self.path}{suffix}", f"{self.copy}{suffix}")
        self.tables = audit_promises(self.copy, self.promises)

    def _audit_thoroughly(self):
        self.counts["audits by doctor and by a fresh count of ratings"] += 1
        audit_by_doctor(self.copy)
        audit_ratings(self.copy)

    def _how_many(self, rows):
        with closing(sqlite3.connect(self.copy)) as db:
            return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def _count(self):
        tables, told = self.tables.values(), self.promises.told
        self.counts.update(f"acknowledged, {it[0]}" for it in told)
        self.counts.update(f"tables, {it.setup.kind}" for it in tables)
        self.counts["tables, rated and not void"] = sum(map(is_rated, tables))
        self.counts["tables, to a target"] = sum(bool(it.setup.rules.target) for it in tables)
        self.counts["tournaments"] = self._how_many("documents WHERE kind = 'contest'")
        self.counts["longest streak"] = max(it[2] for it in told if it[0] == "streak")


def _compile_the_expert():
    """Once, or each kill would cut the compiling short. Elsewhere, as it starts threads."""
    process = multiprocessing.get_context("fork").Process(
        target=levels.warm_up, args=(levels.Level.EXPERT,)
    )
    process.start()
    process.join()
