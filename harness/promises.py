"""What the club's regulars asked for and were told, checked against a database."""

import asyncio
import json
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from engine.competition.contest import Contest, State
from engine.competition.daily import streak_on
from engine.competition.ladder import feats_of_height
from engine.competition.scorecard import Scorecard
from engine.store import audit as doctor
from engine.store.backup import snapshot
from engine.store.database import Database
from engine.store.document_format import from_json
from engine.store.ratings import Ratings
from engine.tables.state import ERASED, Kind, Status
from harness.audit import audit, deeds_at, expect

_FIRST, _SECOND = ([3, 3, 3, 3], [4, 3, 3, 3]), ([2, 4, 3, 2], [1, 5, 4, 3])
_MENDED, _MISTAKE = ([3, 3, 3, 3], [2, 5, 3, 3]), ([2, 4, 3, 2], [13, 0, 0, 0])
CARD_EDITS = (
    ("scorecard entry", {"bids": "3 3 3 3", "tricks": "4 3 3 3"}, [_FIRST]),
    ("scorecard correction", {"round": "1", "tricks": "2 5 3 3"}, [_MENDED]),
    ("scorecard entry", {"bids": "2 4 3 2", "tricks": "1 5 4 3"}, [_MENDED, _SECOND]),
    ("scorecard correction", {"round": "2", "tricks": "13 0 0 0"}, [_MENDED, _MISTAKE]),
    ("scorecard undo", {}, [_MENDED, _SECOND]),
)
"""In order: the edit, what is typed for it, and the rounds that the card then has."""

# Nobody can name these before they are told of them. Other checks find one that counts twice.
_UNASKED = {
    *("card chosen ahead", "challenge", "ladder step", "achievement", "streak", "expert's figure"),
}


@dataclass
class Promises:
    """A deed is its kind, and then facts that no other deed of that kind has."""

    asked: set = field(default_factory=set)
    told: set = field(default_factory=set)


def audit_promises(path, promises):
    """What must hold after any kill. Gives every table by id. Raises Broken."""
    tables = audit(path)
    with closing(sqlite3.connect(path)) as db:
        done = Counter(deeds_in(db, tables))
        for kind in sorted({it[0] for it in promises.told - done.keys()}):
            told = {it for it in promises.told if it[0] == kind}
            expect(f"No acknowledged {kind} is lost", told & done.keys(), told)
        wanted = [it for it in done.elements() if it[0] not in _UNASKED]
        expect("Nothing is done twice, or unasked", wanted, promises.asked.intersection(wanted))
        _audit_copies(db, tables.values())
    return tables


def deeds_in(db, tables):
    for table in tables.values():
        for deed in deeds_at(db, table.id):
            yield deed
            if deed[0] == "move":
                yield ("card chosen ahead", *deed[1:])
        if table.setup.rules.target and table.setup.rules.miss == "shortfall":
            yield "house rule", table.id
        if table.seats[0].owner == ERASED:
            yield "erasure", table.id
    yield from _daily_deeds(db, tables.values())
    for user_id, table_id, height in db.execute("SELECT user_id, table_id, height FROM climbs"):
        yield "ladder step", table_id, height
        yield from (("achievement", user_id, str(it)) for it in feats_of_height(height))
    yield from db.execute("SELECT 'achievement', user_id, feat FROM feats")
    yield from db.execute(
        "SELECT 'challenge', code, user_id FROM challenges"
        " JOIN challenge_players ON challenge_id = id WHERE role = 'named'"
    )
    codes = dict(db.execute("SELECT deal_key, code FROM challenges"))
    for it in _of_kind(tables.values(), Kind.CHALLENGE):
        yield "challenge try", codes.get(it.setup.deal_key), it.seats[0].owner.id
    for card in _documents(db, Scorecard):
        yield "scorecard", card.id
        yield from ((it[0], card.id, n) for n, it in enumerate(CARD_EDITS[: card.version]))


def _daily_deeds(db, tables):
    finished = {}
    for it in _of_kind(tables, Kind.DAILY):
        user_id, day = it.seats[0].owner.id, it.setup.day
        yield "daily", user_id, str(day)
        if it.match.winners:
            finished.setdefault(user_id, []).append(day)
            yield "streak", it.id, streak_on(day, finished[user_id]).days
    for day, rounds in db.execute("SELECT name, rounds FROM daily_experts WHERE rounds NOT NULL"):
        yield "expert's figure", day, *(points for _bid, _won, points in json.loads(rounds))


def _of_kind(tables, kind):
    return [it for it in tables if it.setup.kind is kind]


def _documents(db, shape):
    sql = "SELECT data FROM documents WHERE kind = ?"
    return [from_json(data, shape) for (data,) in db.execute(sql, (shape.__name__.lower(),))]


def _audit_copies(db, tables):
    """What is written beside the log, and that `doctor` does not compare with it."""

    def rows(sql):
        return db.execute(sql).fetchall()

    dailies = _of_kind(tables, Kind.DAILY)
    expect(
        "Each daily uses up a try at its day's deals",
        rows("SELECT table_id, name, deal_key FROM tries JOIN deal_sets USING (guild_id, name)"),
        [(it.id, str(it.setup.day), it.setup.deal_key) for it in dailies],
    )
    expect(
        "Streaks are read from the days that were finished",
        rows("SELECT table_id, day FROM results WHERE board = 'daily' AND day NOT NULL"),
        [(it.id, str(it.setup.day)) for it in dailies if it.match.winners],
    )
    expect(
        "A challenge knows its tries, and which have ended",
        rows("SELECT table_id, user_id, turn NOT NULL FROM challenge_players WHERE table_id"),
        [(it.id, it.seats[0].owner.id, it.closed) for it in _of_kind(tables, Kind.CHALLENGE)],
    )
    earned = rows("SELECT user_id, feat, table_id FROM feats")
    expect("A match earns an achievement once", earned, set(earned))
    expect(
        "Each void is in the moderators' log once",
        rows("SELECT table_id FROM acts"),
        [(it.id,) for it in tables if it.voided],
    )
    shelved = rows("SELECT table_id, user_id FROM shelf")
    alone = {(it.id, user_id) for it in tables if it.alone for user_id in it.user_ids}
    expect("The shelf has only live tables, under their player", shelved, alone & set(shelved))
    # A regular opens a table only if the bot says that they have none.
    seated = [user_id for it in tables for user_id in it.user_ids]
    expect("The bot remembers everyone's table", seated, set(seated))
    expect(
        "An erasure leaves no name behind",
        rows("SELECT user_id FROM names EXCEPT SELECT user_id FROM log"),
        [],
    )
    cards = _documents(db, Scorecard)
    rounds = dict(enumerate([[], *(it[2] for it in CARD_EDITS)]))
    expect(
        "A scorecard shows each edit once",
        [(it.id, str(it.rounds)) for it in cards],
        [(it.id, str(rounds.get(it.version))) for it in cards],
    )


def audit_by_doctor(path):
    expect("Doctor finds nothing", [it.text for it in doctor.audit(path) if not it.ok], [])


def audit_ratings(path):
    """Nobody in the club has two rated tables at once, so the order of rating cannot differ."""

    async def both_ways(copy):
        db, found = Database(copy, is_scratch=True), []
        await db.open()
        try:
            for count in (Ratings(db).catch_up, Ratings(db).rebuild):
                await count()
                found.append(
                    [it for name in stored for it in await db.rows(f"SELECT * FROM {name}")]
                )
        finally:
            await db.close()
        return found

    stored = ("ratings", "rating_history")
    with snapshot(path) as copy:
        expect("Ratings come to what a count from nothing gives", *asyncio.run(both_ways(copy)))


def audit_the_end(path, tables, expert_plays):
    """What must hold once everything has been played out."""
    tables = tables.values()
    expect("Every table finishes", [it.id for it in tables if it.status is not Status.FINISHED], [])
    with closing(sqlite3.connect(path)) as db:
        owed = {
            "Every rated table is rated": "to_rate",
            "Every recount ends": "to_rate_again",
            "Erased data is cleared from the file": "meta WHERE key = 'scrub owed'",
        }
        if expert_plays:
            owed["The expert plays every day's deals"] = (
                "tries LEFT JOIN daily_experts USING (guild_id, name) WHERE rounds IS NULL"
            )
        for promise, rows in owed.items():
            expect(promise, db.execute(f"SELECT * FROM {rows}").fetchall(), [])
        contests = _documents(db, Contest)
    expect("Every event ends", [it.id for it in contests if it.state != State.FINISHED], [])
    fixtures = [it for event in contests for stage in event.stages for it in stage.fixtures]
    expect(
        "Each fixture is played once, and has its table's score",
        [(leg.table_id, *leg.outcome.points) for it in fixtures for leg in it.legs],
        [(it.id, *it.match.totals) for it in _of_kind(tables, Kind.FIXTURE)],
    )
