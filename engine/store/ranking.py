"""Pages of a ranking, read from an index that is already in its order."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.competition.boards import PAGE_SIZE, Page, Standing
from engine.store.database import Database


class Ranking(NamedTuple):
    """Pieces of SQL, never of users' text."""

    table: str
    where: str
    score: str
    order: str
    details: str

    async def page(self, db: Database, key: Sequence[Any], number: int, asker: int) -> Page:
        """Page `number`, from 1, or the nearest that exists. Equal scores share a place."""
        among = f"FROM {self.table} WHERE {self.where}"
        lines = f"SELECT user_id, coalesce(name, ''), {self.score}, {self.details} FROM"
        named = "LEFT JOIN names USING (user_id, guild_id)"

        async def place_of(score: int) -> int:
            (ahead,) = await db.row(f"SELECT count(*) {among} AND {self.score} > ?", *key, score)
            return int(ahead) + 1

        (size,) = await db.row(f"SELECT count(*) {among}", *key)
        last = max(1, -(-size // PAGE_SIZE))
        number = min(max(number, 1), last)
        skipped = (number - 1) * PAGE_SIZE
        rows = await db.rows(
            # The rows before the page are skipped in the index alone.
            f"{lines} (SELECT * {among} AND user_id IN (SELECT user_id {among}"
            f" ORDER BY {self.order} LIMIT ? OFFSET ?) LIMIT -1) {named} ORDER BY {self.order}",
            *(*key, *key, PAGE_SIZE, skipped),
        )
        standings: list[Standing] = []
        for place, row in enumerate(rows, skipped + 1):
            if not standings:
                place = await place_of(row[2])
            elif standings[-1].score == row[2]:
                place = standings[-1].place
            standings.append(Standing(place, row[0], row[1], row[2], row[3:]))
        own = await db.row(f"{lines} (SELECT * {among} AND user_id = ?) {named}", *key, asker)
        mine = Standing(await place_of(own[2]), own[0], own[1], own[2], own[3:]) if own else None
        return Page(number, last, tuple(standings), mine, size)
