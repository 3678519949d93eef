"""A feature whose answers include a table's live messages."""

from cogs.kit.answering import Answering
from cogs.kit.feature import Feature
from cogs.publishing.publisher import Publisher


class TableFeature(Feature):
    def __init__(self, answering: Answering, publisher: Publisher) -> None:
        super().__init__(answering)
        self.publisher = publisher
