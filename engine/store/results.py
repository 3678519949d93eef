"""Each verdict's rows in `results`, written with the totals, climbs and feats that follow."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from engine.calendar import Calendar, month_of, week_of
from engine.competition.boards import GLOBAL
from engine.store.achievements import noting_feats
from engine.store.database import Database
from engine.store.ladder import climbing, taking_back
from engine.store.points import Points
from engine.store.settings import stored_calendar
from engine.tables.results import Board, Result, is_rated, results_of
from engine.tables.state import Kind, Person, Table
from engine.transaction import Insert, Statement

ERASED_ID = 0
"""In a result's row."""

# From the match's own turn, or from the first if the ratings before it were not kept.
_RATING_AGAIN = """
INSERT INTO to_rate_again
SELECT guild_id, board, min(turn * (mu IS NOT NULL)) FROM rating_steps
INDEXED BY rating_steps_by_table WHERE table_id = ? GROUP BY 1, 2
ON CONFLICT (guild_id, board) DO UPDATE SET from_turn = min(from_turn, excluded.from_turn)
"""


class ResultRow(NamedTuple):
    table_id: int
    seat: int
    user_id: int
    guild_id: int | None
    board: str
    at: int
    points: int
    place: int
    won: bool
    left_early: bool
    rounds: int
    bids: int
    made: int
    overtricks: int
    rated: bool
    public: bool
    removed: bool
    played: bool
    day: str | None
    """In its place's calendar as that was then. None keeps an unfinished daily off the board."""
    season: int

    def totalled_under(self) -> Iterator[tuple[int, str]]:
        """Each server, or GLOBAL, and period."""
        if self.day is None or self.user_id == ERASED_ID or self.board == Board.CHALLENGE:
            return
        if self.guild_id is not None and self.board == Board.DAILY:
            yield self.guild_id, self.day
        elif self.guild_id is not None:
            periods = _periods(date.fromisoformat(self.day), self.season)
            yield from ((self.guild_id, it) for it in periods)
        if self.public:
            yield from ((GLOBAL, it) for it in _periods(Calendar().day(self.at), 1))


def _periods(day: date, season: int) -> tuple[str, ...]:
    return "all", month_of(day), week_of(day), f"s{season}"


def row_of(table: Table, result: Result, at: int, day: str | None, season: int) -> ResultRow:
    person, guild_id = result.person, None
    if isinstance(person, Person):
        guild_id = person.place_id if table.setup.day else person.guild_id
    return ResultRow(
        *(table.id, result.seat, person.id or ERASED_ID, guild_id, result.board, at),
        *(result.points, result.place, result.won, result.left),
        *(result.rounds, result.bids, result.made, result.overtricks),
        *(result.rated, table.setup.kind is Kind.PUBLIC, result.removed, result.played),
        *(day, season),
    )


async def rows_at(db: Database, table_id: int) -> list[ResultRow]:
    rows = await db.rows("SELECT * FROM results WHERE table_id = ?", table_id)
    return [ResultRow(*row) for row in rows]


async def counting(db: Database, table: Table, at: float) -> list[Statement]:
    """The key of `results` lets a match count only once."""
    statements: list[Statement] = []
    if is_rated(table):
        statements.append(("INSERT INTO to_rate (table_id) VALUES (?)", (table.id,)))
    for result in results_of(table):
        person = result.person
        guild_id = person.guild_id if isinstance(person, Person) else None
        if table.setup.day:
            day = str(table.setup.day) if table.match.winners else None
        else:
            day = str((await stored_calendar(db, guild_id)).day(at))
        row = row_of(table, result, int(at), day, await Points(db).season(guild_id or GLOBAL))
        statements += [Insert("results", row), *_totalling(row, 1)]
        for scope in {scope for scope, _period in row.totalled_under()}:
            hidden = scope == GLOBAL and isinstance(person, Person) and person.anonymous
            name = (row.user_id, scope, "" if hidden else person.name)
            statements.append(Insert("names", name, replacing=True))
    return [*statements, *climbing(table), *noting_feats(table)]


async def counting_again(db: Database, table: Table) -> list[Statement]:
    """After a void or a correction. A result stays in the day and the season that it was in."""
    old = {row.seat: row for row in await rows_at(db, table.id)}
    statements: list[Statement] = [("DELETE FROM results WHERE table_id = ?", (table.id,))]
    for row in old.values():
        statements += _totalling(row, -1)
    statements.append((_RATING_AGAIN, (table.id,)))
    for result in results_of(table):
        if before := old.get(result.seat):
            row = row_of(table, result, before.at, before.day, before.season)
            statements += [Insert("results", row), *_totalling(row, 1)]
    if old:
        statements += [("DELETE FROM feats WHERE table_id = ?", (table.id,)), *noting_feats(table)]
    if table.voided and table.setup.kind is Kind.LADDER:
        statements += [it for row in old.values() for it in taking_back(row.user_id, table.id)]
    emptied = "DELETE FROM totals WHERE user_id = ? AND matches = 0"
    return [*statements, *((emptied, (row.user_id,)) for row in old.values())]


def _totalling(row: ResultRow, sign: int) -> Iterator[Statement]:
    for scope, period in row.totalled_under():
        yield (
            "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (user_id, guild_id, board, period) DO UPDATE SET"
            " points = points + excluded.points, wins = wins + excluded.wins,"
            " matches = matches + excluded.matches",
            (scope, row.board, period, row.user_id, sign * row.points, sign * row.won, sign),
        )
