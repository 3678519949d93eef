"""Places gained and lost on a leaderboard this week, worked out from the week's own totals."""

from engine.competition.boards import Page
from engine.store.database import Database
from engine.tables.results import Board

_BOARD = "guild_id = ?1 AND board = ?2 AND period = ?3"
# Those who have played this week: their points now, and as it began if they were on the board.
_MOVERS = """
SELECT user_id, whole.points AS now,
    CASE WHEN whole.matches > week.matches THEN whole.points - week.points END AS before
FROM totals AS week CROSS JOIN totals AS whole USING (user_id, guild_id, board)
WHERE guild_id = ?1 AND board = ?2 AND whole.period = ?3 AND week.period = ?4
"""


async def places_gained(
    db: Database, guild_id: int, board: Board, period: str, week: str, page: Page
) -> tuple[tuple[int, int | None], ...]:
    """For each person on the page, with None for a newcomer. `period` must hold all of `week`."""
    key = (guild_id, board, period)
    people = {it.user_id: it for it in (*page.standings, page.mine) if it}
    movers = await db.rows(_MOVERS, *key, week)
    then = {user_id: it.score for user_id, it in people.items()}
    then |= {user_id: before for user_id, _now, before in movers if user_id in people}
    if not movers or all(score is None for score in then.values()):
        return ()
    # Counted from one score down to the next, so that the index is walked once.
    places, ahead, ceiling = {}, 0, 2**62
    for score in sorted({it for it in then.values() if it is not None}, reverse=True):
        (between,) = await db.row(
            f"SELECT count(*) FROM totals WHERE {_BOARD} AND points > ?4 AND points <= ?5",
            *(*key, score, ceiling),
        )
        ahead, ceiling = ahead + between, score
        passed = sum((now > score) - (old is not None and old > score) for _id, now, old in movers)
        places[score] = 1 + ahead - passed
    return tuple(
        (user_id, None if score is None else places[score] - people[user_id].place)
        for user_id, score in then.items()
    )
