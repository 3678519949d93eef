"""Trophies. Those of weeks and seasons are read from the totals, so they follow a void."""

import json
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
    SELECT guild_id, board, period, max(points) AS points FROM {totals}
    WHERE guild_id = ?1 AND board IN ('people', 'partners')
    AND (points > 0 OR wins > 0) AND (period GLOB 's*' OR (period GLOB '*-W*' AND period < ?2))
    GROUP BY board, period
) CROSS JOIN {totals} USING (guild_id, board, period, points)
LEFT JOIN names USING (user_id, guild_id)
WHERE points > 0 OR wins > 0
ORDER BY period, board DESC, user_id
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
        found = [*await self._of_boards(guild_id, now), *await self._of_events(guild_id)]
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
        before = {it.period: it for it in await self._of_boards(guild_id, now)}
        after = {it.period: it for it in await self._of_boards(guild_id, now, json.dumps(lost))}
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

    async def _of_boards(self, guild_id: int, now: float, *lost: str) -> list[Trophy]:
        """The partners' board decides only a period with no match between single players."""
        sql = "SELECT 's' || number, ended_at FROM seasons WHERE guild_id = ?"
        ended, found = dict(await self._db.rows(sql, guild_id)), []
        calendar = await stored_calendar(self._db, guild_id)
        query = _LEADERS.format(totals=_TOTALS_WITHOUT if lost else "totals")
        leaders = await self._db.rows(query, guild_id, week_of(calendar.day(now)), *lost)
        for period, group in groupby(leaders, itemgetter(0)):
            rows = list(group)
            _period, board, points, *_first = rows[0]
            winners = tuple(Winner(*row[3:]) for row in rows if row[1] == board)
            if period in ended:
                found.append(Trophy(Title.SEASON, period[1:], ended[period], winners, points))
            elif "W" in period:
                ended_at = calendar.start_of(days_of(period)[1])
                found.append(Trophy(Title.WEEK, period, ended_at, winners, points))
        return found

    async def _of_events(self, guild_id: int) -> list[Trophy]:
        rows = await self._db.rows(
            "SELECT contest_id, at, event, channel_id, user_id, name FROM event_winners"
            " WHERE guild_id = ? ORDER BY contest_id, rowid",
            guild_id,
        )
        return [
            Trophy(Title.EVENT, str(n), at, tuple(Winner(*it[4:]) for it in won), None, name, where)
            for (n, at, name, where), won in groupby(rows, itemgetter(0, 1, 2, 3))
        ]
