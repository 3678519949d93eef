"""The tokens of open hands, so that they carry on after a restart."""

from dataclasses import astuple

from engine.store.database import Database
from engine.tables.posts import Handle, OpenHand
from engine.transaction import Insert


class Hands:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def unexpired(self, now: float) -> list[OpenHand]:
        rows = await self._db.rows("SELECT * FROM hands")
        hands = [OpenHand(row[0], row[1], row[2], Handle(*row[3:])) for row in rows]
        if any(hand.handle.expires <= now for hand in hands):
            await self._db.change("DELETE FROM hands WHERE expires <= ?", now)
        return [hand for hand in hands if hand.handle.expires > now]

    async def save(self, hand: OpenHand) -> None:
        await self._db.write([Insert("hands", (*hand[:3], *astuple(hand.handle)), replacing=True)])

    async def drop(self, table_id: int, user_id: int) -> None:
        await self._db.change(
            "DELETE FROM hands WHERE table_id = ? AND user_id = ?", table_id, user_id
        )
