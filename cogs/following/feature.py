"""A feature whose answers include a table's live messages."""

from cogs.following.audiences import Audiences
from cogs.kit.answering import Answering
from cogs.kit.feature import Feature
from cogs.kit.request import Request
from cogs.screens.hand import Panel
from engine.tables.views import TableView


class TableFeature(Feature):
    def __init__(self, answering: Answering, audiences: Audiences) -> None:
        super().__init__(answering)
        self.audiences = audiences

    async def open_hand(
        self, request: Request, view: TableView, *, with_other_tables: bool = False
    ) -> None:
        """Answer with the caller's hand, as a new message."""
        await self.audiences.hand(request, view).open(request, with_other_tables=with_other_tables)

    async def update_hand(
        self, request: Request, view: TableView, *, note: str = "", panel: Panel | None = None
    ) -> None:
        """Answer a tap on a private message by turning that into the hand."""
        await self.audiences.hand(request, view).answer(request, note=note, panel=panel)
