"""Challenges, and their tries."""

from engine.store.database import Database
from engine.tables.state import Table


async def afterword(db: Database, table: Table) -> None:
    return None
