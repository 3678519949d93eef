"""Trophies. Those of weeks and seasons are read from the totals, so they follow a void."""

import json
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from engine.calendar import days_of, week_of
from engine.competition.contest import Contest
from engine.competition.trophies import Handover, Trophy, Winner, event_winners
from engine.store.database import Database
from engine.store.results import rows_at
from engine.store.settings import stored_calendar
from engine.tables.choices import Title
from engine.transaction import Insert, Statement

# Not the board against computers, where points come from playing alone for longest. Nor someone
# who tops a board of minus scores by having left before they could score.
_LEADERS = """
SELECT period, board, points, user_id, coalesce(name, '') FROM (
    SELECT ?1 AS guild_id, boards.value AS board, periods.value AS period, (
        SELECT points FROM {totals} WHERE guild_id = ?1 AND board = boards.value
        AND period = periods.value AND (points > 0 OR wins > 0) ORDER BY points DESC LIMIT 1
    ) AS points FROM json_each(?2) AS periods, json_each('["people", "partners"]') AS boards
) CROSS JOIN {totals} USING (guild_id, board, period, points)
LEFT JOIN names USING (user_id, guild_id)
WHERE points > 0 OR wins > 0
ORDER BY period, board DESC, user_id
"""
# One look into the index for each period, however many people have played in it.
_PERIODS = """
WITH RECURSIVE found(board, period) AS (
    VALUES ('people', ''), ('partners', '')
    UNION ALL SELECT board, (
        SELECT min(period) FROM totals
        WHERE guild_id = ?1 AND totals.board = found.board AND totals.period > found.period
    ) FROM found WHERE period IS NOT NULL
) SELECT DISTINCT period FROM found WHERE period != ''
"""
# The totals as they would be without some results, each given as its period, board, person,
# points and win.
_TOTALS_WITHOUT = """(
    SELECT guild_id, board, period, user_id,
        points - coalesce(json_extract(value, '$[3]'), 0) AS points,
        wins - coalesce(json_extract(value, '$[4]'), 0) AS wins
    FROM totals LEFT JOIN json_each(?3) ON json_extract(value, '$[0]') = period
        AND json_extract(value, '$[1]') = board AND json_extract(value, '$[2]') = user_id
    WHERE guild_id = ?1 AND period IN (SELECT json_extract(value, '$[0]') FROM json_each(?3))
)"""


def awarding(contest: Contest) -> list[Statement]:
    """Written with every change to a contest, so that its trophy follows a correction."""
    if contest.finished_at is None and not contest.over:
        return []
    at = contest.finished_at or contest.created_at
    event = (contest.id, contest.guild_id, contest.channel_id, contest.name, at)
    return [
        ("DELETE FROM event_winners WHERE contest_id = ?", (contest.id,)),
        *(Insert("event_winners", (*event, *winner)) for winner in event_winners(contest)),
    ]


class Trophies:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def in_server(self, guild_id: int, now: float) -> list[Trophy]:
        """Newest first."""
        periods = [period for (period,) in await self._db.rows(_PERIODS, guild_id)]
        return await self._among(guild_id, now, periods)

    async def held_by(self, user_id: int, guild_id: int, now: float) -> list[Trophy]:
        sql = "SELECT DISTINCT period FROM totals WHERE user_id = ? AND guild_id = ?"
        periods = [period for (period,) in await self._db.rows(sql, user_id, guild_id)]
        found = await self._among(guild_id, now, periods, user_id)
        return [it for it in found if user_id in it.holders]

    async def _among(
        self, guild_id: int, now: float, periods: Collection[str], winner: int | None = None
    ) -> list[Trophy]:
        found = await self._of_boards(guild_id, now, periods)
        found += await self._of_events(guild_id, winner)
        return sorted(found, key=lambda it: (it.at, len(it.key), it.key), reverse=True)

    async def changed_by_voiding(self, guild_id: int, table_id: int, now: float) -> list[Handover]:
        """The closed weeks and seasons that would have another champion without this match."""
        lost = [
            (period, row.board, row.user_id, row.points, row.won)
            for row in await rows_at(self._db, table_id)
            for scope, period in row.totalled_under()
            if scope == guild_id
        ]
        periods = {it[0] for it in lost}
        before = {it.period: it for it in await self._of_boards(guild_id, now, periods)}
        after = {
            it.period: it for it in await self._of_boards(guild_id, now, periods, json.dumps(lost))
        }
        changes = (
            Handover(
                (before.get(it) or after[it]),
                before[it].winners if it in before else (),
                after[it].winners if it in after else (),
            )
            for it in sorted(periods & {*before, *after})
        )
        return [it for it in changes if it.before != it.after]

    async def servers_of(self, user_id: int) -> list[int]:
        """Wherever this person is on a board, or has won an event."""
        rows = await self._db.rows(
            "SELECT guild_id FROM names WHERE user_id = ?1"
            " UNION SELECT guild_id FROM event_winners WHERE user_id = ?1",
            user_id,
        )
        return [guild_id for (guild_id,) in rows]

    async def _of_boards(
        self, guild_id: int, now: float, periods: Collection[str], *lost: str
    ) -> list[Trophy]:
        """The partners' board decides only a period with no match between single players."""
        sql = "SELECT 's' || number, ended_at FROM seasons WHERE guild_id = ?"
        ended, found = dict(await self._db.rows(sql, guild_id)), []
        calendar = await stored_calendar(self._db, guild_id)
        query = _LEADERS.format(totals=_TOTALS_WITHOUT if lost else "totals")
        this_week = week_of(calendar.day(now))
        closed = [it for it in periods if it in ended or ("W" in it and it < this_week)]
        leaders = await self._db.rows(query, guild_id, json.dumps(closed), *lost)
        for period, group in groupby(leaders, itemgetter(0)):
            rows = list(group)
            _period, board, points, *_first = rows[0]
            winners = tuple(Winner(*row[3:]) for row in rows if row[1] == board)
            if period in ended:
                found.append(Trophy(Title.SEASON, period[1:], ended[period], winners, points))
            else:
                ended_at = calendar.start_of(days_of(period)[1])
                found.append(Trophy(Title.WEEK, period, ended_at, winners, points))
        return found

    async def _of_events(self, guild_id: int, winner: int | None) -> list[Trophy]:
        own = "contest_id IN (SELECT contest_id FROM event_winners WHERE user_id = ?2) AND +"
        rows = await self._db.rows(
            "SELECT contest_id, at, event, channel_id, user_id, name FROM event_winners"
            f" WHERE {own if winner else ''}guild_id = ?1 ORDER BY contest_id, rowid",
            *(guild_id, winner) if winner else (guild_id,),
        )
        return [
            Trophy(Title.EVENT, str(n), at, tuple(Winner(*it[4:]) for it in won), None, name, where)
            for (n, at, name, where), won in groupby(rows, itemgetter(0, 1, 2, 3))
        ]
