"""Tournaments, leagues and scorecards: each is stored whole, as JSON, on every change."""

import json
import logging
from typing import Generic, NamedTuple

from engine.competition.contest import Contest
from engine.store.database import Database
from engine.store.document_format import UNREADABLE, Document, from_json, to_json
from engine.store.numbers import last_number
from engine.store.trophies import awarding
from engine.transaction import Statement, Transaction

log = logging.getLogger(__name__)


class Heading(NamedTuple):
    """Enough of a contest to choose it by."""

    id: int
    format: str
    state: str
    channel_id: int


class Documents(Generic[Document]):
    def __init__(self, db: Database, shape: type[Document]) -> None:
        self._db = db
        self._shape: type[Document] = shape
        self._kind = shape.__name__.lower()
        self._last_id = 0

    async def next_id(self) -> int:
        (stored,) = await self._db.row(last_number(self._kind))
        self._last_id = max(self._last_id, stored) + 1
        return self._last_id

    def transaction(self) -> Transaction:
        return self._db.transaction()

    def saving(self, document: Document) -> list[Statement]:
        key: tuple[str, int] = (self._kind, document.id)
        return [
            (
                "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)",
                (*key, document.guild_id, document.live, to_json(document)),
            ),
            (
                "INSERT OR IGNORE INTO named_in SELECT value, ?, ? FROM json_each(?)",
                (*key, json.dumps(list(document.user_ids))),
            ),
            *_trophies(document),
        ]

    async def get(self, number: int) -> Document | None:
        return next(iter(await self._where("id = ?", number)), None)

    async def live(self) -> list[Document]:
        return await self._where("live")

    async def headings_in(self, guild_id: int) -> list[Heading]:
        """All of a server's contests, newest first."""
        rows = await self._db.rows(
            "SELECT id, json_extract(CAST(data AS TEXT), '$.format', '$.state', '$.channel_id')"
            " FROM documents WHERE kind = ? AND guild_id = ? AND json_valid(CAST(data AS TEXT))"
            " ORDER BY id DESC",
            *(self._kind, guild_id),
        )
        return [Heading(number, *json.loads(fields)) for number, fields in rows]

    async def naming(self, user_id: int) -> list[Document]:
        ids = "SELECT id FROM named_in WHERE user_id = ? AND kind = documents.kind"
        return await self._where(f"id IN ({ids}) ORDER BY id", user_id)

    async def _where(self, condition: str, *values: object) -> list[Document]:
        sql = f"SELECT id, data FROM documents WHERE kind = ? AND {condition}"
        found: list[Document] = []
        for number, data in await self._db.rows(sql, self._kind, *values):
            try:
                found.append(from_json(data, self._shape))
            except UNREADABLE:
                log.error("The stored %s %d cannot be read; set aside", self._kind, number)
        return found


def _trophies(document: object) -> list[Statement]:
    return awarding(document) if isinstance(document, Contest) else []
