"""Where each person stands on the ladder."""

from engine.store.database import Database
from engine.tables.state import Table


async def afterword(db: Database, table: Table) -> None:
    return None
