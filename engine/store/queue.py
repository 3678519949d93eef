"""Who is waiting for a public table, so that a restart loses nobody."""

import json
from collections.abc import Iterable

from engine.competition.matchmaking import Ticket
from engine.store.database import Database
from engine.store.log_format import person_data
from engine.tables.state import Person
from engine.transaction import Statement, Transaction


class StoredQueue:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def tickets(self) -> list[Ticket]:
        rows = await self._db.rows("SELECT * FROM queue ORDER BY since")
        return [
            Ticket(Person(user_id, **json.loads(person)), bool(partners), *rest)
            for user_id, person, partners, *rest in rows
        ]

    def transaction(self) -> Transaction:
        return self._db.transaction()

    def saving(self, ticket: Ticket) -> list[Statement]:
        person = ticket.person
        row = (person.id, json.dumps(person_data(person)), *ticket[1:])
        return [("INSERT OR REPLACE INTO queue VALUES (?, ?, ?, ?, ?, ?, ?)", row)]

    def dropping(self, user_ids: Iterable[int]) -> list[Statement]:
        return [("DELETE FROM queue WHERE user_id = ?", (user_id,)) for user_id in user_ids]
