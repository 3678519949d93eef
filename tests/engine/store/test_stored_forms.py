"""What has a type of its own in memory is stored as it always was."""

import json
import sqlite3
from contextlib import closing

from engine.competition.contest import Contest, Entrant
from engine.competition.players import Guest, Member, Vacancy
from engine.competition.scorecard import Scorecard
from engine.rules import STANDARD
from engine.store.document_format import from_json, to_json
from engine.store.log_format import from_row, to_row
from engine.tables.events import Held, Opened
from engine.tables.state import ERASED
from tests.fixtures.scene import DATABASE


def released(sql):
    with closing(sqlite3.connect(f"{DATABASE.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(sql).fetchall()


def holds(new, old):
    """Every released field, with its value. A later release may add others."""
    if isinstance(old, dict):
        return all(holds(new[field], value) for field, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_released_event_is_written_back_as_it_was():
    rows = released("SELECT kind, user_id, data FROM log")
    events = [from_row(*row) for row in rows]
    for (kind, user_id, data), event in zip(rows, events, strict=True):
        assert to_row(event)[:2] == (kind, user_id)
        assert holds(json.loads(to_row(event)[2]), json.loads(data))
    setups = [event.setup for event in events if isinstance(event, Opened)]
    assert {str(setup.day) for setup in setups} == {"None", "2026-01-01"}
    assert [setup.fixture[:4] for setup in setups if setup.fixture] == [(2, 0, 0, 0)]
    assert any(getattr(event, "person", None) == ERASED for event in events)


def test_every_released_document_is_written_back_as_it_was():
    rows = released("SELECT kind, data FROM documents")
    assert len(rows) == 3
    for kind, data in rows:
        again = json.loads(to_json(from_json(data, Contest if kind == "contest" else Scorecard)))
        # Whether a card is confirmed is read from its event.
        assert holds(again | {"confirmed": False}, json.loads(data))


def test_a_seat_kept_for_nobody_is_stored_under_id_0():
    row = to_row(Held(2, None))
    assert row[1] == 0 and from_row(*row) == Held(2, None)


def test_a_guest_an_erased_person_and_an_empty_seat_stay_apart():
    players = [Member(5, "Asha"), Guest("Ram"), ERASED, Vacancy()]
    card = Scorecard(1, 1, None, STANDARD, players, contest_id=1)
    stored = json.loads(to_json(card))
    assert [tuple(it.values()) for it in stored["players"]] == [
        (5, "Asha"),
        (0, "Ram"),
        (0, ""),
        (0, "—"),
    ]
    assert (stored["keeper"], from_json(to_json(card), Scorecard)) == (0, card)


def test_half_a_pair_whose_partner_was_erased_still_waits():
    rules, half = STANDARD.changed({"partners": True}), Entrant([Member(5, "Asha")])
    contest = Contest(1, 1, 1, None, "Cup", "swiss", rules, entrants=[half])
    assert json.loads(to_json(contest))["entrants"][0]["asked"] == 0
    assert from_json(to_json(contest), Contest) == contest and not contest.is_whole(half)
