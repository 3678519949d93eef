"""The scheduled jobs, and who has been given a champion's role."""

import msgspec

from engine.competition.jobs import Job
from engine.store.database import Database
from engine.transaction import Insert, Statement


def saving(job: Job) -> Statement:
    return Insert("jobs", (job.guild_id, job.name, msgspec.json.encode(job)), replacing=True)


async def stored_jobs(db: Database) -> tuple[list[Job], list[str]]:
    """And the names of any that cannot be read."""
    jobs, unreadable = [], []
    for guild_id, name, data in await db.rows("SELECT guild_id, name, data FROM jobs"):
        try:
            jobs.append(msgspec.json.decode(data, type=Job))
        except (msgspec.DecodeError, TypeError):
            unreadable.append(f"{name} of server {guild_id}")
    return jobs, unreadable


class RoleHolders:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def in_server(self, guild_id: int) -> set[tuple[int, int]]:
        """Each role, and its holder."""
        sql = "SELECT role_id, user_id FROM role_holders WHERE guild_id = ?"
        return set(await self._db.rows(sql, guild_id))

    async def held_by(self, user_id: int) -> list[tuple[int, int]]:
        """Each server, and its role."""
        sql = "SELECT guild_id, role_id FROM role_holders WHERE user_id = ?"
        return await self._db.rows(sql, user_id)

    async def add(self, guild_id: int, role_id: int, user_id: int) -> None:
        await self._db.write([Insert("role_holders", (guild_id, role_id, user_id), True)])

    async def remove(self, guild_id: int, role_id: int, user_id: int) -> None:
        await self._db.change(
            "DELETE FROM role_holders WHERE guild_id = ? AND role_id = ? AND user_id = ?",
            *(guild_id, role_id, user_id),
        )
