"""Where each person stands on the ladder."""

import json

from engine.competition.boards import Page
from engine.competition.ladder import (
    LEAGUES,
    TOP,
    Climb,
    Outcome,
    Standing,
    climb_at,
    climbed,
    feats_of_height,
)
from engine.store.achievements import new_feats_at
from engine.store.database import Database
from engine.store.ranking import Ranking
from engine.tables.state import Table
from engine.transaction import Insert, Statement

# Heights are worked out inside the write, or a void and a match's end could each miss the other.
# So SQL is given the rule as a table, by height, league and place.
_RULE = json.dumps(
    [
        [
            [climbed(height, league, place) for place in (1, 2, 3, 4)]
            for league in range(len(LEAGUES))
        ]
        for height in range(TOP + 1)
    ]
)
_HEIGHTS_FROM = """
INSERT OR REPLACE INTO climbs WITH RECURSIVE walk AS (
    SELECT ?2 - 1 AS table_id, NULL AS league, NULL AS place, coalesce((
        SELECT height FROM climbs WHERE user_id = ?1 AND table_id < ?2 ORDER BY table_id DESC
    ), 0) AS height
    UNION ALL
    SELECT later.table_id, later.league, later.place,
        json_extract(?3, printf('$[%d][%d][%d]', walk.height, later.league, later.place - 1))
    FROM walk CROSS JOIN climbs AS later WHERE later.user_id = ?1 AND later.table_id = (
        SELECT min(table_id) FROM climbs WHERE user_id = ?1 AND table_id > walk.table_id
    )
) SELECT ?1, * FROM walk WHERE table_id >= ?2
"""
# Whoever is on one of a place's boards, or has played its daily. Someone anonymous is listed only
# where they have played a ladder match, so that nothing of theirs is carried to another place.
_MEMBERS = Ranking(
    """(
    SELECT * FROM (
        SELECT user_id, guild_id, (
            SELECT height FROM climbs WHERE user_id = names.user_id ORDER BY table_id DESC
        ) AS height FROM names
    ) AS member WHERE height IS NOT NULL AND (
        NOT EXISTS (
            SELECT 1 FROM preferences WHERE id = user_id AND json_extract(data, '$.anonymous')
        ) OR EXISTS (
            SELECT 1 FROM climbs CROSS JOIN results USING (table_id)
            WHERE climbs.user_id = member.user_id AND results.guild_id = member.guild_id
        )
    ))""",
    "guild_id = ?",
    "height",
    "height DESC, user_id",
    "NULL",
)


def climbing(table: Table) -> list[Statement]:
    if (climb := climb_at(table)) is None:
        return []
    return [Insert("climbs", (*climb, 0)), (_HEIGHTS_FROM, (climb.user_id, table.id, _RULE))]


def taking_back(user_id: int, table_id: int) -> list[Statement]:
    """Later matches keep the gains of the leagues that they were played in."""
    return [
        ("DELETE FROM climbs WHERE table_id = ?", (table_id,)),
        (_HEIGHTS_FROM, (user_id, table_id, _RULE)),
    ]


async def afterword(db: Database, table: Table) -> Outcome | None:
    if (climb := climb_at(table)) is None:
        return None
    before, best = await _standing_before(db, climb.user_id, table.id)
    after = Standing(climbed(before.height, climb.league, climb.place), before.matches + 1)
    reached = feats_of_height(after.height) - feats_of_height(best)
    return Outcome(before, after, (*await new_feats_at(db, table), *reached))


async def _standing_before(db: Database, user_id: int, table_id: float) -> tuple[Standing, int]:
    """With their greatest height until then."""
    earlier = "FROM climbs WHERE user_id = ?1 AND table_id < ?2"
    height, matches, best = await db.row(
        f"SELECT (SELECT height {earlier} ORDER BY table_id DESC), count(*), max(height) {earlier}",
        *(user_id, table_id),
    )
    return Standing(height or 0, matches), best or 0


class Climbs:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def standing(self, user_id: int) -> Standing:
        return (await _standing_before(self._db, user_id, float("inf")))[0]

    async def gave_up_last(self, user_id: int) -> bool:
        return bool(
            await self._db.row(
                "SELECT 1 FROM results WHERE left_early"
                " AND table_id = (SELECT max(table_id) FROM climbs WHERE user_id = ?)",
                user_id,
            )
        )

    async def members(self, place_id: int, number: int, asker: int) -> Page:
        """A score is a height."""
        return await _MEMBERS.page(self._db, (place_id,), number, asker)

    async def latest_in(self, place_id: int, user_ids: list[int]) -> list[Climb]:
        rows = await self._db.rows(
            "SELECT climbs.user_id, table_id, league, climbs.place"
            " FROM climbs CROSS JOIN results USING (table_id)"
            " WHERE climbs.user_id IN (SELECT value FROM json_each(?)) AND guild_id = ?"
            " ORDER BY table_id DESC",
            *(json.dumps(user_ids), place_id),
        )
        return [Climb(*row) for row in rows]
