"""All that someone could play next, gathered for the front door."""

from typing import NamedTuple

from engine.app.caller import Caller
from engine.store.points import Points
from engine.tables.service import Tables
from engine.tables.views import TableView


class Home(NamedTuple):
    tables: list[TableView]
    is_new: bool
    seats_friends: bool
    queues: bool
    may_post: bool


class Homes:
    def __init__(self, *, tables: Tables, points: Points) -> None:
        self._tables = tables
        self._points = points

    async def of(self, caller: Caller) -> Home:
        tables, settings = self._tables.views_of(caller.id), caller.settings
        has_channel = caller.in_server and not caller.by_token
        return Home(
            tables,
            is_new=not tables and await self._points.last_table(caller.id) is None,
            seats_friends=caller.guild_id is not None,
            queues=has_channel and settings.public_tables,
            may_post=has_channel and caller.rights.manages_server and not settings.panel_channel,
        )
