"""One person's record in one server, or at public tables."""

from itertools import groupby

from engine.competition.boards import GLOBAL, Profile, Recent
from engine.store.database import Database
from engine.store.ratings import Ratings
from engine.tables.results import Board

_CHARTED, _RECENT = 100, 5


async def profile_of(
    db: Database, user_id: int, guild_id: int, board: Board, asker: int
) -> Profile:
    scope = "(mine.guild_id = ?2 OR (?2 = ?3 AND mine.public)) AND mine.board = ?4"
    key = (user_id, guild_id, GLOBAL, board)
    rows = await db.rows(
        "SELECT table_id, place, points, won, rounds, bids, made, overtricks FROM results AS mine"
        f" WHERE user_id = ?1 AND {scope} ORDER BY table_id",
        *key,
    )
    against = await db.row(
        "SELECT total(mine.place < theirs.place), total(mine.place = theirs.place),"
        " total(mine.place > theirs.place) FROM results AS mine"
        " JOIN results AS theirs USING (table_id)"
        f" WHERE mine.user_id = ?1 AND theirs.user_id = ?5 AND ?1 != ?5 AND {scope}"
        " AND (mine.board = 'people' OR mine.seat % 2 != theirs.seat % 2)",
        *(*key, asker),
    )
    history = await db.rows(
        "SELECT rating FROM rating_history WHERE user_id = ? AND guild_id = ? AND board = ?"
        " ORDER BY matches DESC LIMIT ?",
        *(user_id, guild_id, board, _CHARTED),
    )
    runs = [won * len(list(run)) for won, run in groupby(row[3] for row in rows)]
    wins, rounds, bids, made, overtricks = (sum(row[at] for row in rows) for at in range(3, 8))
    return Profile(
        await Ratings(db).of(user_id, guild_id, board),
        tuple(rating for (rating,) in reversed(history)),
        len(rows),
        wins,
        rounds,
        bids,
        made,
        overtricks,
        runs[-1] if runs else 0,
        max(runs, default=0),
        (int(against[0]), int(against[1]), int(against[2])),
        tuple(Recent(*row[:3]) for row in rows[: -_RECENT - 1 : -1]),
    )


async def usual_board(db: Database, user_id: int, guild_id: int) -> Board:
    """The first board that this person is on."""
    rows = await db.rows(
        "SELECT board FROM totals WHERE user_id = ? AND guild_id = ? AND period = 'all'",
        user_id,
        guild_id,
    )
    return next((board for board in Board if (board,) in rows), Board.PEOPLE)
