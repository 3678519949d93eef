"""Everything stored about one person: reading it out, and erasing it."""

import json
from typing import Any

from engine.store.database import Database
from engine.store.log_format import person_data
from engine.store.results import ERASED_ID
from engine.tables.state import ERASED
from engine.transaction import Statement

# Each table that has rows about a person, and the column that says whose they are.
_OWN_ROWS = {
    "preferences": "id",
    "names": "user_id",
    "totals": "user_id",
    "results": "user_id",
    "climbs": "user_id",
    "feats": "user_id",
    "queue": "user_id",
    "ratings": "user_id",
    "rating_history": "user_id",
    "rating_steps": "user_id",
    "named_in": "user_id",
    "event_winners": "user_id",
    "role_holders": "user_id",
    "challenge_players": "user_id",
    "daily_shares": "user_id",
    "daily_reminders": "user_id",
    "reviews": "user_id",
    "accuracies": "user_id",
    "mistakes": "user_id",
    "shelf": "user_id",
    "solvers": "user_id",
    # Their own DM is a place, under their id.
    "server_settings": "id",
    "tries": "guild_id",
}
# These outlast an erasure, all but a bar without the person's id.
_SHARED_ROWS = {
    "log": "user_id",
    "copies": "watcher_id",
    "bars": "user_id",
    "acts": "moderator_id = ?1 OR member_id",
}


class PersonalData:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for table, columns in (_OWN_ROWS | _SHARED_ROWS).items():
            names = [
                name
                for (name,) in await self._db.rows("SELECT name FROM pragma_table_info(?)", table)
            ]
            rows = await self._db.rows(f"SELECT * FROM {table} WHERE {columns} = ?1", user_id)
            found[table] = [dict(zip(names, row, strict=True)) for row in rows]
        return found

    async def tables_dealt(self, user_id: int) -> list[int]:
        """Every table at which they sat and cards were dealt, whatever it counts for."""
        rows = await self._db.rows(
            "SELECT DISTINCT table_id FROM log AS own WHERE user_id = ? AND kind = 'sat' AND EXISTS"
            " (SELECT 1 FROM log WHERE table_id = own.table_id AND kind = 'dealt') ORDER BY 1",
            user_id,
        )
        return [table_id for (table_id,) in rows]

    def erasing(self, user_id: int) -> list[Statement]:
        """Their seats in the log pass to nobody, so other people's matches stay whole."""
        nobody = json.dumps(person_data(ERASED))
        statements: list[Statement] = [
            (
                "UPDATE results SET user_id = ?, guild_id = NULL WHERE user_id = ?",
                (ERASED_ID, user_id),
            ),
            ("DELETE FROM deal_sets WHERE guild_id = ?", (user_id,)),
            ("UPDATE acts SET moderator_id = ? WHERE moderator_id = ?", (ERASED_ID, user_id)),
            ("UPDATE acts SET member_id = ? WHERE member_id = ?", (ERASED_ID, user_id)),
            *(
                (f"DELETE FROM {table} WHERE {column} = ?", (user_id,))
                for table, column in _OWN_ROWS.items()
            ),
        ]
        statements += [
            (
                "UPDATE log SET user_id = NULL, data = json_set(data, '$.person', json(?))"
                " WHERE user_id = ?",
                (nobody, user_id),
            ),
            ("DELETE FROM hands WHERE user_id = ?", (user_id,)),
            ("UPDATE copies SET watcher_id = 0 WHERE watcher_id = ?", (user_id,)),
        ]
        return statements
