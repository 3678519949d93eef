"""How events are written in the log. Rows of every released format must stay readable."""

import json
from collections.abc import Callable
from dataclasses import fields
from datetime import date
from functools import lru_cache
from typing import Any, get_args

from engine.players.characters import Character
from engine.players.levels import Level
from engine.rules import STANDARD, Card, card, cards, written
from engine.tables.events import By, Event
from engine.tables.state import (
    ERASED,
    Ending,
    FixtureAddress,
    KeptResult,
    Kind,
    Occupant,
    Pace,
    Person,
    ScriptedRound,
    Setup,
    Spot,
)

FORMAT = 1

# How nobody is stored, and someone who has been erased.
_BLANK = Person(0, "", None, 0)
_KINDS = {kind.__name__.lower(): kind for kind in get_args(Event)}


def _written_setup(setup: Setup) -> dict[str, Any]:
    """One field holds either a fixture's address or a daily contest's date."""
    data = setup._asdict() | {"rules": setup.rules.options()}
    day = data.pop("day")
    if not any(setup.characters):
        del data["characters"]
    if setup.league is None:
        del data["league"]
    if setup.look_back:
        del data["look_back"]
    if not setup.by_token:
        del data["by_token"]
    if setup.played_on_from is None:
        del data["played_on_from"]
    if setup.closes_at is None:
        del data["closes_at"]
    data["fixture"] = ":".join(map(str, setup.fixture)) if setup.fixture else day and str(day)
    return data


def _read_setup(data: dict[str, Any]) -> Setup:
    setup, occasion = Setup(**data), data.get("fixture")
    fixture = day = None
    if occasion and setup.kind == Kind.DAILY:
        day = date.fromisoformat(occasion)
    elif occasion:
        contest, stage, table, leg, draw = occasion.split(":")
        fixture = FixtureAddress(int(contest), int(stage), int(table), int(leg), draw)
    return setup._replace(
        rules=STANDARD.changed(data["rules"]),
        kind=Kind(setup.kind),
        played_on_from=setup.played_on_from and Spot(*setup.played_on_from),
        pace=Pace(setup.pace),
        levels=tuple(map(Level, setup.levels)),
        characters=tuple(it and Character(it) for it in setup.characters),
        fixture=fixture,
        day=day,
    )


def person_data(person: Occupant | None) -> dict[str, Any]:
    stored = person if isinstance(person, Person) else _BLANK
    return {name: value for name, value in stored._asdict().items() if name != "id"}


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "setup": _written_setup,
    "person": person_data,
    "hands": lambda hands: [written(hand) for hand in hands],
    "move": lambda move: str(move) if isinstance(move, Card) else move,
    "script": lambda script: [
        [dealer, _WRITERS["hands"](hands), [*map(_WRITERS["move"], moves)]]
        for dealer, hands, moves in script
    ],
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "setup": _read_setup,
    "hands": lambda hands: tuple(cards(hand) for hand in hands),
    "move": lambda move: card(move) if isinstance(move, str) else move,
    "script": lambda script: tuple(
        ScriptedRound(dealer, _READERS["hands"](hands), tuple(map(_READERS["move"], moves)))
        for dealer, hands, moves in script
    ),
    "by": By,
    "ending": Ending,
    "points": tuple,
    "results": lambda rows: tuple(KeptResult(*row) for row in rows),
}


def to_row(event: Event) -> tuple[str, int | None, str]:
    """(kind, user id, data). A person's id has its own column, so their rows can be found."""
    data = {field.name: getattr(event, field.name) for field in fields(event)}
    user_id = (data["person"] or _BLANK).id if "person" in data else None
    plain = {name: _WRITERS[name](it) if name in _WRITERS else it for name, it in data.items()}
    return type(event).__name__.lower(), user_id, json.dumps(plain, separators=(",", ":"))


def from_row(kind: str, user_id: int | None, text: str) -> Event:
    return _move_from(text) if kind == "moved" else _from_row(kind, user_id, text)


@lru_cache(maxsize=2048)
def _move_from(text: str) -> Event:
    """Nearly every row is a move, and there are only about a thousand different ones."""
    return _from_row("moved", None, text)


def _from_row(kind: str, user_id: int | None, text: str) -> Event:
    plain = json.loads(text)
    data = {name: _READERS[name](it) if name in _READERS else it for name, it in plain.items()}
    if "person" in data:
        absent = None if kind == "held" else ERASED
        data["person"] = Person(user_id, **data["person"]) if user_id else absent
    event: Event = _KINDS[kind](**data)
    return event
