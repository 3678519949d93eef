"""How contests and scorecards are written as JSON. Every released form must stay readable.

Stored, every player has an id and a name, and 0 stands for anyone who has no id.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from engine.competition.contest import Contest
from engine.competition.players import Vacancy
from engine.competition.scorecard import Scorecard

Document = TypeVar("Document", Contest, Scorecard)
Json = dict[str, Any]
UNREADABLE = (msgspec.DecodeError, LookupError, TypeError, AttributeError)

_IDS = ("organiser", "keeper", "last_editor")


def to_json(document: Contest | Scorecard) -> bytes:
    data = msgspec.to_builtins(document)
    for players in _player_lists(data):
        players[:] = map(_stored_player, players)
    data |= {field: data[field] or 0 for field in _IDS if field in data}
    for entrant in data.get("entrants", ()):
        if data["rules"]["partners"] and len(entrant["members"]) == 1:
            entrant["asked"] = entrant["asked"] or 0
    return msgspec.json.encode(data)


def from_json(text: bytes, shape: type[Document]) -> Document:
    """Raises one of UNREADABLE."""
    data = msgspec.json.decode(text)
    for players in _player_lists(data):
        players[:] = (_typed_player(player, data) for player in players)
    data |= {field: data[field] or None for field in _IDS if field in data}
    for entrant in data.get("entrants", ()):
        entrant["asked"] = entrant["asked"] or None
    return msgspec.convert(data, shape, str_keys=True)


def _player_lists(data: Json) -> Iterator[list[Json]]:
    yield data.get("players", [])
    yield from (entrant["members"] for entrant in data.get("entrants", ()))
    yield from (notice["people"] for notice in data.get("notices", ()))


def _stored_player(player: Json) -> Json:
    unnamed = Vacancy.name if player["type"] == "Vacancy" else ""
    return {"id": player.get("id", 0), "name": player.get("name", unnamed)}


def _typed_player(player: Json, document: Json) -> Json:
    if player["id"]:
        return player | {"type": "Member"}
    if player["name"] == Vacancy.name and document.get("contest_id"):
        return {"type": "Vacancy"}
    return {"type": "Guest", "name": player["name"]} if player["name"] else {"type": "Erased"}
